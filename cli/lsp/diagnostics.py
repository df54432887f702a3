"""Findings as the editor shows them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lsprotocol.types import Diagnostic, DiagnosticSeverity

from rigform.cli.lsp.buffer import Buffer
from rigform.schemas.core.findings import Finding, printable
from rigform.schemas.core.source import Span, TextSource

MOST_DIAGNOSTICS = 1000
_SEVERITIES = {
    "error": DiagnosticSeverity.Error,
    "warning": DiagnosticSeverity.Warning,
    "note": DiagnosticSeverity.Information,
}
_TRIMMED_LINE = re.compile(r"[ \t]*([^\r\n]*)")


def diagnostics_of(buffer: Buffer) -> list[Diagnostic]:
    placed = sorted(placed_findings(buffer), key=lambda pair: _SEVERITIES[pair[0].severity])
    shown = [diagnostic(buffer, *pair) for pair in placed[:MOST_DIAGNOSTICS]]
    if len(placed) > len(shown):
        message = f"{len(placed) - len(shown)} more are left out; `rigform validate` lists all"
        shown.append(Diagnostic(buffer.positions.range(Span(0, 0)), message, _SEVERITIES["note"], source="rigform"))
    return shown


def diagnostic(buffer: Buffer, finding: Finding, span: Span) -> Diagnostic:
    message = finding.message if _is_in(buffer, finding) else f"{finding.file}: {finding.message}"
    text = "\n".join(map(printable, filter(None, [message, finding.fix])))
    return Diagnostic(buffer.positions.range(span), text, _SEVERITIES[finding.severity], finding.code, source="rigform")


def placed_findings(buffer: Buffer) -> Iterator[tuple[Finding, Span]]:
    """Give each finding with its span. One that stands for several lines comes once for each."""
    if not buffer.findings():
        return
    text, starts = buffer.positions.text, _line_starts(buffer)

    def offset(line: int, column: int = 1) -> int:
        return min(starts[min(line, len(starts)) - 1] + column - 1, len(text))

    def rest_of(line: int, column: int | None = None) -> Span:
        return Span(*next(_TRIMMED_LINE.finditer(text, offset(line, column or 1))).span(1))

    for finding in buffer.findings():
        if not (finding.line and _is_in(buffer, finding)):
            yield finding, rest_of(1)
            continue
        if finding.column and finding.end_line and finding.end_column:
            yield finding, Span(offset(finding.line, finding.column), offset(finding.end_line, finding.end_column))
        else:
            yield finding, rest_of(finding.line, finding.column)
        yield from ((finding, rest_of(line)) for line in finding.related_lines)


def _is_in(buffer: Buffer, finding: Finding) -> bool:
    """Tell whether a finding is in this file, and not in one that steers the check, such as a kind file."""
    return finding.file in (None, buffer.file)


def _line_starts(buffer: Buffer) -> list[int]:
    """Find the starts of the lines that findings count, which need not be the editor's."""
    with suppress(Exception):  # The findings say why it cannot be read.
        if buffer.assistant and isinstance(source := buffer.assistant.source, TextSource):
            return source.line_starts
    return [0, *(found.end() for found in re.finditer("\n", buffer.positions.text))]
