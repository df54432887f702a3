"""Read the objects of a bin, and note the type of each property. Bytes that do not add up raise one of MISREAD."""

import struct
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from rigform.converters.core.system.collector import collector_paused
from rigform.converters.league.bin.compiled import CompiledReader
from rigform.converters.league.bin.tags import (
    CONTAINER_START,
    FIXED_SIZES,
    INTEGER_FORMATS,
    OBJECT_START,
    U16,
    U32,
    Numbering,
)
from rigform.schemas import compiled
from rigform.schemas.core.floats import float32_from_bits
from rigform.schemas.core.memo import Memo, memoized
from rigform.schemas.league.catalogue.names import ROLE_OF_TYPE, Names, Role
from rigform.schemas.league.wire.notation import MAX_OBJECT_DEPTH, bytes_value, string_value
from rigform.schemas.league.wire.types import (
    BOOLEANS,
    FLOAT_COUNTS,
    LISTS,
    OBJECTS,
    WireType,
    spell_integer,
)

_ReadValue = Callable[[int], tuple[Any, int]]
"""Takes an offset, and gives the value there and the offset after it."""

_VECTOR_LENGTHS = FLOAT_COUNTS | {"rgba": 4}
_LISTED_AT_ONCE = FIXED_SIZES.keys() - BOOLEANS - {"none"}
"""The item types that `_list_reader` takes."""
_remembered = lru_cache(2**12)
"""Most vectors and lists of a file stand in it many times."""
MISREAD = (ValueError, IndexError, struct.error)

_read_property_start = struct.Struct("<II").unpack_from
"""The hash of its name, and a word whose low bytes are the tags of its type."""
_Plan = tuple[int, int, str, int, _ReadValue]
"""How to read a property: a mask for its tags, those tags, its key, where its value starts, and that value's reader."""


class _Class:
    __slots__ = ("hash", "name", "plans", "types")

    def __init__(self, number: int, name: str) -> None:
        self.hash, self.name = number, name
        self.types: dict[str, str] = {}
        self.plans: dict[int, _Plan] = {}
        """By a property's hash, for the type that it has in `types`."""


class Objects:
    def __init__(self, raw: bytes, numbering: Numbering, names: Names, wide: Mapping[int, WireType] | None) -> None:
        """`wide` comes from a survey, which has then also vouched for the counts."""
        self._raw = raw + bytes(OBJECT_START.size)  # Starts are read at their longest, also at the very end.
        self._numbering, self._names = numbering, names
        self._wide, self._is_surveyed = wide or {}, wide is not None
        self._class_of: Callable[[int], _Class] = memoized(lambda number: _Class(number, names.spell_class(number)))
        self._tagged: Memo[bytes, tuple[str, _ReadValue]] = Memo(lambda tags: self._typed(numbering.parse(tags)))
        self._depth, self._is_skimmed = 0, False
        """Skimmed entries are within the limit. They may be read by several threads at once, or again after an error."""
        self._readers: Memo[WireType, _ReadValue] = Memo(self._value_reader)
        self._floats = Memo(float32_from_bits)
        self.types: dict[str, dict[str, str]] = {}
        self._wide_positions = sorted(self._wide)
        self._compiled = CompiledReader(self._raw, numbering, names, self._enter) if compiled.codecs else None

    def _enter(self, class_hash: int, key: str, spelling: str) -> str:
        """The first type that a property is seen with goes into the table."""
        owner = self._class_of(class_hash)
        return self.types.setdefault(owner.name, owner.types).setdefault(key, spelling)

    def skim(self, classes: Iterable[int], position: int) -> tuple[list[dict[str, Any]], int] | None:
        """Check the entries, and note their types. Gives their names and classes, and their end. None unless all are usual."""
        if self._wide or not self._compiled:
            return None
        summaries = []
        for class_hash in classes:
            if not self._compiled.skim(class_hash, position):
                return None
            size, name, _ = OBJECT_START.unpack_from(self._raw, position)
            summaries.append({"$name": self._names.spell(Role.ENTRY, name), "$class": self._class_of(class_hash).name})
            position += 4 + size
        self._is_skimmed = True
        return summaries, position

    def entries(self, classes: Iterable[int], position: int) -> Iterator[dict[str, Any]]:
        """Read entries that were skimmed."""
        if self._compiled:
            self._compiled.start_pass()
        for class_hash in classes:
            with collector_paused():
                entry, position = self.entry(class_hash, position)
            yield entry

    def entry(self, class_hash: int, position: int) -> tuple[dict[str, Any], int]:
        size, name, count = OBJECT_START.unpack_from(self._raw, position)
        owner, end = self._class_of(class_hash), position + 4 + size
        has_no_wide = bisect(self._wide_positions, position) == bisect(self._wide_positions, end)
        if self._compiled and has_no_wide and (found := self._compiled.read(class_hash, position)):
            return found, end
        found = {"$name": self._names.spell(Role.ENTRY, name), "$class": owner.name}
        self._fill(found, owner, position + 10, count, end)
        return found, end

    def record(self, position: int) -> tuple[dict[str, Any], int]:
        raw = self._raw
        entry, size = CONTAINER_START.unpack_from(raw, position)
        tag, (path, start) = raw[position + 8], self._string(position + 9)
        value_start = start + self._numbering.tag_counts[tag] - 1
        value_type = self._wide.get(position) or self._numbering.parse(bytes([tag]) + raw[start:value_start])
        value, end = self._readers[value_type](value_start)
        if end != position + 8 + size:
            raise ValueError
        name = self._names.spell(Role.ENTRY, entry)
        return {"entry": name, "path": path, "type": str(value_type), "value": value}, end

    def _fill(self, found: dict[str, Any], owner: _Class, position: int, count: int, end: int) -> None:
        raw, wide, plans = self._raw, self._wide, owner.plans
        while count:
            name, word = _read_property_start(raw, position)
            mask, tags, key, start_size, read_value = plans.get(name) or self._plan(owner, position)
            if word & mask != tags or key in found or position in wide:
                position = self._fill_carefully(found, owner, position, count)
                break
            found[key], position = read_value(position + start_size)
            count -= 1
        if position != end:
            raise ValueError

    def _plan(self, owner: _Class, position: int) -> _Plan:
        name, tags, key, spelling, read_value = self._property(owner, position)
        if owner.types[key] != spelling or position in self._wide:
            return 0, -1, key, 0, read_value  # No tags match these.
        owner.plans[name] = 256 ** len(tags) - 1, int.from_bytes(tags, "little"), key, 4 + len(tags), read_value
        return owner.plans[name]

    def _property(self, owner: _Class, position: int) -> tuple[int, bytes, str, str, _ReadValue]:
        """Read a property's hash, tags, key, type and reader, and enter its type."""
        name = U32.unpack_from(self._raw, position)[0]
        tags = self._raw[position + 4 : position + 4 + self._numbering.tag_counts[self._raw[position + 4]]]
        spelling, read_value = self._typed(self._wide[position]) if position in self._wide else self._tagged[tags]
        key = self._names.spell_property(owner.hash, name)
        self._enter(owner.hash, key, spelling)
        return name, tags, key, spelling, read_value

    def _typed(self, value_type: WireType) -> tuple[str, _ReadValue]:
        return str(value_type), self._readers[value_type]

    def _fill_carefully(self, found: dict[str, Any], owner: _Class, position: int, count: int) -> int:
        """The rest of an object that has a wide hash, a property twice, or one with another type than before."""
        fields = [(key, owner.types[key], value) for key, value in found.items() if key[0] != "$"]
        for _ in range(count):
            _, tags, key, spelling, read_value = self._property(owner, position)
            value, position = read_value(position + 4 + len(tags))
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

    def _object_reader(self, may_be_null: bool) -> _ReadValue:
        raw, class_of, read_start, fill = self._raw, self._class_of, OBJECT_START.unpack_from, self._fill

        def read_object(position: int) -> tuple[dict[str, Any] | None, int]:
            class_hash, size, count = read_start(raw, position)
            if may_be_null and not class_hash:
                return None, position + 4
            owner, end = class_of(class_hash), position + 8 + size
            found = {"$class": owner.name}
            self._depth += 1
            if self._depth >= MAX_OBJECT_DEPTH and not self._is_skimmed:
                raise ValueError
            fill(found, owner, position + 10, count, end)
            self._depth -= 1
            return found, end

        return read_object

    def _value_reader(self, value_type: WireType) -> _ReadValue:
        if value_type.container is None:
            item = value_type.item
            return self._object_reader(item == "pointer") if item in OBJECTS else self._item_reader(item)
        if value_type.container in LISTS and value_type.item in _LISTED_AT_ONCE:
            return self._list_reader(value_type.item)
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
            size, count = CONTAINER_START.unpack_from(raw, position)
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

    # Values that hold no object.

    def _string(self, position: int) -> tuple[Any, int]:
        end = position + 2 + U16.unpack_from(self._raw, position)[0]
        return string_value(self._raw[position + 2 : end]), end

    def _item_reader(self, item: str) -> _ReadValue:
        if item == "string":
            return self._string
        raw, size = self._raw, FIXED_SIZES[item]
        if item == "none":
            return lambda position: (None, position)
        if item in BOOLEANS:
            return lambda position: (
                raw[position] == 1 if raw[position] < 2 else bytes_value(raw[position : position + 1]),
                position + 1,
            )
        code, convert = self._number_format(item)
        unpack = struct.Struct(f"<{_VECTOR_LENGTHS.get(item, 1)}{code}").unpack_from
        if item in _VECTOR_LENGTHS:
            vectors = _remembered(lambda content: [*map(convert, unpack(content))])
            return lambda position: (vectors(raw[position : (end := position + size)]).copy(), end)
        return lambda position: (convert(unpack(raw, position)[0]), position + size)

    def _list_reader(self, item: str) -> _ReadValue:
        raw, item_size, length = self._raw, FIXED_SIZES[item], _VECTOR_LENGTHS.get(item)
        code, convert = self._number_format(item)
        read_size = U32.unpack_from

        @_remembered
        def items_in(content: bytes) -> list[Any]:
            size, count = CONTAINER_START.unpack_from(content)
            if size != 4 + count * item_size:
                raise ValueError
            numbers = map(convert, struct.unpack_from(f"<{count * (length or 1)}{code}", content, 8))
            return [*map(list, zip(*[numbers] * length))] if length else [*numbers]  # noqa: B905

        def read_list(position: int) -> tuple[list[Any], int]:
            items = items_in(raw[position : (end := position + 4 + read_size(raw, position)[0])])
            return [*map(list.copy, items)] if length else items.copy(), end

        return read_list

    def _number_format(self, item: str) -> tuple[str, Callable[[int], Any]]:
        """The struct code of each number in an item, and what turns one into a document's value."""
        if item in INTEGER_FORMATS or item == "rgba":
            return INTEGER_FORMATS.get(item, "B"), memoized(spell_integer)
        if item in ROLE_OF_TYPE:
            return "I" if FIXED_SIZES[item] == 4 else "Q", memoized(partial(self._names.spell, ROLE_OF_TYPE[item]))
        return "I", self._floats.__getitem__
