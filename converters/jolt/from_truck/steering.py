"""How far each wheel steers. A truck has no such number: it follows from how the hydros move the linkage.

The beams are taken as equally stiff springs, the steering hydros get their lengths for full right, and the small
movement that strains the whole least is solved for. That works for any linkage, and gives each wheel's sign too.
"""

import math
from operator import mul

from rigform.converters.jolt.from_truck.chassis import Chassis
from rigform.schemas.truck.keywords.beams import hydro_inputs
from rigform.schemas.truck.vehicle.geometry import Vector, weighted_mean
from rigform.schemas.truck.vehicle.parts import Beam, Wheel
from rigform.schemas.truck.vehicle.spawn import SHOCKS

_MOST_ITERATIONS, _MOST_WORK = 600, 3_000_000
_SOFT = 0.02
"""A shock's stiffness, beside a beam's 1."""
_LEAST_ANGLE, _GREATEST_ANGLE = math.radians(3), math.radians(60)

_Spring = tuple[int, int, Vector, float]


def steering_share(beam: Beam) -> float:
    """The share of its length by which a hydro grows at full right."""
    inputs = hydro_inputs(beam.line["options"]) - {"j"} if beam.line.name == "hydros" else set()
    return -beam.line["factor"] / len(inputs) if inputs & {"n", "s"} and math.isfinite(beam.line["factor"]) else 0.0


def steering_angles(chassis: Chassis) -> dict[Wheel, float]:
    """Positive where steering right turns the wheel to the right."""
    points = [chassis.place(node.position) for node in chassis.vehicle.nodes]
    beams = [
        beam for beam in chassis.vehicle.beams if _holds_shape(beam) and max(beam.node_a, beam.node_b) < len(points)
    ]
    moves = _solve(points, beams)

    def turn(wheel: Wheel) -> float:
        one, other = wheel.axle
        span = points[other].minus(points[one])
        return moves[other].minus(moves[one]).z / span.x if span.x else 0.0

    turns = {wheel: turn(wheel) for wheel in chassis.wheels}
    body_turn = _body_turn(points, moves, beams)
    # Wheels that turn almost as the body does are the fixed ones, and so the best measure of it.
    fixed = [angle for angle in turns.values() if abs(angle - body_turn) < 2 * _LEAST_ANGLE]
    reference = sum(fixed) / len(fixed) if fixed else body_turn
    angles = {wheel: angle - reference for wheel, angle in turns.items()}
    return {
        wheel: math.copysign(min(abs(angle), _GREATEST_ANGLE), angle) if abs(angle) >= _LEAST_ANGLE else 0.0
        for wheel, angle in angles.items()
    }


def _holds_shape(beam: Beam) -> bool:
    is_one_sided = beam.line.name == "beams" and not set(beam.line["options"]).isdisjoint("rs")
    return beam.role is None and beam.line.name not in ("ropes", "ties", "triggers", "cinecam") and not is_one_sided


def _body_turn(points: list[Vector], moves: list[Vector], beams: list[Beam]) -> float:
    used = {end for beam in beams for end in (beam.node_a, beam.node_b)}
    centre = weighted_mean((points[index], 1.0) for index in used)
    arms = [(points[index].minus(centre), moves[index]) for index in used]
    inertia = sum(arm.x**2 + arm.z**2 for arm, _ in arms)
    return sum(arm.x * move.z - arm.z * move.x for arm, move in arms) / inertia if inertia else 0.0


def _solve(points: list[Vector], beams: list[Beam]) -> list[Vector]:
    """Solve the system by conjugate gradients, which leave whatever is free to move where it is."""
    springs: list[_Spring] = []
    residual = [0.0] * (3 * len(points))
    for beam in beams:
        span = points[beam.node_b].minus(points[beam.node_a])
        springs.append((3 * beam.node_a, 3 * beam.node_b, span.unit(), _SOFT if beam.line.name in SHOCKS else 1.0))
        for axis, push in enumerate(span.times(steering_share(beam))):
            residual[3 * beam.node_b + axis] += push
            residual[3 * beam.node_a + axis] -= push
    moves, direction = [0.0] * len(residual), residual
    error = first_error = sum(map(mul, residual, residual))
    for _ in range(min(_MOST_ITERATIONS, _MOST_WORK // (len(springs) + 1))):
        if error <= first_error * 1e-10:
            break
        forces = _forces(springs, direction)
        if (curvature := sum(map(mul, direction, forces))) <= 0:
            break
        step = error / curvature
        moves = [move + step * change for move, change in zip(moves, direction, strict=True)]
        residual = [rest - step * force for rest, force in zip(residual, forces, strict=True)]
        previous, error = error, sum(map(mul, residual, residual))
        direction = [rest + error / previous * change for rest, change in zip(residual, direction, strict=True)]
    return [Vector(*moves[start : start + 3]) for start in range(0, len(moves), 3)]


def _forces(springs: list[_Spring], moves: list[float]) -> list[float]:
    forces = [0.0] * len(moves)
    for a, b, (x, y, z), stiffness in springs:
        pull = stiffness * (
            x * (moves[b] - moves[a]) + y * (moves[b + 1] - moves[a + 1]) + z * (moves[b + 2] - moves[a + 2])
        )
        for axis, part in enumerate((pull * x, pull * y, pull * z)):
            forces[a + axis] -= part
            forces[b + axis] += part
    return forces
