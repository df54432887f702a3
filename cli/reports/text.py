"""Findings for people."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rigform.cli.reports.base import Report
from rigform.schemas.core.codes import LOSS
from rigform.schemas.core.findings import Finding, printable


class TextReport(Report):
    def add(self, findings: Sequence[Finding]) -> str:
        lines = []
        for finding in self._folded(findings):
            lines.append(str(finding))
            if finding.excerpt and (finding.fix or finding.severity != "note"):
                lines.append(f"    | {_shown(finding.excerpt)}")
                if finding.column:
                    lines.append(f"    | {_underline(finding, finding.excerpt, finding.column)}")
            command = f"(rigform fix{' --unsafe' * bool(finding.needs_unsafe)})" * finding.fixable
            if advice := " ".join(filter(None, [finding.fix, command])):
                lines.append(f"    fix: {printable(advice)}")
        return "".join(f"{line}\n" for line in lines)

    def _folded(self, findings: Sequence[Finding]) -> Iterator[Finding]:
        """Fold repeats into one finding. An error or a loss is listed with each of its places."""
        groups: dict[object, list[Finding]] = {}
        for finding in findings:
            key = finding.file, finding.code, finding.severity, finding.message
            groups.setdefault(
                id(finding) if finding.severity == "error" or finding.code == LOSS.code else key, []
            ).append(finding)
        for first, *others in groups.values():
            lines = (line for one in others for line in (one.line, *one.related_lines) if line)
            paths = (path for one in others for path in (one.path, *one.related_paths))
            if first.line:
                yield replace(first, related_lines=tuple(sorted({*first.related_lines, *lines} - {first.line})))
            else:
                yield replace(first, related_paths=(*first.related_paths, *paths))


def _shown(text: str) -> str:
    return printable(text.expandtabs(1))


def _underline(finding: Finding, excerpt: str, column: int) -> str:
    indent, is_one_line = (finding.excerpt_column or 1) - 1, finding.end_line in (None, finding.line)
    start = max(column - 1 - indent, 0)
    end = max((finding.end_column or 0) - 1 - indent, start + 1) if is_one_line else len(excerpt)
    words = f"column {column}" + ("" if is_one_line else f" to line {finding.end_line}")
    marks = "^" * len(_shown(excerpt[start:end]))  # None, where a long line is cut before the place.
    return f"{' ' * len(_shown(excerpt[:start]))}{marks} {words}" if marks else words
