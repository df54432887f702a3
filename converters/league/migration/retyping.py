"""Convert a value to another type, where that loses nothing."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, cast

from rigform.schemas.core.floats import as_float, float32_fault, shortest_float32, to_float32
from rigform.schemas.league.catalogue.names import Names, Role
from rigform.schemas.league.changes.steps import WireField
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.walk import Walker, items_of, value_of
from rigform.schemas.league.wire.hashing import HEX, Hasher
from rigform.schemas.league.wire.notation import MAX_STRING_BYTES, string_bytes, string_value
from rigform.schemas.league.wire.types import (
    BOOLEANS,
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    LISTS,
    OBJECTS,
    WIDE_HASH,
    WireType,
    spell_integer,
)
from rigform.schemas.league.wire.values import UNREADABLE, read_value
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import NotConvertible, show

NameFinder = Callable[[int, Hasher], Iterable[str]]
"""Gives names that may have a hash."""

_NUMBERS, _TEXTS = (*INTEGER_RANGES, "f32"), ("string", *HASHERS)
_FAMILIES = (_NUMBERS, _TEXTS, BOOLEANS, OBJECTS)


def hasher_of(item: str, declared: Hasher | None) -> Hasher:
    return declared if declared and item in ("hash", WIDE_HASH) else HASHERS[item]


class Retyping:
    """One property's value after a step between two wire fields. Raises NotConvertible."""

    def __init__(self, value: Any, step: Conversion, find_names: NameFinder) -> None:
        old, new = cast(WireField, step.old).revision, cast(WireField, step.new).revision
        if old is None or new is None or (old.type.container is None and not _is_readable(value, old.type.item)):
            raise NotConvertible("it does not fit its own type")
        self._step, self._old_hasher, self._new_hasher, self._find_names = step, old.hasher, new.hasher, find_names
        self.hashed: dict[str, str | dict[str, str]] = {}
        """The text behind each hash that it made."""
        self.has_empty_text = False
        self.value = self._retype(value, old.type, new.type)

    def _retype(self, value: Any, old: WireType, new: WireType) -> Any:
        if (old, new) == (WireType("none"), WireType("pointer")):
            return None
        containers, items, keys = {old.container, new.container}, items_of(old, value), []
        if old.key and new.key:
            keys = [self._convert(pair["key"], old.key, new.key) for pair in value]
        elif not (self._step.wraps or containers <= set(LISTS) or containers <= {None, "option"}):
            raise NotConvertible(f"no rule turns {old} into {new}")
        elif not self._step.values:
            _check_convertible(old.item, new.item)
        if new.container is None and len(items) != 1:
            raise NotConvertible("there is room for exactly one item" if self._step.wraps else "the option is empty")
        return value_of(new, [self._image(item, old.item, new.item) for item in items], keys)

    def _image(self, item: Any, old: str, new: str) -> Any:
        """What the step's table or scale gives is of the new type already."""
        step = self._step
        if not (step.scale or step.values):
            return self._convert(item, old, new)
        image = step.mapped(int(item) if step.scale and old in INTEGER_RANGES and _is_readable(item, old) else item)
        if not step.scale and not any(step.old.is_same(item, listed) for listed, _ in step.values):
            return self._convert(item, old, new)
        if (usual := read_value(new, image)) is UNREADABLE:
            raise NotConvertible(f"{show(image)} does not fit {new}")
        if step.scale and new in ("f32", *FLOAT_COUNTS):
            return _nearest_float(usual) if new == "f32" else list(map(_nearest_float, usual))
        return usual

    def _convert(self, value: Any, old: str, new: str) -> Any:
        _check_convertible(old, new)
        if old in HASHERS and new in HASHERS and hasher_of(old, self._old_hasher) == hasher_of(new, self._new_hasher):
            return value
        if old == new and old not in HASHERS:
            return value
        if not _is_readable(value, old):
            raise NotConvertible("it does not fit its own type")
        if value is None:
            raise NotConvertible("an embed cannot be null")
        if old in _TEXTS:
            self.has_empty_text |= value == "" and old == "string"
            text = string_bytes(value) if old == "string" else self._text_behind(value, old)
            return _string(text) if new == "string" else self._hash(text, new)
        return _convert_number(value, old, new) if old in _NUMBERS else value

    def _text_behind(self, spelling: str, item: str) -> bytes:
        number, hasher = HASHERS[item].number(spelling), hasher_of(item, self._old_hasher)
        if number == 0:
            return b""
        for name in self._find_names(number, hasher) if HEX.fullmatch(spelling) else [spelling]:
            if hasher.of_bytes(name.encode()) == number:
                return name.encode()
        raise NotConvertible(f"the text behind {spelling} is not known; a hash list may have it (--hashes)")

    def _hash(self, text: bytes, item: str) -> str:
        """Empty text and zero both mean unset."""
        usual, hasher = HASHERS[item], hasher_of(item, self._new_hasher)
        number = hasher.of_bytes(text) if text else 0
        if number is None:
            raise NotConvertible(f"no source says how {hasher.algorithm} gives a hash of {hasher.width} bytes")
        if hasher.width == 4 and not text.isascii():
            raise NotConvertible("no source says how the game hashes names beyond ASCII")
        if not text:
            return usual.hex(0)
        name = self.hashed[usual.hex(number)] = string_value(text)
        return usual.spell_name(name) if isinstance(name, str) and usual.of_name(name) == number else usual.hex(number)


def _is_readable(value: Any, item: str) -> bool:
    return item in OBJECTS or read_value(item, value) is not UNREADABLE


def _nearest_float(number: Any) -> Any:
    if reason := float32_fault(number):
        raise NotConvertible(f"{show(number)} {reason}")
    return shortest_float32(as_float(number))


def _string(text: bytes) -> Any:
    if len(text) > MAX_STRING_BYTES:
        raise NotConvertible("its text is too long for a string")
    return string_value(text)


def _check_convertible(old: str, new: str) -> None:
    if old != new and not any(old in family and new in family for family in _FAMILIES):
        raise NotConvertible(f"no rule turns {old} into {new}")


def _convert_number(value: Any, old: str, new: str) -> Any:
    number = to_float32(as_float(value)) if old == "f32" else int(value)
    if new == "f32" and to_float32(number) == number:
        return shortest_float32(number)
    if new != "f32" and (isinstance(number, int) or number.is_integer()) and int(number) in INTEGER_RANGES[new]:
        return spell_integer(int(number))
    raise NotConvertible(f"{value} does not fit {new}")


def name_finder(walker: Walker, listed: Names) -> NameFinder:
    """Find the text behind a hash in the hash lists, and among all text in the data itself."""

    @cache
    def own_texts(hasher: Hasher) -> dict[int | None, str]:
        return {hasher.of_bytes(text.encode()): text for text in reversed(all_texts())}

    @cache
    def all_texts() -> list[str]:
        typed = Census(walker).properties(lambda slot: slot.type and slot.type.item in _TEXTS)
        texts = [*(entry.name for entry in walker.entries()), *(item for held in typed for item in held.items())]
        return [text for text in texts if isinstance(text, str) and not HEX.fullmatch(text)]

    def find(number: int, hasher: Hasher) -> Iterator[str]:
        yield from (name for source in listed.sources for name in source(Role.VALUE, number))
        if number in own_texts(hasher):
            yield own_texts(hasher)[number]

    return find
