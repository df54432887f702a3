"""Refuse an output whose name promises another sort of file."""

from pathlib import Path

from rigform.converters.core.recognition import is_named_as_package
from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import usage_error

_OTHER_SORTS = {
    **dict.fromkeys(".png .jpg .jpeg .gif .webp .bmp .tif .tiff .tga .dds .tex".split(), "a picture of pixels"),
    ".svg": "an SVG picture",
    ".pdf": "a PDF",
}


def refuse_misleading_name(target: Path, usual_extension: str, scope: Scope) -> None:
    """Refuse an output's name that promises another sort of file. `usual_extension` is one that the content could have."""
    made, promised = _sort_of(Path(f"name{usual_extension}"), scope) or "a document", _sort_of(target, scope)
    if promised not in (None, made):
        message = f"the output is {made}, and a name that ends in {target.suffix} is for {promised}"
        raise usage_error(BAD_CALL, message, file=str(target))


def _sort_of(path: Path, scope: Scope) -> str | None:
    if form := scope.form_for_path(path):
        return None if path.suffix.lower() in form.shared_extensions else "a document"
    return "a package" if is_named_as_package(path.name, scope) else _OTHER_SORTS.get(path.suffix.lower())
