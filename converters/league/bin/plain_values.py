"""Read the values of a bin that hold no object."""

import struct
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from rigform.converters.core.system.memo import memoized
from rigform.converters.league.bin.tags import CONTAINER_START, FIXED_SIZES, INTEGER_FORMATS, U16, U32
from rigform.schemas.core.floats import float32_from_bits
from rigform.schemas.league.catalogue.names import ROLE_OF_TYPE, Names
from rigform.schemas.league.wire.strings import bytes_value, string_value
from rigform.schemas.league.wire.types import BOOLEANS, FLOAT_COUNTS, spell_integer

ReadValue = Callable[[int], tuple[Any, int]]
"""Takes an offset, and gives the value there and the offset after it."""

_VECTOR_LENGTHS = FLOAT_COUNTS | {"rgba": 4}
LISTED_AT_ONCE = FIXED_SIZES.keys() - BOOLEANS - {"none"}
"""The item types that `list_reader` takes."""
_remembered = lru_cache(2**12)
"""Most vectors and lists of a file stand in it many times."""


class PlainValues:
    def __init__(self, raw: bytes, names: Names) -> None:
        self._raw, self._names = raw, names
        self._floats = memoized(float32_from_bits)

    def string(self, position: int) -> tuple[Any, int]:
        end = position + 2 + U16.unpack_from(self._raw, position)[0]
        return string_value(self._raw[position + 2 : end]), end

    def item_reader(self, item: str) -> ReadValue:
        if item == "string":
            return self.string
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

    def list_reader(self, item: str) -> ReadValue:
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
        return "I", self._floats
