"""Rules about a vehicle's body: what the library cannot create, and what would not drive."""

from collections.abc import Iterator
from typing import Any

from rigform.schemas.core.codes import NO_EFFECT, NOT_IN_VERSION, OUT_OF_RANGE
from rigform.schemas.core.floats import to_float32
from rigform.schemas.core.rules import Problem, RuleSet
from rigform.schemas.jolt.declare import OLD
from rigform.schemas.jolt.options import MOTION_TYPE, SHAPE
from rigform.schemas.jolt.rules.context import JoltContext

RULES = RuleSet("Jolt bodies", on="body")
_HEAVY = 5000
"""The least mass of a heavy body, in kg."""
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


@RULES.rule("body-not-moving", "warning", "The body is not dynamic, or is not on the layer of moving bodies.",
    "The vehicle would stand still. Set `motionType` to `MOTION_TYPE_DYNAMIC`, and `objectLayer` to 1.")  # fmt: skip
def body_not_moving(jolt: JoltContext) -> Iterator[Problem]:
    if jolt.body["motionType"] != MOTION_TYPE.tidy("MOTION_TYPE_DYNAMIC") or jolt.body["objectLayer"] == 0:
        yield Problem(jolt.body_path, "a vehicle's body needs motionType MOTION_TYPE_DYNAMIC and objectLayer 1")


@RULES.rule("shape-needs-data", "warning", "The shape needs data that a document cannot hold.",
    "A mesh, hull, height field or compound is created only if the scene supplies its data. Supply it there, or use a simple shape.")  # fmt: skip
def shape_needs_data(jolt: JoltContext) -> Iterator[Problem]:
    shape, path = SHAPE.name_of(jolt.body["shape"]), f"{jolt.body_path}/shape"
    if shape and jolt.version == OLD and jolt.body["shape"] > _LAST_OLD_SHAPE:
        yield Problem(path, f"{OLD} has no {shape}", rule=NOT_IN_VERSION)
    if shape in _SCENE_DATA:
        yield Problem(path, f"{shape} is not created unless the scene gives it {_SCENE_DATA[shape]}")


@RULES.rule("cannot-create", "error", "The library fails on this body.",
    "A size is below `convexRadius`, `overrideMassProperties` is 2, or it has no mass, no freedom or no body of its own. Correct the option that the message names.")  # fmt: skip
def cannot_create(jolt: JoltContext) -> Iterator[Problem]:
    body, path, shape = jolt.body, jolt.body_path, SHAPE.name_of(jolt.body["shape"]) or ""
    empty = [key for key in _ABOVE_ZERO.get(shape, ()) if _least(body[key]) <= 0]
    for key in empty:
        yield Problem(f"{path}/{key}", f"{key} must be above 0 for {shape}", rule=OUT_OF_RANGE)
    rounded = _ROUNDED.get(shape, ())
    if shape == "SHAPE_TAPERED_CYLINDER" and _least(body["topRadius"]) == _least(body["bottomRadius"]):
        rounded += ("halfHeight",)  # Jolt makes a plain cylinder of it.
    for key in rounded:
        if key not in empty and _least(body[key]) < _least(body["convexRadius"]):
            message = f"{key} has {_least(body[key]):g}, which is below convexRadius {body['convexRadius']}; raise it, or lower convexRadius"
            yield Problem(f"{path}/{key}", message)
    yield from (Problem(f"{path}/{key}", reason) for key, reason in _refusals(body))


def _least(size: float | dict[str, float]) -> float:
    return to_float32(min(size.values()) if isinstance(size, dict) else size)


def _refusals(body: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if body["overrideMassProperties"] == 2:
        yield "overrideMassProperties", "the library fails on OMP_MASS_AND_INERTIA_PROVIDED; use OMP_CALCULATE_INERTIA"
    if body["overrideMassProperties"] == 0 and _least(body["density"]) == 0:
        yield "density", "a density of 0 leaves the body without mass"
    if body["allowedDOFs"] == 0:
        yield "allowedDOFs", "the library refuses a moving body that may move in no way"
    if body["isCompoundChild"]:
        yield "isCompoundChild", "a part of a compound has no body of its own for the vehicle"


@RULES.rule("car-sized", "warning", "A heavy body has a car's wheels, clutch or brakes.",
    "The defaults suit a car, and are too weak for this mass. Scale up the options that the message names.")  # fmt: skip
def car_sized(jolt: JoltContext) -> Iterator[Problem]:
    body, wheels, path = jolt.body, jolt.wheels, f"{jolt.body_path}/overrideMass"
    if body["overrideMassProperties"] == 0 and body["overrideMass"] != 1:
        yield Problem(path, "overrideMass counts only with overrideMassProperties 1", rule=NO_EFFECT)
    elif body["overrideMassProperties"] and body["overrideMass"] >= _HEAVY:
        sizes = {
            "wheel inertia, so the wheels spin and it crawls": max(wheel.get("inertia", 9) for wheel in wheels) <= 2,
            "clutchStrength, so the clutch slips": jolt.vehicle["clutchStrength"] <= 10,
            "brakes, so it takes far to stop": 0 < max(wheel.get("maxBrakeTorque", 0) for wheel in wheels) <= 1500,
        }
        for what in (what for what, is_small in sizes.items() if is_small):
            yield Problem(path, f"a body of {body['overrideMass']:.0f} kg has a car's {what}")
