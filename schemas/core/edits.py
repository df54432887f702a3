"""The one way to state a change, and the one way to find the changes between two trees."""

from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rigform.schemas.core.diff.pairing import Pair, fingerprint, is_same, pair_alike, pair_items
from rigform.schemas.core.pointer import from_pointer, pointer_step
from rigform.schemas.core.values import Tagged, with_spelt_keys


class Edit(NamedTuple):
    """All edits of one change speak of the same two trees, so none moves the place of another."""

    action: Literal["set", "insert", "remove", "rename"]
    path: str
    """The value in the old tree. For `insert`, the list or object that gets one."""
    value: Any = None
    """The new value, for `set` and `insert`. The new key, for `rename`."""
    new_path: str = ""
    """The value in the new tree, where that is known. For `remove`, the list or object that lost one.

    An `insert` into an object takes its key from here.
    """
    before: str | int | None = None
    """The old key or index, of a value that stays, that an `insert` goes before. None is the end."""


@dataclass(eq=False, repr=False)
class EditLog:
    """What edits know and no comparison can tell: which of two equal items went, and where changed ones came from."""

    removed: dict[str, list[int]] = field(default_factory=dict)
    """The sorted indexes of the items that were removed, by their list's path. Both are as they were read."""
    traced: dict[str, list[str | None]] = field(default_factory=dict)
    """The old path of each item, by its list's new path. None is a new item."""
    came_from: dict[str, str] = field(default_factory=dict)
    """The path that each item had before the latest edit, by its new path, where that edit tells."""
    intent: object = None
    """What the latest edit meant beyond its result, in its family's terms, for the other files that must follow."""
    watch: Callable[[Any], list[Any]] | None = None
    """Makes the rest of the document follow what matches have changed. See `settle`."""

    @property
    def removed_paths(self) -> set[str]:
        return {f"{path}/{index}" for path, indexes in self.removed.items() for index in indexes}

    def record_removal(self, path: str) -> None:
        holder, _, index = self.path_as_read(path).rpartition("/")
        insort(self.removed.setdefault(holder, []), int(index))

    def path_as_read(self, path: str) -> str:
        """Where a value stood before the removals."""
        as_read = ""
        for step in path.split("/")[1:] if self.removed else ():
            index = step
            if step.isdecimal() and (gone := self.removed.get(as_read)):
                # As many items that are left stand before a removed one as its index exceeds its rank.
                index = str(int(step) + bisect_left(range(len(gone)), int(step) + 1, key=lambda at: gone[at] - at))
            as_read += f"/{index}"
        return as_read or path

    def steps_now(self, path_as_read: str) -> list[str] | None:
        """The way to a value after the removals. None if the value is gone, or what held it."""
        as_read = now = ""
        for step in path_as_read.split("/")[1:] if self.removed else ():
            gone = self.removed.get(as_read) if step.isdecimal() else None
            earlier = bisect_left(gone, int(step)) if gone else 0
            if gone and gone[earlier : earlier + 1] == [int(step)]:
                return None
            as_read, now = f"{as_read}/{step}", f"{now}/{int(step) - earlier if earlier else step}"
        return from_pointer(now or path_as_read)


def edits_between(
    old: Any, new: Any, identifying_keys: Sequence[str] = (), log: EditLog | None = None, *, by_meaning: bool = False
) -> list[Edit]:
    """List the edits that turn one tree into another, in the order of the document. The order of keys is no change.

    As a rule they are those that disturb a text least. `by_meaning` gives those that a reader would name:
    1 equals 1.0, no key counts as renamed, and items are paired by their values and never by their places.
    """
    log = log or EditLog()
    comparison = _Comparison(identifying_keys, log.removed_paths, log.traced, by_meaning, [])
    if not is_same(old, new):
        comparison.add_edits(old, new, "", "")
    return comparison.edits


@dataclass(eq=False, repr=False)
class _Comparison:
    """Collects the edits between two trees."""

    _identifying_keys: Sequence[str]
    _removed: Collection[str]
    _traced: Mapping[str, Sequence[str | None]]
    _by_meaning: bool
    edits: list[Edit]

    def add_edits(self, old: Any, new: Any, old_at: str, new_at: str) -> None:
        """The two are not the same."""
        add = self.edits.append
        pairs: Sequence[tuple[Any, Any]]
        one: Any
        other: Any
        if (
            type(old) is type(new) is Tagged
            and old.tag == new.tag
            and isinstance(old.value, dict | list)
            and type(old.value) is type(new.value)
        ):
            old, new = old.value, new.value
        if isinstance(old, dict) and isinstance(new, dict) and (spelt := _by_key_text(old, new)):
            old, new = spelt
            pairs = _pair_keys(old, new, finds_renames=not self._by_meaning)
        elif isinstance(old, list) and isinstance(new, list):
            pairs = self._pair_items(old, new, old_at, new_at)
        else:
            if not self._by_meaning or fingerprint(old) != fingerprint(new):
                add(Edit("set", old_at, new, new_at))
            return
        for (one, other), before in zip(pairs, _next_kept(pairs), strict=True):
            if other is None:
                add(Edit("remove", old_at + pointer_step(one), old[one], new_at))
            elif one is None:
                add(Edit("insert", old_at, new[other], new_at + pointer_step(other), before))
            else:
                if one != other and isinstance(old, dict):
                    add(Edit("rename", old_at + pointer_step(one), other, new_at + pointer_step(other)))
                if not is_same(old[one], new[other]):
                    self.add_edits(old[one], new[other], old_at + pointer_step(one), new_at + pointer_step(other))

    def _pair_items(self, old: list[Any], new: list[Any], old_at: str, new_at: str) -> list[Pair]:
        if len(origins := self._traced.get(new_at, ())) == len(new) > 0:
            paths: list[Hashable] = [f"{old_at}/{index}" for index in range(len(old))]
            return list(pair_alike([(paths, list(origins))], range(len(old)), range(len(new))))
        gone = {index for index in range(len(old)) if f"{old_at}/{index}" in self._removed} if self._removed else set()
        kept = [index for index in range(len(old)) if index not in gone]
        pairs = pair_items(
            [old[index] for index in kept], new, self._identifying_keys, prefers_places=not self._by_meaning
        )
        merged: list[Pair] = []
        waiting = sorted(gone, reverse=True)
        for one, other in pairs:
            while waiting and one is not None and waiting[-1] < kept[one]:
                merged.append((waiting.pop(), None))
            merged.append((None if one is None else kept[one], other))
        return merged + [(index, None) for index in reversed(waiting)]


def _by_key_text(old: dict[Any, Any], new: dict[Any, Any]) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """Give two objects the keys that paths spell. None if a key changes only its sort, which no path could tell."""
    olds, news = with_spelt_keys(old), with_spelt_keys(new)
    if olds is not old or news is not new:
        was = dict(zip(olds, old, strict=False))
        if not all(is_same(was.get(text, key), key) for text, key in zip(news, new, strict=False)):
            return None
    return olds, news


def _next_kept(pairs: Sequence[tuple[Any, Any]]) -> list[Any]:
    """The old key of the next pair that has both sides, for each pair."""
    following = None
    found: list[Any] = []
    for one, other in reversed(pairs):
        found.append(following)
        following = following if one is None or other is None else one
    return found[::-1]


def _pair_keys(old: dict[str, Any], new: dict[str, Any], *, finds_renames: bool) -> list[tuple[str | None, str | None]]:
    """A key that stands where a lost one stood, with a like value, is that one renamed."""
    if not finds_renames or list(old) == list(new):
        return [(key if key in old else None, key if key in new else None) for key in old | new]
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
