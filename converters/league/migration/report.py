"""What a League migration has to say."""

import json
from collections.abc import Mapping
from typing import Any

from rigform.converters.league.migration.old_tree.tree import Object, Property, Untyped
from rigform.schemas.core.codes import LOSS
from rigform.schemas.core.findings import Finding, Severity
from rigform.schemas.core.rules import Rule


class Report:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.hashed: dict[str, str] = {}
        """The text behind each hash that was made."""

    def note_hashed(self, texts: Mapping[str, object]) -> None:
        self.hashed |= {number: text for number, text in texts.items() if isinstance(text, str)}

    def say(self, part: Property | Object, rule: Rule, message: str, severity: Severity | None = None) -> None:
        self.findings.append(rule.finding(message, part.path, severity=severity))

    def loss(self, part: Property | Object, message: str) -> None:
        self.say(part, LOSS, message)


def show(value: Any) -> str:
    """A value in full, since the report may be the only place that still has it."""
    return json.dumps(_plain(value), ensure_ascii=False)


def show_held(held: Property) -> str:
    return json.dumps(_held(held), ensure_ascii=False)


def _held(held: Property) -> Any:
    return _plain(held.value, with_class=held.type is not None and held.type.item == "pointer")


def _plain(value: Any, *, with_class: bool = False) -> Any:
    if isinstance(value, Object):
        heading = {"$name": value.name, "$class": value.class_name if with_class or value.name else None}
        fields = {held.key: _held(held) for held in value.properties}
        if len(fields) < len(value.properties):
            fields = {"$fields": [[held.key, _held(held)] for held in value.properties]}
        return {key: text for key, text in heading.items() if text} | fields
    if isinstance(value, list | tuple):
        return [_plain(item, with_class=with_class) for item in value]
    return value.value if isinstance(value, Untyped) else value
