"""What `@gamebop/physics` 0.5.2 was seen to create and to refuse, with `jolt-physics` 0.36.0."""

import pytest

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import validate
from rigform.schemas.jolt.data import with_defaults
from tests.schemas.jolt.test_kind import car
from tests.support import ROOT, errors

CASES = ROOT / "tests/cases"
SHAPES = "BOX CAPSULE CYLINDER SPHERE MESH CONVEX_HULL HEIGHTFIELD STATIC_COMPOUND MUTABLE_COMPOUND PLANE EMPTY TAPERED_CAPSULE TAPERED_CYLINDER"
CAPSULE, CYLINDER, SPHERE, TAPERED_CAPSULE, TAPERED_CYLINDER = 1, 2, 3, 11, 12
# fmt: off
CONSTANTS = [
    *(("shape", f"SHAPE_{name}", number) for number, name in enumerate(SHAPES.split())),
    ("motionType", "MOTION_TYPE_STATIC", 0), ("motionType", "MOTION_TYPE_DYNAMIC", 1), ("motionType", "MOTION_TYPE_KINEMATIC", 2),
    ("motionQuality", "MOTION_QUALITY_LINEAR_CAST", 1), ("allowedDOFs", "DOF_TRANSLATION_Z", 4), ("allowedDOFs", "DOF_ROTATION_X", 8),
    ("allowedDOFs", "DOF_ALL", 63),
]
REFUSED = [
    ({"halfExtent": [0.9, 0.049, 2]}, "halfExtent"), ({"convexRadius": 0.3}, "halfExtent"), ({"convexRadius": -1}, "convexRadius"),
    ({"overrideMassProperties": 2}, "overrideMassProperties"), ({"overrideMassProperties": 0, "density": 0}, "density"),
    ({"allowedDOFs": 0}, "allowedDOFs"), ({"isCompoundChild": True}, "isCompoundChild"), ({"shape": 13}, "shape"),
    ({"shape": SPHERE, "radius": 0}, "radius"), ({"shape": CAPSULE, "radius": 0}, "radius"),
    ({"shape": CYLINDER, "radius": 0.04}, "radius"), ({"shape": CYLINDER, "halfHeight": 0.04}, "halfHeight"),
    ({"shape": CYLINDER, "halfExtent": [1, 0.02, 1]}, "halfExtent"), ({"shape": TAPERED_CAPSULE, "topRadius": 0}, "topRadius"),
    ({"shape": TAPERED_CYLINDER, "topRadius": 0.04}, "topRadius"), ({"shape": TAPERED_CYLINDER, "halfHeight": 0.04}, "halfHeight"),
    ({"shape": TAPERED_CYLINDER, "halfHeight": 0, "topRadius": 0.3}, "halfHeight"),
]
CREATED = [
    {"halfExtent": [0.9, 0.05, 2]}, {"halfExtent": [0.9, 0.02, 2], "convexRadius": 0.01}, {"convexRadius": 0}, {"density": 0},
    {"shape": SPHERE, "halfExtent": [0, 0, 0]}, {"shape": CAPSULE, "halfHeight": 0}, {"shape": CYLINDER, "halfHeight": 0.05, "radius": 0.05},
    {"shape": TAPERED_CAPSULE, "halfHeight": 0}, {"shape": TAPERED_CYLINDER, "topRadius": 0, "convexRadius": 0},
    {"shape": TAPERED_CYLINDER, "halfHeight": 0.04, "topRadius": 0.3},
]
# fmt: on


def codes(document):
    return [finding.code for finding in validate(document)]


@pytest.mark.parametrize(("key", "name", "number"), CONSTANTS)
def test_a_constant_becomes_the_librarys_number(key, name, number):
    document = loads(dumps(car(body={key: name}), "json"))
    assert (document.data["body"][key], errors(validate(document))) == (number, [])


@pytest.mark.parametrize(("body", "key"), REFUSED, ids=str)
def test_what_the_library_cannot_create_is_an_error_in_both_dialects(body, key):
    new = car(body=body)
    assert [finding.path for finding in errors(validate(new))] == [f"/data/body/{key}"]
    assert f"/data/vehicle/{key}" in [finding.path for finding in errors(validate(migrate(new, "0.2").document))]


@pytest.mark.parametrize("body", CREATED, ids=str)
def test_what_the_library_creates_is_clean(body):
    assert codes(car(body=body)) == []


def test_a_body_that_is_thinner_than_its_rounding_is_an_error():
    assert codes(load(CASES / "thin-body.json")) == ["cannot-create"]


@pytest.mark.parametrize("shape", range(4, 9))
def test_a_shape_that_a_document_cannot_hold_is_a_warning(shape):
    assert codes(car(body={"shape": shape})) == ["shape-needs-data"]


def test_the_old_dialect_lacks_the_later_shapes():
    assert codes(migrate(car(body={"shape": TAPERED_CAPSULE}), "0.2").document) == ["not-in-version"]


def test_defaults_fill_in_the_sizes_of_the_bodys_shape():
    box, sphere = (with_defaults(car(body={"shape": shape}).data, "0.3")["body"].keys() for shape in (0, SPHERE))
    assert (box - sphere, sphere - box) == ({"convexRadius"}, {"radius"})


def test_a_force_point_needs_both_its_switch_and_its_place():
    assert codes(load(CASES / "force-point-unset.yaml")) == ["force-point-unset"] * 2
    point = {"suspensionForcePoint": [0.9, -0.6, 1.4]}
    assert codes(car(point)) == ["no-effect"]
    assert codes(car(point | {"enableSuspensionForcePoint": True})) == []
