"""Where values stand in JSON, YAML and msgpack, and the edits between two trees."""

import pickle

import pytest

from rigform.converters import dumps, load, loads
from rigform.schemas.core.document import origin_of
from rigform.schemas.core.edits import Edit, EditLog, edits_between
from tests.support import DATA_FORMS, SAMPLES, kind_for, refusal

GROUP = "rigform: 1\nkind: DynamicsJointTreeGroupData\ndata:\n"


def scalar_paths(value, path):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return [inner for step, item in items for inner in scalar_paths(item, f"{path}/{step}")]
    return [path]


@pytest.mark.parametrize("form", DATA_FORMS)
def test_the_path_at_a_values_span_is_its_own_and_nothing_is_scanned_before(form):
    document = loads(dumps(load(SAMPLES / "crane.fixed"), form))
    source = origin_of(document).source
    dumps(document, "msgpack")
    assert "root" not in vars(source)
    for path in scalar_paths(document.data, "/data"):
        start, end = source.span(path)
        assert source.path_at(start) == source.path_at(end - 1) == path
    assert dumps(pickle.loads(pickle.dumps(document))) == dumps(document)
    assert (source.span("/data/nothing"), source.path_at(10**6)) == (None, None)


@pytest.mark.parametrize(
    ("text", "kind", "word", "path"),
    [
        (GROUP + "  generatelaterallinks: true\n", None, "true", "/data/GenerateLateralLinks"),
        (GROUP + "  generatelaterallinks: true\n", None, "generate", "/data/GenerateLateralLinks"),
        ("vehicle: {up: [0, 1.5, 0]}\n", "jolt-vehicle", "1.5", "/data/vehicle/up"),
        ("vehicle: {}\na: &n {p: 1}\nb: {<<: *n}\n", "jolt-vehicle", "*n", "/data/b"),
    ],
)
def test_a_path_is_one_that_the_document_has(text, kind, word, path):
    assert origin_of(loads(text, kind=kind)).source.path_at(text.index(word)) == path


@pytest.mark.parametrize(
    ("text", "underlined"),
    [
        ("# 😀\r\nvehicle: {é: 1, maxTorque: &a high}\r\n", "&a high"),
        ('{"vehicle":\n {"é": 1, "maxTorque": "high"}}', '"high"'),
        ("vehicle:\n  maxTorque:\n    - 1\n", "maxTorque"),
    ],
)
def test_a_finding_has_the_columns_of_its_value_or_else_its_key(text, underlined):
    found = refusal(loads, text, kind="jolt-vehicle")
    assert (found.line, found.end_line) == (2, 2)
    assert text.splitlines()[1][found.column - 1 : found.end_column - 1] == underlined


@pytest.mark.parametrize(("title", "checks"), [("T", 1), ("010", 2), (".inf", 2)])
def test_text_is_told_by_its_field_without_trials(monkeypatch, title, checks):
    text = f"title: {title}\nbody: [{{keyword: brakes, rows: [{{brake_force: .inf}}]}}]\n"
    kind, calls = type(kind_for(loads(text, kind="truck"))), []
    check = kind.check_structure
    monkeypatch.setattr(kind, "check_structure", lambda *arguments: calls.append(1) or check(*arguments))
    data = loads(text, kind="truck").data
    assert (data["title"], data["body"][0]["rows"][0]["brake_force"], len(calls)) == (title, "inf", checks)


def test_a_node_may_have_a_name_that_looks_like_a_number_but_a_number_is_no_text():
    text = "title: T\nbody: [{keyword: beams, rows: [{node_a: 1.50, node_b: 010}]}]\n"
    assert loads(text, kind="truck").data["body"][0]["rows"] == [{"node_a": "1.50", "node_b": 10}]
    assert "found true" in refusal(loads, "vehicle: {maxTorque: True}\n", kind="jolt-vehicle").message


def test_a_hash_that_was_set_is_not_taken_for_what_the_file_had_there():
    document = loads(GROUP + "  tag: hair\n")
    document.data["tag"] = 123
    assert b"0x0000007b" in dumps(document, "ritobin")


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, []),
        ({"a/b": [1]}, {"a/b": [1.0]}, [Edit("set", "/a~1b/0", 1.0, "/a~1b/0")]),
        ([0.0, 1], [-0.0, True], [Edit("set", "/0", -0.0, "/0"), Edit("set", "/1", True, "/1")]),
        ({"a": 1}, {"b": 2, "a": 1}, [Edit("insert", "", 2, "/b", "a")]),
        ({"a": 1}, {"b": 2}, [Edit("insert", "", 2, "/b"), Edit("remove", "/a", 1, "")]),
        ({"a": [1]}, {"b": [1, 2]}, [Edit("rename", "/a", "b", "/b"), Edit("insert", "/a", 2, "/b/1")]),
        (["a", "b", {"x": 1}], ["b", {"x": 2}], [Edit("remove", "/0", "a", ""), Edit("set", "/2/x", 2, "/1/x")]),
        ([{"id": 1}], [{"id": 2}], [Edit("set", "/0/id", 2, "/0/id")]),
        ([{"id": 1}], [{"x": 1}], [Edit("remove", "/0", {"id": 1}, ""), Edit("insert", "", {"x": 1}, "/0")]),
    ],
)
def test_the_edits_between_two_trees(old, new, edits):
    assert edits_between(old, new, ["id"]) == edits


@pytest.mark.parametrize("gone", ["/0", "/1"])
def test_of_two_equal_items_the_one_that_is_known_to_be_gone_is_removed(gone):
    assert edits_between(["a", "a"], ["a"], log=EditLog({"": [int(gone[1:])]})) == [Edit("remove", gone, "a", "")]
