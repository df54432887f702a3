"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence

from rigform.cli.reports.alerts import on_disk, repository_path, whole_message
from rigform.cli.reports.base import Report
from rigform.schemas.core.findings import Finding, printable


class GithubReport(Report):
    def add(self, findings: Sequence[Finding]) -> str:
        lines = []
        for finding in map(on_disk, findings):
            file = finding.file and repository_path(finding.file)
            known = {"file": file, "line": finding.line, "title": finding.code, "endLine": finding.end_line}
            if finding.end_line in (None, finding.line):  # GitHub takes columns only within one line.
                known |= {"col": finding.column, "endColumn": finding.end_column}
            properties = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in known.items() if value)
            level = "notice" if finding.severity == "note" else finding.severity
            lines.append(f"::{level} {properties}::{_escaped(whole_message(finding))}\n")
        return "".join(lines)


def _escaped(text: object, special: str = "") -> str:
    return "".join(f"%{ord(char):02X}" if char in "%\r\n" + special else printable(char) for char in str(text))
