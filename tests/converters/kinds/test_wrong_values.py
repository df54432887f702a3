"""Migrations that could give a wrong value and still pass."""

import json
from pathlib import Path

import pytest

from rigform.converters import Workspace
from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import ROOT, refusal, run, tree, write

CASES = ROOT / "tests" / "cases"
SIZED = {"Rope": record(size=NUMBER), "Coin": record(size=NUMBER)}
SCALE_ROPE = {"type": "Rope", "change": "size", "was": NUMBER, "scale": 0.01}


def migrate(kind, content, target, *flags, name="a.weapon.json"):
    write({name: content.encode()})
    result = run("migrate", name, "--kinds", kind, "--to-version", target, "--in-place", "--report", "json", *flags)
    return result.status, Path(name).read_text(), [(one["code"], one["path"]) for one in result.findings]


def test_from_version_is_for_the_files_that_do_not_say_theirs():
    write(
        {
            "m/new.weapon.json": b'{"format": 3, "name": "a", "reach": 1.1}',
            "m/old.weapon.json": b'{"name": "a", "reach": 110}',
        }
    )
    result = run(
        "migrate",
        "m",
        "--kinds",
        "weapon.kind.yaml",
        "--from-version",
        "2",
        "--to-version",
        "3",
        "--in-place",
        "--report",
        "json",
    )
    assert [one["code"] for one in result.findings] == ["version-stated", "converted"]
    assert set(tree("m").values()) == {b'{"format": 3, "name": "a", "reach": 1.1}'}


def test_a_branch_is_chosen_by_the_schema_of_the_datas_own_version():
    content = (CASES / "rope.pickup.json").read_text()
    _, new, _ = migrate(CASES / "pickup.kind.yaml", content, "3", name="a.pickup.json")
    assert json.loads(new) == {"format": 3, "sort": "rope", "spec": {"size": 2.5}}
    assert migrate(CASES / "pickup.kind.yaml", new, "1", name="a.pickup.json")[1] == content


def conditional(test, **properties):
    branches = {word: {"properties": {"spec": ref(name)}} for word, name in (("then", "Rope"), ("else", "Coin"))}
    return {"properties": properties, "if": test, **branches}


def rule_for(name, rule):
    return {"properties": {name: rule}, "required": [name]}


@pytest.mark.parametrize(
    ("schema", "change", "rope", "coin"),
    [
        (
            conditional(rule_for("a", {"minimum": 2}), a=NUMBER),
            {"change": "a", "was": NUMBER, "scale": 0.01},
            {"a": 200},
            {"a": 199},
        ),
        (
            conditional(rule_for("a", {"minimum": 2}), a=NUMBER),
            {"change": "a", "was": NUMBER, "scale": -1},
            {"a": -2},
            {"a": 2},
        ),
        (
            conditional(rule_for("a", {"not": {"const": "1"}}), a=TEXT),
            {"change": "a", "was": NUMBER},
            {"a": 2},
            {"a": 1},
        ),
        (
            conditional(rule_for("a", {"contains": {"pattern": "^r"}}), a={"type": "array", "items": TEXT}),
            {"change": "a", "was": TEXT, "wrap": "list"},
            {"a": "r"},
            {"a": "c"},
        ),
        (
            conditional(rule_for("a", {"minimum": 5}), a=NUMBER),
            {"change": "a", "was": NUMBER, "values": [{"from": 1, "to": 9}]},
            {"a": 1},
            {"a": 2},
        ),
        (conditional(ref("IsRope"), a=TEXT), {"rename": "b", "to": "a"}, {"b": "r"}, {"b": "c"}),
        (
            conditional(rule_for("at", rule_for("a", {"const": "r"})), at=ref("Part")),
            {"type": "Part", "rename": "b", "to": "a"},
            {"at": {"b": "r"}},
            {"at": {"b": "c"}},
        ),
        (
            conditional(rule_for("at", rule_for("a", {"const": "r"})), at=ref("Part")),
            {"move": "b", "to": "at.a"},
            {"b": "r"},
            {"b": "c"},
        ),
    ],
)
def test_a_condition_follows_the_change_of_its_field(schema, change, rope, coin):
    defs = SIZED | {"IsRope": rule_for("a", {"const": "r"}), "Part": record(a=TEXT)}
    kind = write_kind(schema, SCALE_ROPE, change | {"version": "3"}, defs=defs, versions="123")
    for data, size in ((rope, 2.5), (coin, 250)):
        old = data | {"spec": {"size": 250}}
        new, codes = migrated(kind, old, "1", "3")
        assert (new["spec"], {"loss", "not-examined"} & {*codes}) == ({"size": size}, set())
        assert migrated(kind, new, "3", "1")[0] == old


def test_a_condition_that_no_older_schema_can_state_is_refused_only_where_a_change_depends_on_it():
    schema, retype = (
        conditional(rule_for("a", {"pattern": "^1"}), a=TEXT),
        {"version": "3", "change": "a", "was": NUMBER},
    )
    assert migrated(write_kind(schema, retype, defs=SIZED, versions="123"), {"a": 1}, "1", "3") == (
        {"a": "1"},
        ["converted"],
    )
    fault = refusal(migrated, write_kind(schema, SCALE_ROPE, retype, defs=SIZED, versions="123"), {}, "1", "3")
    assert (fault.code, fault.path) == ("bad-kind", "/data/changes/0/type")


def test_a_step_that_would_turn_an_object_into_another_type_is_a_loss():
    schema = conditional({"properties": {"a": {"const": "r"}}}, a=TEXT | {"default": "c"})
    kind = write_kind(schema, SCALE_ROPE, {"version": "3", "add": "a"}, defs=SIZED, versions="123")
    assert migrated(kind, {"a": "c", "spec": {"size": 3}}, "3", "2")[1] == ["dropped", "loss"]


@pytest.mark.parametrize(
    ("spec", "size", "codes"),
    [
        ({"knots": 1, "size": 250}, 2.5, ["converted"]),
        ({"size": 250}, 250, ["loss"]),
        ({"is": "Rpoe", "size": 250}, 250, ["not-examined", "loss"]),
    ],
)
def test_an_object_that_does_not_tell_its_branch_is_not_passed_over(spec, size, codes):
    defs = {
        "Rope": record(size=NUMBER, knots=NUMBER, **{"is": {"const": "Rope"}}),
        "Coin": record(size=NUMBER, **{"is": {"const": "Coin"}}),
    }
    kind = write_kind(record(spec={"anyOf": [ref("Rope"), ref("Coin")]}), SCALE_ROPE, defs=defs)
    assert migrated(kind, {"spec": spec}, "1", "2") == ({"spec": spec | {"size": size}}, codes)


@pytest.mark.parametrize(
    ("new", "change", "value", "expected", "codes"),
    [
        (NUMBER, {"was": NUMBER, "scale": 0.01}, "110", {}, ["loss"]),
        (NUMBER, {"was": {"type": ["number", "string"]}, "scale": 0.01}, "110", {}, ["loss"]),
        (
            NUMBER | {"maximum": 2},
            {"was": NUMBER | {"maximum": 200}, "scale": 0.01},
            250,
            {"a": 2.5},
            ["not-examined", "converted"],
        ),
        (NUMBER, {"was": NUMBER, "scale": 0.01}, 2**62 + 1, {}, ["loss"]),
        ({"type": "boolean"}, {"was": {"type": "integer"}}, "true", {"a": "true"}, ["not-examined"]),
        ({"type": ["integer", "string"]}, {"was": {"type": "boolean"}}, True, {}, ["loss"]),
        (NUMBER, {"was": {"type": ["number", "string"]}}, "12", {}, ["loss"]),
    ],
)
def test_no_conversion_guesses(new, change, value, expected, codes):
    assert migrated(write_kind(record(a=new), {"change": "a", **change}), {"a": value}, "1", "2") == (expected, codes)


def test_text_is_not_retyped_in_place_of_being_scaled():
    content = '{"format": 2, "name": "a", "reach": "110"}'
    assert migrate("weapon.kind.yaml", content, "3") == (1, content, [("loss", "/reach")])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.item.yaml", "format: 1\nlabel: 1.10\n", 'format: 2\nlabel: "1.10"\n'),
        ("a.item.yaml", "format: 1\nlabel: 007\n", 'format: 2\nlabel: "007"\n'),
        ("a.item.yaml", "format: 1\nprice: &p 2.50\nlabel: *p\n", 'format: 2\nprice: &p 2.50\nlabel: "2.50"\n'),
        ("a.item.json", '{"format": 1, "label": 1e3}', '{"format": 2, "label": "1e3"}'),
    ],
)
def test_a_number_that_becomes_text_keeps_its_spelling(name, old, new):
    assert migrate(CASES / "item.kind.yaml", old, "2", name=name)[:2] == (0, new)


def test_a_spelling_lasts_through_earlier_migrations_in_memory():
    changes = ({"rename": "a", "to": "b"}, {"version": "3", "change": "b", "was": {"items": NUMBER}})
    workspace = Workspace(kinds=[write_kind(record(b={"items": TEXT}), *changes, versions="123")])
    old = workspace.loads("{rigform: 1, kind: thing, version: '1', data: {a: [1.10, 2.0]}}")
    assert workspace.migrate(workspace.migrate(old, "2").document, "3").document.data == {"b": ["1.10", "2.0"]}


def test_an_heirs_own_default_counts():
    schema = record(plain=ref("Part"), heir={"allOf": [ref("Part")], "properties": {"a": {"default": 2}}})
    kind = write_kind(schema, {"type": "Part", "add": "a"}, defs={"Part": record(a=NUMBER | {"default": 1})})
    assert migrated(kind, {"plain": {"a": 1}, "heir": {"a": 2}}, "2", "1")[1] == ["dropped", "dropped"]
    assert migrated(kind, {"heir": {"a": 1}}, "2", "1")[1] == ["loss"]


@pytest.mark.parametrize(
    ("child", "earlier", "expected"),
    [({}, [], {}), ({"default": {}}, [], {"at": {"a": 1}}), ({}, [{"move": "a", "to": "at.a"}], {"at": {"a": 1}})],
)
def test_a_changed_default_reaches_a_child_that_is_implied(child, earlier, expected):
    change = {"version": "3", "type": "Part", "change": "a", "was": NUMBER | {"default": 1}}
    defs = {"Part": record(a=NUMBER | {"default": 5})}
    kind = write_kind(record(at=ref("Part") | child), *earlier, change, defs=defs, versions="123")
    assert migrated(kind, {}, "2", "3")[0] == expected


def test_a_fault_that_goes_away_hides_no_new_one():
    kind = write_kind(record("name", name=TEXT), {"add": "name"}, {"remove": "a", "was": NUMBER, "unused": True})
    assert migrated(kind, {"a": "x"}, "1", "2")[1] == ["not-examined", "dropped", "loss"]


@pytest.mark.parametrize(
    ("meta", "old", "new"),
    [
        ({}, '{"meta": {"version": 1}, "a": 2}', '{"meta": {"version": 2}, "b": 2}'),
        ({}, '{"a": 2}', '{"meta": {"version": 2}, "b": 2}'),
        ({}, '{"meta.version": 1, "a": 2}', '{"meta.version": 2, "b": 2}'),
        (
            {"meta": record(by=TEXT)},
            '{"a": 2, "meta": {"by": "x", "version": "1"}}',
            '{"b": 2, "meta": {"by": "x", "version": "2"}}',
        ),
        (
            {"meta": record("version", version=NUMBER)},
            '{"a": 2, "meta": {"version": 1}}',
            '{"b": 2, "meta": {"version": 2}}',
        ),
    ],
)
def test_a_version_field_may_lie_in_a_child(meta, old, new):
    kind = write_kind(
        record(b=NUMBER, **meta), {"rename": "a", "to": "b"}, files=["a.json"], **{"version-field": "meta.version"}
    )
    assert migrate(kind, old, "2", "--from-version", "1", name="a.json") == (0, new, [("renamed", "/a")])
    assert run("validate", "a.json", "--kinds", kind, "--strict").status == 0
    if '"meta":' in new:
        assert run("schema", "thing", "--bare", "--kinds", kind, "-o", "s.json").status == 0
        assert run("validate", "a.json", "--kinds", kind, "--schema", "s.json").status == 0


def test_a_newly_required_field_does_not_settle_which_branch_an_object_is():
    defs = {
        "Rope": record("a", a=NUMBER | {"default": 1}, **{"is": {"const": "Rope"}}),
        "Coin": record(**{"is": {"const": "Coin"}}),
    }
    kind = write_kind(record(spec={"anyOf": [ref("Rope"), ref("Coin")]}), {"type": "Rope", "add": "a"}, defs=defs)
    assert migrated(kind, {"spec": {}}, "1", "2") == ({"spec": {}}, ["loss"])
