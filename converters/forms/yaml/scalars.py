"""The value of an unquoted scalar, under YAML 1.2's core schema."""

import math
import re
from typing import Any

from rigform.schemas.core.floats import non_finite_name
from rigform.schemas.core.integers import SPELLABLE, TOO_MANY_DIGITS

_WORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
    **{sign + word: f"{sign.strip('+')}inf" for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")},
    **dict.fromkeys([".nan", ".NaN", ".NAN"], "nan"),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?\d++)|(?P<based>0x[0-9a-fA-F]++|0o[0-7]++)"
    r"|[-+]?(?:\.\d++|\d++(?:\.\d*+)?)(?:[eE][-+]?\d++)?",
    re.ASCII,
)


OTHER_IN_YAML_1_1 = re.compile(
    r"(?i:y|n|yes|no|on|off)|[-+]?(?:0[0-7]+|0o[0-7]+|\d++(?::[0-5]?\d)+(?:\.\d*)?)", re.ASCII
).fullmatch


class LongInteger(Exception):
    """An integer has too many digits. The argument is the integer as typed."""


def plain_scalar(text: str) -> Any:
    number = _NUMBER.fullmatch(text)
    if number is None:
        return _WORDS.get(text, text)
    if number["decimal"] or number["based"]:
        is_short = len(text.lstrip("+-")) < TOO_MANY_DIGITS
        if is_short and (integer := int(text, 10 if number["decimal"] else 0)) < SPELLABLE.stop:
            return integer
        raise LongInteger(text)
    return float(text) if math.isfinite(float(text)) else non_finite_name(float(text))


def is_decimal(text: str) -> bool:
    number = _NUMBER.fullmatch(text)
    return number is not None and not number["based"]
