"""Findings as text for people, or as JSON, SARIF or GitHub annotations for programs."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from rigform.cli.alerts import on_disk, whole_message
from rigform.cli.options import ReportStyle
from rigform.cli.sarif import format_sarif
from rigform.schemas.findings import Finding, printable


def _text(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        lines.append(str(finding))
        if finding.excerpt and (finding.fix or finding.severity != "note"):
            lines.append(f"    | {printable(finding.excerpt.expandtabs(1))}")
        if finding.fix:
            lines.append(f"    fix: {printable(finding.fix)}")
    return "".join(f"{line}\n" for line in lines)


def _json(findings: Sequence[Finding]) -> str:
    objects = [
        {key: value for key, value in asdict(finding).items() if key == "file" or value not in (None, ())}
        for finding in findings
    ]
    return json.dumps({"findings": objects}, indent=2) + "\n"


def _github(findings: Sequence[Finding]) -> str:
    """Workflow commands, which GitHub Actions shows as annotations."""

    def escaped(text: object, special: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + special else printable(char) for char in str(text))

    lines = []
    for finding in map(on_disk, findings):
        known = {"file": finding.file, "line": finding.line, "title": finding.code}
        properties = ",".join(f"{key}={escaped(value, ':,')}" for key, value in known.items() if value)
        lines.append(
            f"::{'notice' if finding.severity == 'note' else finding.severity} {properties}::{escaped(whole_message(finding))}\n"
        )
    return "".join(lines)


FORMATTERS: dict[ReportStyle, Callable[[Sequence[Finding]], str]] = {
    ReportStyle.text: _text,
    ReportStyle.json: _json,
    ReportStyle.sarif: format_sarif,
    ReportStyle.github: _github,
}
