"""Where each part of a document lies in its bin. An object says how large it is, so only those on a path are looked into."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property

from rigform.converters.league.bin.header import read_header
from rigform.converters.league.bin.tags import CONTAINER_START, FIXED_SIZES, U16, U32, Numbering
from rigform.schemas.core.pointer import paths_along, to_pointer
from rigform.schemas.core.source import Source, Span
from rigform.schemas.league.catalogue.names import Names
from rigform.schemas.league.wire.types import OBJECTS, WireType, wire_type


class BinSource(Source):
    def __init__(
        self, raw: bytes, numbering: Numbering, wide: Mapping[int, WireType], find_names: Callable[[], Names]
    ) -> None:
        """The bytes must be sound."""
        self._raw, self._numbering, self._wide, self._find_names = raw, numbering, wide, find_names

    @cached_property
    def _measure(self) -> "_Measure":
        return _Measure(self._raw, self._numbering, self._wide, self._find_names())

    def span(self, path: str) -> Span | None:
        measure = self._measure
        if path not in measure.spans:
            for holder in paths_along(path)[:-1]:
                measure.open(holder)
        return measure.spans.get(path)

    def path_at(self, offset: int) -> str | None:
        while True:
            around = (path for path, (start, end) in self._measure.spans.items() if start <= offset < end)
            if (path := max(around, key=len, default=None)) is None or not self._measure.open(path):
                return path


class _Measure:
    def __init__(self, raw: bytes, numbering: Numbering, wide: Mapping[int, WireType], names: Names) -> None:
        self._raw, self._numbering, self._wide, self._names = raw, numbering, wide, names
        self.spans: dict[str, Span] = {}
        self._closed: dict[str, tuple[int, int]] = {}
        """An object's class, and where its count of properties stands."""
        self._type, self._step = cache(numbering.parse), cache(self._make_step)
        header = read_header(raw)
        start = header.end
        for index, class_hash in enumerate(header.classes):
            start = self._note_object(f"/data/entries/{index}", class_hash, Span(start, self._end_of_sized(start)))
        count, start = self._u32(start) if header.has_records else 0, start + 4
        for index in range(count):
            value_start = self._end_of(WireType("string"), start + 9) + numbering.tag_counts[raw[start + 8]] - 1
            tags = raw[start + 8 : start + 9] + raw[self._end_of(WireType("string"), start + 9) : value_start]
            if (value_type := wide.get(start) or numbering.parse(tags)).item in OBJECTS:
                self._note_objects(f"/data/patches/{index}/value", value_type, value_start)
            self.spans[f"/data/patches/{index}"] = Span(start, start := self._end_of_sized(start + 4))

    def open(self, path: str) -> bool:
        """Measure the properties of the object at a path. False if there is nothing to do."""
        if path not in self._closed:
            return False
        class_hash, count_at = self._closed.pop(path)
        raw, start, properties = self._raw, count_at + 2, []
        for _ in range(U16.unpack_from(raw, count_at)[0]):
            value_start = start + 4 + self._numbering.tag_counts[raw[start + 4]]
            value_type = self._wide.get(start) or self._type(raw[start + 4 : value_start])
            step = self._step(class_hash, raw[start : start + 4])
            properties.append(
                (step, value_type, value_start, Span(start, start := self._end_of(value_type, value_start)))
            )
        is_listed = len({found[0] for found in properties}) < len(properties)
        for index, (step, value_type, value_start, span) in enumerate(properties):
            own_path = path + (f"/$fields/{index}/value" if is_listed else step)
            if value_type.item in OBJECTS:
                self._note_objects(own_path, value_type, value_start)
            self.spans[own_path] = span
        return True

    def _make_step(self, class_hash: int, name: bytes) -> str:
        return to_pointer([self._names.spell_property(class_hash, U32.unpack(name)[0])])

    def _note_objects(self, path: str, value_type: WireType, start: int) -> None:
        if value_type.container in (None, "option"):
            steps, start = ([""] * self._raw[start], start + 1) if value_type.container else ([""], start)
        else:
            count, start = CONTAINER_START.unpack_from(self._raw, start)[1], start + 8
            steps = [f"/{index}/value" if value_type.key else f"/{index}" for index in range(count)]
        item = wire_type(value_type.item)
        for step in steps:
            start = self._end_of(wire_type(value_type.key), start) if value_type.key else start
            span = Span(start, end := self._end_of(item, start))
            start = self._note_object(path + step, self._u32(start), span) if end > start + 4 else end

    def _note_object(self, path: str, class_hash: int, span: Span) -> int:
        self.spans[path], self._closed[path] = span, (class_hash, span.start + 8)
        return span.end

    def _end_of(self, value_type: WireType, start: int) -> int:
        if value_type.container == "option":
            return self._end_of(wire_type(value_type.item), start + 1) if self._raw[start] else start + 1
        if value_type.container:
            return self._end_of_sized(start)
        if value_type.item in OBJECTS:
            return start + 4 if value_type.item == "pointer" and not self._u32(start) else self._end_of_sized(start + 4)
        if value_type.item == "string":
            return start + 2 + int(U16.unpack_from(self._raw, start)[0])
        return start + FIXED_SIZES[value_type.item]

    def _end_of_sized(self, start: int) -> int:
        return start + 4 + self._u32(start)

    def _u32(self, start: int) -> int:
        return int(U32.unpack_from(self._raw, start)[0])
