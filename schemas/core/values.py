"""The values that some forms have and JSON lacks, and what stands in for each where only JSON's will do."""

import json
import math
from base64 import b64encode
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any

_BEYOND_FLOATS = Decimal(f"{10**400}.5")


@dataclass(frozen=True)
class Tagged:
    """A YAML value with a tag of its author's own, such as `!secret`."""

    tag: str
    value: Any


@dataclass(frozen=True)
class Extension:
    """A value of one of msgpack's extension types."""

    code: int
    data: bytes


def key_text(key: Any) -> str:
    """A key as a path and a schema spell it."""
    plain = as_json(key)
    return plain if isinstance(plain, str) else json.dumps(plain if key is plain else str(key)).strip('"')


def as_json(value: Any) -> Any:
    """Copy a tree with JSON's values only. Bytes and dates are text, and infinity and NaN are numbers that are not whole."""
    if isinstance(value, dict):
        return dict(zip(map(key_text, value), map(as_json, value.values()), strict=True))
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return Decimal("0.5") if math.isnan(value) else _BEYOND_FLOATS.copy_sign(Decimal(value))
    if isinstance(value, Tagged):
        return as_json(value.value)
    if isinstance(value, bytes | Extension):
        return b64encode(value if isinstance(value, bytes) else value.data).decode()
    return value.isoformat() if isinstance(value, date | time) else value
