"""Cutting a line into tokens, and C's rules for reading a number from the start of one."""

import math
import re

BLANKS = " \t"
SEPARATORS = " \t,:|"
MAX_LINE_BYTES = 1999
MAX_TOKENS = 100

TOKEN = re.compile(r"[^ \t,:|]+")
TRAILING_COMMENT = re.compile(r";|//")

_C_SPACE = r"[ \t\n\v\f\r]*"
_FLOAT = re.compile(
    _C_SPACE + r"(?:(?P<hex>[+-]?0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(?:p[+-]?\d+)?)"
    r"|(?P<decimal>[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|infinity|inf|nan)))",
    re.ASCII | re.IGNORECASE,
)
_DIGITS = rf"\d{{1,{MAX_LINE_BYTES}}}"  # No line that the game reads has more, and Python would refuse to parse them.
_DECIMAL = re.compile(_C_SPACE + rf"([+-]?{_DIGITS})", re.ASCII)
_ANY_BASE = re.compile(_C_SPACE + rf"([+-]?)(?:0[xX]([0-9a-fA-F]+)|(0[0-7]*)|({_DIGITS}))", re.ASCII)


is_plain_integer = re.compile(r"0|[1-9][0-9]{0,8}").fullmatch
is_short_decimal = re.compile(r"-?(?:[0-9]{1,6}|(?=[0-9.]{2,7}0*\Z)[0-9]{1,6}\.[0-9]*)").fullmatch
"""Most tokens are one of these, which every reader takes for what Python does. Six digits survive 32 bits."""


def cut(text: str, separator: str = ",") -> list[str]:
    """Split as the game does where it ignores its tokenizer: empty pieces vanish, and blank ones stay."""
    return [piece for piece in text.split(separator) if piece]


def float_prefix(token: str) -> tuple[float | None, str]:
    """C's strtod: the number at the start of the token, if any, and the rest."""
    match = _FLOAT.match(token)
    if match is None:
        return None, token
    try:
        number = float.fromhex(match["hex"]) if match["hex"] else float(match["decimal"])
    except OverflowError:
        number = -math.inf if match["hex"].startswith("-") else math.inf
    return number, token[match.end() :]


def decimal_prefix(token: str) -> tuple[int | None, str]:
    """C's strtol in base 10, before any overflow."""
    match = _DECIMAL.match(token)
    return (int(match[1]), token[match.end() :]) if match else (None, token)


def any_base_prefix(token: str) -> tuple[int | None, str]:
    """C's strtol with base detection, where a leading zero means octal."""
    match = _ANY_BASE.match(token)
    if match is None:
        return None, token
    sign, hexadecimal, octal, decimal = match.groups()
    number = int(hexadecimal, 16) if hexadecimal else int(octal, 8) if octal else int(decimal)
    return -number if sign == "-" else number, token[match.end() :]


def wrap_int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31
