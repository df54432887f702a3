"""Where each part of a document lies in its bin. Every value has one encoding, so the sizes follow from the data."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Any

from rigform.converters.league.bin.tags import FIXED_SIZES, U32
from rigform.converters.support.collector import collector_paused
from rigform.schemas.core.document import Document
from rigform.schemas.core.source import Source, Span
from rigform.schemas.league.strings import string_bytes
from rigform.schemas.league.walk import Object, Property, Walker


class BinSource(Source):
    def __init__(self, raw: bytes, read_again: Callable[[], Document]) -> None:
        self._raw, self._read_again = raw, read_again

    @cached_property
    def _measure(self) -> "_Measure":
        with collector_paused():
            return _Measure(self._raw, Walker(self._read_again()))

    def span(self, path: str) -> Span | None:
        for holder in accumulate(path.split("/")[:-1], "{}/{}".format):
            self._measure.open(holder)
        return self._measure.spans.get(path)

    def path_at(self, offset: int) -> str | None:
        while True:
            around = (path for path, (start, end) in self._measure.spans.items() if start <= offset < end)
            if (path := max(around, key=len, default=None)) is None or not self._measure.open(path):
                return path


class _Measure:
    """An object says how large it is, so it is looked into only when a path leads there."""

    def __init__(self, raw: bytes, walker: Walker) -> None:
        self._raw = raw
        self.spans: dict[str, Span] = {}
        self._closed: dict[str, tuple[Object, int]] = {}
        header, entries = walker.document.data, walker.entries()
        self._position = 12 + 4 * len(entries)
        self._position += 12 + 4 * len(header.get("deleted", ())) if header["type"] == "PTCH" else 0
        self._position += 4 + sum(2 + len(string_bytes(name)) for name in header["linked"]) if "linked" in header else 0
        for entry in entries:
            self._skip_object(entry, entry.path)
        self._position += 4
        for record in walker.records():
            start = self._position
            self._position += 11 + len(string_bytes(record.values["path"]))
            self._value(record, record.path)
            self.spans[record.path.removesuffix("/value")] = Span(start, self._position)

    def open(self, path: str) -> bool:
        """Measure the properties of the object at a path. False if there is nothing to do."""
        if path not in self._closed:
            return False
        found, self._position = self._closed.pop(path)
        for held in found.properties():
            start = self._position
            self._position += 5
            self._value(held, path + held.step)
            self.spans[path + held.step] = Span(start, self._position)
        return True

    def _skip_object(self, found: Object, path: str) -> None:
        start = self._position
        size_at = start if found.is_entry else start + 4
        self._position = size_at + 4 + U32.unpack_from(self._raw, size_at)[0]
        self.spans[path], self._closed[path] = Span(start, self._position), (found, start + 10)

    def _value(self, held: Property, path: str) -> None:
        assert held.type is not None
        self._position += {None: 0, "option": 2, "list": 9, "list2": 9, "map": 10}[held.type.container]
        for index, item in enumerate(held.contents()):
            if held.type.key:
                self._plain(held.type.key, held.value[index]["key"])
            if isinstance(item, Object):
                self._skip_object(item, path + held.item_step(index))
            else:
                self._plain(held.type.item, item)

    def _plain(self, item_type: str, item: Any) -> None:
        self._position += 2 + len(string_bytes(item)) if item_type == "string" else FIXED_SIZES.get(item_type, 4)
