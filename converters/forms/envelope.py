"""Make a document of the tree in a JSON, YAML or msgpack file."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from rigform.converters.core.scope import Context
from rigform.converters.core.versions import version_for
from rigform.converters.forms.plain import has_json_values, plain_tree
from rigform.converters.forms.source import TreeSource
from rigform.converters.forms.typed_values import check_structure, reading_warnings, settled
from rigform.schemas.core import codes
from rigform.schemas.core.document import DATA, ENVELOPE_FORMAT, Bare, Document, Origin, locate, with_origin
from rigform.schemas.core.findings import DataError, Finding, Severity, UsageError, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.rules import Rule

if TYPE_CHECKING:
    from rigform.schemas.model.shapes.checker import Checker

_TEXT_KEYS = ("$schema", "kind", "version")
_NEARLY = "this looks like a rigform document, but has no `rigform` key"


def error_at(source: TreeSource, rule: Rule, message: str, path: str) -> DataError:
    return placed_error(source, rule.finding(message, path, severity="error"))


def placed_error(source: TreeSource, fault: Finding) -> DataError:
    return DataError([_placed(source, fault)])


def _placed(source: TreeSource, finding: Finding) -> Finding:
    span = source.nearest_span(finding.path)
    return replace(finding, **source.place(span)) if span else finding


def plain_tree_from(tree: Any, source: TreeSource) -> Any:
    """Hold a tree that was just parsed to the limits. Raises DataError."""
    source.has_other_values = not (source.is_known_plain or has_json_values(tree, is_new=True))
    try:
        return plain_tree(tree, keeps_values=True) if source.has_other_values else tree
    except DataError as error:
        raise placed_error(source, error.findings[0]) from None


def document_from_tree(tree: Any, source: TreeSource, context: Context, *, is_stream: bool = False) -> Document:
    """Make a document of a plain tree, which for a stream is the list of its records. Raises DataError."""
    if _has_envelope(tree, context):
        origin = Origin(context.file, source=source, context=context)
        _check_envelope(tree, source)
        kind = _kind_in(tree, source, context)
        link = tree.get("$schema")
        document = Document(kind.name, tree.get("version"), tree["data"], schema_link=link, _origin=origin)
    else:
        kind, source.is_bare = _kind_of_bare(tree, source, context), True
        field = kind.version_field_in(tree)
        dropped = _take_schema_link(tree, context.file) if isinstance(tree, dict) and kind.name != DATA else ()
        origin = Origin(context.file, None, Bare(field, is_stream), dropped, source=source, context=context)
        if _nearly_has_envelope(tree, context) and not context.scope.kind_for_file(context.file):
            message = f"{_NEARLY}, so all of it is read as {kind.name}"
            severity: Severity = "note" if context.kind else "warning"
            remark = codes.NO_ENVELOPE.finding(message, file=context.file, severity=severity)
            origin = replace(origin, read_warnings=(remark,))
        try:
            document = Document(kind.name, *kind.split_version(tree, field, source.typed_text), _origin=origin)
        except DataError as error:
            fault = _placed(source, error.findings[0])
            raise DataError([replace(fault, path=fault.path.removeprefix("/data"))]) from None
    if not (kind.takes_any_tree or isinstance(document.data, dict)):
        message = f"a {kind.name} is an object, and this is {quote(document.data)}"
        raise error_at(source, codes.NOT_A_DOCUMENT, message, "" if source.is_bare else "/data")
    source.context, source.kind = context, kind.name
    try:
        document.data = settled(document.data, kind, source)
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None
    version = document.version or version_for(context.version, kind)
    typed = document if version == document.version else replace(document, version=version)
    findings, document.data = check_structure(typed, kind, source), typed.data
    if findings and context.check_structure and not kind.takes_any_tree:
        raise DataError(locate(document, findings))
    warnings = tuple(
        replace(_placed(source, warning), file=origin.file, path=origin.path_in_file(warning.path))
        for warning in reading_warnings(document, source)
    )
    if not findings:
        kind.respell(document, context)
    return with_origin(document, read_warnings=origin.read_warnings + warnings) if warnings else document


def _take_schema_link(tree: dict[str, Any], file: str | None) -> tuple[Finding, ...]:
    if not (isinstance(tree.get("$schema"), str) and (link := tree.pop("$schema"))):
        return ()
    message = f"the link to {quote(link)} is for data without an envelope, and is not carried over"
    return (codes.SCHEMA_LINK_DROPPED.finding(message, "/$schema", file=file),)


def _has_envelope(tree: Any, context: Context) -> bool:
    """Another program's file may have a key `rigform` too, such as a table of settings."""
    if not (isinstance(tree, dict) and "rigform" in tree):
        return False
    return "kind" in tree or not (context.is_users_own() or isinstance(tree["rigform"], dict | list))


def _kind_of_bare(tree: Any, source: TreeSource, context: Context) -> Kind:
    scope, fields = context.scope, tree if isinstance(tree, dict) else {}
    named = scope.kind_of(context.kind, fields) if context.kind else None
    by_file = scope.kind_for_file(context.file)
    if by_file and (named is None or named.name == by_file.name):
        return by_file
    if not context.is_users_own() and _nearly_has_envelope(tree, context):
        raise error_at(source, codes.NO_ENVELOPE, f"{_NEARLY}; add `rigform: 1`, or use --kind data", "")
    return named or scope.kind_of(DATA)


def _nearly_has_envelope(fields: Any, context: Context) -> bool:
    if not (isinstance(fields, dict) and {"kind", "data"} <= fields.keys()):
        return False
    is_misspelt = any(str(key).lower() == "rigform" for key in fields)
    return is_misspelt or context.scope.described_kind(str(fields["kind"])) is not None


@cache
def _envelope_checker() -> "Checker":
    from rigform.schemas.model import shapes  # Only a faulty envelope needs these, which take long to import.
    from rigform.schemas.model.shapes.checker import Checker

    text, number = shapes.Text(), shapes.Integer(1, noun="a format number such as 1")
    # The kind says what its data may be.
    fields = {**dict.fromkeys(_TEXT_KEYS, text), "rigform": number, "data": shapes.Anything()}
    return Checker(shapes.Record(fields, ["rigform", "kind", "data"]))


def _check_envelope(tree: dict[str, Any], source: TreeSource) -> None:
    number, texts = tree["rigform"], (tree[key] for key in tree.keys() & _TEXT_KEYS)
    has_usual_keys = {"kind", "data"} <= tree.keys() <= {"rigform", "data", *_TEXT_KEYS}
    if has_usual_keys and type(number) is int and number == ENVELOPE_FORMAT and {*map(type, texts)} == {str}:
        return
    faults = _envelope_checker().check(tree)
    faults.sort(key=lambda fault: (fault.path != "/rigform", fault.code != codes.UNKNOWN_FIELD.code))
    if not (faults and faults[0].path == "/rigform") and number > ENVELOPE_FORMAT:
        message = f"this document has format {number}, and this rigform reads up to {ENVELOPE_FORMAT}; upgrade rigform"
        raise error_at(source, codes.FORMAT_TOO_NEW, message, "/rigform")
    for fault in faults:
        if fault.path != "/version":
            is_of_value = fault.code in (codes.WRONG_TYPE.code, codes.OUT_OF_RANGE.code)
            field = f"the envelope's {fault.path[1:]}" if is_of_value else "the envelope"
            is_quoted = fault.path == "/rigform" and isinstance(number, str) and number.isdigit()
            message = f"{field}: {fault.message}{'; remove the quotes' * is_quoted}"
            raise error_at(source, codes.BAD_ENVELOPE, message, fault.path)
        if not (typed := source.unquoted_text(fault.path, tree["version"])):
            reason = "as a number, 16.1 and 16.10 would be the same"
            message = f"version must be text, not {quote(tree['version'])}; {reason}"
            raise error_at(source, codes.AMBIGUOUS_VERSION, message, fault.path)
        tree["version"] = typed


def _kind_in(tree: dict[str, Any], source: TreeSource, context: Context) -> Kind:
    try:
        kind = context.scope.kind_of(tree["kind"], tree["data"] if isinstance(tree["data"], dict) else {})
    except UsageError as error:
        if error.findings[0].code != codes.UNKNOWN_KIND.code:
            raise
        raise error_at(source, codes.UNKNOWN_KIND, error.findings[0].message, "/kind") from None
    if context.kind and context.scope.kind_of(context.kind).name.lower() not in (kind.name.lower(), DATA):
        raise error_at(source, codes.WRONG_KIND, f"this is a {kind.name}, not a {context.kind}", "/kind")
    return kind
