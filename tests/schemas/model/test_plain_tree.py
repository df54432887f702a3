"""Steps share a walk of the tree, and still see the objects that earlier steps added or removed."""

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
