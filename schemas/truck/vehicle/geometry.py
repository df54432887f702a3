"""Points and directions in space."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Vector(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def plus(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def minus(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def times(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vector") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vector") -> "Vector":
        return Vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    @property
    def length(self) -> float:
        return math.hypot(*self)

    def unit(self) -> "Vector":
        """Zero stays zero."""
        return self.times(1 / self.length) if self.length > 1e-30 else Vector()

    def across(self, axis: "Vector") -> "Vector":
        """The part of it that is square to a unit axis."""
        return self.minus(axis.times(self.dot(axis)))

    def turned(self, axis: "Vector", angle: float) -> "Vector":
        """About a unit axis, by the right-hand rule."""
        along = axis.times(self.dot(axis))
        return along.plus(self.minus(along).times(math.cos(angle))).plus(axis.cross(self).times(math.sin(angle)))


def weighted_mean(points: Iterable[tuple[Vector, float]]) -> Vector:
    total, weight = Vector(), 0.0
    for point, share in points:
        total, weight = total.plus(point.times(share)), weight + share
    return total.times(1 / weight) if weight else Vector()


class Frame(NamedTuple):
    """The vehicle's own directions, in the file's coordinates."""

    left: Vector = Vector(0, 0, 1)
    up: Vector = Vector(0, 1, 0)
    forward: Vector = Vector(-1, 0, 0)

    def express(self, vector: Vector) -> Vector:
        """Express a point with left, up and forward as x, y and z."""
        return Vector(vector.dot(self.left), vector.dot(self.up), vector.dot(self.forward))
