"""What a League migration has to say."""

import json
from typing import Any

from rigform.converters.migrations import LOSS
from rigform.schemas.findings import Finding, Severity
from rigform.schemas.league.tree import Object, Property, Untyped


class Report:
    def __init__(self) -> None:
        self.findings: list[Finding] = []

    def say(self, part: Property | Object, code: str, message: str, severity: Severity = "note") -> None:
        self.findings.append(Finding(code, severity, message, part.path))

    def loss(self, part: Property | Object, message: str) -> None:
        self.say(part, LOSS, message, "error")


def show(value: Any) -> str:
    """A value in full, since the report may be the only place that still has it."""
    return json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> Any:
    if isinstance(value, Object):
        return {held.key: _plain(held.value) for held in value.properties}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Untyped) else value
