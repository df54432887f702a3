"""Truck text against a bare loop, YAML against ruamel.yaml's C code, and the whole process against its imports."""

import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.inputs import read_whole, real_bins, real_trucks
from benchmarks.measuring import RIGFORM, Row, at_least, at_most, best_costs, cpu_seconds, each
from rigform.converters import dumps, load, loads
from rigform.schemas import Document

_FIELDS = [f"field{number}" for number in range(20)]


def bare_loop(raw: bytes) -> list[dict[str, float]]:
    """Split each line, and make one dict of its numbers."""
    rows = []
    for line in raw.decode("latin-1").splitlines():
        row = {}
        for field, token in zip(_FIELDS, line.replace(",", " ").split()):  # noqa: B905
            if token[0] in "0123456789-":
                try:  # noqa: SIM105
                    row[field] = float(token)
                except ValueError:
                    pass
        rows.append(row)
    return rows


def _yaml_rows(
    what: str, documents: list[Document], reading: str, read: Callable[[bytes], object], target: int
) -> Iterator[Row]:
    yaml = YAML(typ="safe")
    texts = [dumps(document, "yaml") for document in documents]
    ours, theirs = cpu_seconds(each(read, texts), each(yaml.load, texts), rounds=5)
    yield at_least(f"{reading}, against ruamel.yaml's load in C", theirs / ours, target)
    ours, theirs = cpu_seconds(
        each(lambda document: dumps(document, "yaml"), documents),
        each(lambda tree: yaml.dump(tree, io.BytesIO()), list(map(yaml.load, texts))),
        rounds=5,
    )
    yield at_least(f"YAML dump of {what}, against ruamel.yaml in C", theirs / ours, 30)


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    trucks = [path.read_bytes() for path in real_trucks(corpus)]
    ours, bare = cpu_seconds(each(lambda raw: loads(raw, form="truck"), trucks), each(bare_loop, trucks), rounds=15)
    speed = f"({sum(map(len, trucks)) / ours / 1e6:.1f} MB/s)"
    yield at_most("truck text to document, in the time of a bare loop", ours / bare, 2, speed)

    yield from _yaml_rows("trucks", [load(path) for path in real_trucks(corpus)[::3]], "YAML load of trucks", loads, 5)
    bins = [read_whole(raw) for raw in real_bins(corpus) if len(raw) < 300_000]
    yield from _yaml_rows("bins", bins, "YAML to bin", lambda raw: dumps(loads(raw), "bin"), 4)

    imports = [sys.executable, "-c", "import typer; from pydantic import TypeAdapter; TypeAdapter(int)"]
    convert = [RIGFORM, "convert", corpus / "truck/files/stock/b6b0UID-semi.truck", "-o", scratch / "semi.yaml"]
    ours, theirs = (cost.cpu_seconds for cost in best_costs(convert, imports, rounds=20))
    yield at_most(
        "`rigform convert` of a stock truck, in the time of importing typer and pydantic",
        ours / theirs,
        1.4,
        f"({ours:.2f} s)",
    )
