"""Rules about node numbers and names, and what refers to them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import ROOT_MODULE
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.syntax.values import NodeReference
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY, Numbering, Run
from rigform.schemas.truck.vehicle.spawn import MAX_NODES

_MOST_VERTICES = 10_000_000
_MOST_SUGGESTIONS = 20


def _references(lines: Iterable[ReplayedLine]) -> Iterator[tuple[ReplayedLine, str, NodeReference, int | str]]:
    return ((line, *reference) for line in lines for reference in line.references)


def _layout_cause(vehicle: SwitchedVehicle) -> Rule:
    """The rule that explains why numbers miss their nodes, if the file breaks it."""
    if vehicle.numbering.out_of_sequence:
        return codes.NODE_OUT_OF_SEQUENCE
    if not vehicle.numbering.total:
        return codes.NO_NODES
    if vehicle.oversized:
        return codes.OVER_LIMIT
    return codes.SAME_AXLE_NODES if len(vehicle.wheels) < vehicle.count(*NODES_PER_RAY) else codes.NUMBERED_AFTER_NAMED


def check(replay: Replay, numbering: Numbering) -> Iterator[Fault]:
    yield from _declarations(replay, numbering)
    yield from _ranges(replay, numbering)
    last_meant = max((line["id"] for line, _ in numbering.out_of_sequence), default=0) + numbering.total
    no_nodes = None if replay.all("nodes", "nodes2") else codes.NO_NODES
    suggestions = 0
    for line, field, kind, reference in _references(line for line, _ in replay.with_values()):
        if isinstance(reference, int):
            if kind.by_name and reference >= numbering.total:
                message = f"there is no node {reference}, so the game uses node 0; the last is {numbering.total - 1}"
                cause = no_nodes or (
                    codes.NODE_OUT_OF_SEQUENCE if numbering.out_of_sequence and reference <= last_meant else None
                )
                yield Fault(codes.UNKNOWN_NODE, line, message, field, cause=cause)
        elif reference not in replay.names:
            suggestions += 1
            hint = did_you_mean(reference, replay.names) if suggestions <= _MOST_SUGGESTIONS else ""
            yield Fault(
                codes.UNKNOWN_NODE,
                line,
                f"no node is named {quote(reference)}, so the game uses node 0{hint}",
                field,
                cause=no_nodes,
            )
        elif not kind.by_name:
            yield Fault(
                codes.NAME_NOT_USABLE,
                line,
                f"{line.name} takes no names here, so the game uses node 0 for {quote(reference)}",
                field,
            )
        elif reference not in line.node_names:
            yield Fault(
                codes.NAME_NOT_USABLE,
                line,
                f"no named node comes before this line, so the game uses node 0 for {quote(reference)}",
                field,
            )


def _declarations(replay: Replay, numbering: Numbering) -> Iterator[Fault]:
    if numbering.out_of_sequence:
        (first, expected), *later = numbering.out_of_sequence
        message = f"the id is {first['id']} where {expected} is next, so the game spawns the node but cannot find it by number, and later references hit other nodes"
        yield Fault(codes.NODE_OUT_OF_SEQUENCE, first, message, "id", related=[line for line, _ in later])
    named = replay.all("nodes2")
    if late := [line for line in replay.all("nodes") if named and line.index > named[0].index]:
        message = "the game assumes that numbered nodes come before named ones, so references to these hit other nodes"
        yield Fault(codes.NUMBERED_AFTER_NAMED, late[0], message, related=late[1:])
    modules_by_name: dict[str, set[str]] = {}
    for line in named:
        modules = modules_by_name.setdefault(line["name"], set())
        if modules and (line.module == ROOT_MODULE or modules & {ROOT_MODULE, line.module}):
            yield Fault(
                codes.DUPLICATE_NODE_NAME,
                line,
                f"{quote(line['name'])} is taken, so the game does not spawn this node",
                "name",
            )
        elif modules:
            message = f"another section also has {quote(line['name'])}; that works, but the game logs an error"
            yield Fault(codes.DUPLICATE_NODE_NAME, line, message, "name", severity="note")
        modules.add(line.module)


def _ranges(replay: Replay, numbering: Numbering) -> Iterator[Fault]:
    cause = codes.NODE_OUT_OF_SEQUENCE if replay.all("nodes", "nodes2") else codes.NO_NODES
    for line in replay.all("forset", "forvert"):
        is_forset = line.name == "forset"
        for first, last in line["ranges" if is_forset else "verts"]:
            if last - first > (MAX_NODES if is_forset else _MOST_VERTICES):
                yield Fault(
                    codes.HUGE_RANGE,
                    line,
                    f"the range {first}-{last} has {last - first + 1} items, and the game hangs on it",
                )
            elif first > last and line.read.reading and not line.read.reading.remarks:
                yield Fault(codes.ODD_RANGE, line, f"the range {first}-{last} descends, so it is empty")
            elif is_forset and first <= last >= numbering.total:
                message = f"the game leaves out the nodes past the last, which is {numbering.total - 1}"
                yield Fault(codes.UNKNOWN_FORSET_NODE, line, message, cause=cause)
    for line in replay.all("flexbodies"):
        if not any(attached.name == "forset" for attached in line.attached):
            yield Fault(codes.NO_FORSET, line, f"no forset follows, so {quote(line['mesh'])} has no nodes to follow")


def check_common(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    return _missed_nodes(vehicle, vehicle.common_lines)


def check_vehicle(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    yield from _missed_nodes(vehicle, vehicle.varying_lines)
    for line in vehicle.rows("forset"):
        misplaced = (_first_misplaced(vehicle, first, last) for first, last in line["ranges"] if first <= last)
        if run := min(filter(None, misplaced), key=lambda run: run.start, default=None):
            message = f"the range takes in node {run.start}, which misses its node of {run.line.name}"
            yield Fault(codes.SHIFTED_REFERENCE, line, message, cause=_layout_cause(vehicle))


def _first_misplaced(vehicle: SwitchedVehicle, first: int, last: int) -> Run | None:
    runs = vehicle.movable_runs
    for index in range(bisect_right(runs, first, key=lambda run: run.start + run.size), len(runs)):
        if runs[index].start > last:
            break
        if vehicle.is_misplaced(runs[index]):
            return runs[index]
    return None


def _missed_nodes(vehicle: SwitchedVehicle, lines: list[ReplayedLine]) -> Iterator[Fault]:
    numbering, cause = vehicle.numbering, _layout_cause(vehicle)
    for line, field, kind, reference in _references(filterfalse(vehicle.is_plain, lines)):
        if isinstance(reference, str):
            if vehicle.resolve(line, reference, by_name=kind.by_name) is None:
                yield Fault(
                    codes.ABSENT_NODE,
                    line,
                    f"{quote(reference)} is in a section that is not chosen, so the game skips the row",
                    field,
                )
        elif not kind.by_name:
            if reference >= len(vehicle.nodes):
                message = f"there is no node {reference}, and the game does not check in {line.name}, so it may crash"
                yield Fault(codes.UNKNOWN_NODE, line, message, field, cause=None if vehicle.nodes else codes.NO_NODES)
        elif run := numbering.run_of(reference):
            meant, hit = vehicle.first_node_of.get(run.line), vehicle.resolve(line, reference) or 0
            if meant is None and run.line.module not in (ROOT_MODULE, vehicle.configuration):
                yield Fault(
                    codes.ABSENT_NODE,
                    line,
                    f"node {reference} is in a section that is not chosen, so the game uses another or crashes",
                    field,
                )
            elif meant is None or meant + reference - run.start != hit:
                outcome = f"a node of {vehicle.nodes[hit].line.name}" if hit < len(vehicle.nodes) else "no node at all"
                yield Fault(
                    codes.SHIFTED_REFERENCE,
                    line,
                    f"{reference} misses its node of {run.line.name}, and hits {outcome}",
                    field,
                    cause=cause,
                )
