"""The kind jolt-vehicle: its rules, dialects and models."""

import json
import math
from copy import deepcopy

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import Document, json_schema, validate
from rigform.schemas.jolt import Vector, Wheel, WheeledVehicle
from rigform.schemas.jolt.data import checker
from rigform.schemas.jolt.options import VEHICLE
from tests.converters.jolt.engine import FULL_THROTTLE, SETTLE, drive
from tests.node import needs_node
from tests.support import DATA_FORMS, SAMPLES, errors, refusal, run

CAR = load(SAMPLES / "car.jolt.yaml").data
THIRDS = [{"leftWheel": 0, "rightWheel": 1}, {"leftWheel": 2}, {"rightWheel": 3}]


def car(wheel=None, differential=None, body=None, vehicle_type=None, **options):
    data = deepcopy(CAR) | ({"type": vehicle_type} if vehicle_type else {})
    data["vehicle"]["wheelsSettings"][0].update(wheel or {})
    data["vehicle"]["differentials"][0].update(differential or {})
    data["vehicle"].update(options)
    data["body"].update(body or {})
    return Document("jolt-vehicle", None, data)


def direction(part):
    return {"x": 0, "y": part, "z": part}


# Whether Jolt's debug build is seen to object, and the data.
# fmt: off
ASSERTED = [
    (True, car(up=direction(0.707))), (True, car(forward=direction(1))),
    *((False, car({name: direction(0.707)})) for name in ("suspensionDirection", "steeringAxis", "wheelUp", "wheelForward")),
    (True, car(wheelsSettings=[])), (False, car(minRPM=-1)), (True, car(minRPM=7000)),
    (True, car(gearRatios=[2, 0])), (True, car(reverseGearRatios=[2.9])),
    (False, car(shiftDownRPM=0)), (True, car(shiftDownRPM=4000)), (True, car(shiftDownRPM=4000, mode=1)), (True, car(shiftUpRPM=6000)),
    (False, car(switchTime=-1)), (True, car(clutchStrength=0)),
    (True, car(differentials=[{"leftWheel": 0, "rightWheel": 1}, {"leftWheel": 2, "rightWheel": 3}])),
    (True, car(differentials=[pair | {"engineTorqueRatio": 0.333} for pair in THIRDS])),
    (True, car(differentials=[{"leftWheel": 0, "engineTorqueRatio": 0.5}, {"engineTorqueRatio": 0.5}])),
    (True, car(differentials=[])), (True, car(differentials=[{}])),
    (False, car(differential={"differentialRatio": 0})), (False, car(differential={"leftRightSplit": 1.1})),
    (False, car(differential={"engineTorqueRatio": -1})),
    (True, car(differential={"limitedSlipRatio": 1})), (True, car(differentialLimitedSlipRatio=1)), (True, car(differentialLimitedSlipRatio=1 + 1e-9)),
    (False, car({"suspensionMinLength": -1})), (True, car({"suspensionMinLength": 0.6})), (False, car({"suspensionPreloadLength": -1})),
    (True, car({"springSettings": {"springMode": 0, "frequency": 0}})), (False, car({"springSettings": {"springMode": 1, "stiffness": 0}})),
    (False, car({"springSettings": {"springMode": 0, "damping": -1}})), (True, car({"radius": 0})), (False, car({"width": -1})),
    *((False, car({name: -1})) for name in ("inertia", "angularDamping", "maxBrakeTorque", "maxHandBrakeTorque")),
    (True, car({"maxSteerAngle": 35})), (True, car(antiRollBars=[{"stiffness": -1}])), (True, car(castType=2, castFraction=1.5)),
    (True, car(numVelocityStepsOverride=300)), (False, car(numPositionStepsOverride=256)),
    (True, car(differential={"rightWheel": 4})), (True, car(antiRollBars=[{"rightWheel": 4}])), (True, car(gearRatios=[])),
]
ALSO_ERRORS = [
    car(inertia=0), car({"inertia": 0}), car(maxTorque="nan"), car(castType=3), car({"springSettings": {"frequency": 3}}),
    car(wheelsSettings=[{}]), car(normalizedTorque=None), car(wheels=[]), car({"spring": {}}), car(type=0), car(reverseGearRatios=[]),
    car(normalizedTorque={"keys": []}), car(normalizedTorque=[[1, 1], [0, 1]]), car(vehicle_type="tracked", tracks=[[0, 1]]), car(maxTorqe=1),
]
SOUND = [
    car(), car(up=direction(0.7071068), forward={"x": 0, "y": -0.7071068, "z": 0.7071068}), car(castFraction=1.5), car(shiftUpRPM=6000, mode=1),
    car(differentials=[pair | {"engineTorqueRatio": 1 / 3} for pair in THIRDS]), car(differential={"limitedSlipRatio": 1.7976931348623157e308}),
    car({"maxSteerAngle": -math.pi / 2, "springSettings": {"springMode": 1, "stiffness": 3e4, "frequency": 0}}), car(castType=1), car(castType=2),
]
WARNINGS = [
    (car(shiftDownRPM=1000), "no-effect"), (car(gearRatios=[1, 2]), "odd-value"), (car(forward=direction(0.7071068)), "odd-value"),
    (car({"wheelUp": [0, 0, 1]}), "odd-value"), (car(differential={"rightWheel": 0}), "repeated-wheel"),
    (car(antiRollBars=[{"rightWheel": 0}]), "repeated-wheel"), (car(wheelsSettings=[{"position": [0, 0, 0]}] * 2), "all-wheels-steer"),
    (car(mode="TRANSMISSION_MANUAL"), "manual-gearbox"), (car(castObjectLayer=0), "cast-layer"), (car(body={"overrideMass": 11000}), "car-sized"),
    (car(wheelAngularDamping=0.77), "engine-damping"), (car(maxPitchRollAngle=60), "odd-value"), (car(maxLeanAngle=0.5), "no-effect"),
    (car({"springSettings": {"springMode": 1, "frequency": 3}}), "no-effect"), (car(body={"motionType": 0}), "body-not-moving"),
    (car(vehicle_type="tracked", tracks=[[0, 1], [2, 3]]), "track-drive"), (car(body={"restitution": 1}), "not-checked"),
]
# fmt: on


@pytest.mark.parametrize("document", [*(document for _, document in ASSERTED), *ALSO_ERRORS])
def test_a_broken_rule_is_an_error_and_still_converts(document):
    assert errors(validate(loads(dumps(document, "yaml"))))


@needs_node
def test_jolt_objects_to_what_is_asserted_and_to_nothing_that_is_sound():
    broken = [document for is_seen, document in ASSERTED if is_seen]
    results = drive(*((document.data, [(0.3, 1, 0, 0), (1, 1, 0, 0)]) for document in (*SOUND, *broken)))
    objections = [any("crashed" not in text for text in result["assertions"]) for result in results]
    assert objections == [False] * len(SOUND) + [True] * len(broken)


@needs_node
def test_the_reference_car_drives_as_it_does_in_the_library():
    ((settled, flat_out),) = (result["legs"] for result in drive((CAR, [SETTLE, FULL_THROTTLE])))
    assert (settled["height"], flat_out["speed"], flat_out["gear"]) == pytest.approx((0.833, 29.49, 4), rel=0.01)


@pytest.mark.parametrize("document", SOUND)
def test_near_misses_are_valid(document):
    assert errors(validate(document)) == []


@pytest.mark.parametrize(("document", "code"), WARNINGS)
def test_traps_are_warnings(document, code):
    assert (errors(validate(document)), code in [finding.code for finding in validate(document)]) == ([], True)


@pytest.mark.parametrize("version", ["0.2", "0.3"])
def test_pydantic_and_jsonschema_agree(version):
    stock = Draft202012Validator(json_schema("jolt-vehicle", version, bare=True))
    documents = [*(document for _, document in ASSERTED), *ALSO_ERRORS, *SOUND, *(document for document, _ in WARNINGS)]
    trees = [migrate(document, version, allow_loss=True).document.data for document in documents] + [
        document.data for document in documents
    ]
    verdicts = [not checker(version).check(tree) for tree in trees]
    assert verdicts == list(map(stock.is_valid, trees))
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("form", DATA_FORMS)
def test_output_is_what_the_library_takes_and_is_not_rounded(form):
    source = dumps(
        car(castType="VEHICLE_CAST_TYPE_SPHERE", up=[0, 0.5**0.5, 0.5**0.5], normalizedTorque=[0, 1 / 3, 1, 1]), "json"
    )
    vehicle = loads(dumps(loads(source), form)).data["vehicle"]
    assert (vehicle["castType"], vehicle["up"], vehicle["normalizedTorque"]) == (
        1,
        direction(0.5**0.5),
        {"keys": [[0, 1 / 3], [1, 1]]},
    )


def test_defaults_fill_in_the_options_of_the_vehicles_type():
    def filled(kind):
        return json.loads(run("convert", "-", "--defaults", stdin=dumps(car(vehicle_type=kind), "json")).stdout)[
            "data"
        ]["vehicle"]

    assert len(filled("wheeled")) == 30
    assert filled("wheeled")["wheelsSettings"][0]["springSettings"] == {
        "springMode": 0,
        "frequency": 1.5,
        "stiffness": 1.5,
        "damping": 0.5,
    }
    assert set(filled("motorcycle")) | set(filled("tracked")) == {option.name for option in VEHICLE.options}


@pytest.mark.parametrize("version", ["0.2", "0.3"])
def test_the_starter_is_clean(version):
    assert validate(loads(run("new", "jolt-vehicle", "--for-version", version).stdout)) == []


@pytest.mark.parametrize("kind", [None, "motorcycle"])
def test_migration_goes_down_and_comes_back(kind):
    new = car(
        {"springSettings": {"springMode": 0, "frequency": 2}},
        vehicle_type=kind,
        **({"maxLeanAngle": 0.5} if kind else {}),
    )
    old = migrate(new, "0.2").document
    vehicle = old.data["vehicle"]
    assert (vehicle["type"], vehicle["wheels"][0]["spring"], vehicle["overrideMass"]) == (
        2 * bool(kind),
        {"mode": 0, "frequency": 2},
        1500,
    )
    assert ("body" in old.data, validate(old), migrate(old, "0.2")) == (False, [], (old, []))
    old.version = None
    assert migrate(old, "latest").document.data == new.data


def test_migration_keeps_what_the_old_dialect_really_did():
    old = Document("jolt-vehicle", "0.2", {"vehicle": {"type": 2, "wheels": [], "numVelocityStepsOverride": 4}})
    assert migrate(old, "0.3").document.data == {
        "type": "motorcycle",
        "vehicle": {
            "wheelsSettings": [],
            "numVelocityStepsOverride": 4,
            "numPositionStepsOverride": 4,
            "maxLeanAngle": 45,
        },
    }
    assert refusal(migrate, car(numPositionStepsOverride=3), "0.2").path == "/data/vehicle/numPositionStepsOverride"
    assert "wheelsSettings" in run("history", "jolt-vehicle").text


def test_the_model_shows_defaults_and_changes_only_what_was_set():
    document = car(entity="kept")
    model = WheeledVehicle.from_document(document)
    assert (model.max_rpm, model.wheels_settings[0].radius, model.body.override_mass, model.to_document()) == (
        6000,
        0.3,
        1500,
        document,
    )
    model.up.x = 0.5
    model.gear_ratios.append(0.5)
    model.wheels_settings[0].spring_settings.frequency = 2.0
    model.wheels_settings.append(Wheel(position=Vector(x=0, y=0, z=1)))
    expected = car(
        {"springSettings": {"springMode": 0, "frequency": 2}},
        entity="kept",
        up={"x": 0.5, "y": 1, "z": 0},
        gearRatios=[2.66, 1.78, 1.3, 1, 0.74, 0.5],
    )
    expected.data["vehicle"]["wheelsSettings"].append({"position": {"x": 0, "y": 0, "z": 1}})
    assert model.to_document() == expected


def test_a_whole_number_that_no_float_holds_is_an_error():
    (fault,) = errors(validate(car(body={"overrideMassProperties": 1, "overrideMass": 10**400})))
    assert fault.path == "/data/body/overrideMass"
