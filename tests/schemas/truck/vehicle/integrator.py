"""The game's step on a vehicle that floats free: forces to velocities, and those to positions."""

import math
import random

from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.vehicle.spawn import Vehicle

STEP, NUDGE = 0.0005, 0.001


def growth(document, steps=400):
    """How many times faster than a first, slight nudge any node moves at the end."""
    replay = Replay.of(document)
    vehicle, generator = Vehicle(replay, replay.choose_configuration(None)), random.Random(1)
    pinned = {index for line in vehicle.rows("fixes") for index in vehicle.nodes_of(line, "node")}
    gains = [0 if node.index in pinned else STEP / node.mass for node in vehicle.nodes]
    places = [list(node.position) for node in vehicle.nodes]
    speeds = [[generator.uniform(-NUDGE, NUDGE) if gain else 0 for _ in "xyz"] for gain in gains]
    beams = [
        (beam.node_a, beam.node_b, beam.spring, beam.damping, vehicle.distance(beam.node_a, beam.node_b), _slack(beam))
        for beam in vehicle.beams
        if beam.role != "hook" and beam.line.name != "ties" and vehicle.distance(beam.node_a, beam.node_b)
    ]
    for _ in range(steps):
        pushes = [[0.0, 0.0, 0.0] for _ in places]
        for a, b, spring, damping, rest, slack in beams:
            (ax, ay, az), (bx, by, bz), (ua, va, wa), (ub, vb, wb) = places[a], places[b], speeds[a], speeds[b]
            x, y, z = ax - bx, ay - by, az - bz
            length = math.hypot(x, y, z)
            if slack * (length - rest) > 0:
                spring, damping = 0, damping / 10
            closing = ((ua - ub) * x + (va - vb) * y + (wa - wb) * z) / length
            force = (-spring * (length - rest) - damping * closing) / length
            for axis, part in enumerate((x, y, z)):
                pushes[a][axis] += force * part
                pushes[b][axis] -= force * part
        for place, speed, push, gain in zip(places, speeds, pushes, gains, strict=True):
            for axis in range(3):
                speed[axis] += push[axis] * gain
                place[axis] += speed[axis] * STEP
        if (fastest := max(math.hypot(*speed) for speed in speeds)) > 1e4 * NUDGE:
            break
    return fastest / NUDGE


def _slack(beam):
    """1 if it cannot pull, and -1 if it cannot push."""
    options = beam.line.row.get("options", "") if beam.line.name in ("beams", "commands", "commands2") else ""
    return 1 if "s" in options else -1 if "r" in options or beam.line.name == "ropes" else 0
