"""Findings as text for people, or as JSON for programs."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from rigform.cli.options import ReportStyle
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


FORMATTERS: dict[ReportStyle, Callable[[Sequence[Finding]], str]] = {ReportStyle.text: _text, ReportStyle.json: _json}
