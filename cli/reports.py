"""Findings as text for people, or as JSON for programs."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from rigform.cli.options import ReportStyle
from rigform.schemas.findings import Finding


def _text(findings: Sequence[Finding]) -> str:
    return "".join(f"{finding}\n" for finding in findings)


def _json(findings: Sequence[Finding]) -> str:
    objects = [
        {key: value for key, value in asdict(finding).items() if key == "file" or value not in (None, ())}
        for finding in findings
    ]
    return json.dumps({"findings": objects}, indent=2) + "\n"


FORMATTERS: dict[ReportStyle, Callable[[Sequence[Finding]], str]] = {ReportStyle.text: _text, ReportStyle.json: _json}
