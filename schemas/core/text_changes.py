"""The least edits that turn one text into another."""

from collections.abc import Sequence
from itertools import accumulate

from rigform.schemas.core.diff.alignment import gaps, matches
from rigform.schemas.core.source import Span, TextEdit


def changes_between(old: Sequence[str], new: Sequence[str]) -> list[TextEdit]:
    """Each text is given as its lines, with their ends."""
    starts, changes = [0, *accumulate(map(len, old))], []
    for olds, news in gaps(matches(old, new), len(old), len(new)):
        if len(olds) == len(news):
            changes += [_change(starts[one], old[one], new[other]) for one, other in zip(olds, news, strict=True)]
        else:
            changes.append(TextEdit(Span(starts[olds.start], starts[olds.stop]), "".join(new[news.start : news.stop])))
    return changes


def _shared_length(one: str, other: str) -> int:
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)


def _change(start: int, old: str, new: str) -> TextEdit:
    before = _shared_length(old, new)
    after = _shared_length(old[before:][::-1], new[before:][::-1])
    return TextEdit(Span(start + before, start + len(old) - after), new[before : len(new) - after])
