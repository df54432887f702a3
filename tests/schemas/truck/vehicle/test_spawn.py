"""The vehicle that the game builds."""

import json
import math
from collections import Counter
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import loads
from rigform.schemas import validate
from rigform.schemas.published import published_schema
from tests.converters.truck.support import EVERY_KEYWORD, plain_beams, resolve
from tests.support import DATA_FORMS, SAMPLES, run

NODES = "Rig\nnodes\n0,0,0,0\n1,1,0,0\n2,0,0,1\n3,0,3,0\n"
HUB = "0,3,2,0,{},0,0,1,60"
WHEELS = {
    "wheels": f"0.5,{HUB},1000,10,a,b",
    "meshwheels2": f"0.5,0.3,{HUB},1000,10,l,a,b",
    "wheels2": f"0.3,0.5,{HUB},1000,10,2000,20,a,b",
    "flexbodywheels": f"0.5,0.3,{HUB},3000,20,1000,10,l",
}


def masses(text):
    return [node["mass"] for node in resolve(text)["nodes"]]


@pytest.mark.parametrize("form", DATA_FORMS)
def test_the_export_is_a_valid_document_in_each_form(form):
    document = loads(run("export", "resolved", EVERY_KEYWORD, "--to", form).stdout)
    assert (document.kind, validate(document)) == ("resolved-truck", [])
    schema = json.loads(published_schema("resolved-truck", "2026.01").read_bytes())
    Draft202012Validator(schema).validate({"rigform": 1, "kind": document.kind, "data": document.data})


@pytest.mark.parametrize(
    ("kind", "nodes", "beams", "tyre_mass", "springs"),
    [
        ("wheels", 6, 8, 60, {1000}), ("meshwheels2", 6, 8, 60, {1000, 9e6}),
        ("wheels2", 12, 24, 30, {1000, 2000}), ("flexbodywheels", 12, 20, 30, {1000, 1500, 9e6}),
    ],
)  # fmt: skip
def test_each_kind_of_wheel_makes_its_nodes_and_beams(kind, nodes, beams, tyre_mass, springs):
    data = resolve(f"{NODES}{kind}\n{WHEELS[kind].format(9999)}")
    tyre = [node for node in data["nodes"] if node.get("is_tyre")]
    assert (len(data["nodes"]), len(data["beams"])) == (4 + nodes, 3 * beams)
    assert sum(node["mass"] for node in tyre) == pytest.approx(tyre_mass)
    assert [(math.hypot(node["x"], node["y"]), node["z"]) for node in tyre] == [
        (pytest.approx(0.5), z) for z in (0, 1) * 3
    ]
    assert {beam["spring"] for beam in data["beams"]} == springs
    assert len(resolve(f"{NODES}{kind}\n{WHEELS[kind].format(3)}")["beams"]) == 3 * (beams + 1)


def test_the_first_spoke_points_down_and_the_next_turns_clockwise_about_the_axis():
    first, second = resolve(f"{NODES}wheels\n{WHEELS['wheels'].format(9999)}")["nodes"][4:6]
    assert (first["x"], first["y"], second["x"], second["y"]) == pytest.approx((0, -0.5, -0.4330127, -0.25))


def test_cinecams_spawn_before_wheels_and_references_follow():
    text = f"{NODES}wheels\n{WHEELS['wheels'].format(9999)}\ncinecam\n1,1,1{',0' * 8}\nbeams\n4,10\nlockgroups\n1,4"
    assert plain_beams(resolve(text), "node_a", "node_b") == [(5, 4)]


def test_a_repeated_id_shifts_later_references():
    data = resolve("Rig\nnodes\n0,0,0,0\n1,1,0,0\n1,7,0,0\n2,2,0,0\nbeams\n0,2\n")
    assert data["nodes"][data["beams"][0]["node_b"]]["x"] == 7


def test_dry_mass_goes_by_beam_length_and_is_added_to_the_load():
    text = "Rig\nglobals\n800,60\nminimass\n0\nnodes\n0,0,0,0\n1,1,0,0,l\n2,0,0,1,l,7\n3,0,3,0,l\nbeams\n0,1\n0,3\n"
    assert masses(text) == [400, 130, 7, 330]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NODES, [50] * 4),
        (NODES + "ropes\n0,1\nminimass\n5", [5, 100, 5, 5]),
        (NODES + f"cinecam\n1,1,1{',0' * 8}\nminimass\n5", [5, 5, 5, 5, 20]),
        ("Rig\nminimass\n9,l\nnodes\n0,0,0,0,l,2\n1,0,0,0\nset_default_minimass 3\n2,0,0,0", [2, 9, 3]),
        ("Rig\nset_node_defaults 70\nnodes\n0,0,0,0\nset_node_defaults -1\n1,0,0,0", [70, 50]),
        ("Rig\nglobals\n900,0\nminimass\n0\nnodes\n0,0,0,0\n1,1,0,0,h\n2,0,0,9\nties\n2,0.5,1,1,1", [450, 200, 250]),
    ],
)
def test_masses(text, expected):
    assert masses(text) == pytest.approx(expected)


def test_who_uses_the_beam_defaults():
    text = NODES + "set_beam_defaults 100,10,5,1000\nset_beam_defaults_scale 2,3,4,5\nnodes\n4,1,1,1,h\nbeams\n0,1\n"
    text += "shocks\n0,1,7,8,1,1,2\ntriggers\n0,1,1,1,1,2\n"
    assert [
        [beam[key] for key in ("keyword", "spring", "damping", "deform", "break", "length")]
        for beam in resolve(text)["beams"]
    ] == [
        ["nodes", 200, 3, 1.6e6, 500000, 0.4],
        ["beams", 200, 30, 1.6e6, 5000, 1],
        ["shocks", 7, 8, 1.6e6, 4000, 2],
        ["triggers", 0, 0, 1.6e6, 1000, 1],
    ]


def test_the_validator_removes_a_row_and_overlooks_the_next():
    data = resolve(NODES + "commands\n0,1,1,1,2,0,1\n0,2,1,1,2,0,1\n0,3,1,1,2,0,1\n")
    assert [beam["node_b"] for beam in data["beams"]] == [2]


def test_the_default_configuration_sorts_first_and_the_last_row_wins():
    text = NODES + "section 1 soft\nbrakes\n1\nsection 1 Hard\nbrakes\n2\nend_section\nbrakes\n3\n"
    assert resolve(text)["drive_train"]["brake_torque"] == 2
    assert resolve(text, "--config", "soft")["drive_train"]["parking_brake_torque"] == 2
    result = run("export", "resolved", "-", "--config", "hard", stdin=text)
    assert (result.status, "'Hard', 'soft'" in result.stderr) == (2, True)


def test_the_engine_gets_the_built_in_values_and_its_swapped_times():
    engine = resolve(NODES + "engine\n600,2000,500,4,3,1,2\nengoption\n2,c,-1,0.9,0.6\ntorquecurve\ndiesel")[
        "drive_train"
    ]["engine"]
    wanted = {
        "idle_rpm": 600,
        "cutoff_rpm": 2500,
        "clutch_force": 5000,
        "clutch_time": 0.54,
        "shift_time": 0.6,
        "braking_torque": 100,
    }
    assert {key: engine[key] for key in wanted} == wanted
    assert engine["torque_curve"][1] == [1000, 0.79]


def test_inspect_summarises_a_truck():
    facts = json.loads(run("inspect", SAMPLES / "flatbed.truck", "--json").stdout)
    assert (facts["total_nodes"], facts["wheels"], facts["driven_wheels"], facts["forward_gears"]) == (133, 4, 2, 5)
    assert facts["total_mass"] == pytest.approx(
        sum(node["mass"] for node in resolve(SAMPLES / "flatbed.truck")["nodes"])
    )
    text = run("inspect", SAMPLES / "crane.fixed").text
    for line in ("type: load", "configurations: heavy (shown), lit", "oldest release: 0.38", "files: beacon.mesh"):
        assert line in text.splitlines()


@pytest.mark.parametrize(
    ("text", "release"),
    [
        ("end", "0.36"),
        ("", "0.4.5"),
        ("FIXES\nend", "0.4.5"),
        ("description\nfixes\nend", "2022.12"),
        ("scripts\nend", "2026.01"),
    ],
)
def test_the_oldest_release(text, release):
    assert json.loads(run("inspect", "-", "--json", stdin=NODES + text).stdout)["oldest_release"] == release


def drawn(source, *flags, **options):
    result = run("export", "svg", source, *flags, **options)
    assert result.status == 0, result.stderr
    return ElementTree.fromstring(result.stdout)


def test_text_from_a_file_stays_text_in_a_picture():
    title = '</title><script>&"\x1b'
    for picture in (
        drawn("-", stdin=NODES.replace("Rig", title)),
        drawn("-", stdin=f"DynamicsJointTreeGroupData {{ tag: hash = {title!r} }}"),
    ):
        assert {element.tag.rpartition("}")[2] for element in picture.iter()} <= {
            "svg",
            "title",
            "rect",
            "text",
            "path",
            "circle",
            "g",
        }
        assert '</title><script>&"\\x1b' in picture.itertext()


def test_each_node_and_beam_has_its_line_and_labels_number_the_nodes():
    picture = drawn("-", "--labels", stdin=NODES + "nodes2\n<b>,2,2,2\nbeams\n0,1\n1,2\n2,3\n3,<b>,q\n")
    tooltips = {
        element.text.split("\n")[0]: element.text for element in picture.iter() if element.tag.endswith("title")
    }
    assert {"node 1, line 4: 1,1,0,0", "node <b>, line 8: <b>,2,2,2", "beams, line 10: 0,1"} <= tooltips.keys()
    assert "warning[unknown-option]" in tooltips["beams, line 13: 3,<b>,q"]
    assert {"0", "1", "2", "3", "<b>"} <= {element.text for element in picture.iter() if element.tag.endswith("text")}
    assert "3" not in drawn("-", stdin=NODES).itertext()


def test_faults_are_drawn_red_in_each_view():
    def red(text):
        return Counter(
            element.tag.rpartition("}")[2]
            for element in drawn("-", stdin=text).iter()
            if element.get("stroke") == "#d7191c"
        )

    assert red(NODES + "beams\n0,1\n1,2\n2,3\n") == {}
    assert red(NODES + "4,1,1,1,?\nbeams\n0,1\n1,2\n2,4\n3,99\n") == {"circle": 3, "path": 4}


@pytest.mark.parametrize("text", ["Rig\nnodes\n", "Rig\nnodes\n0,0,0,0\n1,nan,inf,1e30\nbeams\n0,1\nglobals\ninf,1"])
def test_degenerate_trucks_are_still_drawn(text):
    assert "nan" not in "".join(
        element.get("d", "") + element.get("cx", "") for element in drawn("-", stdin=text).iter()
    )


def test_a_group_is_plotted_from_root_to_tip():
    texts = list(drawn(SAMPLES / "chain-16.13.yaml").itertext())
    assert {"Hair_Root", "Damping", "0.2 to 0.8", "180 (default)"} <= set(texts)
