"""`find`, `set` and `remove` go by all that a user's schema says."""

import json
from pathlib import Path

import pytest

from rigform.schemas.model.json_schema.kind import UserKind
from tests.converters.kinds.support import NUMBER, TEXT, record, ref, write_kind
from tests.support import run

FILE = Path("a.thing.json")
POINT = record(x=NUMBER)


def edited(schema, data, *command, changes=(), defs=None):
    """The exit status, and what the file then holds."""
    kind = write_kind(schema, *changes, defs=defs, files=["*.thing.*"], **{"version-field": "format"})
    FILE.write_text(json.dumps(data))
    return run(*command, FILE, "--in-place", "--kinds", kind).status, json.loads(FILE.read_text())


@pytest.mark.parametrize("type_name", ["Effect", "Burn", "Timed", "*"])
def test_an_object_has_each_of_its_types(type_name):
    defs = {
        "Effect": {"oneOf": [ref("Burn"), record("tag", tag={"const": "heal"})]},
        "Burn": {"allOf": [ref("Timed")], "properties": {"tag": {"const": "burn"}, "heat": NUMBER}},
        "Timed": {"properties": {"seconds": NUMBER | {"default": 1}}},
    }
    command = ("set", f"{type_name}.heat", "2", "--where", "seconds=1")
    result = edited(record(at=ref("Effect")), {"at": {"tag": "burn"}}, *command, defs=defs)
    assert result == (0, {"at": {"tag": "burn", "heat": 2}})


def test_a_match_inside_another_does_not_reach_into_the_new_value():
    schema, data = record(x=NUMBER, next={"$ref": "#"}), {"next": {"next": {"x": 1}}}
    assert edited(schema, data, "set", "Thing.next", "{x: 2}") == (0, {"next": {"x": 2}})


def test_a_title_may_have_spaces():
    assert edited(POINT | {"title": "Map point"}, {}, "set", "map point.x", "1") == (0, {"x": 1})


@pytest.mark.parametrize("selector", ["Thing.id", "/id"])
def test_fields_that_differ_in_case_alone_are_two(selector):
    assert edited(record(ID=TEXT, id=TEXT), {"ID": "a"}, "set", selector, "b") == (0, {"ID": "a", "id": "b"})


@pytest.mark.parametrize(
    ("rules", "command", "after"),
    [
        ({"minItems": 3}, ("set", "/all/1/x", "9"), [0, 9, 2, 3]),
        ({"minItems": 3}, ("remove", "/all/1"), [0, 2, 3]),
        ({"minItems": 4}, ("remove", "/all/1"), None),
        ({"uniqueItems": True}, ("set", "*.x", "7"), None),
        ({"minItems": 2}, ("remove", "*", "--where", "x=[02]"), [1, 3]),
        ({"minItems": 3}, ("remove", "*", "--where", "x=[02]"), None),
        ({"uniqueItems": True}, ("set", "/all/1/x", "3"), None),
        ({"prefixItems": [record(x={"const": 0})]}, ("set", "/all/1/x", "9"), [0, 9, 2, 3]),
        ({"contains": record(x={"const": 1})}, ("set", "/all/2/x", "9"), [0, 1, 9, 3]),
    ],
)
def test_an_edit_in_a_list_is_judged_with_the_other_items(rules, command, after):
    def data(numbers):
        return {"format": 2, "all": [{"x": x} for x in numbers]}

    schema = record(all={"type": "array", "items": ref("P"), **rules})
    assert edited(schema, data(range(4)), *command, defs={"P": POINT}) == (0 if after else 1, data(after or range(4)))


def test_an_edit_does_not_turn_a_file_without_a_version_into_an_older_one():
    assert edited(POINT, {"x": 1}, "set", "Thing.x", "far", changes=[{"change": "x", "was": TEXT}]) == (1, {"x": 1})


@pytest.mark.parametrize(("typed", "value"), [("null", None), ("~", None), ("Axe #2", "Axe #2"), ("'a' #2", "a")])
def test_a_value_is_taken_as_it_was_meant(typed, value):
    assert edited(record(a={"type": ["string", "null"]}), {"a": ""}, "set", "/a", typed) == (0, {"a": value})


def test_a_field_of_the_data_never_passes_for_the_version():
    assert edited({"type": "object"}, {"format": 1}, "set", "/format", "2") == (1, {"format": 1})
    Path("b.json").write_text('{"rigform": 1, "kind": "thing", "version": "1", "data": {"format": 2}}')
    result = run("convert", "b.json", "-o", "b.thing.json", "--kinds", "thing.kind.json")
    assert (result.status, "gives its version" in result.stderr, Path("b.thing.json").exists()) == (1, True, False)


@pytest.mark.parametrize("selector", ["Thing", "Thing.x"])
def test_a_refusal_to_remove_says_so(selector):
    FILE.write_text('{"x": 1}')
    kind = write_kind(record("x", x=NUMBER), files=["*.thing.*"])
    assert "cannot be removed" in run("remove", selector, FILE, "--kinds", kind).stderr


@pytest.mark.parametrize(("command", "rest"), [(("set", "P.t", "12"), {"t": "12"}), (("remove", "P.t"), {})])
def test_many_edits_under_a_rule_for_the_whole_list_are_checked_together(monkeypatch, command, rest):
    calls, validate = [], UserKind.validate
    monkeypatch.setattr(UserKind, "validate", lambda *arguments: calls.append(1) or validate(*arguments))
    schema = record(all={"type": "array", "items": ref("P"), "uniqueItems": True})
    data = {"all": [{"x": x, "t": ""} for x in range(30)]}
    result = edited(schema, data, *command, defs={"P": record(x=NUMBER, t=TEXT)})
    assert (result, len(calls) < 6) == ((0, {"all": [{"x": x, **rest} for x in range(30)]}), True)
