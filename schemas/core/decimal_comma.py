"""Spot numbers that were typed with a decimal comma. Every text form takes one for two numbers."""

import re

_NUMBER_WITH_COMMA = r"(?<![\w.])(?<![0-9],)(-?[0-9]+),([0-9]+(?:[eE][-+]?[0-9]+)?)(?![\w.]|,[0-9])"


def with_points(line: str) -> str:
    return re.sub(_NUMBER_WITH_COMMA, r"\1.\2", line)


def comma_hint(line: str) -> str:
    """What to add to the message about a faulty line."""
    found = re.search(_NUMBER_WITH_COMMA, line)
    return f"; if {found[0][:40]} is one number, write it with a point and not a decimal comma" if found else ""
