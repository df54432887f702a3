"""Convert a value to another type, where that loses nothing."""

from typing import Any

from rigform.schemas.floats import as_float, shortest_float32, to_float32
from rigform.schemas.league.tree import Property, Untyped
from rigform.schemas.league.wire_types import BOOLEANS, INTEGER_RANGES, LISTS, OBJECTS, WireType, spell_integer

_NUMBERS = (*INTEGER_RANGES, "f32")
_STORED_ALIKE = (BOOLEANS, OBJECTS, ("hash", "link"))


class Unconvertible(Exception):
    """Its message is the reason."""


def retype(held: Property, new: WireType) -> Any:
    old = held.type
    if old is None or isinstance(held.value, Untyped):
        raise Unconvertible("it does not fit its own type")
    if old.key and new.key:
        return [(_convert(key, old.key, new.key), _convert(item, old.item, new.item)) for key, item in held.value]
    containers = {old.container, new.container}
    if not (containers <= set(LISTS) or containers <= {None, "option"}):
        raise Unconvertible(f"no rule turns {old} into {new}")
    _check_convertible(old.item, new.item)
    items = [_convert(item, old.item, new.item) for item in held.items()]
    if new.container is None and not items:
        raise Unconvertible("the option is empty")
    return items if new.container else items[0]


def _check_convertible(old: str, new: str) -> None:
    if old != new and not any(old in family and new in family for family in (_NUMBERS, *_STORED_ALIKE)):
        raise Unconvertible(f"no rule turns {old} into {new}")


def _convert(value: Any, old: str, new: str) -> Any:
    _check_convertible(old, new)
    if old == new:
        return value
    if isinstance(value, Untyped):
        raise Unconvertible("it does not fit its own type")
    if value is None:
        raise Unconvertible("an embed cannot be null")
    return _convert_number(value, old, new) if old in _NUMBERS else value


def _convert_number(value: Any, old: str, new: str) -> Any:
    number = to_float32(as_float(value)) if old == "f32" else int(value)
    if new == "f32" and to_float32(number) == number:
        return shortest_float32(number)
    if new != "f32" and (isinstance(number, int) or number.is_integer()) and int(number) in INTEGER_RANGES[new]:
        return spell_integer(int(number))
    raise Unconvertible(f"{value} does not fit {new}")
