"""Numbers, strings and names as ritobin reads and writes them. The parsers raise ValueError with the reason."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from rigform.converters.league.ritobin.lexer import shown
from rigform.schemas.core.findings import quote
from rigform.schemas.core.floats import shortest_float32, to_float32
from rigform.schemas.league.wire.hashing import HEX, IDENTIFIER, NAME, Hasher
from rigform.schemas.league.wire.notation import string_value
from rigform.schemas.league.wire.types import BOOLEANS, HASHERS, INTEGER_RANGES, spell_integer

NEGATIVE_NAN = "nan:0xffc00000"

_DECIMAL = re.compile(r"-?(?P<digits>\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_PLAIN_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_NON_FINITE = re.compile(r"(-?)(?:(inf|infinity)|nan(?:\(\w*\))?)", re.IGNORECASE)
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", '"': '"'}
_READ_ESCAPES = _ESCAPES | {"'": "'", "a": "\a", "\n": "\n", "\r\n": "\n"}
_WRITE_ESCAPES = {code: f"\\x{code:02x}" for code in range(0x20)} | {
    ord(char): "\\" + key for key, char in _ESCAPES.items()
}
_SPECIAL = re.compile(r"((?:\\u[0-9a-fA-F]{4})+)|\\x([0-9a-fA-F]{2})|\\(\r\n|.)|[\x00-\x1f]", re.DOTALL)


def _round_to_float32(text: str) -> float:
    """Round a decimal once. By way of a double it could land exactly between two floats, and go the wrong way."""
    double = float(text)
    near = to_float32(double)
    far = 2 * double - near
    if near == double or not math.isfinite(near) or to_float32(far) != far or Fraction(text) == double:
        return near
    return max(near, far) if Fraction(text) > double else min(near, far)


def parse_float(text: str) -> float | str:
    if len(text) <= 7 and _PLAIN_DECIMAL.fullmatch(text):  # 32 bits tell all such numbers apart.
        return float(text)
    if named := _NON_FINITE.fullmatch(text):
        return f"{named[1]}inf" if named[2] else NEGATIVE_NAN if named[1] else "nan"
    decimal = _DECIMAL.fullmatch(text) if len(text) < 1000 else None
    if decimal is None:
        raise ValueError(f"expected a number, found {quote(text)}")
    number = _round_to_float32(text)
    if math.isinf(number) or (number == 0 and decimal["digits"].strip("0.")):
        raise ValueError(f"{quote(text)} is too {'large' if number else 'small'} for a 32-bit float")
    return shortest_float32(number)


def format_float(value: float | str) -> str:
    """The fewest digits, in the shorter of the plain and the scientific form."""
    shortest = value if isinstance(value, str) else shortest_float32(value)
    if isinstance(shortest, str):
        is_negative_nan = shortest.startswith("nan:") and int(shortest[4:], 16) >> 31
        return "-nan" if is_negative_nan else shortest.partition(":")[0]
    if 1e-3 <= abs(shortest) < 1e5:  # Here the plain form is never the longer.
        return repr(shortest).removesuffix(".0")
    exact = to_float32(shortest)
    if 1e-26 < abs(exact) < 1e-25:
        # Here lies the one short decimal that a double rounds to another float than ritobin does.
        shortest = next(
            float(text)
            for text in (f"{exact:.{decimals}e}" for decimals in range(9))
            if _round_to_float32(text) == exact
        )
    mantissa, exponent = f"{shortest:.8e}".split("e")
    mantissa = mantissa.rstrip("0").rstrip(".")
    decimals = len(mantissa.partition(".")[2]) - int(exponent)
    plain = f"{shortest:.{decimals}f}" if decimals > 0 else f"{exact:.0f}"
    return min(plain, f"{mantissa}e{exponent}", key=len)


def parse_string(token: str) -> str:
    """Bytes that are not UTF-8 pass through as Python's surrogate escapes."""
    if len(token) < 2 or token[0] not in "\"'":
        found = "a string that is not closed on its line" if token in ('"', "'") else quote(token)
        raise ValueError(f"expected a quoted string, found {found}")
    text = token[1:-1]
    return text if text.isprintable() and "\\" not in text else _SPECIAL.sub(_unescape, text)


def _unescape(match: re.Match[str]) -> str:
    units, code_point, letter = match.groups()
    if units:
        try:
            return bytes.fromhex(units.replace("\\u", "")).decode("utf-16-be")
        except UnicodeDecodeError:
            raise ValueError(f"{units[:24]} holds half of a surrogate pair") from None
    if code_point:
        return chr(int(code_point, 16))
    if letter is None:
        raise ValueError(f"a string holds the raw control character {match[0]!r}; write it as an escape")
    if letter not in _READ_ESCAPES:
        raise ValueError(f"\\{letter} is not an escape; write a backslash as \\\\")
    return _READ_ESCAPES[letter]


def format_string(text: str) -> str:
    return f'"{text.translate(_WRITE_ESCAPES)}"'


def _parse_boolean(token: str) -> bool:
    if token not in ("true", "false"):
        raise ValueError(f"expected true or false, found {shown(token)}")
    return token == "true"


def _parse_integer(item: str, token: str) -> int | str:
    if not re.fullmatch(r"-?\d{1,1000}", token):
        raise ValueError(f"expected a whole number in decimal, found {shown(token)}")
    if int(token) not in INTEGER_RANGES[item]:
        raise ValueError(f"{quote(token)} does not fit {item}")
    return spell_integer(int(token))


def _parse_hex(hasher: Hasher, token: str) -> str:
    if (number := int(token, 16)) >> 8 * hasher.width:
        raise ValueError(f"{quote(token)} does not fit {8 * hasher.width} bits")
    return hasher.hex(number)


def _parse_hash(hasher: Hasher, token: str) -> str:
    return _parse_hex(hasher, token) if HEX.fullmatch(token) else hasher.spell_name(parse_string(token))


@lru_cache(2**12)
def parse_name(token: str) -> str:
    if HEX.fullmatch(token):
        return _parse_hex(NAME, token)
    if not IDENTIFIER.fullmatch(token):
        raise ValueError(f"expected a name or a hash, found {shown(token)}")
    return token


def _parse_null(token: str) -> None:
    if token != "null":
        raise ValueError(f"expected null, found {shown(token)}")


def _parse_text(token: str) -> Any:
    return string_value(parse_string(token).encode(errors="surrogateescape"))


SCALAR_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(BOOLEANS, _parse_boolean),
    **{item: partial(_parse_integer, item) for item in INTEGER_RANGES},
    **{item: partial(_parse_hash, hasher) for item, hasher in HASHERS.items()},
    "f32": parse_float,
    "none": _parse_null,
    "string": _parse_text,
}
