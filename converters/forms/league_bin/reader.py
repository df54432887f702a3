"""Read a bin straight into a document.

This reader trusts the bytes and checks only that every size comes out right. When one does not, the survey says why.
"""

import struct
from collections.abc import Callable, Mapping
from typing import Any

from rigform.converters.forms import ReadOptions
from rigform.converters.forms.league_bin.header import Header, Malformed, read_header
from rigform.converters.forms.league_bin.offsets import BinOrigin
from rigform.converters.forms.league_bin.survey import Survey
from rigform.converters.forms.league_bin.tags import FIXED_SIZES, INTEGER_FORMATS, NUMBERINGS, U16, U32, Numbering
from rigform.converters.hash_lists import names_for
from rigform.converters.memo import Memo
from rigform.schemas.document import Document
from rigform.schemas.findings import DataError, data_error
from rigform.schemas.floats import float32_from_bits
from rigform.schemas.league.names import ROLE_OF_TYPE, Names, Role
from rigform.schemas.league.strings import bytes_value, string_value
from rigform.schemas.league.tree import BIN_KIND, MAX_OBJECT_DEPTH
from rigform.schemas.league.wire_types import BOOLEANS, FLOAT_COUNTS, WireType, spell_integer

ReadValue = Callable[[int], tuple[Any, int]]
"""Takes an offset, and gives the value there and the offset after it."""

_OBJECT_START, _CONTAINER_START = struct.Struct("<IIH"), struct.Struct("<II")
_MISREAD = (ValueError, IndexError, struct.error)


def read(raw: bytes, options: ReadOptions) -> Document:
    if options.kind and options.kind.lower() != BIN_KIND:
        raise data_error("wrong-kind", f"this is a {BIN_KIND}, not a {options.kind}")
    names = names_for(options)
    try:
        data = _read_data(raw, read_header(raw), names)
    except Malformed as fault:
        raise _explain(fault, names) from None
    return Document(BIN_KIND, None, data, _origin=BinOrigin(options.file))


def _read_data(raw: bytes, header: Header, names: Names) -> dict[str, Any]:
    for numbering in NUMBERINGS.values():
        try:
            return _Reader(raw, numbering, names, None).file(header)
        except _MISREAD:
            continue
    faults = []
    for numbering in NUMBERINGS.values():
        try:
            return _Reader(raw, numbering, names, Survey(raw, header, numbering).wide_types).file(header)
        except Malformed as fault:
            faults.append(fault)
    # An old numbering is the file's own only if it gets clearly further than today's.
    raise max(faults, key=lambda fault: fault.offset + (16 if fault is faults[0] else 0))


def _explain(fault: Malformed, names: Names) -> DataError:
    places = [
        f"{what} {names.spell(Role.PROPERTY if what == 'property' else Role.ENTRY, number)}"
        for what, number in fault.places
    ]
    where = f", in {' of '.join(places)}" if places else ""
    return data_error("bad-bin", f"not a valid bin: {fault.reason}{where}", offset=fault.offset)


class _Class:
    __slots__ = ("hash", "name", "plans", "types")

    def __init__(self, number: int, name: str) -> None:
        self.hash, self.name = number, name
        self.types: dict[str, str] = {}
        self.plans: dict[bytes, tuple[str, ReadValue]] = {}
        """By the bytes that start a property: its key and its reader. Only for types that agree with `types`."""


class _Reader:
    def __init__(self, raw: bytes, numbering: Numbering, names: Names, wide: Mapping[int, WireType] | None) -> None:
        """`wide` comes from a survey, which has then also vouched for the counts."""
        self._raw, self._numbering, self._names = raw, numbering, names
        self._wide, self._is_surveyed = wide or {}, wide is not None
        self._start_sizes = [4 + count for count in numbering.tag_counts]
        self._classes: Memo[int, _Class] = Memo(lambda number: _Class(number, names.spell_class(number)))
        self._readers: Memo[WireType, ReadValue] = Memo(self._value_reader)
        self._floats = Memo(float32_from_bits)
        self._types: dict[str, dict[str, str]] = {}
        self._depth = 0

    def file(self, header: Header) -> dict[str, Any]:
        data: dict[str, Any] = {"type": header.type, "version": header.version}
        if self._numbering.name:
            data["tags"] = self._numbering.name
        if header.version >= 2:
            data["linked"] = list(map(string_value, header.linked))
        if header.deleted:
            data["deleted"] = [self._names.spell(Role.ENTRY, number) for number in header.deleted]
        data["entries"], position = [], header.end
        for class_hash in header.classes:
            size, name, count = _OBJECT_START.unpack_from(self._raw, position)
            entry = {"$name": self._names.spell(Role.ENTRY, name), "$class": self._classes[class_hash].name}
            self._fill(entry, self._classes[class_hash], position + 10, count, position + 4 + size)
            data["entries"].append(entry)
            position += 4 + size
        if header.has_records:
            data["patches"], position = self._records(position)
        if position != len(self._raw):
            raise ValueError
        return data | {"types": self._types}

    def _records(self, position: int) -> tuple[list[dict[str, Any]], int]:
        raw, records = self._raw, []
        count, position = U32.unpack_from(raw, position)[0], position + 4
        for _ in range(count):
            entry, size = _CONTAINER_START.unpack_from(raw, position)
            tag, (path, start) = raw[position + 8], self._string(position + 9)
            value_start = start + self._numbering.tag_counts[tag] - 1
            value_type = self._wide.get(position) or self._numbering.parse(bytes([tag]) + raw[start:value_start])
            value, end = self._readers[value_type](value_start)
            if end != position + 8 + size:
                raise ValueError
            name = self._names.spell(Role.ENTRY, entry)
            records.append({"entry": name, "path": path, "type": str(value_type), "value": value})
            position = end
        return records, position

    def _fill(self, found: dict[str, Any], owner: _Class, position: int, count: int, end: int) -> None:
        raw, start_sizes, wide = self._raw, self._start_sizes, self._wide
        plans = owner.plans
        for index in range(count):
            value_start = position + start_sizes[raw[position + 4]]
            plan = plans.get(raw[position:value_start])
            if plan is None or position in wide or plan[0] in found:
                position = self._fill_carefully(found, owner, position, count - index)
                break
            found[plan[0]], position = plan[1](value_start)
        if position != end:
            raise ValueError

    def _fill_carefully(self, found: dict[str, Any], owner: _Class, position: int, count: int) -> int:
        """The rest of an object that has a property for the first time, twice, or with another type than before."""
        fields = [(key, owner.types[key], value) for key, value in found.items() if key[0] != "$"]
        for _ in range(count):
            value_start = position + self._start_sizes[self._raw[position + 4]]
            start = self._raw[position:value_start]
            value_type = self._wide.get(position) or self._numbering.parse(start[4:])
            key, spelling = self._names.spell_property(owner.hash, U32.unpack_from(start)[0]), str(value_type)
            self._types.setdefault(owner.name, owner.types)
            if owner.types.setdefault(key, spelling) == spelling and position not in self._wide:
                owner.plans[start] = key, self._readers[value_type]
            value, position = self._readers[value_type](value_start)
            fields.append((key, spelling, value))
        values = {key: value for key, _, value in fields}
        if len(values) < len(fields):
            for key in values:
                found.pop(key, None)
            found["$fields"] = [{"key": key, "type": spelling, "value": value} for key, spelling, value in fields]
            return position
        found.update(values)
        if own_types := {key: spelling for key, spelling, _ in fields if spelling != owner.types[key]}:
            found["$types"] = own_types
        return position

    def _embed(self, position: int) -> tuple[dict[str, Any], int]:
        class_hash, size, count = _OBJECT_START.unpack_from(self._raw, position)
        owner, end = self._classes[class_hash], position + 8 + size
        found = {"$class": owner.name}
        self._depth += 1
        if self._depth >= MAX_OBJECT_DEPTH:
            raise ValueError
        self._fill(found, owner, position + 10, count, end)
        self._depth -= 1
        return found, end

    def _pointer(self, position: int) -> tuple[dict[str, Any] | None, int]:
        return (None, position + 4) if self._raw.startswith(b"\0\0\0\0", position) else self._embed(position)

    def _string(self, position: int) -> tuple[Any, int]:
        end = position + 2 + U16.unpack_from(self._raw, position)[0]
        return string_value(self._raw[position + 2 : end]), end

    def _value_reader(self, value_type: WireType) -> ReadValue:
        if value_type.container is None:
            return self._item_reader(value_type.item)
        raw, read_item = self._raw, self._readers[WireType(value_type.item)]
        read_key = self._readers[WireType(value_type.key)] if value_type.key else None
        if value_type.item == "none" and not self._is_surveyed:
            raise ValueError  # Such items take no bytes, so no size limits their count.

        def read_option(position: int) -> tuple[Any, int]:
            if raw[position] > 1:
                raise ValueError
            if not raw[position]:
                return None, position + 1
            item, end = read_item(position + 1)
            return [None] if item is None else item, end

        def read_many(position: int) -> tuple[list[Any], int]:
            size, count = _CONTAINER_START.unpack_from(raw, position)
            end, position, items = position + 4 + size, position + 8, []
            for _ in range(count):
                if read_key is None:
                    item, position = read_item(position)
                else:
                    item = {}
                    item["key"], position = read_key(position)
                    item["value"], position = read_item(position)
                items.append(item)
            if position != end:
                raise ValueError
            return items, end

        return read_option if value_type.container == "option" else read_many

    def _item_reader(self, item: str) -> ReadValue:
        if item not in FIXED_SIZES:
            variable: dict[str, ReadValue] = {"string": self._string, "pointer": self._pointer, "embed": self._embed}
            return variable[item]
        raw, size = self._raw, FIXED_SIZES[item]
        if item == "none":
            return lambda position: (None, position)
        if item in BOOLEANS:
            return lambda position: (
                raw[position] == 1 if raw[position] < 2 else bytes_value(raw[position : position + 1]),
                position + 1,
            )
        if item in FLOAT_COUNTS or item == "rgba":
            unpack = struct.Struct("<4B" if item == "rgba" else f"<{FLOAT_COUNTS[item]}I").unpack_from
            convert = int if item == "rgba" else self._floats.__getitem__
            return lambda position: (list(map(convert, unpack(raw, position))), position + size)
        unpack = struct.Struct("<" + INTEGER_FORMATS.get(item, "I" if size == 4 else "Q")).unpack_from
        values: Memo[int, Any] = self._floats if item == "f32" else Memo(spell_integer)
        if item in ROLE_OF_TYPE:
            values = Memo(lambda number: self._names.spell(ROLE_OF_TYPE[item], number))
        return lambda position: (values[unpack(raw, position)[0]], position + size)
