"""`derive`, and the comparison that it shares with `--against`."""

import json
from pathlib import Path

import pytest

from rigform.converters import Workspace, load
from rigform.schemas import Document
from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import errors, run, write

SPELLINGS = [
    ({"enum": ["x", "y"]}, {"oneOf": [{"const": "y"}, {"const": "x"}]}),
    ({"type": ["string", "null"]}, {"anyOf": [{"type": "null"}, TEXT]}),
    ({"anyOf": [ref("Part"), {"type": "null"}]}, {"oneOf": [{"type": "null"}, ref("Part")]}),
    ({"type": "integer", "minimum": 1}, {"type": "integer", "exclusiveMinimum": 0}),
]
PART = {"Part": record(x=NUMBER)}


def derive(*schemas, flags=()):
    write({f"{number}.json": json.dumps(schema).encode() for number, schema in enumerate(schemas, 1)})
    return run(
        "derive", "thing", *(f"{number}={number}.json" for number in range(1, len(schemas) + 1)), "-o", "k.yaml", *flags
    )


def changes(*schemas, flags=()):
    assert derive(*schemas, flags=flags).status == 0
    return [{key: one[key] for key in one if key != "version"} for one in load("k.yaml").data.get("changes", ())]


def comments():
    return [line.strip(" #") for line in Path("k.yaml").read_text().splitlines() if line.strip().startswith("#")]


def verdicts(data, versions="12"):
    return [not errors(Workspace(kinds=["k.yaml"]).validate(Document("thing", one, data))) for one in versions]


def test_one_schema_is_enough():
    assert changes(record("a", a=NUMBER)) == []
    assert (verdicts({"a": 1}, "1"), verdicts({}, "1")) == ([True], [False])


def test_a_likely_rename_is_a_comment_and_migration_refuses_to_lose_the_value():
    assert changes(record(dmg=NUMBER), record(damage=NUMBER)) == [
        {"type": "Thing", "add": "damage"},
        {"type": "Thing", "remove": "dmg", "was": NUMBER},
    ]
    assert comments() == ['This may be {"version": "2", "type": "Thing", "rename": "dmg", "to": "damage"}']
    assert migrated("k.yaml", {"dmg": 1}, "1", "2") == ({}, ["loss"])


def test_a_likely_move_is_a_comment_either_way():
    derive(record(hp=NUMBER, stats=record()), record(stats=record(hp=NUMBER)), record(hp=NUMBER, stats=record()))
    assert comments() == [
        'This may be {"version": "2", "type": "Thing", "move": "hp", "to": "stats.hp"}',
        'This may be {"version": "3", "type": "Thing", "move": "stats.hp", "to": "hp"}',
    ]


@pytest.mark.parametrize(("one", "other"), SPELLINGS)
def test_two_spellings_are_no_change_and_no_break(one, other):
    assert changes(*(record(a=schema) | {"$defs": PART} for schema in (one, other))) == []
    old, new = (
        write_kind(record(a=schema), defs=PART, name=name) for schema, name in ((one, "a.json"), (other, "b.json"))
    )
    assert run("validate", new, "--against", old, "--report", "json").findings == []


def test_another_spelling_hides_no_other_default_and_no_change_inside():
    old = write_kind(record(a=SPELLINGS[0][0] | {"default": "x"}, b=SPELLINGS[2][0]), defs=PART, name="a.json")
    new = write_kind(record(a=SPELLINGS[0][1] | {"default": "y"}, b=SPELLINGS[2][1]), defs={"Part": record(x=TEXT)})
    found = run("validate", new, "--against", old, "--report", "json").findings
    assert sorted(one["message"].split()[0] for one in found) == ["Part.x", "Thing.a"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ref("Size"), record(a=ref("Size"))),
        (ref("Size") | {"default": "s"}, record(a=ref("Size") | {"default": "s"})),
        (ref("Gone"), record()),
    ],
)
def test_the_change_that_a_break_names_mends_it_though_a_named_type_differs(old, new):
    types = {"Size": {"enum": ["s", "m"]}, "Gone": record(size=ref("Size"))}
    released, defs = write_kind(record(a=old), defs=types, name="a.json"), {"Size": {"enum": ["s"]}}
    (found,) = run("validate", write_kind(new, defs=defs), "--against", released, "--report", "json").findings
    kind = json.loads(Path(write_kind(new, defs=defs)).read_bytes())
    kind["data"]["versions"].append("NEW")
    kind["data"]["changes"] = [json.loads(found["message"].partition(" write ")[2])]
    write({"b.json": json.dumps(kind).encode()})
    assert run("validate", "b.json", "--against", released, "--report", "json").findings == []


@pytest.mark.parametrize(("default", "codes"), [("s", []), ("m", ["breaking-change"])])
def test_naming_the_type_of_a_field_with_a_default_is_no_break(default, codes):
    size = {"enum": ["s", "m"]}
    old = write_kind(record(a=size | {"default": "s"}), name="a.json")
    new = write_kind(record(a=ref("Size") | {"default": default}), defs={"Size": size})
    assert [one["code"] for one in run("validate", new, "--against", old, "--report", "json").findings] == codes


def test_a_type_keeps_its_changes_through_new_names_and_files():
    write({"parts.json": json.dumps({"kinds": {"Piece": record(x=NUMBER, y=NUMBER)}}).encode()})
    old = {"title": "Game 1.0", "$ref": "#/Root", "Root": record(part=record(x=NUMBER))}
    assert changes(old, {"title": "Game"} | record(part={"$ref": "parts.json#/kinds/Piece"})) == [
        {"type": "Piece", "add": "y"}
    ]


def test_a_type_that_is_gone_is_kept_for_the_older_versions():
    node = record(next=ref("Node"), up={"$ref": "#"})
    assert changes(record(a=ref("Node")) | {"$defs": {"Node": node}}, record()) == [
        {"type": "Thing", "remove": "a", "was": ref("Node")}
    ]
    assert (verdicts({"a": {"next": {"up": {}}}}), verdicts({"a": {"next": 1}})) == ([True, False], [False, False])


def test_a_types_own_rules_are_a_change():
    condition = {"if": {"required": ["a"]}, "then": {"properties": {"b": {"minimum": 1}}}}
    old_rules = {"type": "object", "additionalProperties": False}
    assert changes(record(a=NUMBER, b=NUMBER), record(a=NUMBER, b=NUMBER) | condition) == [
        {"type": "Thing", "rules-were": old_rules}
    ]
    assert verdicts({"a": 0, "b": 0}) == [True, False]


def test_a_type_that_no_change_can_reach_is_restated_whole():
    derive(*({"not": ref("Bad"), "$defs": {"Bad": record(key, **{key: NUMBER})}} for key in "ab"))
    assert (verdicts({"a": 1}), verdicts({"b": 1})) == ([False, True], [True, False])
    assert comments() == ["Its fields differ, and no change can reach them, so its objects stay as they are."]


def test_the_version_field_is_no_change():
    schemas = (record("head", head=record("v", v={"const": number})) for number in (1, 2))
    assert changes(*schemas, flags=("--version-field", "head.v")) == []


def test_examples_are_summed_up_by_field():
    write({"in/a.json": b'{"v": 1, "dmg": 1}', "in/b.json": b'{"v": 1, "dmg": 2}', "in/c.json": b'{"v": 1}'})
    result = derive(record(dmg=NUMBER), record(), flags=("--version-field", "v", "--examples", "in"))
    assert result.stderr.splitlines()[:3] == [
        "2 versions, 1 change",
        "1 of 3 examples would reach the newest version whole. The losses:",
        "  2 files: Thing.dmg",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ("x", "1=a.json", "1=a.json"),
        ("x", "a.json", "a.json"),
        ("truck", "1=a.json"),
        ("x y", "1=a.json"),
        ("x", "1=bad.json"),
        ("x", "1.10=a.json", "1.9=a.json"),
    ],
)
def test_a_bad_call_writes_nothing(arguments):
    write({"a.json": b"{}", "bad.json": b'{"type": 5}'})
    assert (run("derive", *arguments, "-o", "k.yaml").status, Path("k.yaml").exists()) == (2, False)


def test_no_file_is_replaced():
    write({"k.yaml": b"mine"})
    assert (derive({}).status, Path("k.yaml").read_bytes()) == (2, b"mine")
