"""The value of an unquoted scalar, under YAML 1.2's core schema."""

import math
import re
from typing import Any

from rigform.schemas.floats import non_finite_name

_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
    **{sign + word: f"{sign.strip('+')}inf" for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")},
    **dict.fromkeys([".nan", ".NaN", ".NAN"], "nan"),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?\d{1,4300})|(?P<based>0x[0-9a-fA-F]{1,300}|0o[0-7]{1,300})"
    r"|[-+]?(?:\.\d++|\d++(?:\.\d*+)?)(?:[eE][-+]?\d++)?",
    re.ASCII,
)


def plain_scalar(text: str) -> Any:
    number = _NUMBER.fullmatch(text)
    if number is None:
        return _WORDS.get(text, text)
    if number["decimal"] or number["based"]:
        return int(text, 10 if number["decimal"] else 0)
    return float(text) if math.isfinite(float(text)) else non_finite_name(float(text))
