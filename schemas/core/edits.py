"""The changes that lead from one tree to another."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rigform.schemas.core.diff.pairing import Pair, is_same, pair_alike, pair_items
from rigform.schemas.core.pointer import to_pointer

Traced = Mapping[str, Sequence[str | None]]
"""By a list's new path, the old path of each of its items. None is a new item."""


class Edit(NamedTuple):
    """All edits of one change speak of the same two trees, so none moves the place of another."""

    action: Literal["set", "insert", "remove", "rename"]
    path: str
    """The value in the old tree. For `insert`, the list or object that gets one."""
    value: Any = None
    """The new value, for `set` and `insert`. The new key, for `rename`."""
    new_path: str = ""
    """The value in the new tree, where that is known. For `remove`, the list or object that lost one."""
    before: str | int | None = None
    """For `insert`: the old key or index that the value goes before, which stays. None is the end."""


def edits_between(
    old: Any,
    new: Any,
    identifying_keys: Sequence[str] = (),
    removed: Collection[str] = (),
    traced: Traced | None = None,
) -> list[Edit]:
    """In the order of the document. The order of an object's keys is no change.

    `removed` has the old paths of items that are known to be gone, which settles which of two equal ones it was.
    `traced` settles that for whole lists, whose items may all have changed.
    """
    return list(_Comparison(identifying_keys, removed, traced or {}).edits(old, new, "", ""))


class _Comparison:
    def __init__(self, identifying_keys: Sequence[str], removed: Collection[str], traced: Traced) -> None:
        self._identifying_keys, self._removed, self._traced = identifying_keys, removed, traced

    def edits(self, old: Any, new: Any, old_at: str, new_at: str) -> Iterator[Edit]:
        if is_same(old, new):
            return
        pairs: Sequence[tuple[Any, Any]]
        one: Any
        other: Any
        if isinstance(old, dict) and isinstance(new, dict):
            pairs = _pair_keys(old, new)
        elif isinstance(old, list) and isinstance(new, list):
            pairs = self._pair_items(old, new, old_at, new_at)
        else:
            yield Edit("set", old_at, new, new_at)
            return
        for (one, other), before in zip(pairs, _next_kept(pairs), strict=True):
            if other is None:
                yield Edit("remove", old_at + to_pointer([one]), old[one], new_at)
            elif one is None:
                yield Edit("insert", old_at, new[other], new_at + to_pointer([other]), before)
            else:
                paths = old_at + to_pointer([one]), new_at + to_pointer([other])
                if isinstance(old, dict) and one != other:
                    yield Edit("rename", paths[0], other, paths[1])
                yield from self.edits(old[one], new[other], *paths)

    def _pair_items(self, old: list[Any], new: list[Any], old_at: str, new_at: str) -> list[Pair]:
        if len(origins := self._traced.get(new_at, ())) == len(new) > 0:
            paths: list[Hashable] = [f"{old_at}/{index}" for index in range(len(old))]
            return list(pair_alike([(paths, list(origins))], range(len(old)), range(len(new))))
        gone = {index for index in range(len(old)) if f"{old_at}/{index}" in self._removed} if self._removed else set()
        kept = [index for index in range(len(old)) if index not in gone]
        pairs = pair_items([old[index] for index in kept], new, self._identifying_keys, prefers_places=True)
        merged: list[Pair] = []
        waiting = sorted(gone, reverse=True)
        for one, other in pairs:
            while waiting and one is not None and waiting[-1] < kept[one]:
                merged.append((waiting.pop(), None))
            merged.append((None if one is None else kept[one], other))
        return merged + [(index, None) for index in reversed(waiting)]


def _next_kept(pairs: Sequence[tuple[Any, Any]]) -> list[Any]:
    """For each pair, the old key of the next one that has both sides."""
    following = None
    found: list[Any] = []
    for one, other in reversed(pairs):
        found.append(following)
        following = following if one is None or other is None else one
    return found[::-1]


def _pair_keys(old: dict[str, Any], new: dict[str, Any]) -> list[tuple[str | None, str | None]]:
    """A key that stands where a lost one stood, with a like value, is that one renamed."""
    lost, gained = _runs(old, new), _runs(new, old)
    pairs: list[tuple[str | None, str | None]] = []
    for shared in (None, *(key for key in new if key in old)):
        pairs += [] if shared is None else [(shared, shared)]
        candidates = lost.get(shared, [])
        for key in gained.get(shared, ()):
            position = next((at for at, one in enumerate(candidates) if _is_alike(old[one], new[key])), None)
            if position is None:
                pairs.append((None, key))
            else:
                pairs += [*((one, None) for one in candidates[:position]), (candidates[position], key)]
                candidates = candidates[position + 1 :]
        pairs += ((one, None) for one in candidates)
    return pairs


def _runs(fields: dict[str, Any], other: dict[str, Any]) -> dict[str | None, list[str]]:
    """The keys that `other` lacks, by the shared key that they follow."""
    runs: dict[str | None, list[str]] = {}
    shared = None
    for key in fields:
        if key in other:
            shared = key
        else:
            runs.setdefault(shared, []).append(key)
    return runs


def _is_alike(old: Any, new: Any) -> bool:
    return is_same(old, new) or (isinstance(old, dict | list) and type(old) is type(new))
