"""What the class history and a large hash list add to a small job, once they are indexed."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import LISTED_NAMES, write_hash_list
from benchmarks.measuring import RIGFORM, Row, best_costs, process_cost


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    write_hash_list(hashes := scratch / "hashes.game.txt")
    plain = [RIGFORM, "convert", corpus / "league/bin/lol-bin-parser-ashe-base-tier1.bin", "--to", "json"]
    named = [*plain, "--meta-db", corpus / "league/meta.db.json", "--hashes", hashes]
    first = process_cost(named)
    without, with_both = best_costs([*plain, "--meta-db", "none"], named)
    seconds, megabytes = (
        with_both.wall_seconds - without.wall_seconds,
        with_both.peak_megabytes - without.peak_megabytes,
    )
    yield Row(
        f"A small bin to JSON with the history and a list of {LISTED_NAMES:,} names, against neither",
        f"{with_both.wall_seconds / without.wall_seconds:.2f}x ({seconds:+.2f} s, {megabytes:+.0f} MB; indexing took {first.wall_seconds:.0f} s)",
        "at most +0.15 s, +50 MB",
        seconds <= 0.15 and megabytes <= 50,
    )
