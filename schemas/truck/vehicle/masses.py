"""Give each node its mass. Nothing is renormalised, so the total usually exceeds the masses in `globals`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rigform.schemas.truck.state import BUILT_IN_MINIMASS
from rigform.schemas.truck.vehicle.parts import Beam, Node

if TYPE_CHECKING:
    from rigform.schemas.truck.vehicle.spawn import Vehicle

_ROPE_END_MASS = 100.0


def fixed_weight(node: Node) -> float | None:
    if not node.is_declared:
        return None
    if "load_weight" in node.line.row:
        return float(node.line["load_weight"])
    return node.line.state.node.load_weight if node.line.state.node.load_weight >= 0 else None


def nodes_sharing_load(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if "l" in node.options and fixed_weight(node) is None]


def share_out_mass(vehicle: "Vehicle", beams: Sequence[Beam]) -> None:
    """Tyre nodes already have theirs, and take no part."""
    nodes = {node.index: node for node in vehicle.nodes if not node.is_tyre}
    masses, minimass = vehicle.last("globals"), vehicle.last("minimass")
    for node in nodes.values():
        node.mass = fixed_weight(node) or 0.0
    sharers = nodes_sharing_load(vehicle.nodes)
    for node in sharers:
        node.mass = masses["load_mass"] / len(sharers) if masses else 0.0

    real = [beam for beam in beams if beam.role != "rigidity"]
    shares = [(nodes[end], beam.length / 2) for beam in real for end in (beam.node_a, beam.node_b) if end in nodes]
    total_length, dry_mass = sum(length for _, length in shares), masses["dry_mass"] if masses else 0.0
    for node, length in shares if total_length else ():
        node.mass += dry_mass * length / total_length

    for beam in beams if vehicle.count("ropes") else ():
        if beam.line.name == "ropes" and beam.node_b in nodes:
            nodes[beam.node_b].mass = _ROPE_END_MASS
    for node in nodes.values():
        if node.line.name == "cinecam":
            node.mass = node.line["node_mass"] if node.line["node_mass"] > 0 else 20.0
        is_loaded = "l" in node.options or fixed_weight(node) is not None
        if not (is_loaded and minimass and minimass["option"] == "l"):
            own_floor = node.line.state.minimass if node.is_declared else None
            node.mass = max(
                node.mass,
                own_floor if own_floor is not None else minimass["min_mass"] if minimass else BUILT_IN_MINIMASS,
            )
