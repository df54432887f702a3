from copy import deepcopy

import pytest

from rigform.converters import dumps, load, loads, select
from rigform.schemas import Document
from tests.support import CORPUS, needs_corpus, refusal, run

CHAINS = "/data/entries/0/skinMeshProperties/rigPoseModifierData"


def values(file, selector, **tests):
    return [match.value for match in select(load(file), selector, **tests)]


def without_names(file):
    return loads(run("convert", file, "--to", "json", "--no-names").stdout)


@pytest.mark.parametrize(
    ("file", "selector", "tests", "expected"),
    [
        ("flatbed.truck", "NODES.Y", {"where": {"id": 9}}, [0.45]),
        ("flatbed.truck", "nodes.id", {"where": ["x=2.0", "z=-*"], "value": 8}, [8]),
        ("flatbed.truck", "nodes.id", {"where": {"id": 9, "options": "n"}}, [9]),
        ("flatbed.truck", "nodes.id", {"where": {"id": 9, "load_weight": "*"}}, []),
        ("flatbed.truck", "/data/body/15/rows/10/y", {}, [0.45]),
        ("flatbed.truck", "/data/body/15/rows/10/y", {"where": "id=8"}, []),
        ("flatbed.truck", "/data/body/999", {}, []),
        ("car.jolt.yaml", "wheel.maxSteerAngle", {}, [0, 0]),
        ("car.jolt.yaml", "*.leftWheel", {}, [0]),
        ("car.jolt.yaml", "Body.*", {"value": "0.9"}, [0.9]),
        ("car.jolt.yaml", "Differential", {}, [{"leftWheel": 0, "rightWheel": 1}]),
        ("car.jolt.yaml", "Differential", {"value": 7}, []),
        ("car.jolt.yaml", "nodes.y", {}, []),
        ("skin-16.22.rito", "*.*", {"value": "hair_*"}, ["Hair_Root", "Hair_Band"]),
        ("skin-16.22.rito", "BaseRigPoseModifierData.missing", {}, []),
        ("cape.yaml", "CurveScaledFloat.value", {}, [0.3]),
    ],
)
def test_selectors(file, selector, tests, expected):
    assert values(file, selector, **tests) == expected


def test_a_class_stands_for_its_subclasses():
    assert [match.path for match in select(load("skin-16.22.rito"), "BaseRigPoseModifierData")] == [f"{CHAINS}/0"]


def test_a_name_matches_its_hash():
    skin = without_names("skin-16.22.rito")
    (match,) = select(skin, "DynamicsJointTreeData.rootjointname", value="Hair_Root")
    assert match.value.startswith("0x")
    assert [found.path for found in select(skin, "/data/entries/0/skinMeshProperties")] == [
        "/data/entries/0/0x45ff5904"
    ]


@pytest.mark.parametrize(
    ("selector", "tests", "words"),
    [
        ("node.y", {}, "did you mean 'nodes'"),
        ("beams.node_aa", {}, "did you mean 'node_a'"),
        ("nodes.y", {"where": {"idd": 1}}, "did you mean 'id'"),
        ("nodes[3].y", {}, "--where"),
        ("data/title", {}, "'/data/title'"),
        ("nodes.y.z", {}, "write Type.field"),
        ("", {}, "write Type.field"),
        ("/data/~", {}, "~0"),
        ("nodes.y", {"where": ["id"]}, "FIELD=GLOB"),
    ],
)
def test_a_bad_selector_gets_advice(selector, tests, words):
    finding = refusal(select, load("flatbed.truck"), selector, **tests)
    assert (finding.code, words in finding.message) == ("bad-selector", True)


@pytest.mark.parametrize(
    ("file", "selector", "value", "code"),
    [
        ("flatbed.truck", "nodes.y", "high", "wrong-type"),
        ("flatbed.truck", "nodes", {"id": 0}, "missing-field"),
        ("flatbed.truck", "/data/body/15/rows/1/why", 1, "unknown-field"),
        ("car.jolt.yaml", "Wheel.radius", -1, "out-of-range"),
        ("skin-16.22.rito", "DynamicsJointTreeGroupData.GenerateLateralLinks", 3, "wrong-type"),
        ("skin-16.22.rito", "DynamicsJointTreeGroupData.LateralLinkMaterial", 300, "out-of-range"),
        ("skin-16.22.rito", "/data/entries/0/skinScale", 1, "untyped-property"),
        ("chain-16.13.yaml", "DynamicsJointTreeGroupData.tag", "Cape", "not-in-version"),
    ],
)
def test_a_wrong_value_changes_nothing(file, selector, value, code):
    document = load(file)
    before = deepcopy(document.data)
    with pytest.raises(Exception, match=code):
        select(document, selector, omitted=True)[0].set(value)
    assert document.data == before


def test_a_fault_elsewhere_does_not_keep_a_value_from_being_set():
    car = load("car.jolt.yaml")
    car.data["vehicle"]["wheelsSettings"][0]["radius"] = -1
    select(car, "Wheel.width", omitted=True)[0].set(0.2)
    assert car.data["vehicle"]["wheelsSettings"][0]["width"] == 0.2


def test_what_is_required_cannot_be_removed():
    assert refusal(select(load("flatbed.truck"), "nodes.y")[0].remove).code == "missing-field"
    *others, last = select(load("car.jolt.yaml"), "Wheel")
    for wheel in others:
        wheel.remove()
    assert refusal(last.remove).code == "wrong-length"


def test_matches_stay_right_while_others_are_removed():
    truck = load("flatbed.truck")
    nodes, heights = select(truck, "nodes"), select(truck, "nodes.y")
    for index in (2, 0, 5, 2):
        nodes[index].remove()
    select(truck, "nodes", where={"id": 3})[0].remove()
    heights[6].set(7.0)
    assert [match.value for match in select(truck, "nodes.id")][:3] == [1, 4, 6]
    assert [match.value for match in select(truck, "nodes.id", where={"y": 7})] == [6]
    assert refusal(heights[3].set, 1.0).code == "bad-call"


@pytest.mark.parametrize("has_names", [True, False])
def test_a_chain_brings_its_classes_and_types(has_names):
    skin = load("skin-16.22.rito") if has_names else without_names("skin-16.22.rito")
    select(skin, CHAINS)[0].remove()
    select(skin, f"{CHAINS}/-")[0].set(load("cape.yaml"))
    text = dumps(loads(dumps(loads(dumps(skin, "json")), "bin")), "ritobin").decode()
    assert "rigPoseModifierData: list[pointer]" in text
    assert "Damping: embed = CurveScaledFloat" in text


def test_the_types_of_an_old_version_come_along():
    old = Document("PhysicsSimGlobalSettings", "16.6", {"ConstraintIterations": 5})
    skin = load("skin-16.22.rito")
    select(skin, f"{CHAINS}/-")[0].set(old)
    assert b"ConstraintIterations: i32 = 5" in dumps(skin, "ritobin")


@needs_corpus
def test_the_history_gives_the_type_of_an_omitted_property():
    skin = load("skin-16.22.rito", meta_db=CORPUS / "league/meta.db.json")
    select(skin, "SkinMeshDataProperties.skinscale", omitted=True)[0].set(1.5)
    assert b"skinScale: f32 = 1.5" in dumps(loads(dumps(skin, "json")), "ritobin")
