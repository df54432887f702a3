"""Findings for people."""

from collections.abc import Sequence

from rigform.cli.reports.base import Report
from rigform.schemas.core.findings import Finding, printable


class TextReport(Report):
    def add(self, findings: Sequence[Finding]) -> str:
        lines = []
        for finding in findings:
            lines.append(str(finding))
            if finding.excerpt and (finding.fix or finding.severity != "note"):
                lines.append(f"    | {printable(finding.excerpt.expandtabs(1))}")
            if finding.fix:
                lines.append(f"    fix: {printable(finding.fix)}")
        return "".join(f"{line}\n" for line in lines)
