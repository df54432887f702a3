"""Where each value of a YAML file stands, and how it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ruamel.yaml.events import (
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from rigform.converters.forms.tree import TreeOrigin
from rigform.converters.forms.yaml_form.events import NextEvent, with_events
from rigform.schemas.pointer import to_pointer


def _walk(next_event: NextEvent, event: Any, path: str, line: int) -> Iterator[tuple[str, int, Any]]:
    """The path, line and first event of each value. A member's line is that of its key."""
    yield path, line, event
    if type(event) is MappingStartEvent:
        while type(key := next_event()) is not MappingEndEvent:
            yield from _walk(next_event, next_event(), path + to_pointer([key.value]), key.start_mark.line + 1)
    elif type(event) is SequenceStartEvent:
        index = 0
        while type(item := next_event()) is not SequenceEndEvent:
            yield from _walk(next_event, item, f"{path}/{index}", item.start_mark.line + 1)
            index += 1


@dataclass
class YamlOrigin(TreeOrigin):
    text: str = ""

    @cached_property
    def _values(self) -> dict[str, tuple[int, str | None]]:
        """Each value's line, and its text if it is an unquoted scalar."""

        def scan(next_event: NextEvent) -> dict[str, tuple[int, str | None]]:
            values = {}
            while (event := next_event()) is not None:
                if type(event) in (MappingStartEvent, SequenceStartEvent):
                    for path, line, first in _walk(next_event, event, "", event.start_mark.line + 1):
                        values[path] = line, first.value if type(first) is ScalarEvent and not first.style else None
            return values

        return with_events(self.text, scan)

    def line_texts(self) -> list[str]:
        return self.text.split("\n")

    def scan_positions(self) -> dict[str, int]:
        return {path: line for path, (line, _) in self._values.items()}

    def spelling_of(self, path: str) -> str | None:
        spelling = self._values.get(path, (0, None))[1]
        return None if spelling in ("", "~", "null") else spelling
