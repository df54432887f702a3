"""Spot numbers that were typed with a comma inside. Every text form takes one for several numbers."""

import re

_NUMBER_WITH_COMMA = r"(?<![\w.])(?<![0-9],)(-?[0-9]+),([0-9]+(?:[eE][-+]?[0-9]+)?)(?![\w.]|,[0-9])"
_THOUSANDS = r"(?<![\w.])(?<![0-9],)-?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?!\w|,[0-9])"


def with_points(line: str) -> str:
    return re.sub(_NUMBER_WITH_COMMA, r"\1.\2", line)


def may_group_thousands(text: str) -> bool:
    """Whether the text has a number such as 1,500, which is 1500 to some authors and 1.5 to others."""
    return re.search(_THOUSANDS, text) is not None


def first_comma_number(line: str) -> int | None:
    """Find the start of the first number that may have a decimal comma, or commas between its thousands."""
    found = re.search(f"{_THOUSANDS}|{_NUMBER_WITH_COMMA}", line)
    return found.start() if found else None


def comma_hint(line: str) -> str:
    """What to add to the message about a faulty line."""
    if not (found := re.search(_NUMBER_WITH_COMMA, line)):
        return ""
    if may_group_thousands(found[0]):
        return f"; if {found[0]} is one number, write {found[1]}{found[2]} or {found[1]}.{found[2]}"
    return f"; if {found[0][:40]} is one number, write it with a point and not a decimal comma"
