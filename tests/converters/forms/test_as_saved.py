"""Files as people save them give what the clean file gives, or a message that names the cause."""

import codecs
import json
import os
import subprocess
import sys

import pytest

from rigform.converters import diff, load, loads
from rigform.schemas import validate
from tests.support import LFS_POINTER, SAMPLES, refusal, run

TEXT_SAMPLES = ["flatbed.truck", "skin-16.22.rito", "chain-16.18.json", "cart.yaml", "car.jolt.yaml"]
SAVINGS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: text.replace(", ", ",\t").encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
}
TRUCK = "rigform: 1\nkind: truck\ndata:\n  title: T\n  body:\n"
GROUP = "rigform: 1\nkind: DynamicsJointTreeGroupData\ndata:\n"


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", TEXT_SAMPLES)
def test_the_way_of_saving_changes_nothing(tmp_path, sample, saving):
    content = SAVINGS[saving]((SAMPLES / sample).read_text())
    for name in (f"мой 車 {sample.upper()}", "text.bin"):
        (tmp_path / name).write_bytes(content)
        changes = diff(load(SAMPLES / sample), load(tmp_path / name))
        assert [change for change in changes if ",\t" not in str(change.new)] == []


@pytest.mark.parametrize("saving", ["bom", "powershell"])
def test_what_the_game_would_misread_is_a_warning(saving):
    findings = validate(loads(SAVINGS[saving]((SAMPLES / "flatbed.truck").read_text())))
    assert [(finding.code, finding.severity) for finding in findings] == [("wrong-encoding", "warning")]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_that_is_not_utf8_gets_findings_escaped_and_data_exact(tmp_path, encoding):
    (tmp_path / "車.truck").write_text("Грузовик\nnodes\n0,0,0,ы\n", encoding="utf-8")

    def rigform(*arguments):
        command, environment = [sys.executable, "-m", "rigform.cli", *arguments], {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True)

    assert json.loads(rigform("convert", "車.truck", "--to", "json").stdout)["data"]["title"] == "Грузовик"
    assert rb"\u8eca.truck:3" in rigform("validate", "車.truck").stdout


def test_keywords_may_have_any_case_in_a_document_too():
    body = "  - keyword: {}\n    rows:\n    - {{id: 0, x: 1, y: 2, z: 3}}\n    - {{keyword: {}, load_weight: 1}}\n"
    clean = loads(TRUCK + body.format("nodes", "set_node_defaults"))
    assert loads(TRUCK + body.format("NODES", "Set_Node_Defaults")) == clean


def test_words_that_yaml_takes_for_other_things_are_names():
    tree = loads(GROUP + "  JointTrees:\n  - {RootJointName: no, ExcludeJointNames: [n, 010, true, 1e3]}\n")
    assert tree.data["JointTrees"] == [{"RootJointName": "no", "ExcludeJointNames": ["n", "010", "true", "1e3"]}]


@pytest.mark.parametrize("name", ["020", "true", "12e45678", ".inf", "-.INF", ".NaN"])
def test_a_name_stays_as_typed_through_aliases_and_merges(name):
    trees = f"  - &t {{RootJointName: &n {name}}}\n  - {{RootJointName: *n}}\n  - *t\n  - {{<<: *t}}\n"
    group = loads(f"{GROUP}  JointTrees:\n{trees}  - {{RootJointName: {name}}}\n  - {{RootJointName: own, <<: *t}}\n")
    assert [tree["RootJointName"] for tree in group.data["JointTrees"]] == [name] * 5 + ["own"]
    truck = loads(f"title: &t {name}\nbody: [{{keyword: author, role: *t}}]\n", kind="truck", form="yaml")
    assert (truck.data["title"], truck.data["body"][0]["role"]) == (name, name)


def test_infinity_is_a_number_where_one_will_do():
    group = loads(GROUP + "  tag: &a .inf\n  ChainProperties: {Damping: {value: *a}}\n")
    assert group.data == {"tag": ".inf", "ChainProperties": {"Damping": {"value": "inf"}}}


def test_settings_and_side_files_are_read_as_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rigform.toml").write_bytes(SAVINGS["powershell"]('schema = "mine.json"\n'))
    (tmp_path / "mine.json").write_text("required: [licence]\n")
    result = run("validate", SAMPLES / "cart.yaml")
    assert (result.status, "licence" in result.text) == (1, True)


def test_yaml_with_a_tab_after_its_first_key_is_found_under_another_name(tmp_path):
    (tmp_path / "a.bin").write_text((SAMPLES / "cart.yaml").read_text().replace("rigform: 1", "rigform:\t1"))
    assert load(tmp_path / "a.bin") == load(SAMPLES / "cart.yaml")


@pytest.mark.parametrize("sample", TEXT_SAMPLES)
def test_text_named_bin_is_found_in_a_folder(tmp_path, sample):
    (tmp_path / "ours.bin").write_bytes(SAVINGS["powershell"]((SAMPLES / sample).read_text()))
    (tmp_path / "mesh.bin").write_bytes(b"\0\1\nnodes\n")
    (tmp_path / "notes.bin").write_text("some words\n")
    assert run("validate", tmp_path).stderr.startswith("1 file, 2 passed over")


@pytest.mark.parametrize(
    "text",
    [
        GROUP.replace("\n", "\r") + "  ChainProperties: {Damping: {value: 1,5}}\r",
        TRUCK + "  - keyword: nodes\n    rows:\n    - {id: 0, x: 1,5, y: 2, z: 3}\n",
        TRUCK + "  - keyword: nodes\n    rows:\n    - id: 0\n      x: 1,5\n      y: 2\n      z: 3\n",
        GROUP + "  ChainProperties: {Damping: {value: 1,5}}\n",
        GROUP + "  ChainProperties: {Damping: {Curve: {times: [0.0, 1.0],\n    values: [1,5, 0,8]}}}\n",
        '{"rigform": 1, "kind": "jolt-vehicle", "data": {"vehicle": {"maxTorque": 1,5}}}',
        "CurveScaledFloat {\n value: f32 = 1,5\n}",
        "Example {\n x: vec2 = { 1,5, 0,5 }\n}",
        "Example {\n x: list[f32] = {\n  1,5\n  0,5\n }\n}",
        "T\nglobals\n1, 1\nnodes\n0, 1,5, 2,0, 0,5\n",
    ],
)
def test_a_decimal_comma_is_named(text):
    said = run("validate", "-", stdin=text).text
    assert "if 1,5 is one number, write it with a point and not a decimal comma" in said


def test_a_decimal_comma_before_an_exponent_is_named():
    assert "if 1,5e-3 is one number" in refusal(loads, GROUP + "  ChainProperties: {Damping: {value: 1,5e-3}}").message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (codecs.BOM_UTF8, "empty"),
        (b'{"rigform": "1"}', "remove the quotes"),
        (b'# mine\n{"rigform": 1}', "starts with //"),
        (b'{"rigform": 1 /* mine\n}', "never closed"),
        (LFS_POINTER, "Git LFS"),
        (b"<!DOCTYPE html>\n<p>Not found</p>\n", "web page"),
        ("rigform: 1\n".encode("utf-32"), "UTF-32"),
        (b"RW\2\0" + bytes(300), "version 3"),
        (b"Rar!\x1a\7\0", "unpack it"),
    ],
)
def test_a_mistaken_file_is_named(content, cause):
    assert cause in refusal(loads, content, form="json").message
