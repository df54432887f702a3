"""Steps share a walk of the tree, and still see the objects that earlier steps added or removed."""

from rigform.converters import Workspace
from rigform.schemas import Document
from rigform.schemas.model.json_schema.schema_types import SchemaTypes
from tests.converters.kinds.support import NUMBER, migrated, record, ref, write_kind

ONE = NUMBER | {"default": 1}
PART = {"Part": record(a=NUMBER)}
SCALE = {"type": "Part", "change": "a", "was": NUMBER, "scale": 10}


def test_a_step_does_not_reach_an_object_that_is_gone():
    kind = write_kind(record(other=ref("Part")), {"remove": "at", "was": ref("Part"), "unused": True}, SCALE, defs=PART)
    assert migrated(kind, {"at": {"a": 1}}, "1", "2") == ({}, ["dropped"])


def test_a_step_reaches_a_child_that_a_move_made():
    kind = write_kind(record(at=ref("Part")), {"move": "a", "to": "at.a"}, SCALE, defs=PART)
    assert migrated(kind, {"a": 1}, "1", "2") == ({"at": {"a": 10}}, ["renamed", "converted"])


def test_steps_on_plain_values_share_one_walk(monkeypatch):
    walks, walk = [], SchemaTypes.objects
    monkeypatch.setattr(SchemaTypes, "objects", lambda *given: walks.append(1) or walk(*given))
    kind = write_kind(record(at=ref("Part")), *[SCALE] * 5, defs=PART)
    assert (migrated(kind, {"at": {"a": 1}}, "1", "2")[0], len(walks)) == ({"at": {"a": 100_000}}, 1)


def outcome(kind, data, target="2"):
    findings = Workspace(kinds=[kind]).migrate(Document("thing", "1", data), target, allow_loss=True).findings
    return [finding.message for finding in findings if finding.severity != "note"], len(findings)


def test_an_object_whose_new_key_would_give_it_another_type_is_a_loss():
    schema = {"type": "object", "properties": {"b": {}}, "patternProperties": {"^a": ref("A"), "^b": ref("B")}}
    kind = write_kind(schema, {"rename": "a", "to": "b"}, defs={"A": record(x=NUMBER), "B": record(x=NUMBER)})
    assert outcome(kind, {"a": {"x": 1}}) == (["this cannot be migrated: it is a A, and would be read as a B"], 2)


def test_an_object_whose_new_fields_would_give_it_another_type_is_a_loss():
    defs = {"A": record(a=NUMBER) | {"minProperties": 1}, "B": record() | {"maxProperties": 0}}
    change = {"type": "A", "remove": "b", "was": NUMBER, "unused": True}
    kind = write_kind(record(at={"anyOf": [ref("A"), ref("B")]}), change, defs=defs)
    assert outcome(kind, {"at": {"b": 1}})[0] == ["this cannot be migrated: it is a A, and would be read as a B"]


def test_a_type_that_is_renamed_back_has_not_changed():
    defs = {name: record("is", **{"is": {"const": name}}) for name in ("Cat", "Dog")}
    there, back = (
        {"version": "2", "rename-type": "Cat", "to": "Kit"},
        {"version": "3", "rename-type": "Kit", "to": "Cat"},
    )
    kind = write_kind(record(at={"oneOf": [ref("Cat"), ref("Dog")]}), there, back, defs=defs, versions=("1", "2", "3"))
    assert outcome(kind, {"at": {"is": "Cat"}}, "3") == ([], 0)
