"""The one checker of League's plain values: all but objects and containers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from rigform.schemas.core.codes import BAD_ENCODING, OUT_OF_RANGE
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.floats import float32_fault
from rigform.schemas.core.values import SURROGATE
from rigform.schemas.league.wire.notation import MAX_STRING_BYTES, string_bytes
from rigform.schemas.league.wire.shapes import plain_checker
from rigform.schemas.league.wire.types import FLOAT_COUNTS, HASHERS, INTEGER_RANGES, spell_integer

UNREADABLE: Any = object()
"""Stands for a value that is not of its type at all."""


class Verdict(NamedTuple):
    value: Any
    """In its usual spelling, or UNREADABLE."""
    faults: Sequence[Finding] = ()
    """Their paths start at the value."""


@cache
def value_checker(item: str) -> Callable[[Any], Verdict | None]:
    """The checker gives None for a value that is sound and has its usual spelling."""
    judge = partial(_judge, item)
    # Most values of a file stand in it many times.
    of_scalar = lru_cache(2**12, typed=True)(judge)
    of_list = lru_cache(2**12, typed=True)(lambda *parts: judge(list(parts)))

    def check(value: Any) -> Verdict | None:
        try:
            return of_list(*value) if type(value) is list and len(value) <= 16 else of_scalar(value)
        except TypeError:  # It cannot be the key of a cache.
            return judge(value)

    # Floats repeat least, and testing one costs less than looking it up.
    def check_float(value: Any) -> Verdict | None:
        return None if _are_plain_floats([value]) else check(value)

    def check_vector(value: Any) -> Verdict | None:
        return None if type(value) is list and len(value) == count and _are_plain_floats(value) else check(value)

    count = FLOAT_COUNTS.get(item)
    return check_vector if count else check_float if item == "f32" else check


def _are_plain_floats(numbers: list[Any]) -> bool:
    for number in numbers:
        if type(number) is not float or not (1e-38 < abs(number) < 1e38 or number == 0):
            return False
    return True


def read_value(item: str, value: Any) -> Any:
    """Read a value in its usual spelling, or UNREADABLE."""
    verdict = value_checker(item)(value)
    return value if verdict is None else verdict.value


def _judge(item: str, value: Any) -> Verdict | None:
    if faults := plain_checker(item).check(value):
        return Verdict(UNREADABLE, [replace(fault, message=f"{item}: {fault.message}") for fault in faults])
    if isinstance(value, str) and SURROGATE.search(value):
        return Verdict(UNREADABLE, [BAD_ENCODING.finding("the text has half of a character")])
    usual = value
    if item in FLOAT_COUNTS:
        reasons = enumerate(map(float32_fault, value))
        faults = [_beyond(value[index], reason, f"/{index}") for index, reason in reasons if reason]
    elif item == "f32" and (reason := float32_fault(value)):
        faults = [_beyond(value, reason)]
    elif item in HASHERS:
        usual = HASHERS[item].tidy(value if isinstance(value, str) else int(value))
    elif item in INTEGER_RANGES:
        if int(value) not in INTEGER_RANGES[item]:
            return Verdict(UNREADABLE, [_beyond(value, f"does not fit {item}")])
        usual = spell_integer(int(value))
    elif item == "rgba" and float in map(type, value):
        return Verdict(list(map(int, value)))
    elif item == "string" and (size := len(string_bytes(value))) > MAX_STRING_BYTES:
        faults = [OUT_OF_RANGE.finding(f"the string has {size} bytes, and a bin allows {MAX_STRING_BYTES}")]
    is_usual = usual is value or (type(usual) is type(value) and usual == value)
    return None if is_usual and not faults else Verdict(usual, faults)


def _beyond(value: Any, reason: str, path: str = "") -> Finding:
    return OUT_OF_RANGE.finding(f"{quote(value)} {reason}", path)
