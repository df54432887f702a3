"""Compare what two documents mean, whatever their forms and spellings."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from rigform.schemas.document import Document
from rigform.schemas.kinds import kind_of
from rigform.schemas.pointer import Steps, to_pointer


@dataclass(frozen=True)
class Difference:
    change: Literal["added", "removed", "changed"]
    path: str
    """A JSON pointer into the new document, or into the old one for what was removed."""
    old: Any = None
    new: Any = None


def diff(old: Document, new: Document) -> list[Difference]:
    """What changed from `old` to `new`. One inserted row is one difference."""
    if old.kind != new.kind:
        return [Difference("changed", "/kind", old.kind, new.kind)]
    old_tree, new_tree = kind_of(old.kind).meanings([old, new])
    differences = list(_compare(old_tree, new_tree, ("data",), ("data",)))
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
        for old_index, new_index in _align(old, new):
            if new_index is None and old_index is not None:
                yield Difference("removed", to_pointer((*old_at, old_index)), old=old[old_index])
            elif old_index is None and new_index is not None:
                yield Difference("added", to_pointer((*new_at, new_index)), new=new[new_index])
            elif old_index is not None and new_index is not None:
                yield from _compare(old[old_index], new[new_index], (*old_at, old_index), (*new_at, new_index))
    elif _fingerprint(old) != _fingerprint(new):
        yield Difference("changed", to_pointer(new_at), old, new)


def _align(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Pair up the items that differ. None stands for an item that has no partner."""
    matcher = SequenceMatcher(None, list(map(_fingerprint, old)), list(map(_fingerprint, new)))
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if action != "equal":
            paired = min(old_end - old_start, new_end - new_start)
            yield from zip(range(old_start, old_start + paired), range(new_start, new_start + paired), strict=True)
            yield from ((index, None) for index in range(old_start + paired, old_end))
            yield from ((None, index) for index in range(new_start + paired, new_end))


def _fingerprint(value: Any) -> object:
    """Hashable, and equal for equal values, where true is not 1."""
    if isinstance(value, dict):
        return frozenset((key, _fingerprint(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_fingerprint, value))
    return (bool, value) if isinstance(value, bool) else value
