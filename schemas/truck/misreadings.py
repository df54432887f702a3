"""Findings about lines that the game drops, reads differently from how they were typed, or no longer acts on."""

from collections.abc import Iterator

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding, Severity, quote
from rigform.schemas.truck.context import Context, parse_line
from rigform.schemas.truck.lines import Line, TypedLines, body_lines, node_names, values_of
from rigform.schemas.truck.releases import has_reached
from rigform.schemas.truck.syntax.reading import DroppedLine, Reading

_SEVERITIES: dict[str, Severity] = {
    "aborts-loading": "error",
    "bad-axle": "error",
    "bad-code": "error",
    "bad-integer": "error",
    "bad-torque-point": "error",
    "no-forward-gear": "error",
    "no-target": "error",
    "no-vertex-list": "error",
    "too-few-arguments": "error",
    "too-many-tokens": "error",
    "undefined-behaviour": "error",
    "unknown-value": "error",
    "ignored-text": "note",
    "negative-node": "note",
}
_HARMLESS = ("in-comment", "trailing-comment")


def misreadings(document: Document, release: str) -> Iterator[Finding]:
    typed_lines, context = TypedLines(document), Context(node_names(document.data))
    for line in body_lines(document.data):
        for code, message in _faults(line, typed_lines.of(line.entry), context):
            if code not in _HARMLESS:
                yield Finding(code, _SEVERITIES.get(code, "warning"), message, line.path)
        if line.keyword and not line.is_row and has_reached(release, line.keyword.retired):
            message = f"{line.keyword.spelling} has no effect since {line.keyword.retired}"
            yield Finding("retired-keyword", "note", message, line.path)


def _faults(line: Line, typed: str | None, context: Context) -> Iterator[tuple[str, str]]:
    if line.keyword is None:
        if dropped := context.read(line.format()).dropped:
            yield dropped.code, f"the game drops {quote(line.entry['text'].strip())}: {dropped.reason}"
        return
    reading = Reading(context.node_names)
    context.advance(line.entry)
    try:
        if typed is not None and parse_line(line.keyword, line.is_row, typed, reading) == values_of(line.entry):
            for remark in reading.remarks:
                yield remark.code, f"{remark.field}: {remark.message}" if remark.field else remark.message
    except DroppedLine:
        pass  # The values were changed, and they win over the line as typed.
