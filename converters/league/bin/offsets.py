"""Where each part of a document lies in its bin. An object says how large it is, so only those on a path are looked into."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial

from rigform.converters.league.bin.header import read_header
from rigform.converters.league.bin.tags import FIXED_SIZES, U16, U32, Numbering
from rigform.schemas.core.pointer import from_pointer, pointer_step
from rigform.schemas.core.source import Source, Span
from rigform.schemas.league.catalogue.names import Names
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import OBJECTS, WireType, wire_type

_read_u32 = U32.unpack_from


class BinSource(Source):
    def __init__(
        self, raw: bytes, numbering: Numbering, wide: Mapping[int, WireType], find_names: Callable[[], Names]
    ) -> None:
        """The bytes must be sound."""
        self._make_layout, self._find_names = partial(_Layout, raw, numbering, wide), find_names

    @cached_property
    def _parts(self) -> dict[str, "_Part | None"]:
        """By path. Paths share most of their way, which is followed only once."""
        return {"": _Part(None, data=self._make_layout().sections())}

    def __getstate__(self) -> dict[str, object]:
        """What was measured is not pickled."""
        return {key: kept for key, kept in vars(self).items() if key != "_parts"}

    def _part_at(self, path: str) -> "_Part | None":
        if path not in (parts := self._parts):
            way, _, step = path.rpartition("/")
            holder = self._part_at(way)
            parts[path] = holder and holder.child(from_pointer(path)[-1] if "~" in step else step)
        return parts[path]

    def span(self, path: str) -> Span | None:
        return part.span if (part := self._part_at(path)) else None

    def path_at(self, offset: int) -> str | None:
        names = self._find_names()

        def innermost(path: str, part: _Part | None) -> str | None:
            if part is None or (part.span and not part.span.start <= offset < part.span.end):
                return None
            inner = (innermost(path + pointer_step(step), part.child(step)) for step in part.steps(names))
            return next(filter(None, inner), path if part.span else None)

        return innermost("", self._part_at(""))


class _Part:
    """A value with named parts. One that has no span only leads to those."""

    def __init__(self, span: Span | None, **parts: "_Part | None") -> None:
        self.span, self._parts = span, parts

    def steps(self, names: Names) -> Iterable[str]:
        return self._parts

    def child(self, step: str) -> "_Part | None":
        return self._parts.get(step)


class _Series(_Part):
    def __init__(self, span: Span | None, count: int, make: Callable[[int], _Part | None]) -> None:
        self.span, self._count, self._make = span, count, make

    def steps(self, names: Names) -> Iterable[str]:
        return map(str, range(self._count))

    def child(self, step: str) -> _Part | None:
        return self._make(int(step)) if step.isdecimal() and int(step) < self._count else None


class _Object(_Part):
    def __init__(self, layout: "_Layout", span: Span, class_hash: int, count_at: int) -> None:
        self.span, self._layout, self._class_hash, self._count_at = span, layout, class_hash, count_at
        self._bounds: Sequence[int] = ()
        self._hashes: Sequence[int] = ()

    def _lists_fields(self) -> bool:
        """Measure the properties, and say whether one stands twice."""
        if not self._bounds:
            self._hashes, self._bounds = self._layout.properties(self._count_at)
            self._has_repeats = len({*self._hashes}) < len(self._hashes)
        return self._has_repeats

    def steps(self, names: Names) -> Iterable[str]:
        keys = ["$fields"] if self._lists_fields() else None
        return keys or [names.spell_property(self._class_hash, number) for number in self._hashes]

    def child(self, step: str) -> _Part | None:
        if self._lists_fields():
            fields = _Series(None, len(self._hashes), lambda index: _Part(None, value=self._property(index)))
            return fields if step == "$fields" else None
        return self._property(self._hashes.index(number)) if (number := name_hash(step)) in self._hashes else None

    def _property(self, index: int) -> _Part:
        start = self._bounds[index]
        return self._layout.value(Span(start, self._bounds[index + 1]), *self._layout.type_of_property(start))


class _Layout:
    """Measures values, and makes a part of each that may hold others."""

    def __init__(self, raw: bytes, numbering: Numbering, wide: Mapping[int, WireType]) -> None:
        self._raw, self._numbering, self._wide = raw, numbering, wide
        self._fixed_sizes = (
            [FIXED_SIZES.get(numbering.types.get(tag, ""), 0) for tag in range(256)] if not wide else [0] * 256
        )
        """By a tag, or 0. Where some hashes are wide, no tag tells."""

    def sections(self) -> _Part:
        header, raw = read_header(self._raw), self._raw
        entries, records, start = list[_Part](), list[_Part](), header.end
        for class_hash in header.classes:
            entries.append(_Object(self, Span(start, end := self._end_of_sized(start)), class_hash, start + 8))
            start = end
        count, start = _read_u32(raw, start)[0] if header.has_records else 0, start + 4
        for _ in range(count):
            tags_at, end = self._end_of(WireType("string"), start + 9), self._end_of_sized(start + 4)
            value_start = tags_at + self._numbering.tag_counts[raw[start + 8]] - 1
            value_type = self._wide.get(start) or self._numbering.parse(
                raw[start + 8 : start + 9] + raw[tags_at:value_start]
            )
            records.append(_Part(Span(start, end), value=self.value(None, value_type, value_start)))
            start = end
        lists = {"entries": entries, "patches": records}
        return _Part(None, **{key: _Series(None, len(parts), parts.__getitem__) for key, parts in lists.items()})

    def properties(self, count_at: int) -> tuple[list[int], list[int]]:
        """The hash of each of an object's properties, and the offsets between which they lie."""
        raw, sizes, hashes, bounds = self._raw, self._fixed_sizes, [], [start := count_at + 2]
        embed = self._numbering.tags(wire_type("embed"))[0]
        for _ in range(U16.unpack_from(raw, count_at)[0]):
            hashes.append(_read_u32(raw, start)[0])
            if size := sizes[tag := raw[start + 4]]:
                start += 5 + size
            elif tag == embed:
                start += 13 + _read_u32(raw, start + 9)[0]
            else:
                start = self._end_of(*self.type_of_property(start))
            bounds.append(start)
        return hashes, bounds

    def type_of_property(self, start: int) -> tuple[WireType, int]:
        """Its type, and where its value starts."""
        value_start = start + 4 + self._numbering.tag_counts[self._raw[start + 4]]
        return self._wide.get(start) or self._numbering.parse(self._raw[start + 4 : value_start]), value_start

    def value(self, span: Span | None, value_type: WireType, start: int) -> _Part:
        if value_type.item not in OBJECTS or (value_type.container == "option" and not self._raw[start]):
            return _Part(span)
        item = wire_type(value_type.item)
        if value_type.container in (None, "option"):
            return self._object(span, item, start + bool(value_type.container)) or _Part(span)
        starts, end = [], start + 8
        for _ in range(_read_u32(self._raw, start + 4)[0]):
            starts.append(self._end_of(wire_type(value_type.key), end) if value_type.key else end)
            end = self._end_of(item, starts[-1])

        def make(index: int) -> _Part | None:
            found = self._object(None, item, starts[index])
            return _Part(None, value=found) if value_type.key else found

        return _Series(span, len(starts), make)

    def _object(self, span: Span | None, item: WireType, start: int) -> _Object | None:
        if (end := self._end_of(item, start)) == start + 4:
            return None
        return _Object(self, span or Span(start, end), _read_u32(self._raw, start)[0], start + 8)

    def _end_of(self, value_type: WireType, start: int) -> int:
        item, container, _ = value_type
        if container == "option":
            return self._end_of(wire_type(item), start + 1) if self._raw[start] else start + 1
        if container:
            return self._end_of_sized(start)
        if item in OBJECTS:
            return (
                start + 4 if item == "pointer" and not _read_u32(self._raw, start)[0] else self._end_of_sized(start + 4)
            )
        return start + (2 + int(U16.unpack_from(self._raw, start)[0]) if item == "string" else FIXED_SIZES[item])

    def _end_of_sized(self, start: int) -> int:
        end: int = start + 4 + _read_u32(self._raw, start)[0]
        return end
