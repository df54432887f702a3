"""Tell which item of a changed list is which of the old one."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from rigform.schemas.core.alignment import gaps, matches

Pair = tuple[int | None, int | None]
"""An old index and a new one. None is no partner."""


def is_same(one: Any, other: Any) -> bool:
    """Equal, where 1, 1.0 and true all differ, as do the two zeros, and the order of keys counts."""
    return bool(one == other) and repr(one) == repr(other)


def fingerprint(value: Any) -> Hashable:
    """Hashable, and equal for equal values, where true is not 1."""
    if isinstance(value, dict):
        return frozenset(zip(value, map(fingerprint, value.values()), strict=True))
    if isinstance(value, list):
        return tuple(map(fingerprint, value))
    return (bool, value) if isinstance(value, bool) else value


def pair_items(
    old: list[Any], new: list[Any], identifying_keys: Sequence[str] = (), *, prefers_places: bool = False
) -> list[Pair]:
    """The equal items, and between those, ones that agree in their `identifying_keys`.

    With `prefers_places`, items stay paired by their place wherever that changes no more of them.
    """
    by_place: list[Pair] = list(zip(range(len(old)), range(len(new)), strict=False))
    if old == new or (len(old) == len(new) and not any(isinstance(item, dict | str) for item in old)):
        return by_place
    old_sorts, new_sorts = ([_sort_of(item, identifying_keys) for item in items] for items in (old, new))
    equal = matches(list(map(fingerprint, old)), list(map(fingerprint, new)))
    pairs: list[Pair] = []
    for position, (olds, news) in enumerate(gaps(equal, len(old), len(new))):
        if olds or news:
            pairs += _pair_alike(old_sorts, new_sorts, olds, news)
        pairs += equal[position : position + 1]
    if prefers_places and old_sorts == new_sorts:
        changed = sum(one != other for one, other in zip(old, new, strict=True))
        return by_place if changed <= len(pairs) - len(equal) else pairs
    return pairs


def _pair_alike(old_sorts: list[Hashable], new_sorts: list[Hashable], olds: range, news: range) -> Iterator[Pair]:
    alike = matches(old_sorts[olds.start : olds.stop], new_sorts[news.start : news.stop])
    for position, (removed, added) in enumerate(gaps(alike, len(olds), len(news))):
        yield from ((olds[one], None) for one in removed)
        yield from ((None, news[other]) for other in added)
        yield from ((olds[one], news[other]) for one, other in alike[position : position + 1])


def _sort_of(item: Any, identifying_keys: Sequence[str]) -> Hashable:
    """A key that ends in `?` counts by being there, and any other by its value."""
    if not isinstance(item, dict):
        return None
    return tuple(key[:-1] in item if key.endswith("?") else fingerprint(item.get(key)) for key in identifying_keys)
