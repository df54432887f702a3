import json
import zipfile
from pathlib import Path

import pytest

from rigform.converters import diff, load, select
from tests.packages import wad, zipped
from tests.support import corpus_files, run, tree

NODE_9 = ("--where", "id=9")


@pytest.fixture
def mod():
    run("convert", "skin-16.22.rito", "-o", "skin.bin")
    members = {name: Path(name).read_bytes() for name in ("flatbed.truck", "crane.fixed")}
    Path("mod.zip").write_bytes(zipped(members | {"WAD/a.wad.client": wad({7: Path("skin.bin").read_bytes()})}))
    return members


def test_find_gives_the_place_in_the_users_terms():
    assert json.loads(run("find", "nodes.y", "flatbed.truck", *NODE_9, "--json").text)["matches"] == [
        {"file": "flatbed.truck", "path": "/data/body/15/rows/10/y", "label": "node 9, y", "value": 0.45, "line": 44}
    ]
    assert run("find", "*.tag", "skin-16.22.rito").text.startswith(
        "skin-16.22.rito:12: Characters/Sample/Skins/Skin1, skinMeshProperties.rigPoseModifierData[0].JointTreeGroups[0].tag: "
    )


def test_find_escapes_what_a_terminal_would_obey():
    Path("a.truck").write_text("a\x1b[2Jb\nend\n")
    assert "\x1b" not in run("find", "truck.title", "a.truck").text


@pytest.mark.parametrize("number", ["-0.5", "-2", "-1e-3"])
def test_set_changes_one_token(number):
    before = Path("flatbed.truck").read_text()
    assert run("set", "nodes.y", number, "flatbed.truck", *NODE_9, "--in-place").status == 0
    assert Path("flatbed.truck").read_text() == before.replace("\n9, 2, 0.45,", f"\n9, 2, {float(number):g},")
    again = run("set", "nodes.y", number, "flatbed.truck", *NODE_9, "--check")
    assert (again.status, again.stderr) == (0, "")


@pytest.mark.parametrize("text", ["010", "true", "#1", "1e3"])
def test_a_bare_value_is_text_where_the_field_is(text):
    run("set", "truck.title", text, "flatbed.truck", "--in-place")
    assert load("flatbed.truck").data["title"] == text


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["set", "nodes.y", "banana", "flatbed.truck", "--in-place"], 1, "wrong-type"),
        (["set", "nodes.y", "[1", "flatbed.truck", "--in-place"], 2, "bad-value"),
        (["set", "nodes.y", "@absent.yaml", "flatbed.truck", "--in-place"], 2, "cannot-read"),
        (["set", "nodes.y", "1", "car.jolt.yaml", "-o", "new.yaml"], 1, "no-match"),
        (["set", "nodes.y", "1", "mod.zip", "--where", "id=999", "-o", "new.zip"], 1, "no-match"),
        (["set", "nodes.y", "1", ".", "--where", "id=999", "--in-place"], 1, "no-match"),
        (["set", "nodez.y", "1", ".", "--in-place"], 2, "bad-selector"),
        (["remove", "nodes.y", "flatbed.truck", "--in-place"], 1, "missing-field"),
        (["remove", "/data", "flatbed.truck", "--in-place"], 1, "bad-value"),
        (["remove", "beams", "flatbed.truck", "--check"], 1, "would-change"),
        (["find", "SkinMeshDataProperties.skinScale", "skin.bin"], 1, "no-match"),
    ],
)
def test_a_refusal_writes_nothing(mod, arguments, status, code):
    before = tree(".")
    result = run(*arguments, "--report", "json")
    assert (result.status, result.findings[-1]["code"], tree(".")) == (status, code, before)


def test_one_match_in_a_folder_is_enough():
    before = tree(".")
    assert run("set", "Body.overrideMass", "900", ".", "--in-place", "-j", "2").status == 0
    assert [name for name, content in tree(".").items() if content != before[name]] == ["car.jolt.yaml"]


def test_edits_reach_into_packages(mod):
    assert run("set", "*.*", "Braid", "mod.zip", "--value", "Hair_Root", "--in-place").status == 0
    (match,) = json.loads(run("find", "*.RootJointName", "mod.zip", "--value", "braid", "--json").text)["matches"]
    assert run("find", match["path"], match["file"]).status == 0
    with zipfile.ZipFile("mod.zip") as package:
        assert {name: package.read(name) for name in mod} == mod


def test_a_member_is_an_input(mod):
    assert run("remove", "beams", "mod.zip/flatbed.truck", "--in-place").status == 0
    assert [bool(select(load(f"mod.zip/{name}"), "beams")) for name in mod] == [False, True]
    assert run("convert", "mod.zip/crane.fixed").stdout == mod["crane.fixed"]
    assert "did you mean 'crane.fixed'" in run("validate", "mod.zip/crane.fixd").text


def test_a_pointer_is_taken_as_findings_print_it():
    Path("bare.yaml").write_text("GenerateLateralLinks: false\n")
    reading = ("bare.yaml", "--kind", "DynamicsJointTreeGroupData")
    assert run("set", "/GenerateLateralLinks", "true", *reading, "--in-place").status == 0
    assert Path("bare.yaml").read_text() == "GenerateLateralLinks: true\n"


@pytest.mark.slow
@pytest.mark.parametrize("path", corpus_files("league/bin/flint-skin0.bin", "league/bin/binreader-skin0.bin"))
def test_a_chain_goes_into_a_real_skin(path):
    (mesh,) = select(load(path), "SkinMeshDataProperties")
    assert run("set", f"{mesh.path}/rigPoseModifierData/-", "@cape.yaml", path, "-o", "new.bin").status == 0
    assert len(select(load("new.bin"), "DynamicsJointTreeData")) == 2
    assert [change.change for change in diff(load(path), load("new.bin"))] == ["added"]
    assert run("validate", "new.bin").status == 0


@pytest.mark.parametrize(("typed", "held"), [("0.123456789", "0.12345679"), ("16777217", "16777216.0"), ("2", "2 ")])
def test_set_reports_the_float_that_a_bin_holds(mod, typed, held):
    command = ("set", "CurveScaledFloat.value", typed, "skin.bin")
    assert f"0.6 became {held}" in run(*command, "--in-place").stderr
    assert run(*command, "--check").status == 0
