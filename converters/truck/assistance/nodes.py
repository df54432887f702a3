"""Which node each number and name in a truck stands for. A node is known by its file index."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rigform.schemas.truck.context import ROOT_MODULE
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.vehicle.numbering import DECLARING, Numbering, Run
from rigform.schemas.truck.vehicle.spawn import Vehicle


class NodeIndex:
    def __init__(self, replay: Replay) -> None:
        self._replay, self._numbering = replay, Numbering(replay.lines)
        self._runs = {run.line: run for run in self._numbering.runs}
        self._named: dict[str, list[Run]] = defaultdict(list)
        for line in replay.all("nodes2"):
            self._named[line["name"]].append(self._runs[line])

    def on_line(self, line: ReplayedLine) -> Iterator[tuple[str, int]]:
        """The path of each value that declares a node or refers to one, with that node."""
        if line.name in DECLARING and line in self._runs:
            yield self.declaration(self._runs[line].start), self._runs[line].start
        for field, kind in line.keyword.node_fields.items() if line.keyword else ():
            value: Any = line.row.get(field, kind.none)
            is_list = isinstance(value, list)
            for place, reference in enumerate(value if is_list else [value]):
                if reference != kind.none and (node := self._resolve(line, reference, kind.by_name)) is not None:
                    yield f"{line.path}/{field}" + f"/{place}" * is_list, node

    def _resolve(self, line: ReplayedLine, reference: int | str, by_name: bool) -> int | None:
        if isinstance(reference, str):
            runs = self._named.get(reference, []) if by_name and reference in line.node_names else []
            return next((run.start for run in sorted(runs, key=lambda run: run.line.module != line.module)), None)
        if by_name:
            return reference if self._numbering.run_of(reference) else None
        made_by = self._vehicle.nodes[reference].line if 0 <= reference < len(self._vehicle.nodes) else None
        run = self._runs.get(made_by) if made_by else None
        return run.start + reference - self._vehicle.first_node_of[run.line] if run else None

    @cached_property
    def _vehicle(self) -> Vehicle:
        return Vehicle(self._replay, self._replay.choose_configuration(None), self._numbering)

    def _run_of(self, node: int) -> Run:
        run = self._numbering.run_of(node)
        assert run is not None
        return run

    def declaration(self, node: int) -> str:
        """The path of its id or its name, or of the row that makes it."""
        line = self._run_of(node).line
        return line.path + {"nodes": "/id", "nodes2": "/name"}.get(line.name, "")

    def name(self, node: int) -> int | str:
        line = self._run_of(node).line
        return str(line["name"]) if line.name == "nodes2" else node

    def uses(self, node: int) -> Iterator[str]:
        declaration = self.declaration(node)
        for line in self._replay.lines:
            yield from (path for path, other in self.on_line(line) if other == node and path != declaration)
            for place, (first, last) in enumerate(line["ranges"] if line.name == "forset" else ()):
                yield from [f"{line.path}/ranges/{place}"] * (first <= node <= last)

    def describe(self, node: int) -> str:
        start, line, *_ = self._run_of(node)
        title = f"Node {node}" + (f" ({line['name']})" if line.name == "nodes2" else "")
        if line.name in DECLARING:
            return f"{title} is at {line['x']:g}, {line['y']:g}, {line['z']:g}."
        vehicle = self._vehicle if line.module == ROOT_MODULE else Vehicle(self._replay, line.module, self._numbering)
        if line not in vehicle.first_node_of:
            return f"{title} belongs to a row of {line.name} that is not built."
        position = ", ".join(f"{part:.4g}" for part in vehicle.position(vehicle.first_node_of[line] + node - start))
        return f"{title} is at {position}, made by a row of {line.name}."
