"""Where each value of a YAML file stands, and how it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ruamel.yaml.events import MappingEndEvent, MappingStartEvent, SequenceEndEvent, SequenceStartEvent

from rigform.converters.forms.tree import TreeOrigin
from rigform.converters.forms.yaml_form.events import NextEvent, split_lines, with_events
from rigform.converters.forms.yaml_form.reader import parse_yaml
from rigform.converters.support.memo import Memo
from rigform.schemas.core.pointer import to_pointer


def _lines(next_event: NextEvent, event: Any, path: str, line: int) -> Iterator[tuple[str, int]]:
    """The path and line of each value. A member's line is that of its key."""
    yield path, line
    if type(event) is MappingStartEvent:
        while type(key := next_event()) is not MappingEndEvent:
            yield from _lines(next_event, next_event(), path + to_pointer([key.value]), key.start_mark.line + 1)
    elif type(event) is SequenceStartEvent:
        index = 0
        while type(item := next_event()) is not SequenceEndEvent:
            yield from _lines(next_event, item, f"{path}/{index}", item.start_mark.line + 1)
            index += 1


class _Unquoted(str):
    """A scalar as it was typed."""


def _unquoted_in(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if type(value) is _Unquoted:
        yield path, str(value)
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unquoted_in(item, path + to_pointer([step]))


@dataclass
class YamlOrigin(TreeOrigin):
    text: str = ""
    non_finite: frozenset[str] = frozenset()
    """The unquoted scalars, such as `.inf`, that were read as a non-finite number's name."""
    unheld: frozenset[str] = frozenset()

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """From a second reading, so that they follow aliases and merges as the values did."""
        as_typed: Memo[str, str | None] = Memo(lambda text: None if text in ("", "~", "null") else _Unquoted(text))
        return dict(_unquoted_in(parse_yaml(self.text, as_typed)[0], ""))

    def line_texts(self) -> list[str]:
        return split_lines(self.text)

    def scan_positions(self) -> dict[str, int]:
        def scan(next_event: NextEvent) -> dict[str, int]:
            lines: dict[str, int] = {}
            while (event := next_event()) is not None:
                if type(event) in (MappingStartEvent, SequenceStartEvent):
                    lines.update(_lines(next_event, event, "", event.start_mark.line + 1))
            return lines

        return with_events(self.text, scan)

    def spelling_of(self, path: str) -> str | None:
        return self._spellings.get(path)

    def non_finite_spellings(self) -> dict[str, str]:
        return self._places_of(self.non_finite)

    def unheld_numbers(self) -> dict[str, str]:
        return self._places_of(self.unheld)

    def _places_of(self, typed: frozenset[str]) -> dict[str, str]:
        return {path: spelling for path, spelling in self._spellings.items() if spelling in typed} if typed else {}
