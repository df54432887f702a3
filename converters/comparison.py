"""Compare what two documents mean, whatever their forms and spellings."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rigform.schemas.document import Document
from rigform.schemas.findings import printable
from rigform.schemas.kinds import kind_of
from rigform.schemas.pointer import Steps, to_pointer

_IDENTIFYING_KEYS = ("keyword", "$name", "$class", "key")
_Pair = tuple[int | None, int | None]


@dataclass(frozen=True)
class Difference:
    change: Literal["added", "removed", "changed"]
    path: str
    """A JSON pointer into the new document, or into the old one for what was removed."""
    old: Any = None
    new: Any = None

    def describe_values(self) -> str:
        old, new = (json.dumps(value, ensure_ascii=False) for value in (self.old, self.new))
        return {"added": new, "removed": old, "changed": f"{old} -> {new}"}[self.change]

    def __str__(self) -> str:
        return printable(f"{self.change} {self.path}: {self.describe_values()}")


def diff(old: Document, new: Document) -> list[Difference]:
    """What changed from `old` to `new`. One inserted row is one difference."""
    if old.kind.lower() != new.kind.lower():
        return [Difference("changed", "/kind", old.kind, new.kind)]
    kind = kind_of(old.kind)
    old_tree, new_tree = kind.meanings([old, new])
    differences = [
        found
        for found in _compare(old_tree, new_tree, ("data",), ("data",))
        if found.change == "changed" or not kind.is_filler(found.new if found.change == "added" else found.old)
    ]
    if old.version and new.version and old.version != new.version:
        differences.insert(0, Difference("changed", "/version", old.version, new.version))
    return differences


def _compare(old: Any, new: Any, old_at: Steps, new_at: Steps) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if key not in new:
                yield Difference("removed", to_pointer((*old_at, key)), old=old[key])
            elif key not in old:
                yield Difference("added", to_pointer((*new_at, key)), new=new[key])
            else:
                yield from _compare(old[key], new[key], (*old_at, key), (*new_at, key))
    elif isinstance(old, list) and isinstance(new, list):
        for before, after in align(old, new):
            if before is not None and after is not None:
                yield from _compare(old[before], new[after], (*old_at, before), (*new_at, after))
            elif before is not None:
                yield Difference("removed", to_pointer((*old_at, before)), old=old[before])
            elif after is not None:
                yield Difference("added", to_pointer((*new_at, after)), new=new[after])
    elif _fingerprint(old) != _fingerprint(new):
        yield Difference("changed", to_pointer(new_at), old, new)


def align(old: list[Any], new: list[Any]) -> Iterator[_Pair]:
    """Pair up the items of two lists: the equal ones, and between those, ones of the same sort. None is no partner."""
    if old == new or (len(old) == len(new) and not any(isinstance(item, dict | str) for item in old)):
        yield from zip(range(len(old)), range(len(new)), strict=True)
        return
    for is_equal, olds, news in _runs(list(map(_fingerprint, old)), list(map(_fingerprint, new))):
        if is_equal:
            yield from zip(olds, news, strict=True)
            continue
        for is_alike, some, others in _runs(
            [_sort_of(old[index]) for index in olds], [_sort_of(new[index]) for index in news]
        ):
            if is_alike:
                yield from ((olds[one], news[other]) for one, other in zip(some, others, strict=True))
            else:
                yield from (*((olds[one], None) for one in some), *((None, news[other]) for other in others))


def _runs(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[bool, range, range]]:
    from difflib import SequenceMatcher

    # The common start and end are set aside first, since the matcher is slow on many equal items.
    shortest = min(len(old), len(new))
    start = next((index for index in range(shortest) if old[index] != new[index]), shortest)
    end = next((index for index in range(shortest - start) if old[-1 - index] != new[-1 - index]), shortest - start)
    yield True, range(start), range(start)
    matcher = SequenceMatcher(None, old[start : len(old) - end], new[start : len(new) - end])
    for action, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        yield action == "equal", range(start + old_from, start + old_to), range(start + new_from, start + new_to)
    yield True, range(len(old) - end, len(old)), range(len(new) - end, len(new))


def _sort_of(item: Any) -> object:
    if not isinstance(item, dict):
        return None
    return *(_fingerprint(item.get(key)) for key in _IDENTIFYING_KEYS), "comment" in item, "text" in item


def _fingerprint(value: Any) -> object:
    """Hashable, and equal for equal values, where true is not 1."""
    if isinstance(value, dict):
        return frozenset(zip(value, map(_fingerprint, value.values()), strict=True))
    if isinstance(value, list):
        return tuple(map(_fingerprint, value))
    return (bool, value) if isinstance(value, bool) else value
