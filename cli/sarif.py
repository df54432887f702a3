"""Findings as SARIF 2.1.0, within the limits of GitHub's code scanning."""

import gzip
import json
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

from rigform.cli.alerts import on_disk, whole_message
from rigform.schemas.findings import Finding, Severity
from rigform.schemas.release import VERSION

MOST_RESULTS = 25_000
MOST_RELATED_LOCATIONS = 100
MOST_COMPRESSED_BYTES = 10_000_000


def format_sarif(findings: Sequence[Finding]) -> str:
    severities = get_args(Severity)
    by_severity = sorted(range(len(findings)), key=lambda index: severities.index(findings[index].severity))
    count = min(len(findings), MOST_RESULTS)
    while True:
        kept = [on_disk(findings[index]) for index in sorted(by_severity[:count])]
        text = json.dumps(_log(kept, len(findings) - count), indent=2) + "\n"
        if len(gzip.compress(text.encode(), compresslevel=1)) <= MOST_COMPRESSED_BYTES:
            return text
        count //= 2


def _log(findings: Sequence[Finding], left_out: int) -> dict[str, Any]:
    rules = [{"id": code} for code in sorted({finding.code for finding in findings})]
    run: dict[str, Any] = {
        "tool": {"driver": {"name": "rigform", "version": VERSION, "rules": rules}},
        "results": list(map(_result, findings)),
    }
    if left_out:
        text = (
            f"The {left_out} least severe findings are left out to fit code scanning's limits. --report json has all."
        )
        notification = {"level": "warning", "message": {"text": text}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notification]}]
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> dict[str, Any]:
    # In a SARIF message, brackets make links and braces make placeholders.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", whole_message(finding)).replace("{", "{{").replace("}", "}}")
    # Code scanning needs a file and a line for every result.
    uri = _uri(Path(finding.file or "."))
    location = _location(uri, startLine=finding.line or 1, byteOffset=finding.offset)
    if finding.path:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.path}]
    result = {"ruleId": finding.code, "level": finding.severity, "message": {"text": text}, "locations": [location]}
    if related := finding.related_lines[:MOST_RELATED_LOCATIONS]:
        result["relatedLocations"] = [_location(uri, startLine=line) for line in related]
    if not finding.line:
        # The upload would hash line 1, and so make one alert of all of a rule's results in this file.
        result["partialFingerprints"] = {"primaryLocationLineHash": f"{sha256(text.encode()).hexdigest()[:16]}:1"}
    return result


def _uri(path: Path) -> str:
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")


def _location(uri: str, **region: int | None) -> dict[str, Any]:
    known = {key: value for key, value in region.items() if value is not None}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": known}}
