"""The forms that a document can be stored in. Each is a module with `read` and `write`, and an entry in FORMS."""

import re
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from rigform.converters.collector import collector_paused
from rigform.converters.forms.foreign_json import TYPED_JSON_START
from rigform.converters.forms.mistakes import refuse_mistaken_file, refuse_truck_companion
from rigform.converters.forms.text import sniffable_text
from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import DataError, Finding, data_error, quote, usage_error
from rigform.schemas.truck.extensions import EXTENSIONS as TRUCK_EXTENSIONS


@dataclass(frozen=True)
class ReadOptions:
    file: str | None = None
    kind: str | None = None
    form: str | None = None
    exact: bool = False
    hashes: tuple[str, ...] = ()
    meta_db: str | None = None
    """League's hash lists and class history. Without them, the default ones, if there are any."""
    version: str | None = None
    """The version whose types League data has where it gives neither types nor a version."""
    names: bool = True
    """Off, every League hash is spelt as hex."""
    check_structure: bool = True
    """Off for validation, which reports faults of structure along with the rest."""


@dataclass(frozen=True)
class Form:
    name: str
    module: str
    extensions: tuple[str, ...]
    signature: str
    """A pattern that is found near the start of a file in this form. Binary files are matched as Latin-1."""
    is_binary: bool = False
    is_native: bool = False
    aliases: tuple[str, ...] = ()


_RITOBIN_PROPERTY = r"\w++[ \t]*:[ \t]*(?:none|bool|flag|[iuf]\d+|vec\d|mtx44|rgba|string|hash|file|link|list2?|option|map|pointer|embed)\b[^=\n]*="
_RITOBIN_START = (
    rf"""(?:{_RITOBIN_PROPERTY}|(?:(?:"[^"\n]*"|0[xX]\w+)[ \t]*=[ \t]*)?\w++\s*\{{\s*+(?:[}}#]|{_RITOBIN_PROPERTY}))"""
)

# In the order in which they are tried, from the most telling signature to the least.
# fmt: off
FORMS = {
    form.name: form
    for form in (
        Form("bin", "league_bin", (".bin",), r"(?s)\A(?:PROP|PTCH).\0", is_binary=True, is_native=True),
        Form("msgpack", "msgpack_form", (".msgpack", ".mpk"), r"(?s)\A(?:[\x81-\x8f]|\xde..|\xdf....)[\xa1-\xbf\xd9]",
             is_binary=True),
        Form("json", "json_form", (".json",), r'\A\s*\{\s*"'),
        Form("yaml", "yaml_form", (".yaml", ".yml"), r"""(?m)^(?:--- +)?(?:\{[ \t]*)?["']?rigform["']?:[ \t]+["']?\d"""),
        Form("ritobin", "ritobin", (".rito", ".ritobin", ".py", ".txt"),
             r"\A\s*+(?:#P(?:ROP|TCH)_text|(?:#[^\n]*+\s*+)*+" + _RITOBIN_START + ")", is_native=True,
             aliases=("text",)),
        Form("truck", "truck", TRUCK_EXTENSIONS, r"(?im)^[ \t]*+(?:globals|nodes2?|beams)[ \t]*\r?$", is_native=True),
    )
}
# fmt: on


def find_form(name: str) -> Form | None:
    return next((form for form in FORMS.values() if name.lower() in (form.name, *form.aliases)), None)


def form_named(name: str) -> Form:
    if form := find_form(name):
        return form
    raise usage_error("unknown-form", f"unknown form {quote(name)}; the forms are {', '.join(sorted(FORMS))}")


def form_for_path(path: Path) -> Form | None:
    return next((form for form in FORMS.values() if path.suffix.lower() in form.extensions), None)


def detect_form(raw: bytes, options: ReadOptions) -> Form:
    if options.form:
        return form_named(options.form)
    by_extension = form_for_path(Path(options.file or ""))
    head, text = raw[:64].decode("latin-1"), sniffable_text(raw)

    def fits(form: Form) -> bool:
        return re.search(form.signature, head if form.is_binary else text) is not None

    if re.match(TYPED_JSON_START, text):
        return FORMS["json"]
    if by_extension and (fits(by_extension) or (by_extension is FORMS["yaml"] and fits(FORMS["json"]))):
        return by_extension  # YAML includes JSON.
    if found := next(filter(fits, FORMS.values()), by_extension):
        return found
    if re.match(r"(?:\s*+#[^\n]*+|\s*+---)*+\s*+(?:\{|[\"']?[$\w]++[\"']?:\s)", text):
        return FORMS["yaml"]
    if options.kind == "truck" or _has_truck_keyword(text):
        return FORMS["truck"]
    raise data_error("unknown-form", f"this does not look like any of {', '.join(sorted(FORMS))}; name one with --from")


def _has_truck_keyword(text: str) -> bool:
    from rigform.schemas.truck.context import match_keyword

    keywords = (match_keyword(line.strip()) for line in text.split("\n")[1:200] if line.strip())
    return any(keyword and keyword.is_block for keyword in keywords)


def read_document(raw: bytes, options: ReadOptions) -> Document:
    try:
        refuse_mistaken_file(raw)
        form = detect_form(raw, options)
        if form is FORMS["truck"]:
            refuse_truck_companion(raw, options.file or "")
        with collector_paused():
            document: Document = import_module(f"{__name__}.{form.module}").read(raw, options)
    except DataError as error:
        raise DataError(replace(finding, file=options.file) for finding in error.findings) from None
    origin = origin_of(document)
    origin.form, origin.hashes, origin.meta_db = form.name, options.hashes, options.meta_db
    return document


def write_document(document: Document, form: Form) -> tuple[bytes, list[Finding]]:
    """The bytes, and what there is to say about them. Raises DataError if the form cannot hold the document."""
    with collector_paused():
        content, findings = import_module(f"{__name__}.{form.module}").write(document)
    origin = origin_of(document)
    keeps_comments = form.name == "yaml" and origin.yaml_with_comments is not None
    unkept = [finding for finding in origin.unkept if not (keeps_comments and finding.code == "comments-dropped")]
    return content, origin.doubts + unkept + findings
