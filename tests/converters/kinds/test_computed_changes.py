"""Changes with `up` and `down`, whose way back is the check for a loss."""

import pytest

from rigform.converters import Workspace
from rigform.schemas import Document, Tagged
from tests.converters.kinds.support import NUMBER, TEXT, migrated, record, ref, write_kind
from tests.support import refusal, run

LIST = {"type": "array"}
POSITION = (
    {"add": "position", "up": "[x, y]"},
    {"remove": "x", "was": NUMBER, "down": "position[0]"},
    {"remove": "y", "was": NUMBER | {"default": 0}, "down": "position[1]"},
)
TEAMS = {"change": "teams", "was": TEXT, "up": "value.split(',')", "down": "','.join(value)"}
SIZE = {"change": "size", "was": {"enum": ["s", "m", "l"]}, "up": "value == 'l'", "down": "'l' if value else 's'"}


def migrate(kind, data, source, target):
    return Workspace(kinds=[kind]).migrate(Document("thing", source, data), target)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"x": 1, "y": 2.5}, {"position": [1, 2.5]}),
        ({"x": 1}, {"position": [1, 0]}),
        ({"teams": "a,b"}, {"teams": ["a", "b"]}),
        ({"teams": Tagged("!t", "a,b")}, {"teams": Tagged("!t", ["a", "b"])}),
        ({}, {}),
    ],
)
def test_up_and_down(old, new):
    kind = write_kind(record(position=LIST, teams=LIST), *POSITION, TEAMS)
    assert (migrate(kind, old, "1", "2").document.data, migrate(kind, new, "2", "1").document.data) == (new, old)


@pytest.mark.parametrize(
    ("data", "source", "path"),
    [
        ({"position": [1, 2, 3]}, "2", "/data/position"),
        ({"teams": ["a,b"]}, "2", "/data/teams"),
        ({"teams": [1]}, "2", "/data/teams"),
        ({"y": 5}, "1", "/data/y"),
    ],
)
def test_what_would_not_come_back_is_a_loss(data, source, path):
    kind = write_kind(record(position=LIST, teams=LIST), *POSITION, TEAMS)
    found = refusal(migrate, kind, data, source, "1" if source == "2" else "2")
    assert (found.code, found.path) == ("loss", path)


def test_lossy_accepts_the_difference_and_still_reports_it():
    schema = record(size={"type": "boolean"})
    assert refusal(migrate, write_kind(schema, SIZE), {"size": "m"}, "1", "2").code == "loss"
    document, findings = migrate(write_kind(schema, SIZE | {"lossy": True}), {"size": "m"}, "1", "2")
    assert document.data == {"size": False}
    assert [(one.code, one.severity) for one in findings] == [("converted", "note"), ("loss", "warning")]


@pytest.mark.parametrize(
    ("up", "words"), [("[x, why]", "has no field 'why'"), ("[x, ", "is not an expression"), ("eval(x)", "no function")]
)
def test_a_bad_expression_is_refused_on_its_line(up, words):
    kind = write_kind(record(position=LIST), POSITION[0] | {"up": up}, *POSITION[1:])
    (found,) = run("validate", kind, "--report", "json").findings
    assert (found["code"], found["line"], found["path"], words in found["message"]) == (
        "bad-kind",
        2,
        "/data/changes/0/up",
        True,
    )


def test_an_heirs_default_follows_an_expression_and_is_read_by_the_next():
    heir = {"allOf": [ref("Base")], "properties": {"a": {"default": 11}}}
    doubling = {"type": "Base", "change": "a", "was": NUMBER | {"default": 0}, "up": "value + 1", "down": "value - 1"}
    base = record(a=NUMBER | {"default": 1}, b=NUMBER)
    kind = write_kind(
        record(one=ref("Base"), heir=heir), doubling, {"type": "Base", "add": "b", "up": "a"}, defs={"Base": base}
    )
    assert migrated(kind, {"one": {}, "heir": {}}, "1", "2")[0] == {"one": {"b": 1}, "heir": {"b": 11}}


def test_a_change_reaches_the_one_branch_that_fits_however_deep():
    union = {"anyOf": [{"oneOf": [ref("Circle"), ref("Box")]}, TEXT]}
    defs = {"Circle": record("radius", radius=NUMBER), "Box": record("w", w=NUMBER)}
    kind = write_kind(record(all={"items": union}), {"type": "Circle", "rename": "r", "to": "radius"}, defs=defs)
    assert migrated(kind, {"all": [{"r": 1}, {"w": 2}, "r"]}, "1", "2") == (
        {"all": [{"radius": 1}, {"w": 2}, "r"]},
        ["renamed"],
    )


def test_an_object_that_fits_two_branches_is_a_loss():
    defs = {"Circle": record(radius=NUMBER), "Ball": record(r=NUMBER)}
    schema = record(at={"anyOf": [ref("Circle"), ref("Ball")]})
    kind = write_kind(schema, {"type": "Circle", "rename": "r", "to": "radius"}, defs=defs)
    assert migrated(kind, {"at": {"r": 1}}, "1", "2") == ({"at": {"r": 1}}, ["loss"])


def test_a_types_older_rules_hold_for_its_older_versions():
    kind = write_kind(record("a", a=NUMBER), {"rules-were": {"type": "object"}})
    assert migrated(kind, {"a": 1}, "1", "2") == ({"a": 1}, [])
    assert migrated(kind, {"a": 1, "more": 2}, "1", "2") == ({"a": 1, "more": 2}, ["loss"])
    assert [one.code for one in Workspace(kinds=[kind]).validate(Document("thing", "1", {}))] == ["missing-field"]
