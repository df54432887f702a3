"""From a truck to a Jolt vehicle."""

import json
import math

import pytest

from tests.converters.jolt.engine import FULL_THROTTLE, SETTLE, drive
from tests.node import needs_node
from tests.support import SAMPLES, run

FLATBED = (SAMPLES / "flatbed.truck").read_text()


def exported(source, *flags):
    result = run(
        "export", "jolt", "-" if isinstance(source, str) else source, "--report", "json", *flags, stdin=str(source)
    )
    assert result.status == 0, result.stderr
    return json.loads(result.stdout)["data"], result.findings


def wheel_values(data, key):
    return [wheel[key] for wheel in data["vehicle"]["wheelsSettings"]]


def assert_drives_well(data):
    locks = [0.05, 0.1, 0.3, 0.5, 1, -0.2, -1]
    for lock, result in zip(
        locks, drive(*((data, [SETTLE, FULL_THROTTLE, (3, 0.3, lock, 0), (8, 0, 0, 1)]) for lock in locks)), strict=True
    ):
        settled, flat_out, turn, stop = result["legs"]
        assert result["assertions"] == []
        assert (settled["speed"] < 0.05, flat_out["top_speed"] > 15, stop["speed"] < 0.05) == (True, True, True)
        assert turn["turned_right"] * math.copysign(1, lock) > 2
        assert max(leg["tilt"] for leg in result["legs"]) < 10


@needs_node
def test_the_sample_truck_drives():
    assert_drives_well(exported(FLATBED)[0])


@needs_node
def test_the_car_template_drives():
    assert_drives_well(exported(run("new", "truck", "--template", "car", "--to", "truck").text)[0])


def test_left_is_plus_x_and_the_centre_of_mass_is_the_origin():
    data, findings = exported(FLATBED)
    assert [(point["x"] > 0, point["z"] > 0) for point in wheel_values(data, "position")] == [
        (False, True),
        (True, True),
        (False, False),
        (True, False),
    ]
    assert [round(math.degrees(angle)) for angle in wheel_values(data, "maxSteerAngle")] == [30, 30, 0, 0]
    assert wheel_values(data, "maxHandBrakeTorque") == [0, 0, 5000, 5000]
    assert [(pair["leftWheel"], pair["rightWheel"]) for pair in data["vehicle"]["differentials"]] == [(3, 2)]
    assert data["body"]["massOffset"] == {axis: -value for axis, value in data["body"]["shapePosition"].items()}
    assert {finding["code"] for finding in findings} == {"derived", "assumed", "not-carried-over"}


def with_wheels(keyword, radii, tail):
    lines = [
        line.replace("0.42", radii).split(", 250000")[0] + tail if "wheelface" in line else line
        for line in FLATBED.splitlines()
    ]
    return "\n".join(lines).replace("\nwheels\n", f"\n{keyword}\n")


VARIANTS = {
    "wheels2": with_wheels("wheels2", "0.2, 0.42", ", 1, 1, 1, 1, a, b"),
    "meshwheels": with_wheels("meshwheels", "0.42, 0.2", ", 1, 1, l, a, b"),
    "meshwheels2": with_wheels("meshwheels2", "0.42, 0.2", ", 1, 1, l, a, b"),
    "flexbodywheels": with_wheels("flexbodywheels", "0.42, 0.2", ", 1, 1, 1, 1, l"),
    "shocks2": FLATBED.replace("shocks", "shocks2").replace(
        "120000, 8000, 0.25", "120000, 8000, 1, 1, 1, 8000, 1, 1, 0.25"
    ),
    "shocks3": FLATBED.replace("shocks", "shocks3").replace(
        "120000, 8000, 0.25", "120000, 8000, 1, 1, 1, 1, 8000, 1, 1, 1, 0.25"
    ),
    "all-wheel drive": FLATBED.replace("9999, 4, 0", "9999, 4, 1")
    + "axles\nw1(20 21), w2(24 25), d(o)\nw1(28 29), w2(32 33), d(l)\n",
    "three driven": FLATBED.replace("9999, 4, 0", "9999, 4, 1", 1),
    "rear steering too": FLATBED.replace("31, 12\n35, 13\n", "") + "hydros\n31, 13, -0.05\n35, 12, 0.05\n",
    "no camera": FLATBED.replace("0, 8, 1\n", ""),
}


@needs_node
def test_every_kind_of_wheel_shock_and_drive_is_carried_over():
    vehicles = {name: exported(text)[0] for name, text in VARIANTS.items()}
    results = drive(*((data, [SETTLE, FULL_THROTTLE, (2, 0.3, 0.3, 0)]) for data in vehicles.values()))
    for (name, data), result in zip(vehicles.items(), results, strict=True):
        assert (wheel_values(data, "radius")[0], wheel_values(data, "springSettings")[0]["stiffness"]) == (
            0.42,
            60000,
        ), name
        assert (result["assertions"], result["legs"][1]["top_speed"] > 10, result["legs"][2]["turned_right"] > 10) == (
            [],
            True,
            True,
        ), name
    assert [angle < 0 for angle in wheel_values(vehicles["rear steering too"], "maxSteerAngle")] == [
        False,
        False,
        True,
        True,
    ]
    assert vehicles["all-wheel drive"]["vehicle"]["maxTorque"] == 640
    assert sorted(pair["engineTorqueRatio"] for pair in vehicles["three driven"]["vehicle"]["differentials"]) == [
        1 / 3,
        2 / 3,
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FLATBED.replace("\nengine\n", "\ncomment\n"), "trailer"),
        (FLATBED + "screwprops\n0,1,2,5\n", "boat"),
        (FLATBED + "turbojets\n0,1,2,0,1,1,1,1,1\n", "aircraft"),
        (FLATBED.replace("9999, 1, 1", "9999, 1, 0"), "no driven wheel"),
        (FLATBED.replace("1200, 200", "inf, 200"), "usable number"),
    ],
    ids=lambda value: value[-8:],
)
def test_what_cannot_drive_is_refused_with_the_reason(text, reason):
    result = run("export", "jolt", "-", stdin=text)
    assert (result.status, result.stdout, reason in result.stderr) == (1, b"", True)


def test_only_what_the_truck_has_is_listed_as_lost():
    def lost(text):
        return " ".join(finding["message"] for finding in exported(text)[1] if finding["code"] == "not-carried-over")

    assert ("turbo" in lost(FLATBED), "turbo" in lost(FLATBED + "engturbo\n1,1,1,100\n")) == (False, True)


def test_an_override_is_merged_and_then_validated(tmp_path):
    data, _ = exported(FLATBED, "--override", SAMPLES / "softer.override.yaml")
    assert (data["vehicle"]["maxTorque"], data["body"]["overrideMass"], wheel_values(data, "maxSteerAngle")) == (
        400,
        1600,
        [0.6, 0.6, 0, 0],
    )
    assert wheel_values(data, "springSettings")[3] == exported(FLATBED)[0]["vehicle"]["wheelsSettings"][3][
        "springSettings"
    ] | {"stiffness": 45000}
    for text, status in (
        ('{"vehicle": {"maxRPM": 10}}', 1),
        ('{"vehicle": {"wheelsSettings": {"9": {}}}}', 2),
        ('{"maxRPM": 10}', 2),
    ):
        (tmp_path / "a.json").write_text(text)
        assert run("export", "jolt", "-", "--override", tmp_path / "a.json", stdin=FLATBED)[:2] == (status, b"")


def test_a_node_so_far_away_that_an_axle_rounds_to_no_width_breaks_nothing():
    text = FLATBED.replace("\n20, 0.8, 0.45, ", "\n20, 0.8, 0.45, 1.8e19 ;")
    assert text != FLATBED
    assert run("export", "jolt", "-", stdin=text).status in (0, 1)
