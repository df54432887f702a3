"""Find the items that two sequences have in common, in time that grows with their length and not its square.

Myers' search finds the most, but its cost grows with the number of edits. Past a budget, the sequences are cut at
their rarest items, as in patience diff. Where nothing is rare, the search goes on from the furthest point it reached.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

Match = tuple[int, int]
"""An index into the old sequence, and that of an equal item in the new one."""

_EDIT_BUDGET = 32
_MOST_CUTS = 8
"""How often a piece is cut again."""
_MOST_COPIES_OF_A_RARE_ITEM = 8


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Match]:
    """Find the common items, rising in both indices."""
    numbers: dict[Hashable, int] = {}
    olds, news = ([numbers.setdefault(item, len(numbers)) for item in items] for items in (old, new))
    found = _matches(olds, news, _MOST_CUTS)
    if len(olds) != len(news):
        return found
    # Among equal rows there are many ways to match as many, and changes in place are the likeliest.
    unmoved = [(index, index) for index, item in enumerate(olds) if item == news[index]]
    return max(unmoved, found, key=len)


def gaps(found: list[Match], old_length: int, new_length: int) -> Iterator[tuple[range, range]]:
    """The indices before each match, and then those after the last."""
    for (old_from, new_from), (old_to, new_to) in pairwise([(-1, -1), *found, (old_length, new_length)]):
        yield range(old_from + 1, old_to), range(new_from + 1, new_to)


def _matches(old: list[int], new: list[int], cuts_left: int) -> list[Match]:
    shortest = min(len(old), len(new))
    start = next((index for index in range(shortest) if old[index] != new[index]), shortest)
    end = next((index for index in range(shortest - start) if old[-1 - index] != new[-1 - index]), shortest - start)
    shared = set(old[start : len(old) - end]).intersection(new[start : len(new) - end])
    olds, news = ([at for at in range(start, len(items) - end) if items[at] in shared] for items in (old, new))
    middle = _matches_of_shared([old[at] for at in olds], [new[at] for at in news], cuts_left) if shared else []
    return [
        *((index, index) for index in range(start)),
        *((olds[one], news[other]) for one, other in middle),
        *((len(old) - back, len(new) - back) for back in range(end, 0, -1)),
    ]


def _matches_of_shared(old: list[int], new: list[int], cuts_left: int) -> list[Match]:
    found, (old_at, new_at) = _search(old, new, 0, 0)
    if old_at < len(old) and new_at < len(new) and cuts_left and (anchors := _anchors(old, new)):
        found = list(anchors)
        for olds, news in gaps(anchors, len(old), len(new)):
            if olds and news:
                inner = _matches(old[olds.start : olds.stop], new[news.start : news.stop], cuts_left - 1)
                found += [(olds[one], news[other]) for one, other in inner]
        return sorted(found)
    while old_at < len(old) and new_at < len(new):
        more, (old_at, new_at) = _search(old, new, old_at, new_at)
        found += more
    return found


def _search(old: list[int], new: list[int], old_at: int, new_at: int) -> tuple[list[Match], Match]:
    """The matches on the way to the furthest point that the budget reaches, and that point."""
    # For each diagonal, how far the best path gets in `old`, and its runs of matches as (start, stop, diagonal).
    paths: dict[int, tuple[int, tuple[tuple[int, int, int], ...]]] = {new_at - old_at: (old_at, ())}
    for edits in range(_EDIT_BUDGET + 1):
        for diagonal, (start, runs) in paths.items():
            stop, limit = start, min(len(old), len(new) - diagonal)
            while stop < limit and old[stop] == new[stop + diagonal]:
                stop += 1
            if stop > start:
                paths[diagonal] = stop, (*runs, (start, stop, diagonal))
        best = max(paths, key=lambda diagonal: 2 * paths[diagonal][0] + diagonal)
        if edits == _EDIT_BUDGET or (paths[best][0], paths[best][0] + best) == (len(old), len(new)):
            break
        longer = {diagonal + 1: path for diagonal, path in paths.items() if path[0] + diagonal < len(new)}
        for diagonal, (stop, runs) in paths.items():
            if longer.get(diagonal - 1, (-1,))[0] <= stop < len(old):
                longer[diagonal - 1] = stop + 1, runs
        paths = longer
    reached, runs = paths[best]
    return [(at, at + diagonal) for start, stop, diagonal in runs for at in range(start, stop)], (
        reached,
        reached + best,
    )


def _anchors(old: list[int], new: list[int]) -> list[Match]:
    """Matches of rare items that both have equally often, as many as keep their order."""
    places = defaultdict(list)
    for index in reversed(range(len(new))):
        places[new[index]].append(index)
    rare = {item for item, count in Counter(old).items() if count == len(places[item]) <= _MOST_COPIES_OF_A_RARE_ITEM}
    return _longest_rising([(index, places[item].pop()) for index, item in enumerate(old) if item in rare])


def _longest_rising(candidates: list[Match]) -> list[Match]:
    ends: list[Match] = []  # Of the best chain of each length.
    before: dict[Match, Match | None] = {}
    for candidate in candidates:
        length = bisect_left(ends, candidate[1], key=lambda end: end[1])
        before[candidate] = ends[length - 1] if length else None
        ends[length : length + 1] = [candidate]
    chain = ends[-1:]
    while chain and (earlier := before[chain[-1]]):
        chain.append(earlier)
    return chain[::-1]
