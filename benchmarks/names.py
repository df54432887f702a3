"""What the class history and a large hash list add to a small job, once they are indexed."""

from collections.abc import Iterator
from pathlib import Path

from xxhash import xxh64_hexdigest

from benchmarks.measuring import RIGFORM, Row, best_costs, process_cost

LINES = 2_000_000


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    hashes = scratch / "hashes.game.txt"
    with hashes.open("w") as stream:
        for number in range(LINES):
            name = f"assets/characters/champion{number // 9000}/skins/skin{number // 90 % 100}/particles/{number}.tex"
            stream.write(f"{xxh64_hexdigest(name.encode())} {name}\n")
    plain = [RIGFORM, "convert", corpus / "league/bin/lol-bin-parser-ashe-base-tier1.bin", "--to", "json"]
    named = [*plain, "--meta-db", corpus / "league/meta.db.json", "--hashes", hashes]
    first = process_cost(named)
    without, with_both = best_costs([*plain, "--meta-db", "none"], named)
    seconds, megabytes = (
        with_both.wall_seconds - without.wall_seconds,
        with_both.peak_megabytes - without.peak_megabytes,
    )
    yield Row(
        f"A small bin to JSON with the history and a list of {LINES:,} names, against neither",
        f"{with_both.wall_seconds / without.wall_seconds:.2f}x ({seconds:+.2f} s, {megabytes:+.0f} MB; indexing took {first.wall_seconds:.0f} s)",
        "at most +0.15 s, +50 MB",
        seconds <= 0.15 and megabytes <= 50,
    )
