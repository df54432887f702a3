"""The value of one token of ritobin text. Each parser raises ValueError with the reason."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from rigform.converters.league.ritobin.lexer import shown
from rigform.converters.league.ritobin.literals import parse_float, parse_string
from rigform.schemas.core.findings import quote
from rigform.schemas.league.wire.hashing import HEX, IDENTIFIER, NAME, Hasher
from rigform.schemas.league.wire.strings import string_value
from rigform.schemas.league.wire.types import BOOLEANS, HASHERS, INTEGER_RANGES, spell_integer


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
    if int(token, 16) >> 8 * hasher.width:
        raise ValueError(f"{quote(token)} does not fit {8 * hasher.width} bits")
    return hasher.tidy(token)


def _parse_hash(hasher: Hasher, token: str) -> str:
    return _parse_hex(hasher, token) if HEX.fullmatch(token) else hasher.spell_name(parse_string(token))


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
