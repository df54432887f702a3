"""The values that some forms have and JSON lacks, and what stands in for each where only JSON's will do."""

import json
import math
import re
from base64 import b64encode
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from enum import Flag, auto
from typing import Any

STANDARD_TAG = "tag:yaml.org,2002:"
SCALARS = frozenset({str, int, float, bool, type(None)})
"""The types of JSON's values that hold no others."""
SURROGATE = re.compile("[\ud800-\udfff]")
"""Half a character, which UTF-8 cannot hold."""
_encode = json.JSONEncoder(ensure_ascii=False).encode
_WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,19}")
_BEYOND_FLOATS = Decimal(f"{10**400}.5")


class Holds(Flag):
    """The sorts of value that a form has besides text, finite numbers, booleans, lists and objects."""

    NULL = auto()
    NON_FINITE = auto()
    BYTES = auto()
    ANY_KEYS = auto()
    DATES = auto()
    TAGS = auto()
    EXTENSIONS = auto()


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


class SpeltKey(str):
    """The text of a key that is not text. No document holds one."""

    value: Any


def spelt_key(key: Any) -> str:
    """Give a key as text that remembers what it stands for."""
    if isinstance(key, str):
        return key
    spelt = SpeltKey(key_text(key))
    spelt.value = key
    return spelt


def real_key(key: Any) -> Any:
    return key.value if type(key) is SpeltKey else key


def with_spelt_keys(fields: dict[Any, Any]) -> dict[str, Any]:
    """The object itself, or a copy if one of its keys is not text."""
    return (
        fields if set(map(type, fields)) <= {str} else dict(zip(map(spelt_key, fields), fields.values(), strict=True))
    )


def key_text(key: Any) -> str:
    """A key as a path and a schema spell it."""
    if isinstance(key, str):
        return key
    key = untagged(key)
    return show(key) if isinstance(key, int | float | None) else str(as_json(key))


def key_in(fields: dict[Any, Any], step: str) -> Any:
    """The key that a step of a path means. A new one is text, unless it joins keys that are all whole numbers."""
    if step in fields:
        return step
    number = int(step) if _WHOLE_NUMBER.fullmatch(step) else None
    if number not in (None, 0, 1) and number in fields:  # To Python, false is 0 and true is 1.
        return number
    if (sorts := set(map(type, fields))) == {int} and number is not None:
        return number
    return step if sorts <= {str} else next((key for key in fields if key_text(key) == step), step)


def untagged(value: Any) -> Any:
    return value.value if type(value) is Tagged else value


def tag_of(value: Any) -> str | None:
    return value.tag if type(value) is Tagged else None


def with_tag_of(old: Any, new: Any) -> Any:
    """Give a value the tag of the one that it replaces, unless it has its own."""
    return Tagged(old.tag, new) if type(old) is Tagged and type(new) is not Tagged else new


def as_json(value: Any) -> Any:
    """Copy a tree with JSON's values only. Bytes and dates are text, and infinity and NaN are numbers that are not whole."""
    value = untagged(value)
    if isinstance(value, dict):
        return dict(zip(map(key_text, value), map(as_json, value.values()), strict=True))
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return Decimal("0.5") if math.isnan(value) else _BEYOND_FLOATS.copy_sign(Decimal(value))
    if isinstance(value, bytes | Extension):
        return b64encode(value if isinstance(value, bytes) else value.data).decode()
    return value.isoformat() if isinstance(value, date | time) else value


def short_tag(tag: str) -> str:
    if tag.startswith(STANDARD_TAG):
        return "!!" + tag.removeprefix(STANDARD_TAG)
    return tag if tag.startswith("!") else f"!<{tag}>"


def json_text(value: Any) -> str:
    """Spell one of JSON's values. Its encoder takes ten times as long over a number as `repr` does."""
    return repr(value) if type(value) in (int, float) and value - value == 0 else _encode(value)


def show(value: Any) -> str:
    """Spell a value in full, since a report may be the only place that still has it: as JSON, or else much as YAML."""
    if type(value) in SCALARS and (type(value) is not float or math.isfinite(value)):
        return json_text(value)
    if isinstance(value, dict):
        return "{" + ", ".join(map("{}: {}".format, map(show, value), map(show, value.values()))) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return ".nan" if math.isnan(value) else "-.inf" if value < 0 else ".inf"
    if isinstance(value, Tagged):
        return f"{short_tag(value.tag)} {show(value.value)}"
    if isinstance(value, bytes | Extension):
        return f'{"!!binary" if isinstance(value, bytes) else f"extension {value.code}"} "{as_json(value)}"'
    return value.isoformat() if isinstance(value, date | time) else json_text(value)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else show(value)
