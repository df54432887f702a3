"""The rules that a schema cannot state: Jolt's assertions across options, and the library's traps."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rigform.schemas.core.autofixes import only_meant, renaming, setting
from rigform.schemas.core.codes import (
    BAD_CURVE,
    NO_EFFECT,
    NOT_CHECKED,
    ODD_VALUE,
    OUT_OF_RANGE,
    UNKNOWN_WHEEL,
    WRONG_LENGTH,
)
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix, Finding, did_you_mean, quote
from rigform.schemas.core.floats import to_float32
from rigform.schemas.jolt import codes
from rigform.schemas.jolt.body_checks import body_findings
from rigform.schemas.jolt.changes import by_any_name, vehicle_type
from rigform.schemas.jolt.data import all_groups, with_defaults
from rigform.schemas.jolt.declare import OLD, TRACKED, WHEELED, Curve, Group, Many, Option, Real, Vector
from rigform.schemas.jolt.options import BODY, SPRING, WHEEL

_TOLERANCE = 1e-6
_VEHICLE = "/data/vehicle"


def _dot(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(to_float32(one[axis]) * to_float32(other[axis]) for axis in "xyz")


def jolt_findings(data: dict[str, Any], version: str) -> Iterator[Finding]:
    """The data must be tidy, and meet its schema."""
    kind = vehicle_type(data)
    if data.get("type", kind) != kind:
        yield codes.WRONG_VEHICLE_TYPE.finding(
            f"this says {data['type']}, and the vehicle's own type says {kind}", "/data/type", autofix=setting(kind)
        )
    for group, values, path in all_groups(data, version):
        yield from _given_values(group, values, path, kind)
    filled = with_defaults(data, version)
    vehicle, wheels_key = filled["vehicle"], "wheels" if version == OLD else "wheelsSettings"
    for group, values, path in all_groups(filled, version):
        yield from _wheel(values, path) if group is WHEEL else _spring(values, path) if group is SPRING else ()
    yield from _engine(vehicle)
    yield from (
        _tracks(vehicle, len(vehicle[wheels_key]))
        if kind == TRACKED
        else _differentials(vehicle, len(vehicle[wheels_key]))
    )
    yield from _frame_and_casts(vehicle, vehicle[wheels_key], f"{_VEHICLE}/{wheels_key}", kind)
    if "body" in data:
        yield from body_findings(filled["body"], "/data/body", vehicle, vehicle[wheels_key], version)
    elif version == OLD and any(option.name in data["vehicle"] for option in BODY.options):
        yield from body_findings(vehicle, _VEHICLE, vehicle, vehicle[wheels_key], version)
    if version == OLD and data["vehicle"].get("numPositionStepsOverride", 0) not in (
        0,
        vehicle["numVelocityStepsOverride"],
    ):
        yield NO_EFFECT.finding(
            "0.2 sends the velocity override in place of this", f"{_VEHICLE}/numPositionStepsOverride"
        )


def _given_values(group: Group, values: dict[str, Any], path: str, kind: str) -> Iterator[Finding]:
    for key, value in values.items():
        option, place = by_any_name(group).get(key), f"{path}/{key}"
        if option is None:
            yield NOT_CHECKED.finding(
                f"rigform does not know the body option {quote(key)}{did_you_mean(key, by_any_name(group))}",
                place,
                autofix=renaming(only_meant(key, by_any_name(group))),
            )
        elif kind not in option.vehicle_types:
            yield NO_EFFECT.finding(f"a {kind} vehicle has no {key}, so the library drops it", place)
        else:
            yield from _value(option, value, place)
    if group is SPRING:
        used, unused = (
            ("stiffness", "frequency") if values.get("springMode", values.get("mode")) else ("frequency", "stiffness")
        )
        if unused in values and used not in values:
            yield NO_EFFECT.finding(f"this mode uses {used}, which stays at 1.5, and not {unused}", f"{path}/{unused}")


def _value(option: Option, value: Any, path: str) -> Iterator[Finding]:
    item = option.type.item if isinstance(option.type, Many) else option.type
    if isinstance(item, Real) and any(
        to_float32(number) == item.excluded for number in (value if isinstance(value, list) else [value])
    ):
        yield OUT_OF_RANGE.finding(f"as a 32-bit float, {option.name} is {item.excluded}, which Jolt refuses", path)
    elif (
        isinstance(item, Vector)
        and (item.is_unit or option.name == "castUp")
        and abs(_dot(value, value) - 1) > _TOLERANCE
    ):
        message = f"{option.name} must have unit length, and its squared length is {_dot(value, value):.7g}; do not round its parts"
        length = math.hypot(*value.values())
        mend = (
            setting({axis: part / length for axis, part in value.items()}, "scale it to length 1") if length else None
        )
        yield codes.NOT_UNIT_LENGTH.finding(
            message, path, severity="error" if item.is_unit else "warning", autofix=mend
        )
    elif isinstance(item, Curve) and any(later[0] < earlier[0] for earlier, later in pairwise(value["keys"])):
        yield BAD_CURVE.finding("the curve's x values must rise, and Jolt does not check", path)
    elif isinstance(item, Curve) and option.name == "normalizedTorque" and value["keys"][-1][0] > 10:
        yield ODD_VALUE.finding("x is rpm as a share of maxRPM, and these look like rpm", path)
    elif option.advised:
        low, high = option.advised
        if (low is not None and value < low) or (high is not None and value > high):
            hint = "; angles are in radians" if option.unit == "rad" and value > 0 else ""
            yield ODD_VALUE.finding(f"{option.name} is {value}, which is outside its sensible range{hint}", path)


def _spring(spring: dict[str, Any], path: str) -> Iterator[Finding]:
    used = "stiffness" if spring.get("springMode", spring.get("mode")) else "frequency"
    if not to_float32(spring[used]) > 0:
        yield OUT_OF_RANGE.finding(f"{used} is {spring[used]}, and must be above 0", f"{path}/{used}")


def _wheel(wheel: dict[str, Any], path: str) -> Iterator[Finding]:
    least, most = wheel["suspensionMinLength"], wheel["suspensionMaxLength"]
    if least > most:
        yield codes.WRONG_ORDER.finding(
            f"suspensionMaxLength {most} is below suspensionMinLength {least}", f"{path}/suspensionMaxLength"
        )
    if abs(_dot(wheel["wheelUp"], wheel["wheelForward"])) > 0.999:
        yield ODD_VALUE.finding("wheelUp is parallel to wheelForward, so the wheel has no axle", f"{path}/wheelUp")
    is_enabled, has_point = wheel["enableSuspensionForcePoint"], any(wheel["suspensionForcePoint"].values())
    if is_enabled and not has_point:
        message = "the tyre's forces act at the body's origin; set suspensionForcePoint, usually to the resting hub"
        yield codes.FORCE_POINT_UNSET.finding(message, f"{path}/enableSuspensionForcePoint")
    elif has_point and not is_enabled:
        message = "suspensionForcePoint counts only with enableSuspensionForcePoint"
        yield NO_EFFECT.finding(message, f"{path}/suspensionForcePoint")


def _engine(vehicle: dict[str, Any]) -> Iterator[Finding]:
    idle, limit, down, up = (to_float32(vehicle[key]) for key in ("minRPM", "maxRPM", "shiftDownRPM", "shiftUpRPM"))
    is_automatic = vehicle["mode"] == 0
    if idle > limit:
        yield codes.WRONG_ORDER.finding(f"minRPM {idle:g} is above maxRPM {limit:g}", f"{_VEHICLE}/minRPM")
    if down >= up:
        yield codes.WRONG_ORDER.finding(
            f"shiftUpRPM {up:g} must be above shiftDownRPM {down:g}", f"{_VEHICLE}/shiftUpRPM"
        )
    if is_automatic and up >= limit:
        yield codes.WRONG_ORDER.finding(
            f"shiftUpRPM {up:g} must be below maxRPM {limit:g}, or the box stays in first", f"{_VEHICLE}/shiftUpRPM"
        )
    if is_automatic and down <= idle:
        yield NO_EFFECT.finding(
            f"revs never fall below minRPM {idle:g}, so the box never shifts down", f"{_VEHICLE}/shiftDownRPM"
        )
    if not is_automatic:
        yield codes.MANUAL_GEARBOX.finding(
            "the library has no call to choose a gear, so the vehicle stays in neutral", f"{_VEHICLE}/mode"
        )
    if any(later >= earlier for earlier, later in pairwise(vehicle["gearRatios"])):
        yield ODD_VALUE.finding("the forward ratios do not decrease", f"{_VEHICLE}/gearRatios")


def _wheel_pair(pair: dict[str, Any], path: str, wheel_count: int) -> Iterator[Finding]:
    for side in ("leftWheel", "rightWheel"):
        if pair[side] >= wheel_count:
            yield UNKNOWN_WHEEL.finding(
                f"there is no wheel {pair[side]} among {wheel_count}, so Jolt reads stray memory", f"{path}/{side}"
            )
    if pair["leftWheel"] == pair["rightWheel"] != -1:
        yield codes.REPEATED_WHEEL.finding(f"wheel {pair['leftWheel']} is on both sides", path)


def _differentials(vehicle: dict[str, Any], wheel_count: int) -> Iterator[Finding]:
    driven: set[int] = set()
    total = 0.0
    for index, differential in enumerate(vehicle["differentials"]):
        path, wheels = (
            f"{_VEHICLE}/differentials/{index}",
            {differential["leftWheel"], differential["rightWheel"]} - {-1},
        )
        yield from _wheel_pair(differential, path, wheel_count)
        if wheels & driven:
            yield codes.REPEATED_WHEEL.finding(f"wheel {min(wheels & driven)} is in an earlier differential too", path)
        driven |= wheels
        total = to_float32(total + to_float32(differential["engineTorqueRatio"])) if wheels else total
    if not driven:
        yield codes.NO_DRIVE.finding(
            "no differential has a wheel, so nothing drives the vehicle", f"{_VEHICLE}/differentials"
        )
    elif abs(total - 1) >= _TOLERANCE:
        message = f"engineTorqueRatio totals {total:.7g} over the differentials that have a wheel, and must total 1; do not round the shares"
        shares = tuple(
            Edit("set", f"{_VEHICLE}/differentials/{index}/engineTorqueRatio", one["engineTorqueRatio"] / total)
            for index, one in enumerate(vehicle["differentials"])
            if total > 0 and {one["leftWheel"], one["rightWheel"]} != {-1}
        )
        mend = Autofix("scale the shares to a total of 1", shares) if shares else None
        yield codes.TORQUE_SHARES.finding(message, f"{_VEHICLE}/differentials", autofix=mend)


def _tracks(vehicle: dict[str, Any], wheel_count: int) -> Iterator[Finding]:
    if len(vehicle["tracks"]) != 2:
        yield WRONG_LENGTH.finding(
            f"Jolt has exactly two tracks, and this has {len(vehicle['tracks'])}", f"{_VEHICLE}/tracks"
        )
    for index, track in enumerate(vehicle["tracks"]):
        if max(track) >= wheel_count:
            yield UNKNOWN_WHEEL.finding(
                f"there is no wheel {max(track)} among {wheel_count}", f"{_VEHICLE}/tracks/{index}"
            )
        elif len(track) - 1 != track[-1]:
            message = f"the library sends the track's length less one as its driven wheel, so wheel {len(track) - 1} drives it, and not {track[-1]}"
            yield codes.TRACK_DRIVE.finding(message, f"{_VEHICLE}/tracks/{index}")


def _frame_and_casts(
    vehicle: dict[str, Any], wheels: list[dict[str, Any]], wheels_path: str, kind: str
) -> Iterator[Finding]:
    for index, bar in enumerate(vehicle["antiRollBars"]):
        yield from _wheel_pair(bar, f"{_VEHICLE}/antiRollBars/{index}", len(wheels))
    if abs(_dot(vehicle["up"], vehicle["forward"])) > 1e-3:
        yield ODD_VALUE.finding("up is not square to forward", f"{_VEHICLE}/up")
    elif any(
        min(_dot(wheel["wheelUp"], vehicle["up"]), _dot(wheel["wheelForward"], vehicle["forward"])) < 0.5
        for wheel in wheels
    ):
        yield ODD_VALUE.finding(
            "a wheel's own vectors do not follow the vehicle's up and forward; set them too", wheels_path
        )
    if vehicle["castType"] == 2 and not 0 <= vehicle["castFraction"] <= 1:
        yield OUT_OF_RANGE.finding(
            f"castFraction is {vehicle['castFraction']}, and must be 0 to 1", f"{_VEHICLE}/castFraction"
        )
    if vehicle["castObjectLayer"] == 0:
        yield codes.CAST_LAYER.finding(
            "this is the layer that the cast is on, so on 0 the wheels find no ground",
            f"{_VEHICLE}/castObjectLayer",
            autofix=setting(1),
        )
    angles = {wheel["maxSteerAngle"] for wheel in wheels} if kind != TRACKED else set()
    if len(wheels) > 1 and len(angles) == 1 and angles != {0}:
        yield codes.ALL_WHEELS_STEER.finding(
            "every wheel steers by the same angle; give the fixed ones a maxSteerAngle of 0", wheels_path
        )
    if (
        vehicle["wheelAngularDamping"] != 0.2
        and kind == WHEELED
        and all(wheel["angularDamping"] == 0.2 for wheel in wheels)
    ):
        yield codes.ENGINE_DAMPING.finding(
            "this damps the engine; each wheel has an angularDamping of its own", f"{_VEHICLE}/wheelAngularDamping"
        )
