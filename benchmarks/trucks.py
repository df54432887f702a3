"""Checking and editing a truck of 2,000 lines."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import grown_truck
from benchmarks.measuring import Row, at_most, cpu_seconds
from benchmarks.released import RELEASE, ratio_to_release
from rigform.converters import dumps, loads
from rigform.converters.truck.editing import insert_node
from rigform.schemas import validate

_EXTRA_NODES = 360


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    text, larger = grown_truck(_EXTRA_NODES), grown_truck(11 * _EXTRA_NODES)
    (scratch / "large.truck").write_bytes(text)
    setup = "from rigform.converters import load; from rigform.schemas import validate"
    ratio = ratio_to_release(setup, "validate(load('large.truck'))", scratch)
    yield at_most(f"Validating a 2,000-line truck, against commit {RELEASE}", ratio, 1)
    small, large = cpu_seconds([lambda: validate(loads(text))], [lambda: validate(loads(larger))])
    yield at_most("The same with ten times the lines", large / small, 12)
    inserting = lambda: dumps(insert_node(loads(text), 1, (0, 0, 0)).document)  # noqa: E731
    validated, inserted = cpu_seconds([lambda: validate(loads(text))], [inserting])
    yield at_most("Inserting a node before all but one, against validating", inserted / validated, 3)
