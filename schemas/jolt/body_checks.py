"""The rules of a vehicle's body: what the library cannot create, and what would not drive."""

from collections.abc import Iterator
from typing import Any

from rigform.schemas.core.codes import NO_EFFECT, NOT_IN_VERSION, OUT_OF_RANGE
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.floats import to_float32
from rigform.schemas.jolt import codes
from rigform.schemas.jolt.declare import OLD
from rigform.schemas.jolt.options import MOTION_TYPE, SHAPE

_HEAVY = 5000
"""Kilograms."""
_LAST_OLD_SHAPE = SHAPE.tidy("SHAPE_STATIC_COMPOUND")
_SCENE_DATA = {
    "SHAPE_MESH": "a mesh or a renderAsset",
    "SHAPE_CONVEX_HULL": "a mesh or a renderAsset",
    "SHAPE_HEIGHTFIELD": "hfSamples",
    "SHAPE_STATIC_COMPOUND": "child entities with shapes",
    "SHAPE_MUTABLE_COMPOUND": "child entities with shapes",
}
_ABOVE_ZERO = {
    "SHAPE_BOX": ("halfExtent",),
    "SHAPE_CAPSULE": ("radius",),
    "SHAPE_SPHERE": ("radius",),
    "SHAPE_TAPERED_CAPSULE": ("topRadius", "bottomRadius"),
    "SHAPE_TAPERED_CYLINDER": ("halfHeight",),
}
_ROUNDED = {
    "SHAPE_BOX": ("halfExtent",),
    # The library's debug build tests a cylinder's halfExtent too, though it does not use it.
    "SHAPE_CYLINDER": ("radius", "halfHeight", "halfExtent"),
    "SHAPE_TAPERED_CYLINDER": ("topRadius", "bottomRadius"),
}


def body_findings(
    body: dict[str, Any], path: str, vehicle: dict[str, Any], wheels: list[dict[str, Any]], version: str
) -> Iterator[Finding]:
    """The options must have their defaults filled in."""
    if body["motionType"] != MOTION_TYPE.tidy("MOTION_TYPE_DYNAMIC") or body["objectLayer"] == 0:
        message = "a vehicle's body needs motionType MOTION_TYPE_DYNAMIC and objectLayer 1"
        yield codes.BODY_NOT_MOVING.finding(message, path)
    if shape := SHAPE.name_of(body["shape"]):
        yield from _shape(body, path, shape, version)
    for key, reason in _refusals(body):
        yield codes.CANNOT_CREATE.finding(reason, f"{path}/{key}")
    yield from _mass(body, f"{path}/overrideMass", vehicle, wheels)


def _least(size: float | dict[str, float]) -> float:
    return to_float32(min(size.values()) if isinstance(size, dict) else size)


def _shape(body: dict[str, Any], path: str, shape: str, version: str) -> Iterator[Finding]:
    if version == OLD and body["shape"] > _LAST_OLD_SHAPE:
        yield NOT_IN_VERSION.finding(f"{OLD} has no {shape}", f"{path}/shape")
    if shape in _SCENE_DATA:
        message = f"{shape} is not created unless the scene gives it {_SCENE_DATA[shape]}"
        yield codes.SHAPE_NEEDS_DATA.finding(message, f"{path}/shape")
    empty = [key for key in _ABOVE_ZERO.get(shape, ()) if _least(body[key]) <= 0]
    for key in empty:
        yield OUT_OF_RANGE.finding(f"{key} must be above 0 for {shape}", f"{path}/{key}")
    rounded = _ROUNDED.get(shape, ())
    if shape == "SHAPE_TAPERED_CYLINDER" and _least(body["topRadius"]) == _least(body["bottomRadius"]):
        rounded += ("halfHeight",)  # Jolt makes a plain cylinder of it.
    for key in rounded:
        if key not in empty and _least(body[key]) < _least(body["convexRadius"]):
            message = f"{key} has {_least(body[key]):g}, which is below convexRadius {body['convexRadius']}; raise it, or lower convexRadius"
            yield codes.CANNOT_CREATE.finding(message, f"{path}/{key}")


def _refusals(body: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if body["overrideMassProperties"] == 2:
        yield "overrideMassProperties", "the library fails on OMP_MASS_AND_INERTIA_PROVIDED; use OMP_CALCULATE_INERTIA"
    if body["overrideMassProperties"] == 0 and _least(body["density"]) == 0:
        yield "density", "a density of 0 leaves the body without mass"
    if body["allowedDOFs"] == 0:
        yield "allowedDOFs", "the library refuses a moving body that may move in no way"
    if body["isCompoundChild"]:
        yield "isCompoundChild", "a part of a compound has no body of its own for the vehicle"


def _mass(body: dict[str, Any], path: str, vehicle: dict[str, Any], wheels: list[dict[str, Any]]) -> Iterator[Finding]:
    if body["overrideMassProperties"] == 0 and body["overrideMass"] != 1:
        yield NO_EFFECT.finding("overrideMass counts only with overrideMassProperties 1", path)
    elif body["overrideMassProperties"] and body["overrideMass"] >= _HEAVY:
        sizes = {
            "wheel inertia, so the wheels spin and it crawls": max(wheel.get("inertia", 9) for wheel in wheels) <= 2,
            "clutchStrength, so the clutch slips": vehicle["clutchStrength"] <= 10,
            "brakes, so it takes far to stop": 0 < max(wheel.get("maxBrakeTorque", 0) for wheel in wheels) <= 1500,
        }
        for what in (what for what, is_small in sizes.items() if is_small):
            yield codes.CAR_SIZED.finding(f"a body of {body['overrideMass']:.0f} kg has a car's {what}", path)
