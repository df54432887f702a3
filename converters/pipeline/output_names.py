"""Refuse an output whose name promises another sort of file."""

from pathlib import Path

from rigform.converters.archives import PACKAGE_EXTENSIONS
from rigform.converters.forms import FORMS
from rigform.converters.forms.recognition import SHARED_EXTENSIONS
from rigform.schemas.findings import usage_error

_SORTS = {
    **{extension: "a document" for form in FORMS.values() for extension in form.extensions},
    **dict.fromkeys(PACKAGE_EXTENSIONS, "a package"),
    **dict.fromkeys(".png .jpg .jpeg .gif .webp .bmp .tif .tiff .tga .dds .tex".split(), "a picture of pixels"),
    ".svg": "an SVG picture",
    ".pdf": "a PDF",
}


def refuse_misleading_name(target: Path, usual_extension: str) -> None:
    """`usual_extension` is one that the content could have."""
    suffix, made = target.suffix.lower(), _SORTS.get(Path(f"name{usual_extension}").suffix.lower(), "a document")
    if suffix not in SHARED_EXTENSIONS and _SORTS.get(suffix, made) != made:
        message = f"the output is {made}, and a name that ends in {target.suffix} is for {_SORTS[suffix]}"
        raise usage_error("bad-call", message, file=str(target))
