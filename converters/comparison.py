"""Compare what two documents mean, whatever their forms and spellings."""

import json
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rigform.converters.alignment import gaps, matches
from rigform.schemas.document import Document
from rigform.schemas.findings import printable
from rigform.schemas.integers import refuse_long_integers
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
    refuse_long_integers(old)
    refuse_long_integers(new)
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
    equal = matches(list(map(_fingerprint, old)), list(map(_fingerprint, new)))
    for position, (olds, news) in enumerate(gaps(equal, len(old), len(new))):
        if olds or news:
            yield from _pair_alike(old, new, olds, news)
        yield from equal[position : position + 1]


def _pair_alike(old: list[Any], new: list[Any], olds: range, news: range) -> Iterator[_Pair]:
    alike = matches([_sort_of(old[index]) for index in olds], [_sort_of(new[index]) for index in news])
    for position, (removed, added) in enumerate(gaps(alike, len(olds), len(news))):
        yield from ((olds[one], None) for one in removed)
        yield from ((None, news[other]) for other in added)
        yield from ((olds[one], news[other]) for one, other in alike[position : position + 1])


def _sort_of(item: Any) -> Hashable:
    if not isinstance(item, dict):
        return None
    return *(_fingerprint(item.get(key)) for key in _IDENTIFYING_KEYS), "comment" in item, "text" in item


def _fingerprint(value: Any) -> Hashable:
    """Hashable, and equal for equal values, where true is not 1."""
    if isinstance(value, dict):
        return frozenset(zip(value, map(_fingerprint, value.values()), strict=True))
    if isinstance(value, list):
        return tuple(map(_fingerprint, value))
    return (bool, value) if isinstance(value, bool) else value
