"""Rules about the nodes and beams of a spawned vehicle."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise

from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.rules.configurations import SwitchedVehicle
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.parts import Beam
from rigform.schemas.truck.vehicle.spawn import SHOCKS, Vehicle

_ROTATOR_TOLERANCE = 0.001


def check_common(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    return _beams(vehicle, vehicle.common_beams, ())


def check_vehicle(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    masses = vehicle.last("globals")
    if masses and masses["load_mass"] > 0 and not vehicle.shares_load and vehicle.nodes:
        yield Fault(
            codes.LOAD_NOT_CARRIED,
            masses,
            f"no node shares the load, so the game drops its {masses['load_mass']:g} kg",
            "load_mass",
        )
    # Where references already miss their nodes, the geometry is not the author's.
    sound = vehicle.is_sound
    yield from _beams(vehicle, vehicle.beams, vehicle.common_plain_joints)
    yield from _rails(vehicle)
    for line in filter(sound, vehicle.rows("hooks")):
        if "h" not in vehicle.nodes[vehicle.nodes_of(line, "node")[0]].options:
            yield Fault(
                codes.NOT_A_HOOK, line, f"node {line['node']} lacks option h, so the game skips the row", "node"
            )
    for line in filter(sound, vehicle.rows("cameras")):
        centre, back, left = map(vehicle.position, vehicle.nodes_of(line, "center_node", "back_node", "left_node"))
        if back.minus(centre).cross(left.minus(centre)).y > 0:
            yield Fault(codes.MIRRORED_CAMERA, line, "left_node is on the right, and the game compensates", "left_node")
    for line in filter(sound, vehicle.rows("rotators", "rotators2")):
        yield from _rotator(vehicle, line)


def _beams(vehicle: SwitchedVehicle, beams: list[Beam], earlier: Container[frozenset[int]]) -> Iterator[Fault]:
    joined: set[frozenset[int]] = set()
    for beam in beams:
        line = beam.line
        if beam.role or line.name in ("cinecam", "ties") or not vehicle.is_sound(line):
            continue
        ends, distance = beam.ends, vehicle.distance(beam.node_a, beam.node_b)
        if distance == 0:
            what = "joins a node to itself" if len(ends) == 1 else "joins two nodes in the same place"
            yield Fault(codes.ZERO_LENGTH_BEAM, line, f"it {what}, so its force has no direction")
        elif line.name == "beams" and (ends in joined or ends in earlier):
            yield Fault(codes.DUPLICATE_BEAM, line, "an earlier beam joins the same nodes, and the game builds both")
        elif (
            line.name in SHOCKS[1:]
            and "M" in line["options"]
            and not (line["short_bound"] >= 0 and line["long_bound"] >= distance)
        ):
            yield Fault(
                codes.SHOCK_BOUNDS,
                line,
                f"with option M the bounds must enclose its length of {distance:.3g} m, so the game clamps them",
            )
        if line.name == "beams":
            joined.add(ends)


def _rails(vehicle: SwitchedVehicle) -> Iterator[Fault]:
    groups, sliders = vehicle.rows("railgroups"), vehicle.rows("slidenodes")
    joined = {beam.ends for beam in vehicle.beams} if groups or sliders else set()

    def is_gap(pair: tuple[int, int]) -> bool:
        return frozenset(pair) not in joined and frozenset(pair) not in vehicle.common_joints

    ids = {line["id"] for line in groups}
    for line in filter(vehicle.is_sound, (*groups, *sliders)):
        is_group = line.name == "railgroups"
        field = "nodes" if is_group else "rail_nodes"
        if not is_group and "rail_group" in line.row:
            if line["rail_group"] not in ids:
                yield Fault(
                    codes.BAD_RAIL,
                    line,
                    f"there is no rail group {line['rail_group']}, so the game skips the slide node",
                    "rail_group",
                )
        elif len(nodes := vehicle.nodes_of(line, field)) < 2:
            yield Fault(codes.BAD_RAIL, line, "the slide node has no rail of two or more nodes, so it starts loose")
        elif gap := next((index for index, pair in enumerate(pairwise(nodes), 1) if is_gap(pair)), 0):
            outcome = "the game may crash" if is_group else "the slide node has no rail"
            yield Fault(
                codes.BAD_RAIL,
                line,
                f"no beam joins {line[field][gap - 1]} and {line[field][gap]}, so {outcome}",
                field,
            )


def _rotator(vehicle: Vehicle, line: ReplayedLine) -> Iterator[Fault]:
    start, end = map(vehicle.position, vehicle.nodes_of(line, "axis_node_a", "axis_node_b"))
    axis = end.minus(start).unit()
    base, plate = (
        [
            vehicle.position(index).minus(start).across(axis)
            for index in vehicle.nodes_of(line, *(f"{part}_node_{n}" for n in "1234"))
        ]
        for part in ("base", "plate")
    )
    is_centred = all(
        math.isclose(arms[n].length, arms[n + 2].length, rel_tol=_ROTATOR_TOLERANCE)
        for arms in (base, plate)
        for n in (0, 1)
    )
    angles = [one.unit().dot(other.unit()) for one, other in zip(base, plate, strict=True)]
    if not is_centred or max(angles) - min(angles) > _ROTATOR_TOLERANCE:
        what = (
            "the two plates are misaligned"
            if is_centred
            else "opposite corners of a plate differ in their distance from the axis"
        )
        yield Fault(codes.UNEVEN_ROTATOR, line, f"{what}, so it pulls sideways as it turns")
