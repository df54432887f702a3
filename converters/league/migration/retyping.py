"""Convert a value to another type, where that loses nothing."""

from collections.abc import Callable, Iterable
from typing import Any

from rigform.converters.league.migration.old_tree.tree import Property, Untyped
from rigform.schemas.core.floats import as_float, shortest_float32, to_float32
from rigform.schemas.league.catalogue import PropertyRevision
from rigform.schemas.league.hashing import HEX, DeclaredHasher
from rigform.schemas.league.strings import MAX_STRING_BYTES, string_bytes, string_value
from rigform.schemas.league.wire_types import (
    BOOLEANS,
    HASHERS,
    INTEGER_RANGES,
    LISTS,
    OBJECTS,
    WIDE_HASH,
    spell_integer,
)

NameFinder = Callable[[int, DeclaredHasher], Iterable[str]]
"""Gives names that may have a hash."""

_NUMBERS, _TEXTS = (*INTEGER_RANGES, "f32"), ("string", *HASHERS)
_FAMILIES = (_NUMBERS, _TEXTS, BOOLEANS, OBJECTS)


class Unconvertible(Exception):
    """Its message is the reason."""


def hasher_of(item: str, declared: DeclaredHasher | None) -> DeclaredHasher:
    return declared if declared and item in ("hash", WIDE_HASH) else HASHERS[item].declared


class Retyping:
    """One property's value in its new type. Raises Unconvertible."""

    def __init__(
        self, held: Property, old_hasher: DeclaredHasher | None, new: PropertyRevision, find_names: NameFinder
    ) -> None:
        self._old_hasher, self._new_hasher, self._find_names = old_hasher, new.hasher, find_names
        self.hashed: dict[str, str | dict[str, str]] = {}
        """The text behind each hash that it made."""
        self.has_empty_text = False
        self.value = self._retype(held, new)

    def _retype(self, held: Property, revision: PropertyRevision) -> Any:
        old, new = held.type, revision.type
        if old is None or isinstance(held.value, Untyped):
            raise Unconvertible("it does not fit its own type")
        if old.key and new.key:
            return [
                (self._convert(key, old.key, new.key), self._convert(item, old.item, new.item))
                for key, item in held.value
            ]
        containers = {old.container, new.container}
        if not (containers <= set(LISTS) or containers <= {None, "option"}):
            raise Unconvertible(f"no rule turns {old} into {new}")
        _check_convertible(old.item, new.item)
        items = [self._convert(item, old.item, new.item) for item in held.items()]
        if new.container is None and not items:
            raise Unconvertible("the option is empty")
        return items if new.container else items[0]

    def _convert(self, value: Any, old: str, new: str) -> Any:
        _check_convertible(old, new)
        if old in HASHERS and new in HASHERS and hasher_of(old, self._old_hasher) == hasher_of(new, self._new_hasher):
            return value
        if old == new and old not in HASHERS:
            return value
        if isinstance(value, Untyped):
            raise Unconvertible("it does not fit its own type")
        if value is None:
            raise Unconvertible("an embed cannot be null")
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
        raise Unconvertible(f"the text behind {spelling} is not known; a hash list may have it (--hashes)")

    def _hash(self, text: bytes, item: str) -> str:
        """Empty text and zero both mean unset."""
        usual, hasher = HASHERS[item], hasher_of(item, self._new_hasher)
        number = hasher.of_bytes(text) if text else 0
        if number is None:
            raise Unconvertible(f"no source says how {hasher.algorithm} gives a hash of {hasher.width} bytes")
        if hasher.width == 4 and not text.isascii():
            raise Unconvertible("no source says how the game hashes names beyond ASCII")
        if not text:
            return usual.hex(0)
        name = self.hashed[usual.hex(number)] = string_value(text)
        return usual.spell_name(name) if isinstance(name, str) and usual.of_name(name) == number else usual.hex(number)


def _string(text: bytes) -> Any:
    if len(text) > MAX_STRING_BYTES:
        raise Unconvertible("its text is too long for a string")
    return string_value(text)


def _check_convertible(old: str, new: str) -> None:
    if old != new and not any(old in family and new in family for family in _FAMILIES):
        raise Unconvertible(f"no rule turns {old} into {new}")


def _convert_number(value: Any, old: str, new: str) -> Any:
    number = to_float32(as_float(value)) if old == "f32" else int(value)
    if new == "f32" and to_float32(number) == number:
        return shortest_float32(number)
    if new != "f32" and (isinstance(number, int) or number.is_integer()) and int(number) in INTEGER_RANGES[new]:
        return spell_integer(int(number))
    raise Unconvertible(f"{value} does not fit {new}")
