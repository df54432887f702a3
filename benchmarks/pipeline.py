"""Workers and the cache, on 2,000 real trucks. These are wall-clock times, since waiting is what they save."""

import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.inputs import real_trucks
from benchmarks.measuring import RIGFORM, Row, at_least, at_most, process_cost

FILES = 2000


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    for number, truck in enumerate(islice(cycle(real_trucks(corpus)), FILES)):
        folder = scratch / "in" / str(number // 100)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(truck, folder / f"{number}{truck.suffix}")

    def seconds(*flags: object, afresh: bool = True) -> float:
        for name in ("out", "cache") if afresh else ():
            shutil.rmtree(scratch / name, ignore_errors=True)
        return process_cost([RIGFORM, "convert", scratch / "in", "-o", scratch / "out", "--to", "json", *flags])[0]

    cached = ("--jobs", 2, "--cache", scratch / "cache")
    rounds = [(seconds("--jobs", 1), seconds(*cached), seconds(*cached, afresh=False)) for _ in range(3)]
    one, two, again = map(min, zip(*rounds, strict=True))
    yield at_least(f"{FILES} trucks to JSON: two workers against one", one / two, 1.7, f"({two:.1f} s, {one:.1f} s)")
    yield at_most("The same again from the cache, against two workers", again / two, 0.1, f"({again:.2f} s)")
