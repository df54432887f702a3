"""Name what saving or pasting has done to a text, where a parser says only what it expected."""

import re

_SLIPS = {
    r"\r(?!\n)": "lines must end with LF or CRLF, and not with CR alone",
    r"```": "remove the lines of Markdown's code fence",
    r"\xa0": "this is a no-break space; type a plain one",
    r"[\u2018\u2019\u201c\u201d]": "this is a typographic quote; type a straight one",
}


def slip_at(text: str, position: int) -> str:
    """A hint to append to the message for a syntax error, or nothing."""
    position -= text[position - 1 : position] == "\r"
    return next((f"; {hint}" for slip, hint in _SLIPS.items() if re.compile(slip).match(text, position)), "")
