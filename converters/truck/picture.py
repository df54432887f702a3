"""A truck from the side, the front and the top, at one scale."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from rigform.converters.core.scope import Scope
from rigform.converters.support.canvas import FAINT, INK, MARGIN, WIDTH, Canvas, Point
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.truck.lint import lint
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.vehicle.geometry import Vector
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from rigform.schemas.truck.vehicle.parts import Beam, Wheel
from rigform.schemas.truck.vehicle.spawn import SHOCKS, Vehicle

# Colours that stay apart for colour-blind readers. Red is kept for faults, which are also drawn thicker.
_STYLES = {
    "cameras": ("#c3cad2", 0.8),
    "invisible beams": ("#aab4be", 0.8),
    "beams": ("#4a5866", 1.1),
    "ropes and ties": ("#8c6d31", 1.8),
    "triggers and animators": ("#cc79a7", 1.8),
    "commands": ("#009e73", 2.2),
    "hydros": ("#0072b2", 2.2),
    "shocks": ("#e69f00", 2.4),
}
_GROUPS = {
    **dict.fromkeys(SHOCKS, "shocks"),
    **dict.fromkeys(["commands", "commands2"], "commands"),
    **dict.fromkeys(["ropes", "ties"], "ropes and ties"),
    **dict.fromkeys(["triggers", "animators"], "triggers and animators"),
    "cinecam": "cameras",
    "hydros": "hydros",
}
_FAULT, _WHEEL = "#d7191c", "#111"
_PADDING, _GAP, _LABEL = 16, 14, 18
_TALLEST_VIEWS = 700
_FAR = 1e6
"""Metres. A node beyond this would shrink the rest to a dot."""


class View(NamedTuple):
    label: str
    across: Callable[[Vector], float]
    down: Callable[[Vector], float]


# Points have left, up and forward as x, y and z. The nose points left, and the front view looks at it.
_SIDE = View("side", lambda point: -point.z, lambda point: -point.y)
_FRONT = View("front", lambda point: point.x, lambda point: -point.y)
_TOP = View("top", lambda point: -point.z, lambda point: point.x)


def _group_of(beam: Beam) -> str | None:
    """None is for the beams of wheels, and those that are only parked on node 0."""
    if beam.role or beam.line.name == "ties":
        return None
    return _GROUPS.get(beam.line.name) or ("invisible beams" if "i" in beam.line["options"] else "beams")


def _faulty_lines(replay: Replay) -> set[ReplayedLine]:
    findings = [finding for finding in lint(replay, LATEST) if finding.severity != "note"]
    paths = {path for finding in findings for path in (finding.path, *finding.related_paths)}
    paths |= {path.rpartition("/")[0] for path in paths}
    return {line for line in replay.lines if line.is_row and line.path in paths}


class _Drawing:
    def __init__(self, vehicle: Vehicle) -> None:
        self.vehicle, self.faulty, self.canvas = (
            vehicle,
            _faulty_lines(vehicle.replay),
            Canvas(vehicle.replay.data["title"]),
        )
        self.frame = vehicle.frame
        self.points = {
            node.index: self.frame.express(node.position) for node in vehicle.nodes if node.position.length < _FAR
        }
        self.beams: dict[str, list[Beam]] = defaultdict(list)
        for beam in vehicle.beams:
            if (group := _group_of(beam)) and beam.node_a in self.points and beam.node_b in self.points:
                self.beams[group].append(beam)
        self.wheels = [wheel for wheel in vehicle.wheels if all(index in self.points for index in wheel.nodes)]
        self.faulty_nodes = [
            node.index
            for node in vehicle.nodes
            if node.is_declared and node.line in self.faulty and node.index in self.points
        ]
        self.centre = self.frame.express(vehicle.centre_of_mass)

    def extent(self, coordinate: Callable[[Vector], float]) -> tuple[float, float]:
        """The least value, and the size."""
        values = [coordinate(point) for point in self.points.values()] or [0.0]
        return min(values), max(values) - min(values)

    def view(self, view: View, corner: Point, scale: float) -> tuple[float, float]:
        """Returns the panel's size."""
        (left, width), (top, height) = self.extent(view.across), self.extent(view.down)
        size = max(width * scale, 30) + 2 * _PADDING, height * scale + 2 * _PADDING + _LABEL
        self.canvas.panel(corner, *size)
        self.canvas.text((corner[0] + 10, corner[1] + 17), view.label, size=12, colour=FAINT)

        def place(point: Vector) -> Point:
            return corner[0] + _PADDING + (view.across(point) - left) * scale, corner[1] + _PADDING + _LABEL + (
                view.down(point) - top
            ) * scale

        def ends(beam: Beam) -> list[Point]:
            return [place(self.points[beam.node_a]), place(self.points[beam.node_b])]

        for group, (colour, stroke) in _STYLES.items():
            self.canvas.lines(map(ends, self.beams.get(group, ())), colour, stroke)
        for wheel in self.wheels:
            colour = _FAULT if wheel.line in self.faulty else _WHEEL
            self.canvas.lines(([place(point) for point in path] for path in self._outline(wheel, view)), colour, 1.6)
        for node in self.vehicle.nodes:
            if node.line.name not in NODES_PER_RAY and node.index in self.points:
                self.canvas.circle(place(self.points[node.index]), 1.6, fill=INK)
        self.canvas.lines(
            (ends(beam) for beams in self.beams.values() for beam in beams if beam.line in self.faulty), _FAULT, 3.2
        )
        for index in self.faulty_nodes:
            self.canvas.circle(place(self.points[index]), 6, stroke=_FAULT, stroke_width=2)
        if self.points and self.centre.length < _FAR:
            _mark_centre(self.canvas, place(self.centre))
        return size

    def _outline(self, wheel: Wheel, view: View) -> list[list[Vector]]:
        """Both edges of the tyre, and the two lines across it that are its silhouette in this view."""
        centre, axis = self.frame.express(wheel.centre), self.frame.express(wheel.axis)
        spoke = (
            (Vector(0, 1, 0).across(axis) if abs(axis.y) < 0.9 else Vector(0, 0, 1).across(axis))
            .unit()
            .times(wheel.radius)
        )
        rim = [spoke.turned(axis, step * math.tau / 48) for step in range(49)]
        sides = [centre.plus(axis.times(sign * wheel.width / 2)) for sign in (-1, 1)]
        extremes = [
            choose(rim, key=lambda arm: view.across(arm) * view.down(axis) - view.down(arm) * view.across(axis))
            for choose in (min, max)
        ]
        return [
            *([side.plus(arm) for arm in rim] for side in sides),
            *([side.plus(arm) for side in sides] for arm in extremes),
        ]

    def legend(self, top: float, scale: float) -> float:
        entries = [(group, *style) for group, style in reversed(_STYLES.items()) if self.beams.get(group)]
        entries += [("wheels", _WHEEL, 1.6)] * bool(self.wheels)
        drawn = {beam.line for beams in self.beams.values() for beam in beams} | {wheel.line for wheel in self.wheels}
        has_faults = self.faulty_nodes or drawn & self.faulty
        entries += [("faulty", _FAULT, 3.2)] * bool(has_faults)
        left = float(MARGIN)
        for label, colour, stroke in (*entries, ("centre of mass", "", 0.0)):
            if left > WIDTH - 200:
                left, top = MARGIN, top + 22
            if colour:
                self.canvas.lines([[(left, top), (left + 20, top)]], colour, stroke + 0.6)
            else:
                _mark_centre(self.canvas, (left + 12, top))
            self.canvas.text((left + 27, top + 4), label, size=12)
            left += 54 + 6.4 * len(label)
        metres = 10.0 ** math.floor(math.log10(200 / scale))
        self.canvas.lines([[(WIDTH - MARGIN - metres * scale, 56), (WIDTH - MARGIN, 56)]], INK, 2)
        self.canvas.text((WIDTH - MARGIN, 48), f"{metres:g} m", size=12, text_anchor="end")
        return top + MARGIN


def _mark_centre(canvas: Canvas, at: Point) -> None:
    canvas.circle(at, 7, fill="#fff", stroke="#7b3294", stroke_width=2)
    canvas.lines([[(at[0] - 7, at[1]), (at[0] + 7, at[1])], [(at[0], at[1] - 7), (at[0], at[1] + 7)]], "#7b3294", 2)


def export(document: Document, scope: Scope) -> tuple[str, list[Finding]]:
    return draw_truck(document, scope.option("config")), []


def draw_truck(document: Document, configuration: str | None) -> str:
    replay = Replay.of(document)
    vehicle = Vehicle(replay, replay.choose_configuration(configuration))
    drawing = _Drawing(vehicle)
    length, width, height = (drawing.extent(coordinate)[1] for coordinate in (_SIDE.across, _FRONT.across, _SIDE.down))
    room = WIDTH - 2 * MARGIN - _GAP - 4 * _PADDING
    scale = min(room / max(length + width, 0.1), _TALLEST_VIEWS / max(height + width, 0.1))
    scale = min(scale, (room - 30) / max(length, width, 0.1))

    facts = [
        vehicle.type,
        f"{vehicle.mass:.0f} kg",
        f"{length:.2f} by {width:.2f} by {height:.2f} m",
        f"{len(vehicle.nodes)} nodes",
        f"{len(vehicle.beams)} beams",
    ]
    facts += [f"configuration {vehicle.configuration}"] if vehicle.configuration else []
    drawing.canvas.text((MARGIN, 36), replay.data["title"], size=20, longest=55, font_weight="bold")
    drawing.canvas.text((MARGIN, 58), " · ".join(facts), colour=FAINT, longest=100)
    side_width, side_height = drawing.view(_SIDE, (MARGIN, 74), scale)
    drawing.view(_FRONT, (MARGIN + side_width + _GAP, 74), scale)
    _, top_height = drawing.view(_TOP, (MARGIN, 74 + side_height + _GAP), scale)
    return drawing.canvas.finish(drawing.legend(74 + side_height + _GAP + top_height + 24, scale))
