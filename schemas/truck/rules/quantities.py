"""Rules about quantities that cannot be what they are: not positive, or the wrong way round."""

from collections.abc import Iterator

from rigform.schemas.core.findings import Severity
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from rigform.schemas.truck.vehicle.spawn import SHOCKS
from rigform.schemas.truck.vehicle.wheels import tyre_radius

_BOUNDS = {
    "commands": ("min_length", "max_length"),
    "commands2": ("min_length", "max_length"),
    "add_animation": ("lower_limit", "upper_limit"),
}


def check(replay: Replay) -> Iterator[Fault]:
    yield from _masses(replay)
    for line in replay.all(*NODES_PER_RAY):
        yield from _wheel(line)
    for line in replay.all(*_BOUNDS):
        low, high = _BOUNDS[line.name]
        is_unlimited = line.name == "add_animation" and line[high] == 0
        if line[low] > line[high] and not is_unlimited:
            message = f"{low} {line[low]:g} is above {high} {line[high]:g}, so it cannot move between them"
            yield Fault(codes.REVERSED_BOUNDS, line, message, low)
    for line in replay.all(*SHOCKS, "triggers"):
        # Each is a travel away from the rest length, so they cross where their sum is negative.
        is_length = "M" in (line["options"] or "")
        if line["short_bound"] > line["long_bound"] if is_length else line["short_bound"] + line["long_bound"] < 0:
            message = f"with short_bound {line['short_bound']:g} and long_bound {line['long_bound']:g}, it is always past one of them"
            yield Fault(codes.REVERSED_BOUNDS, line, message, "short_bound")
    for line in replay.all("engine"):
        if (down := abs(line["shift_down_rpm"])) >= (up := abs(line["shift_up_rpm"])):
            message = f"it shifts down at {down:g} rpm and up at {up:g}, and the first must be the lower"
            yield Fault(codes.SWAPPED_SHIFT_SPEEDS, line, message, "shift_down_rpm")


def _masses(replay: Replay) -> Iterator[Fault]:
    """A node that ends up with no mass is an error of its own."""
    floor = "so nodes get the minimum mass instead"
    for line in replay.all("globals"):
        if line["dry_mass"] < 0 or (line["dry_mass"] == 0 and not _has_other_mass(replay, line)):
            yield Fault(
                codes.BAD_MASS, line, f"dry_mass is {line['dry_mass']:g}, {floor}", "dry_mass", severity="warning"
            )
        if line["load_mass"] < 0:
            yield Fault(
                codes.BAD_MASS, line, "load_mass is negative, so it lightens its nodes", "load_mass", severity="warning"
            )
    for line in replay.all("nodes", "nodes2"):
        if "load_weight" in line.row and line["load_weight"] < 0:
            yield Fault(
                codes.BAD_MASS,
                line,
                "load_weight is negative, so it lightens the node",
                "load_weight",
                severity="warning",
            )
    for line in replay.all("minimass", "set_default_minimass"):
        if line["min_mass"] < 0:
            yield Fault(
                codes.BAD_MASS, line, "min_mass is negative, so there is no minimum", "min_mass", severity="warning"
            )


def _has_other_mass(replay: Replay, masses: ReplayedLine) -> bool:
    """Many authors give each node its weight, and leave none to be shared out."""
    nodes = replay.all("nodes", "nodes2")
    has_weights = any("load_weight" in line.row or line.state.node.load_weight > 0 for line in nodes)
    return masses["load_mass"] > 0 or has_weights or bool(replay.all("minimass", "set_default_minimass"))


def _wheel(line: ReplayedLine) -> Iterator[Fault]:
    if line["mass"] <= 0:
        yield Fault(codes.BAD_MASS, line, f"the wheel weighs {line['mass']:g} kg, and the game divides by that", "mass")
    # The rim of a mesh wheel is only drawn.
    has_rim = line.name in ("wheels2", "flexbodywheels")
    for field in (field for field in ("radius", "tyre_radius", "rim_radius") if field in line.row and line[field] <= 0):
        severity: Severity = "warning" if field == "rim_radius" and not has_rim else "error"
        yield Fault(
            codes.BAD_WHEEL_SIZE, line, f"{field} is {line[field]:g}, and must be positive", field, severity=severity
        )
    if "rim_radius" in line.row and line["rim_radius"] > tyre_radius(line) > 0:
        message = f"the rim, of {line['rim_radius']:g} m, is larger than its tyre, of {tyre_radius(line):g} m"
        yield Fault(codes.BAD_WHEEL_SIZE, line, message, "rim_radius", severity="error" if has_rim else "warning")
    if 1 <= line["rays"] < 3:
        yield Fault(
            codes.BAD_WHEEL_SIZE, line, f"with {line['rays']} rays, the wheel is not round", "rays", severity="warning"
        )
