"""Whether the game's time step can follow a vehicle's springs and dampers.

The game adds each force to the velocity, and then that to the position. A vibration therefore grows without bound
exactly where `4M - 2·dt·D - dt²·K` is not positive definite. A beam enters that as one mass, its *load*, and the
*excess* of a way of moving is the load that it meets over the mass that it moves. Any excess over 1 proves instability.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from rigform.schemas.truck.vehicle.parts import Beam, Node

TIME_STEP = 0.0005
_ROUNDS = 40


def load_of(spring: float, damping: float) -> float:
    """The load that a spring and a damper put on their nodes, in kg."""
    return (spring * TIME_STEP**2 + 2 * damping * TIME_STEP) / 4


class Link(NamedTuple):
    """A beam that both pushes and pulls, with its direction."""

    beam: Beam
    node_a: int
    node_b: int
    x: float
    y: float
    z: float


class Vibration(NamedTuple):
    excess: float
    shares: list[float]
    """Each link's share of the excess."""


class Lattice:
    def __init__(self, nodes: Sequence[Node], beams: Sequence[Beam], pinned: set[int]) -> None:
        self._mobility = [1 / node.mass if node.mass > 0 and node.index not in pinned else 0.0 for node in nodes]
        self.links: list[Link] = []
        self.loads: list[float] = []
        for beam in beams:
            (ax, ay, az), (bx, by, bz) = nodes[beam.node_a].position, nodes[beam.node_b].position
            x, y, z, load = bx - ax, by - ay, bz - az, load_of(beam.spring, beam.damping)
            if 0 < (length := math.hypot(x, y, z)) < math.inf and 0 < load < 1e30:
                self.links.append(Link(beam, beam.node_a, beam.node_b, x / length, y / length, z / length))
                self.loads.append(load)

    def worst_vibration(self, limit: float) -> Vibration | None:
        """Find the worst vibration, if there is one whose excess is over the limit."""
        hot = self._hot_nodes(limit)
        chosen = [at for at, link in enumerate(self.links) if link.node_a in hot or link.node_b in hot]
        if not chosen:
            return None
        excess, stretches = self._iterate([self.links[at] for at in chosen], [self.loads[at] for at in chosen], limit)
        if not excess > limit:
            return None
        shares, scale = [0.0] * len(self.links), excess / sum(part * part for part in stretches)
        for at, part in zip(chosen, stretches, strict=True):
            shares[at] = part * part * scale
        return Vibration(excess, shares)

    def _hot_nodes(self, limit: float) -> set[int]:
        """No vibration has more than twice the excess of the worst node moving alone."""
        totals = [0.0] * len(self._mobility)
        for (_, one, other, _, _, _), load in zip(self.links, self.loads, strict=True):
            totals[one] += load
            totals[other] += load
        tensors = {at: [0.0] * 6 for at, total in enumerate(totals) if 2 * total * self._mobility[at] > limit}
        for (_, one, other, x, y, z), load in zip(self.links, self.loads, strict=True) if tensors else ():
            for tensor in (tensors.get(one), tensors.get(other)):
                if tensor:
                    xx, yy, zz, xy, xz, yz = tensor
                    along_x, along_y = load * x, load * y
                    tensor[:] = xx + along_x * x, yy + along_y * y, zz + load * z * z, xy + along_x * y, xz + along_x * z, yz + along_y * z  # fmt: skip
        return {at for at, tensor in tensors.items() if 2 * _greatest_eigenvalue(*tensor) * self._mobility[at] > limit}

    def _iterate(self, links: Sequence[Link], loads: Sequence[float], limit: float) -> tuple[float, list[float]]:
        """Power iteration on the links' stretches, each weighted by the root of its load. The excess only ever rises."""
        mobility, roots = self._mobility, list(map(math.sqrt, loads))
        rows = [(a, b, x * root, y * root, z * root) for (_, a, b, x, y, z), root in zip(links, roots, strict=True)]
        # The fastest vibration stretches neighbours alike, and most where they are light and stiff.
        stretches = [(load * (mobility[row[0]] + mobility[row[1]])) ** 2 for row, load in zip(rows, loads, strict=True)]
        stretches = [part * (1 + 0.3 * math.sin(at * at)) for at, part in enumerate(stretches)]
        excess = 0.0
        for rounds_left in range(_ROUNDS, 0, -1):
            size = math.hypot(*stretches)
            xs, ys, zs = ([0.0] * len(mobility) for _ in range(3))
            for (a, b, x, y, z), part in zip(rows, stretches, strict=True):
                x, y, z = x * part, y * part, z * part
                xs[a] += x
                ys[a] += y
                zs[a] += z
                xs[b] -= x
                ys[b] -= y
                zs[b] -= z
            scales = [share / size for share in mobility]
            xs, ys, zs = (list(map(mul, forces, scales)) for forces in (xs, ys, zs))
            stretches = [x * (xs[a] - xs[b]) + y * (ys[a] - ys[b]) + z * (zs[a] - zs[b]) for a, b, x, y, z in rows]
            gain, excess = math.hypot(*stretches) - excess, math.hypot(*stretches)
            if excess + gain * rounds_left < limit or gain < excess * 1e-4:
                break
        return excess, stretches


def _greatest_eigenvalue(xx: float, yy: float, zz: float, xy: float, xz: float, yz: float) -> float:
    """The greatest eigenvalue of a symmetric matrix, in closed form."""
    mean = (xx + yy + zz) / 3
    xx, yy, zz = xx - mean, yy - mean, zz - mean
    spread = math.sqrt((xx * xx + yy * yy + zz * zz + 2 * (xy * xy + xz * xz + yz * yz)) / 6)
    if spread <= mean * 1e-9:
        return mean
    determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz)
    return mean + 2 * spread * math.cos(math.acos(max(-1.0, min(1.0, determinant / (2 * spread**3)))) / 3)
