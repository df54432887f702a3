"""Where each part of a document lies in its bin. Every value has one encoding, so the sizes follow from the data."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from rigform.converters.league.bin.tags import FIXED_SIZES
from rigform.converters.support.collector import collector_paused
from rigform.schemas.core.document import Document
from rigform.schemas.core.source import Source, Span
from rigform.schemas.league.strings import string_bytes
from rigform.schemas.league.walk import Object, Property, Walker


class BinSource(Source):
    def __init__(self, read_again: Callable[[], Document]) -> None:
        self._read_again = read_again

    @cached_property
    def _spans(self) -> dict[str, Span]:
        """Each comes before any that holds it."""
        with collector_paused():
            return _Measure(Walker(self._read_again())).spans

    def span(self, path: str) -> Span | None:
        return self._spans.get(path)

    def path_at(self, offset: int) -> str | None:
        return next((path for path, (start, end) in self._spans.items() if start <= offset < end), None)


class _Measure:
    def __init__(self, walker: Walker) -> None:
        self.spans: dict[str, Span] = {}
        header, entries = walker.document.data, walker.entries()
        self._position = 12 + 4 * len(entries)
        self._position += 12 + 4 * len(header.get("deleted", ())) if header["type"] == "PTCH" else 0
        self._position += 4 + sum(2 + len(string_bytes(name)) for name in header["linked"]) if "linked" in header else 0
        for entry in entries:
            self._object(entry)
        self._position += 4
        for record in walker.records():
            start = self._position
            self._position += 11 + len(string_bytes(record.values["path"]))
            self._value(record)
            self.spans[record.path.removesuffix("/value")] = Span(start, self._position)

    def _object(self, found: Object) -> None:
        start = self._position
        self._position += 10
        for held in found.properties():
            held_start = self._position
            self._position += 5
            self._value(held)
            self.spans[held.path] = Span(held_start, self._position)
        self.spans[found.path] = Span(start, self._position)

    def _value(self, held: Property) -> None:
        assert held.type is not None
        self._position += {None: 0, "option": 2, "list": 9, "list2": 9, "map": 10}[held.type.container]
        for index, item in enumerate(held.contents()):
            if held.type.key:
                self._item(held.type.key, held.value[index]["key"])
            self._item(held.type.item, item)

    def _item(self, item_type: str, item: Any) -> None:
        if isinstance(item, Object):
            self._object(item)
        else:
            self._position += 2 + len(string_bytes(item)) if item_type == "string" else FIXED_SIZES.get(item_type, 4)
