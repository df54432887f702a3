"""Rules about the values of one row, which hold in any configuration."""

from collections.abc import Callable, Iterator

from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import ROOT_MODULE
from rigform.schemas.truck.keywords.beams import is_trigger_key
from rigform.schemas.truck.keywords.stock_names import STOCK_FUNCTIONS
from rigform.schemas.truck.releases import is_before
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.syntax.tokens import float_prefix
from rigform.schemas.truck.syntax.values import CommandKey
from rigform.schemas.truck.vehicle.drive_train import TORQUE_CURVES
from rigform.schemas.truck.vehicle.heeded import COMMAND_MODES
from rigform.schemas.truck.vehicle.numbering import NODES_PER_RAY
from rigform.schemas.truck.vehicle.rejections import CHECKED_KEYWORDS, rejections, removed_lines

_MOST_RAYS = 25

Check = Callable[[ReplayedLine], Iterator[Fault]]
_CHECKS: list[tuple[tuple[str, ...], Check]] = []


def _for(*keywords: str) -> Callable[[Check], Check]:
    def register(function: Check) -> Check:
        _CHECKS.append((keywords, function))
        return function

    return register


def check(replay: Replay, release: str) -> Iterator[Fault]:
    for keywords, function in _CHECKS:
        for line in replay.all(*keywords):
            yield from function(line)
    removed = removed_lines(replay)
    for line in replay.all(*CHECKED_KEYWORDS):
        for field, reason in rejections(line):
            if field.endswith("_key") and line[field] == 0 and release in CommandKey.ZERO_WAS_A_KEY_IN:
                continue
            outcome = (
                "the game removes the row" if line in removed else "the game's validator overlooks this invalid row"
            )
            yield Fault(codes.REJECTED_ROW, line, f"{outcome}: {reason}", field)
    last_key = CommandKey.LAST_AT_FIRST if is_before(release, CommandKey.RAISED_IN) else CommandKey.LAST
    for line in replay.all("triggers"):
        for name in ("short_action", "long_action"):
            if is_trigger_key(name, line.row) and line[name] > last_key and line not in removed:
                yield Fault(
                    codes.UNDEFINED_BEHAVIOUR,
                    line,
                    f"{name} is {line[name]}, and the last key of {release} is {last_key}",
                    name,
                )


@_for("commands", "commands2")
def _command(line: ReplayedLine) -> Iterator[Fault]:
    modes = [letter for letter in dict.fromkeys(line["options"]) if letter in COMMAND_MODES]
    if len(modes) > 1:
        yield Fault(
            codes.CONFLICTING_OPTIONS,
            line,
            f"options {' and '.join(modes)} exclude each other, and the first wins",
            "options",
        )


@_for("rotators", "rotators2")
def _rotator(line: ReplayedLine) -> Iterator[Fault]:
    for name in ("left_key", "right_key"):
        if line[name] > CommandKey.LAST:
            yield Fault(
                codes.UNDEFINED_BEHAVIOUR, line, f"{name} is {line[name]}, and the last key is {CommandKey.LAST}", name
            )


@_for("commands", "commands2", "hydros", "rotators", "rotators2", "set_inertia_defaults")
def _inertia(line: ReplayedLine) -> Iterator[Fault]:
    for name in ("start_function", "stop_function") if max(line["start_delay"], line["stop_delay"]) > 0 else ():
        if line.row.get(name, "-") not in ("-", "/", *STOCK_FUNCTIONS):
            hint = did_you_mean(line[name], STOCK_FUNCTIONS)
            yield Fault(
                codes.UNKNOWN_FUNCTION,
                line,
                f"{quote(line[name])} is not a stock function, so there is no inertia{hint}",
                name,
            )


@_for("torquecurve")
def _torque_model(line: ReplayedLine) -> Iterator[Fault]:
    name = line.row.get("model_name", "default")
    if name not in TORQUE_CURVES:
        hint = "; a point needs a comma" if name[0].isdigit() else did_you_mean(name, TORQUE_CURVES)
        yield Fault(
            codes.UNKNOWN_FUNCTION,
            line,
            f"{quote(name)} is not a stock curve, so the game uses a flat one{hint}",
            "model_name",
        )


@_for(*NODES_PER_RAY)
def _wheel(line: ReplayedLine) -> Iterator[Fault]:
    if line["rays"] < 1:
        yield Fault(codes.UNDEFINED_BEHAVIOUR, line, f"rays is {line['rays']}, and a wheel needs at least 1", "rays")
    elif line["rays"] > _MOST_RAYS:
        yield Fault(
            codes.OVER_LIMIT,
            line,
            f"the wheel has {line['rays']} rays, and past {_MOST_RAYS} the game may crash",
            "rays",
        )


@_for("wheeldetachers")
def _wheel_detacher(line: ReplayedLine) -> Iterator[Fault]:
    if line["wheel_index"] < 0:
        yield Fault(codes.UNDEFINED_BEHAVIOUR, line, "wheel_index is negative, and wheels count from 0", "wheel_index")


@_for("set_beam_defaults")
def _beam_defaults(line: ReplayedLine) -> Iterator[Fault]:
    after = line.state.after(line.row)
    if "deform_threshold" in line.row and after.beam.deform_threshold < after.deform_floor:
        yield Fault(
            codes.DEFORM_FLOOR,
            line,
            f"the game raises a deform threshold below {after.deform_floor:.0f} to that",
            "deform_threshold",
        )


@_for("engoption")
def _engine_options(line: ReplayedLine) -> Iterator[Fault]:
    if "engine_type" not in line.row:
        yield Fault(codes.NO_ENGINE_TYPE, line, "without a type, the game's is indeterminate")


@_for("antilockbrakes", "tractioncontrol")
def _driving_aid(line: ReplayedLine) -> Iterator[Fault]:
    if not 1 <= (force := line["regulation_force"]) <= 20:
        yield Fault(
            codes.AID_CLAMPED,
            line,
            f"the game uses a force of {1 if force < 1 else 20} for {force:g}",
            "regulation_force",
        )


@_for("cinecam")
def _cinecam(line: ReplayedLine) -> Iterator[Fault]:
    if line.module != ROOT_MODULE:
        yield Fault(
            codes.CINECAM_IN_SECTION,
            line,
            "the game looks for this cinecam's mass in the root, and takes another's or crashes",
        )


@_for("wings")
def _wing(line: ReplayedLine) -> Iterator[Fault]:
    if "airfoil" not in line.row:
        yield Fault(codes.NO_AIRFOIL, line, "without an airfoil, the game does not spawn the wing")


@_for("flares", "flares2", "flares3", "flaregroups_no_import")
def _light(line: ReplayedLine) -> Iterator[Fault]:
    is_group = line.name == "flaregroups_no_import"
    if line.name == "flares3" and "offset_z" not in line.row:
        yield Fault(codes.UNDEFINED_BEHAVIOUR, line, "offset_z is missing, and the game reads garbage for it")
    if line["type"] == "u" and not 1 <= line["control_number"] <= 10 and (is_group or line["control_number"] != 12):
        outcome = "the row has no effect" if is_group else "the game clamps it"
        if not any(rejections(line)):
            yield Fault(
                codes.BAD_LIGHT_NUMBER,
                line,
                f"there is no user light {line['control_number']}, so {outcome}",
                "control_number",
            )


@_for("add_animation")
def _animation(line: ReplayedLine) -> Iterator[Fault]:
    sources = line["sources"] or []
    lacks = {
        "a ratio other than 0": line["ratio"] == 0,
        "a source": not sources,
        "a mode": not line["modes"],
        "the event of its source": "event" in sources and not line["event"],
        "the link of its source": "dashboard" in sources and not line["link"],
    }
    if missing := [what for what, is_missing in lacks.items() if is_missing]:
        yield Fault(codes.INERT_ANIMATION, line, f"the prop does not move without {' and '.join(missing)}")


@_for("videocamera")
def _video_camera(line: ReplayedLine) -> Iterator[Fault]:
    for name, is_bad, reason in (
        ("texture_width", min(line["texture_width"], line["texture_height"]) <= 0, "its picture has no size"),
        ("near_clip", not 0 <= line["near_clip"] <= line["far_clip"], "its clip range is negative or inverted"),
        ("mode", line["mode"] < -2, "its mode is below -2"),
    ):
        if is_bad:
            yield Fault(codes.BAD_VIDEO_CAMERA, line, f"the camera cannot work: {reason}", name)


@_for("guisettings")
def _gui_setting(line: ReplayedLine) -> Iterator[Fault]:
    if line["key"] == "speedoMax" and not 10 < (float_prefix(line["value"])[0] or 0) < 32000:
        yield Fault(codes.BAD_SPEEDOMETER, line, f"the game uses 140 for {quote(line['value'])}", "value")
