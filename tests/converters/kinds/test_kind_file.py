import json
import re
from pathlib import Path

import pytest

from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import run, tree

AB = record(a=NUMBER, b=NUMBER, child=record(c=NUMBER), t=TEXT)
NEGATED = record(a=NUMBER, at={"not": ref("One")})


def faults(*arguments):
    return run("validate", *arguments, "--report", "json").findings


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"type": "Think", "add": "a"}, "did you mean 'Thing'"),
        ({"add": "chid"}, "did you mean 'child'"),
        ({"rename": "a", "to": "b"}, "the name is taken"),
        ({"move": "a", "to": "child.c"}, "the name is taken"),
        ({"move": "x", "to": "a.c"}, "not one object"),
        ({"move": "child", "to": "child.c"}, "into itself"),
        ({"remove": "a", "was": NUMBER}, "the name is taken"),
        ({"move": "child.", "to": "a"}, "an empty name"),
        ({"move": "", "to": "a"}, "an empty name"),
        ({"remove": "x"}, "needs `was`"),
        ({"remove": "x", "was": {"type": "numbr"}}, "not valid JSON Schema"),
        ({"remove": "x", "was": ref("Gone")}, "cannot follow"),
        ({"change": "a", "was": NUMBER, "values": [{"from": 1, "to": 3}, {"from": 2, "to": 3}]}, "no inverse"),
        ({"change": "a", "was": NUMBER, "values": [{"from": 1, "to": "x"}]}, "is not a number"),
        ({"change": "a", "was": NUMBER, "scale": 0}, "no inverse"),
        ({"change": "t", "was": NUMBER, "scale": 2}, "no number to scale"),
        ({"change": "a", "was": TEXT, "scale": 2}, "no number to scale"),
        ({"change": "a", "was": NUMBER, "wrap": "list"}, "and no list"),
        ({"rename": "format", "to": "a"}, "is the version-field"),
        ({"remove": "format", "was": TEXT}, "is the version-field"),
        ({"version": "1", "add": "a"}, "first version"),
        ({"version": "9", "add": "a"}, "not among the versions"),
        ({"version": "2", "add": "a"}, "follows one of '3'"),
        ({"call": "absent"}, "no plugin registers"),
        ({"ad": "a"}, "needs one of"),
        ({"add": "a", "too": "b"}, "unknown field"),
    ],
)
def test_a_contradiction_is_refused_on_its_line_before_any_data_is_touched(change, words):
    changes = {"version": "3", "remove": "z", "was": TEXT}, {"version": "3", **change}
    kind = write_kind(AB, *changes, versions="123", **{"version-field": "format"})
    (finding,) = faults(kind)
    assert (finding["line"], words in finding["message"]) == (3, True)
    Path("a.json").write_text('{"rigform": 1, "kind": "thing", "version": "1", "data": {}}')
    before, result = tree("."), run("migrate", "a.json", "--to-version", "3", "--in-place", "--kinds", kind)
    assert (result.status, result.stderr.startswith(f"{kind}:3: error[bad-kind]"), tree(".")) == (2, True, before)


def test_what_cannot_be_seen_through_is_an_error_only_for_a_change_inside_it():
    defs = {"One": record(x=NUMBER)}
    assert faults(write_kind(NEGATED, {"add": "a"}, defs=defs)) == []
    (finding,) = faults(write_kind(NEGATED, {"type": "One", "add": "x"}, defs=defs))
    assert "cannot see through" in finding["message"]


def test_other_keywords_are_carried_into_every_version():
    schema = record(b=NUMBER | {"multipleOf": 2}, c=TEXT) | {"if": {"required": ["b"]}, "then": {"required": ["c"]}}
    kind = write_kind(schema, {"rename": "a", "to": "b"})
    Path("a.json").write_text('{"rigform": 1, "kind": "thing", "version": "1", "data": {"a": 3}}')
    assert [found["code"] for found in faults("a.json", "--kinds", kind)] == ["out-of-range", "missing-field"]


def test_references_reach_local_files_only():
    Path("schemas").mkdir()
    Path("schemas/thing.json").write_text(
        json.dumps({"title": "Thing", **record(at={"$ref": "parts.yaml#/definitions/Part"})})
    )
    Path("schemas/parts.yaml").write_text("definitions:\n  Part: {properties: {new: {type: number}}}\n")
    kind = write_kind("schemas/thing.json", {"type": "Part", "rename": "old", "to": "new"})
    assert migrated(kind, {"at": {"old": 1}}, "1", "2")[0] == {"at": {"new": 1}}
    Path("schemas/parts.yaml").unlink()
    assert "parts.yaml" in faults(kind)[0]["message"]
    (finding,) = faults(write_kind(record(at={"$ref": "https://example.invalid/part.json"})))
    assert (finding["path"], "local files only" in finding["message"]) == ("/data/schema/properties/at/$ref", True)
    assert "leads back" in faults(write_kind(record(at=ref("A")), defs={"A": {"allOf": [ref("A")]}}))[0]["message"]


def test_examples_run_both_ways():
    path = Path("weapon.kind.yaml")
    assert faults(path) == []
    path.write_text(path.read_text().replace("dmg: 4", "dmg: 5"))
    assert [(found["code"], found["path"]) for found in faults(path)] == [
        ("wrong-example", "/data/examples/0/3"),
        ("wrong-example", "/data/examples/0/1"),
    ]


PART = {"Part": record(x=NUMBER)}


@pytest.mark.parametrize(
    ("new", "defs", "subject"),
    [
        (record(a=NUMBER, at=ref("Part"), b=TEXT), PART, "Thing.b"),
        (record(at=ref("Part")), PART, "Thing.a"),
        (record(b=NUMBER, at=ref("Part")), PART, "Thing.a"),
        (record("a", a=NUMBER, at=ref("Part")), PART, "Thing.a"),
        (record(a=NUMBER | {"minimum": 0}, at=ref("Part")), PART, "Thing.a"),
        (record(a=NUMBER | {"default": 0}, at=ref("Part")), PART, "Thing.a"),
        (record(a=NUMBER, at=ref("Part")), {"Part": record(x=TEXT)}, "Part.x"),
        (record(a=NUMBER, at={"type": "array", "items": ref("Part")}), PART, "Thing.at"),
    ],
)
def test_a_break_names_the_change_that_accepts_it(new, defs, subject):
    old = write_kind(record(a=NUMBER, at=ref("Part")), defs=PART, versions="1", name="old.json")
    (finding,) = faults(write_kind(new, defs=defs), "--against", old)
    assert (finding["code"], finding["message"].split()[0]) == ("breaking-change", subject)
    change = json.loads(re.search(r"\{.*\}", finding["message"])[0])
    assert faults(write_kind(new, change, defs=defs), "--against", old) == []


def test_wording_order_and_naming_are_no_break_and_a_lost_version_is():
    old = write_kind(record("a", "at", a={"enum": [1, 2]}, at=record(x=NUMBER)), name="old.json")
    new = record("at", "a", at=ref("Part") | {"description": "New."}, a={"enum": [2, 1], "title": "A"})
    assert faults(write_kind(new, defs=PART), "--against", old) == []
    assert faults(write_kind(new, defs=PART, versions="2"), "--against", old)[0]["path"] == "/data/versions"


def test_the_starter_of_a_kind_file_leads_to_a_starter_of_its_kind():
    assert run("new", "kind", "-o", "item.kind.yaml").status == 0
    assert run("new", "item", "--kinds", "item.kind.yaml", "--for-version", "1", "-o", "a.item.yaml").status == 0
    assert Path("a.item.yaml").read_text() == "format: 1\nname: name\nmass: 1\n"
    assert faults(".", "--kinds", "item.kind.yaml") == []


@pytest.mark.parametrize(
    ("before", "after", "index"),
    [
        ("scale: 0.01", "scale: 0.1", 4),
        ("to: common}, {from: 1, to: rare", "to: rare}, {from: 1, to: common", 5),
        ("default: false}}", "default: false}, unused: true}", 1),
        ("scale: 0.01", "scale: 0.01, why: Metres.", None),
        ("{from: 0, to: common}, {from: 1, to: rare}", "{from: 1, to: rare}, {from: 0, to: common}", None),
        ("Weapon", "Arm", None),
    ],
)
def test_a_released_change_must_keep_its_effect(before, after, index):
    Path("new.yaml").write_text(Path("weapon.kind.yaml").read_text().partition("  examples")[0].replace(before, after))
    found = [(one["code"], one["path"]) for one in faults("new.yaml", "--against", "weapon.kind.yaml")]
    assert found == ([("breaking-change", f"/data/changes/{index}")] if index else [])


def test_swapped_targets_are_a_break_and_another_order_is_none():
    def renames(*pairs, **more):
        return write_kind(AB, *({"rename": old, "to": new} for old, new in pairs), **more)

    old = renames("xa", "yb", name="old.json")
    assert faults(renames("yb", "xa"), "--against", old) == []
    assert "another `to`" in faults(renames("xb", "ya"), "--against", old)[0]["message"]


@pytest.mark.parametrize(("default", "line"), [("default: 1.5", 16), ("default: 1}", 19), ("default: 150", 25)])
def test_a_default_that_breaks_its_schema_is_a_warning_on_its_line(default, line):
    text = Path("weapon.kind.yaml").read_text().partition("  examples")[0]
    Path("new.yaml").write_text(text.replace(default, f"maximum: 0, {default}"))
    assert [(one["code"], one["severity"], one["line"]) for one in faults("new.yaml")] == [
        ("bad-kind", "warning", line)
    ]
    assert run("history", "weapon", "--kinds", "new.yaml").status == 0


def test_a_failing_step_is_its_plugins_fault():
    Path("bad.py").write_text("def register(registry):\n    registry.add_step('halve', lambda found, report: 1 / 0)\n")
    Path("a.json").write_text('{"rigform": 1, "kind": "thing", "version": "1", "data": {}}')
    kind = write_kind(AB, {"call": "halve"})
    result = run("migrate", "a.json", "--to-version", "2", "--plugin", "bad.py", "--kinds", kind)
    assert (result.status, "bad.py failed in its step halve: ZeroDivisionError" in result.stderr) == (2, True)
    assert "a.json: error[bad-plugin]" in result.stderr
