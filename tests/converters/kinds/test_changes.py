"""Each change of the manual's table, up and down."""

from pathlib import Path

import pytest

from rigform.converters import Workspace
from rigform.schemas import Document
from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import SAMPLES, refusal

ONE = {"type": "number", "default": 1}
NESTED = record(stats=record(damage=ONE, speed=NUMBER))
TABLE = [{"from": 0, "to": "low"}, {"from": 1, "to": "high"}]
GRADE = record(a={"enum": ["low", "high", "top"]}), {"change": "a", "was": {"type": "integer"}, "values": TABLE}
LIST = record(a={"type": "array", "items": TEXT}), {"change": "a", "was": TEXT, "wrap": "list"}


@pytest.mark.parametrize(
    ("schema", "change", "old", "new"),
    [
        (record("a", a=ONE), {"add": "a"}, {}, {"a": 1}),
        (record(a=ONE), {"add": "a"}, {}, {}),
        (record(), {"remove": "a", "was": ONE, "required": True}, {"a": 1}, {}),
        (record(b=ONE, z=ONE), {"rename": "a", "to": "b"}, {"a": 2, "z": 3}, {"b": 2, "z": 3}),
        (NESTED, {"move": "damage", "to": "stats.damage"}, {"damage": 4}, {"stats": {"damage": 4}}),
        (NESTED, {"move": "damage", "to": "stats.damage"}, {}, {}),
        (
            NESTED,
            {"move": "damage", "to": "stats.damage"},
            {"stats": {"speed": 2}, "damage": 4},
            {"stats": {"speed": 2, "damage": 4}},
        ),
        (
            record(damage=ONE, stats=record()),
            {"move": "stats.damage", "to": "damage"},
            {"stats": {"damage": 4}},
            {"damage": 4},
        ),
        (*GRADE, {"a": 1}, {"a": "high"}),
        (*LIST, {"a": "x"}, {"a": ["x"]}),
        (record(a=NUMBER), {"change": "a", "was": {"type": "integer"}, "scale": 0.01}, {"a": 110}, {"a": 1.1}),
        (
            record(a={"items": NUMBER}),
            {"change": "a", "was": {"items": NUMBER}, "scale": 10},
            {"a": [0.07, 2]},
            {"a": [0.7, 20]},
        ),
        (record(a=TEXT), {"change": "a", "was": NUMBER}, {"a": 1.5}, {"a": "1.5"}),
        (record(a={"type": "boolean"}), {"change": "a", "was": {"enum": [0, 1]}}, {"a": 1}, {"a": True}),
        (
            record(a={"type": ["string", "null"]}),
            {"change": "a", "was": {"type": ["number", "null"]}},
            {"a": None},
            {"a": None},
        ),
    ],
)
def test_both_ways_without_a_loss(schema, change, old, new):
    kind = write_kind(schema, change)
    for data, versions, expected in ((old, "12", new), (new, "21", old)):
        result, codes = migrated(kind, data, *versions)
        assert (repr(result), "loss" in codes, bool(codes)) == (
            repr(expected),
            False,
            old != new or repr(old) != repr(new),
        )


@pytest.mark.parametrize(
    ("schema", "change", "data", "versions", "expected", "code"),
    [
        (record(a=ONE), {"add": "a"}, {"a": 1.0}, "21", {}, "dropped"),
        (record(a=ONE), {"add": "a"}, {"a": True}, "21", {}, "loss"),
        (record(a={"type": "array"}), {"add": "a"}, {"a": []}, "21", {}, "dropped"),
        (record(a={"default": [1]}), {"add": "a"}, {"a": []}, "21", {}, "loss"),
        (NESTED, {"add": "stats"}, {"stats": {"damage": 1}}, "21", {}, "dropped"),
        (record("a", a=NUMBER), {"add": "a"}, {}, "12", {}, "loss"),
        ({"properties": {"a": ONE}}, {"add": "a"}, {"a": 5, "mine": 1}, "12", {"a": 5, "mine": 1}, "comes-into-effect"),
        ({"properties": {"a": ONE}}, {"add": "a"}, {"a": "x"}, "12", {}, "loss"),
        (record(), {"remove": "a", "was": ONE}, {"a": 2}, "12", {}, "loss"),
        (record(), {"remove": "a", "was": ONE, "unused": True}, {"a": 2}, "12", {}, "dropped"),
        (record(b=ONE), {"rename": "a", "to": "b"}, {"a": 2, "b": 3}, "12", {"b": 2}, "loss"),
        (record(b=ONE), {"rename": "a", "to": "b"}, {"a": 2, "mine": 3}, "12", {"b": 2, "mine": 3}, "not-examined"),
        (*GRADE, {"a": 7}, "12", {}, "loss"),
        (*GRADE, {"a": "top"}, "21", {}, "loss"),
        (
            record(a=NUMBER),
            {"change": "a", "was": NUMBER, "values": [{"from": 1, "to": 2}]},
            {"a": 2},
            "12",
            {},
            "loss",
        ),
        (*LIST, {"a": ["x", "y"]}, "21", {}, "loss"),
        (record(a=NUMBER), {"change": "a", "was": {"type": "integer"}, "scale": 0.01}, {"a": 1.005}, "21", {}, "loss"),
        (record(a=NUMBER), {"change": "a", "was": TEXT}, {"a": "007"}, "12", {}, "loss"),
        (record(a=ONE), {"change": "a", "was": NUMBER | {"default": 2}}, {}, "12", {"a": 2}, "default-written"),
        (record(a=ONE), {"change": "a", "was": NUMBER | {"default": 2}}, {}, "21", {"a": 1}, "default-written"),
    ],
)
def test_one_way(schema, change, data, versions, expected, code):
    result, codes = migrated(write_kind(schema, change), data, *versions)
    assert (result, code in codes, "loss" in codes) == (expected, True, code == "loss")


RENAME = {"type": "Part", "rename": "old", "to": "new"}
TAGGED = {
    "Part": record("is", **{"is": {"const": "Part"}}, new=NUMBER),
    "Other": record("is", **{"is": {"const": "Other"}}, old=NUMBER),
}


@pytest.mark.parametrize(
    ("holder", "wrap"),
    [
        (ref("Part"), lambda part: part),
        ({"items": {"items": ref("Part")}}, lambda part: [[part], []]),
        ({"prefixItems": [TEXT, ref("Part")]}, lambda part: ["x", part]),
        ({"additionalProperties": ref("Part")}, lambda part: {"a/b": part}),
        ({"patternProperties": {"^p": ref("Part")}}, lambda part: {"p1": part, "q": {"old": 1}}),
        ({"anyOf": [ref("Part"), {"type": "null"}, TEXT]}, lambda part: part),
        ({"allOf": [ref("Part")]}, lambda part: part),
        ({"items": {"oneOf": [ref("Other"), ref("Part")]}}, lambda part: [part, {"is": "Other", "old": 1}]),
        ({"if": {"required": ["is"]}, "then": ref("Part")}, lambda part: part),
        (
            {"properties": {"again": {"$ref": "#/properties/at"}, "it": ref("Part")}},
            lambda part: {"again": {"it": part}},
        ),
    ],
)
def test_a_change_reaches_its_type_at_any_depth(holder, wrap):
    kind = write_kind(record(at=holder), RENAME, defs=TAGGED)
    assert migrated(kind, {"at": wrap({"is": "Part", "old": 1})}, "1", "2") == (
        {"at": wrap({"is": "Part", "new": 1})},
        ["renamed"],
    )


def test_a_renamed_type_has_its_old_name_in_older_data_and_changes():
    changes = (RENAME | {"type": "Piece"}, {"rename-type": "Piece", "to": "Part"})
    kind = write_kind(record(at={"oneOf": [ref("Other"), ref("Part")]}), *changes, defs=TAGGED)
    old, new = {"at": {"is": "Piece", "old": 1}}, {"at": {"is": "Part", "new": 1}}
    assert (migrated(kind, old, "1", "2")[0], migrated(kind, new, "2", "1")[0]) == (new, old)


def test_a_default_that_holds_objects_is_of_each_version():
    schema = record(at=ref("Part") | {"default": {"is": "Part", "new": 3}})
    kind = write_kind(schema, {"add": "at"}, RENAME | {"version": "3"}, defs=TAGGED, versions="123")
    assert migrated(kind, {"at": {"is": "Part", "new": 3}}, "3", "1") == ({}, ["renamed", "dropped"])


def test_a_plugin_gives_steps_and_a_pydantic_model():
    Path("steps.py").write_text("""
from pydantic import BaseModel

class Thing(BaseModel, extra="forbid"):
    names: list[str] = []

def split(found, report):
    found.values["names"] = found.values.pop("name", "").split()

def join(found, report):
    found.values["name"] = " ".join(found.values.pop("names", ()))

def register(registry):
    registry.add_step("split", split)
    registry.add_step("join", join)
    changes = [{"add": "names"}, {"call": "split", "back": "join"}, {"remove": "name", "was": {"type": "string"}}]
    changes = [{"version": "2", "type": "Thing", **change} for change in changes]
    registry.describe_kind({"name": "person", "versions": ["1", "2"], "schema": Thing, "changes": changes})
""")
    workspace = Workspace("steps.py")
    old = workspace.loads("{rigform: 1, kind: person, version: '1', data: {name: A B}}")
    new, (finding,) = workspace.migrate(old, "2")
    assert (new.data, finding.code, workspace.migrate(new, "1").document) == ({"names": ["A", "B"]}, "converted", old)
    one_way = write_kind({}, {"call": "split"})
    assert migrated(one_way, {"names": []}, "2", "1", "steps.py") == ({"names": []}, ["loss"])


def test_one_change_may_name_several_types_and_fields_and_a_rename_that_is_undone_is_no_news():
    workspace = Workspace(kinds=[SAMPLES / "tiled-map.kind.yaml"])
    tiles = [{"type": "door", "x": 0, "y": 0}]
    data = {"width": 1, "height": 1, "class": "", "layers": [{"class": ""}], "tilesets": [{"tiles": tiles}]}
    old, findings = workspace.migrate(Document("tiled-map", "1.10", data), "1.8")
    assert old.data == {"width": 1, "height": 1, "layers": [{}], "tilesets": [{"tiles": [{"type": "door"}]}]}
    assert [finding.code for finding in findings] == ["dropped"] * 4


def test_a_fault_that_the_file_had_hides_no_new_one():
    kind = write_kind(record("name", name=TEXT, a=NUMBER), {"add": "name"})
    assert migrated(kind, {"a": "x"}, "1", "2")[1] == ["not-examined", "loss"]


def test_a_tiles_size_is_that_of_its_image_until_it_has_its_own():
    def tiled(**tile):
        return {
            "width": 1,
            "height": 1,
            "layers": [],
            "tilesets": [{"tiles": [{"imagewidth": 8, "imageheight": 4, **tile}]}],
        }

    workspace = Workspace(kinds=[SAMPLES / "tiled-map.kind.yaml"])
    assert workspace.migrate(Document("tiled-map", "1.8", tiled()), "1.10").document.data == tiled(width=8, height=4)
    assert workspace.migrate(Document("tiled-map", "1.9", tiled(width=8, height=4)), "1.8").document.data == tiled()
    cropped = refusal(workspace.migrate, Document("tiled-map", "1.9", tiled(width=2)), "1.8")
    assert (cropped.code, cropped.path) == ("loss", "/data/tilesets/0/tiles/0/width")
