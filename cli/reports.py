"""Findings as text for people, or as JSON, SARIF or GitHub annotations for programs."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rigform.cli.options import ReportStyle
from rigform.schemas.findings import Finding, printable
from rigform.schemas.release import VERSION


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


def _whole_message(finding: Finding) -> str:
    parts = [finding.message + (f" (at {finding.path})" if finding.path else "") + "."]
    parts += [f"Also line {', '.join(map(str, finding.related_lines[:20]))}."] if finding.related_lines else []
    return printable(" ".join([*parts, finding.fix or ""]).strip())


def _sarif_location(file: str, **region: int | None) -> dict[str, Any]:
    uri = Path(file).as_uri() if Path(file).is_absolute() else quote(Path(file).as_posix(), errors="surrogateescape")
    known = {key: value for key, value in region.items() if value is not None}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **({"region": known} if known else {})}}


def _sarif_result(finding: Finding) -> dict[str, Any]:
    # In a SARIF message, brackets make links and braces make placeholders.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", _whole_message(finding)).replace("{", "{{").replace("}", "}}")
    result: dict[str, Any] = {"ruleId": finding.code, "level": finding.severity, "message": {"text": text}}
    if finding.file:
        result["locations"] = [_sarif_location(finding.file, startLine=finding.line, byteOffset=finding.offset)]
        if finding.path:
            result["locations"][0]["logicalLocations"] = [{"fullyQualifiedName": finding.path}]
        if finding.related_lines:
            result["relatedLocations"] = [
                _sarif_location(finding.file, startLine=line) for line in finding.related_lines
            ]
    return result


def _sarif(findings: Sequence[Finding]) -> str:
    driver = {
        "name": "rigform",
        "version": VERSION,
        "rules": [{"id": code} for code in sorted({finding.code for finding in findings})],
    }
    log = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": list(map(_sarif_result, findings))}],
    }
    return json.dumps(log, indent=2) + "\n"


def _github(findings: Sequence[Finding]) -> str:
    """Workflow commands, which GitHub Actions shows as annotations."""

    def escaped(text: object, special: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + special else printable(char) for char in str(text))

    lines = []
    for finding in findings:
        known = {"file": finding.file, "line": finding.line, "title": finding.code}
        properties = ",".join(f"{key}={escaped(value, ':,')}" for key, value in known.items() if value)
        lines.append(
            f"::{'notice' if finding.severity == 'note' else finding.severity} {properties}::{escaped(_whole_message(finding))}\n"
        )
    return "".join(lines)


FORMATTERS: dict[ReportStyle, Callable[[Sequence[Finding]], str]] = {
    ReportStyle.text: _text,
    ReportStyle.json: _json,
    ReportStyle.sarif: _sarif,
    ReportStyle.github: _github,
}
