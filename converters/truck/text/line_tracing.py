"""Tell by their values which line of the text each entry of an edited truck came from."""

from collections.abc import Container, Sequence
from itertools import pairwise

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.tracing import Traits, is_changed_in_place, trace
from rigform.schemas.truck.lines import TITLE_PATH, EntryLine


def trace_lines(old: Sequence[EntryLine], new: Sequence[EntryLine], removed: Container[str]) -> dict[str, int]:
    """Map each new line's path to the old line's index. `removed` has old paths that are known to be gone."""
    kept = [at for at, line in enumerate(old) if line.path not in removed and _block_of(line) not in removed]
    old = [old[at] for at in kept]
    old_traits, new_traits = list(map(_traits, old)), list(map(_traits, new))
    origins = trace(old_traits, new_traits)
    old_blocks = _blocks(old)
    for header, rows in _blocks(new).items():
        if (old_header := origins[header]) is not None and (old_rows := old_blocks.get(old_header)):
            traced = [None if one is None else one - old_rows.start for one in origins[rows]]
            if is_changed_in_place(old_traits[old_rows], new_traits[rows], traced):
                origins[rows] = range(old_rows.start, old_rows.stop)
    return {
        line.path: kept[one]
        for line, one in zip(new, origins, strict=True)
        # Words that no field holds go with `source`, and must not pass to another entry.
        if one is not None and ("source" in line.entry or "source" not in old[one].entry)
    }


def _block_of(line: EntryLine) -> str:
    return line.path.partition("/rows/")[0]


def _blocks(lines: Sequence[EntryLine]) -> dict[int, slice]:
    """The lines under each header, by its index."""
    headers = [index for index, line in enumerate(lines) if _block_of(line) == line.path]
    return {header: slice(header + 1, following) for header, following in pairwise([*headers, len(lines)])}


def _traits(line: EntryLine) -> Traits:
    sort = line.keyword, line.is_row, "comment" in line.entry, line.path == TITLE_PATH
    return Traits(sort, frozenset((key, fingerprint(value)) for key, value in line.entry.items() if key != "rows"))
