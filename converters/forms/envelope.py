"""Make a document of the tree in a JSON, YAML or msgpack file."""

from dataclasses import replace
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.versions import version_for
from rigform.converters.forms.plain import plain_tree
from rigform.converters.forms.source import TreeSource
from rigform.schemas.core.codes import (
    AMBIGUOUS_VERSION,
    BAD_ENVELOPE,
    FORMAT_TOO_NEW,
    NO_ENVELOPE,
    NOT_A_DOCUMENT,
    NOT_KEPT,
    OUT_OF_RANGE,
    SCHEMA_LINK_DROPPED,
    UNKNOWN_FIELD,
    UNKNOWN_KIND,
    WRONG_KIND,
    WRONG_TYPE,
)
from rigform.schemas.core.document import ENVELOPE_FORMAT, Bare, Document, Origin, locate, with_origin
from rigform.schemas.core.findings import DataError, Finding, TextExpected, UsageError, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along
from rigform.schemas.core.rules import Rule
from rigform.schemas.core.version_field import VersionField
from rigform.schemas.model.envelope import envelope_faults


def error_at(source: TreeSource, rule: Rule, message: str, path: str) -> DataError:
    return placed_error(source, rule.finding(message, path, severity="error"))


def placed_error(source: TreeSource, fault: Finding) -> DataError:
    return DataError([_placed(source, fault)])


def _placed(source: TreeSource, finding: Finding) -> Finding:
    span = source.nearest_span(finding.path)
    return replace(finding, **source.place(span)) if span else finding


def plain_tree_from(tree: Any, source: TreeSource) -> Any:
    try:
        return plain_tree(tree)
    except DataError as error:
        raise placed_error(source, error.findings[0]) from None


def document_from_tree(tree: Any, source: TreeSource, context: Context) -> Document:
    """Make a document of a plain tree. Raises DataError."""
    origin = Origin(context.file, source=source)
    if not isinstance(tree, dict):
        raise error_at(source, NOT_A_DOCUMENT, f"expected an object at the top, found {quote(tree)}", "")
    if "rigform" in tree:
        _check_envelope(tree, source)
        kind = _kind_in(tree, source, context)
        document = Document(
            kind.name, tree.get("version"), tree["data"], schema_link=tree.get("$schema"), _origin=origin
        )
    elif claiming := _kind_of_bare(tree, context):
        kind, source.is_bare = claiming, True
        field = VersionField.named(kind.version_field, tree) if kind.version_field else None
        origin = replace(origin, bare=Bare(field), dropped_on_read=_take_schema_link(tree, context.file))
        document = Document(kind.name, _take_version(tree, kind, field, source), tree, _origin=origin)
    else:
        hint = "add `rigform: 1`" if "kind" in tree else "name its kind with --kind"
        raise error_at(source, NO_ENVELOPE, f"this has no `rigform` key, so it is not a rigform document; {hint}", "")
    source.context, source.kind = context, kind.name
    typed = replace(document, version=document.version or version_for(context.version, kind))
    findings, document.data = _check_structure(typed, kind, source), typed.data
    if findings and context.check_structure:
        raise DataError(locate(document, findings))
    warnings = tuple(
        replace(_placed(source, warning), file=origin.file, path=origin.path_in_file(warning.path))
        for warning in _unheld_numbers(document, source)
    )
    if not findings:
        kind.respell(document)
    return with_origin(document, read_warnings=warnings) if warnings else document


def _take_schema_link(tree: dict[str, Any], file: str | None) -> tuple[Finding, ...]:
    if not (isinstance(tree.get("$schema"), str) and (link := tree.pop("$schema"))):
        return ()
    message = f"the link to {quote(link)} is for data without an envelope, and is not carried over"
    return (SCHEMA_LINK_DROPPED.finding(message, "/$schema", file=file),)


def _kind_of_bare(tree: dict[str, Any], context: Context) -> Kind | None:
    named = context.scope.kind_of(context.kind, tree) if context.kind else None
    by_file = context.scope.kind_for_file(context.file)
    if by_file and (named is None or named.name == by_file.name):
        return by_file
    return None if {"kind", "data"} <= tree.keys() else named


def _take_version(tree: dict[str, Any], kind: Kind, field: VersionField | None, source: TreeSource) -> str | None:
    if field is None or (holder := field.holder_in(tree)) is None:
        return None
    stated = holder.pop(field.steps[-1])
    if isinstance(stated, str) or (type(stated) is int and str(stated) in kind.versions()):
        version = str(stated)
    elif not (version := source.unquoted_text(field.path, stated) or str(stated) * (type(stated) is int)):
        message = f"{field} must be text or a whole number, not {quote(stated)}"
        (fault,) = error_at(source, AMBIGUOUS_VERSION, message, field.path).findings
        raise DataError([replace(fault, path=to_pointer(field.steps))])
    way = values_along(tree, to_pointer(field.steps))
    for depth in range(len(field.steps) - 1, 0, -1):
        if not way[depth] and not kind.declares(field.steps[:depth], version):
            del way[depth - 1][field.steps[depth - 1]]
    return version


def _check_envelope(tree: dict[str, Any], source: TreeSource) -> None:
    faults = sorted(
        envelope_faults(tree), key=lambda fault: (fault.path != "/rigform", fault.code != UNKNOWN_FIELD.code)
    )
    number = tree["rigform"]
    if not (faults and faults[0].path == "/rigform") and number > ENVELOPE_FORMAT:
        message = f"this document has format {number}, and this rigform reads up to {ENVELOPE_FORMAT}; upgrade rigform"
        raise error_at(source, FORMAT_TOO_NEW, message, "/rigform")
    for fault in faults:
        if fault.path != "/version":
            field = (
                f"the envelope's {fault.path[1:]}"
                if fault.code in (WRONG_TYPE.code, OUT_OF_RANGE.code)
                else "the envelope"
            )
            is_quoted = fault.path == "/rigform" and isinstance(number, str) and number.isdigit()
            message = f"{field}: {fault.message}{'; remove the quotes' * is_quoted}"
            raise error_at(source, BAD_ENVELOPE, message, fault.path)
        if not (typed := source.unquoted_text(fault.path, tree["version"])):
            message = (
                f"version must be text, not {quote(tree['version'])}; as a number, 16.1 and 16.10 would be the same"
            )
            raise error_at(source, AMBIGUOUS_VERSION, message, fault.path)
        tree["version"] = typed


def _kind_in(tree: dict[str, Any], source: TreeSource, context: Context) -> Kind:
    try:
        kind = context.scope.kind_of(tree["kind"], tree["data"])
    except UsageError as error:
        if error.findings[0].code != UNKNOWN_KIND.code:
            raise
        raise error_at(source, UNKNOWN_KIND, error.findings[0].message, "/kind") from None
    if context.kind and context.scope.kind_of(context.kind).name.lower() != kind.name.lower():
        raise error_at(source, WRONG_KIND, f"this is a {kind.name}, not a {context.kind}", "/kind")
    return kind


def _check_structure(document: Document, kind: Kind, source: TreeSource) -> list[Finding]:
    """Where a field's type takes text and not the value, an unquoted `010`, `true` or `.inf` is the text as typed."""
    non_finite = [path for path in source.non_finite_spellings() if path.startswith("/data/")]
    for path in non_finite:  # As its name, "inf", it would pass for text.
        _put(document, path, float(_get(document, path)))
    findings = kind.check_structure(document)
    misread = {finding.path: _get(document, finding.path) for finding in findings if isinstance(finding, TextExpected)}
    typed = {path: text for path, value in misread.items() if (text := source.unquoted_text(path, value))}
    for path, text in typed.items():
        _put(document, path, text)
    if non_finite:
        document.data = plain_tree(document.data)
    # A kind gives data its usual spelling only once all of it is sound.
    return kind.check_structure(document) if typed else findings


def _get(document: Document, path: str) -> Any:
    return values_along({"data": document.data}, path)[-1]


def _put(document: Document, path: str, value: Any) -> None:
    parent, key = values_along({"data": document.data}, path)[-2], from_pointer(path)[-1]
    parent[int(key) if isinstance(parent, list) else key] = value


def _unheld_numbers(document: Document, source: TreeSource) -> list[Finding]:
    """Warn of each number that no double holds, unless it was taken as text."""
    return [
        NOT_KEPT.finding(
            f"the number {quote(typed)} is too {'large' if float(typed) else 'small'} for 64 bits, and is read as {float(typed):g}",
            path,
        )
        for path, typed in source.unheld_numbers().items()
        if _get(document, path) != typed
    ]
