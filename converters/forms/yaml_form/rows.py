"""Read simple rows such as `- {id: 0, x: 1.5}` without the parser, whose events cost most of a load.

Each is swapped for an alias. A look-alike inside a block of text gives no alias event, and the reader then starts over.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from rigform.converters.support.memo import Memo

ROW_ALIAS = "rigform-row"
_ROW = re.compile(r"- \{([^{}\n]++)\}(?=\r?\n)")
_PAIR = re.compile(r'([A-Za-z_]\w{0,99}): (?:(-?[\w.](?:[-\w./ ]*[-\w./])?)|"([ !$-\[\]-~]*)")', re.ASCII)


def _pair(plain: Mapping[str, Any], text: str) -> tuple[str, Any]:
    match = _PAIR.fullmatch(text)
    if match is None:
        raise ValueError
    return match[1], match[3] if match[2] is None else plain[match[2]]


def lift_rows(text: str, plain: Mapping[str, Any]) -> tuple[str, list[dict[str, Any]]]:
    """The text with an alias in place of each simple row, and those rows."""
    pairs, rows = Memo(partial(_pair, plain)), []

    def lift(match: re.Match[str]) -> str:
        parts = match[1].split(", ")
        try:
            row = dict(map(pairs.__getitem__, parts))
        except ValueError:
            return match[0]
        if len(row) < len(parts):
            return match[0]
        rows.append(row)
        return f"- *{ROW_ALIAS}"

    return (text if ROW_ALIAS in text else _ROW.sub(lift, text)), rows
