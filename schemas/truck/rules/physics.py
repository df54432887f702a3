"""Rules about a whole configuration: what it weighs, what holds it together, and whether it can be simulated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rigform.schemas.truck import codes
from rigform.schemas.truck.rules import stability
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from rigform.schemas.truck.vehicle.parts import Beam
from rigform.schemas.truck.vehicle.spawn import SHOCKS

MOST_CONFIGURATIONS = 12
"""Each is weighed and simulated anew, so past this many the time would grow with the square of the file."""
_MOVING = (*SHOCKS, "hydros", "commands", "commands2", "animators")
_COUPLINGS = {
    "rotators": [f"{part}_node_{n}" for part in ("base", "plate") for n in "1234"],
    "rotators2": [f"{part}_node_{n}" for part in ("base", "plate") for n in "1234"],
    "slidenodes": ["node", "rail_nodes"],
}


def check_vehicle(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    count = len(vehicle.nodes)
    beams = [beam for beam in (*vehicle.common_beams, *vehicle.beams) if beam.node_a < count > beam.node_b]
    if not beams or vehicle.oversized or vehicle.numbering.out_of_sequence:
        return
    vehicle.weigh(beams)
    if weightless := [node for node in vehicle.nodes if node.mass <= 0 and node.is_declared]:
        message = f"node {weightless[0].line.node_key} weighs {weightless[0].mass:g} kg, and the game divides by that"
        yield Fault(codes.BAD_MASS, weightless[0].line, message, related=[node.line for node in weightless[1:]])
    yield from _locked(vehicle, beams)
    # Where references miss their nodes, the structure is not the author's.
    sound = [beam for beam in beams if vehicle.is_sound(beam.line)]
    if len(sound) == len(beams):
        yield from _loose_parts(vehicle, beams)
    yield from stability.check(vehicle, sound)


def _locked(vehicle: SwitchedVehicle, beams: Sequence[Beam]) -> Iterator[Fault]:
    moving = {beam.ends: beam for beam in beams if beam.line.name in _MOVING and beam.node_a != beam.node_b}
    nodes = {index for ends in moving for index in ends}
    for beam in (beam for beam in beams if beam.node_a in nodes and beam.node_b in nodes and beam.line.name == "beams"):
        if (
            (other := moving.get(beam.ends))
            and _locks(beam, other)
            and all(map(vehicle.is_sound, (beam.line, other.line)))
        ):
            message = f"this beam joins the same nodes as a row of {other.line.name}, and keeps that from moving"
            yield Fault(codes.LOCKED_BY_BEAM, beam.line, message, related=[other.line])


def _locks(beam: Beam, moving: Beam) -> bool:
    """A rope or a support is an end stop, and a softer beam is a second spring or a damper."""
    is_plain = {"r", "s"}.isdisjoint(beam.line["options"] or "")
    return is_plain and beam.spring >= moving.spring * (10 if moving.line.name in SHOCKS else 1) > 0


def _parts(count: int, joints: Iterable[Sequence[int]]) -> list[list[int]]:
    """The nodes that hang together, the largest part first."""
    neighbours = defaultdict(list)
    for first, *others in joints:
        for other in others:
            neighbours[first].append(other)
            neighbours[other].append(first)
    parts, unseen = [], dict.fromkeys(range(count - 1, -1, -1))
    while unseen:
        part = [unseen.popitem()[0]]
        for index in part:
            for other in neighbours[index]:
                if other in unseen:
                    del unseen[other]
                    part.append(other)
        parts.append(part)
    return sorted(parts, key=len, reverse=True)


def _loose_parts(vehicle: SwitchedVehicle, beams: Sequence[Beam]) -> Iterator[Fault]:
    # A hook or a tie is only parked on node 0.
    joints: list[Sequence[int]] = [
        (beam.node_a, beam.node_b)
        for beam in beams
        if beam.role != "hook" and beam.line.name not in ("ties", "triggers")
    ]
    for keyword, fields in _COUPLINGS.items():
        joints += filter(None, (vehicle.nodes_of(line, *fields) for line in vehicle.rows(keyword)))
    rails = {line["id"]: vehicle.nodes_of(line, "nodes") for line in vehicle.rows("railgroups")}
    sliding = ((line, rails.get(line.row.get("rail_group"))) for line in vehicle.rows("slidenodes"))
    joints += ([*rail, *vehicle.nodes_of(line, "node")] for line, rail in sliding if rail)
    _, *loose = _parts(len(vehicle.nodes), joints)
    if not loose:
        return
    pinned, tied = (
        {index for line in vehicle.rows(keyword) for index in vehicle.nodes_of(line, field)}
        for keyword, field in (("fixes", "node"), ("ties", "root_node"))
    )
    # Nodes that only a section uses often stand in the root, so that their numbers never change.
    of_others = _joined_elsewhere(vehicle)
    for part in (part for part in loose if pinned.isdisjoint(part)):
        nodes = [vehicle.nodes[index] for index in sorted(part)]
        if not nodes[0].is_declared:
            continue
        if len(nodes) == 1:
            message = f"no beam holds node {nodes[0].line.node_key}, so it falls off"
            yield Fault(codes.LOOSE_NODE, nodes[0].line, message, severity="note" if part[0] in of_others else None)
        elif tied.isdisjoint(part) and not any("h" in node.options for node in nodes):
            names = ", ".join(str(node.line.node_key) for node in nodes[:6] if node.is_declared) + ", ..." * (
                len(nodes) > 6
            )
            is_cargo = vehicle.type == "load" or any(node.line.name in NODES_PER_RAY for node in nodes)
            message = f"{len(nodes)} nodes ({names}) are joined to each other, and not to the rest"
            yield Fault(codes.LOOSE_PART, nodes[0].line, message, severity="note" if is_cargo else None)


def _joined_elsewhere(vehicle: SwitchedVehicle) -> set[int]:
    lines = (line for line in vehicle.replay.all("beams", *_MOVING) if line.module != vehicle.configuration)
    return {index for line in lines for index in vehicle.nodes_of(line, "node_a", "node_b")}
