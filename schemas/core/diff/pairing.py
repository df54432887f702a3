"""Tell which item of a changed list is which of the old one."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from rigform.schemas import compiled
from rigform.schemas.core.diff.alignment import gaps, matches
from rigform.schemas.core.values import SCALARS, Tagged, untagged

Pair = tuple[int | None, int | None]
"""An old index and a new one. None is no partner."""


def is_same(one: Any, other: Any) -> bool:
    """Whether two values are equal, where 1, 1.0 and true all differ, as do the two zeros, and the order of keys counts."""
    if one is other:
        return True
    if type(one) is type(other) is not float and type(one) in SCALARS:
        return bool(one == other)
    verdict: bool | None = compiled.codecs and compiled.codecs.is_same(one, other)
    return _is_equal(one, other) and repr(one) == repr(other) if verdict is None else verdict


def _is_equal(one: Any, other: Any) -> bool:
    """Python's equality, except that NaN equals NaN."""
    one, other = untagged(one), untagged(other)
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return len(one) == len(other) and all(map(_is_equal, one.values(), other.values()))
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_equal, one, other))
    return bool(one != one and other != other)


def fingerprint(value: Any) -> Hashable:
    """A hashable key that is equal for equal values, where true is not 1 and NaN is NaN."""
    if isinstance(value, dict):
        return frozenset(zip(value, map(fingerprint, value.values()), strict=True))
    if isinstance(value, list):
        return tuple(map(fingerprint, value))
    if type(value) is Tagged:
        return Tagged(value.tag, fingerprint(value.value))
    return (bool, value) if isinstance(value, bool) else value if value == value else (float, "nan")


def pair_items(
    old: list[Any], new: list[Any], identifying_keys: Sequence[str] = (), *, prefers_places: bool = False
) -> list[Pair]:
    """The equal items, and between those, ones that agree in their `identifying_keys`.

    With `prefers_places`, items stay paired by their place wherever that changes no more of them, and one that has
    the same keys as before is the same item under another name.
    """
    by_place: list[Pair] = list(zip(range(len(old)), range(len(new)), strict=False))
    if old == new or (len(old) == len(new) and not any(isinstance(item, dict | str) for item in old)):
        return by_place
    old_sorts, new_sorts = ([sort_of(item, identifying_keys) for item in items] for items in (old, new))
    may_stay = prefers_places and old_sorts == new_sorts
    changed = [one for one, other in zip(old, new, strict=True) if one != other] if may_stay else []
    if may_stay and any(set(map(mark, changed)).isdisjoint(map(mark, new)) for mark in (_keys_of, fingerprint)):
        return by_place  # No item has moved.
    shared = {id(item) for item in old if type(item) is dict}.intersection(map(id, new))
    equal = matches(
        *([(id, id(one)) if id(one) in shared else fingerprint(one) for one in both] for both in (old, new))
    )
    likenesses = [(old_sorts, new_sorts)]
    if prefers_places:
        likenesses.append((list(map(_keys_of, old)), list(map(_keys_of, new))))
    pairs: list[Pair] = []
    for position, (olds, news) in enumerate(gaps(equal, len(old), len(new))):
        if olds or news:
            pairs += pair_alike(likenesses, olds, news)
        pairs += equal[position : position + 1]
    return by_place if may_stay and len(changed) <= len(pairs) - len(equal) else pairs


def pair_alike(likenesses: Sequence[tuple[list[Hashable], list[Hashable]]], olds: range, news: range) -> Iterator[Pair]:
    """Pair items by the first likeness, and what that leaves by the next."""
    if not (likenesses and olds and news):
        yield from ((one, None) for one in olds)
        yield from ((None, other) for other in news)
        return
    (old_sorts, new_sorts), *looser = likenesses
    alike = matches(old_sorts[olds.start : olds.stop], new_sorts[news.start : news.stop])
    for position, (removed, added) in enumerate(gaps(alike, len(olds), len(news))):
        yield from pair_alike(looser, olds[removed.start : removed.stop], news[added.start : added.stop])
        yield from ((olds[one], news[other]) for one, other in alike[position : position + 1])


def _keys_of(item: Any) -> Hashable:
    return frozenset(item) if isinstance(item, dict) else None


def sort_of(item: Any, identifying_keys: Sequence[str]) -> Hashable:
    """A key that ends in `?` counts by being there, and any other by its value."""
    if not isinstance(item, dict):
        return None
    return tuple(key[:-1] in item if key.endswith("?") else fingerprint(item.get(key)) for key in identifying_keys)
