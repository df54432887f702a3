"""A migration looks only at the objects that it may concern, and those include what earlier steps have changed."""

from collections import namedtuple
from copy import deepcopy
from pathlib import Path

import pytest

from rigform.converters import Workspace
from rigform.converters.league.migration.object_index import settle_types
from rigform.schemas import Document, RigformError
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.walk import Walker
from tests.converters.league.histories import history, revision, write_json

PLUGIN = """
def fill(found, report):
    found.values.setdefault("speed", 2.0)

def register(registry):
    registry.add_step("fill", fill)
"""
GAME = history(
    "16.16",
    Top={
        "part": [revision("Embed", "15.2-15.2", holds="Old"), revision("Embed", "15.3-", holds="New")],
        "many": revision("List", item="Embed", holds="Leaf"),
    },
    Old={"leaf": revision("Embed", holds="Leaf"), "size": revision("U8", default=1)},
    New={"leaf": revision("Pointer", holds="Other"), "size": revision("U8", default=2)},
    Leaf={"speed": revision("F32"), "count": [revision("U8", "15.2-15.2"), revision("U32", "15.3-")]},
    Other={},
)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("plugin.py").write_bytes(PLUGIN.encode())


def migrated(entries, types, *changes):
    rules = write_json(Path("rules.json"), {"rigform": 1, "kind": "league-rules", "data": {"changes": list(changes)}})
    workspace = Workspace(["plugin.py"], meta_db=write_json(Path("meta.db.json"), GAME), rules=[rules])
    named = [{"$name": f"E{index}", **entry} for index, entry in enumerate(entries)]
    document = Document("league-bin", None, {"type": "PROP", "version": 3, "entries": named, "types": types})
    data = workspace.migrate(document, "15.4", from_version="15.2", allow_loss=True).document.data
    return [{key: value for key, value in entry.items() if key != "$name"} for entry in data["entries"]], data["types"]


def test_a_rule_reaches_what_a_plugins_step_added():
    steps = (
        {"version": "15.3", "type": "Leaf", "call": "fill"},
        {"version": "15.4", "type": "Leaf", "change": "speed", "scale": 100},
    )
    entries, _ = migrated([{"$class": "Leaf", "speed": 1.0}, {"$class": "Leaf"}], {"Leaf": {"speed": "f32"}}, *steps)
    assert entries == [{"$class": "Leaf", "speed": 100.0}, {"$class": "Leaf", "speed": 200.0}]


def test_the_table_has_what_a_plugins_step_added():
    step = {"version": "15.3", "type": "Leaf", "call": "fill"}
    assert migrated([{"$class": "Leaf"}], {}, step) == ([{"$class": "Leaf", "speed": 2.0}], {"Leaf": {"speed": "f32"}})


def test_a_child_is_judged_by_the_class_that_its_holder_has_got():
    types = {"Top": {"part": "embed"}, "Old": {"leaf": "embed", "size": "u8"}}
    entry = {"$class": "Top", "part": {"$class": "Old", "size": 5, "leaf": {"$class": "Leaf"}}}
    assert migrated([entry], types)[0] == [{"$class": "Top", "part": {"$class": "New", "size": 5}}]


def test_an_object_that_a_rule_gave_another_class_keeps_its_old_default():
    step = {"version": "15.3", "rename-type": "Old", "to": "New"}
    assert migrated([{"$class": "Old"}], {}, step)[0] == [{"$class": "New", "size": 1}]


def test_objects_in_a_tuple_are_copied_too():
    entries = [{"$class": "Top", "many": namedtuple("Many", "only")({"$class": "Leaf", "count": 1})}]
    before = deepcopy(entries)
    assert migrated(entries, {"Top": {"many": "list[embed]"}, "Leaf": {"count": "u8"}}) == (
        [{"$class": "Top", "many": [{"$class": "Leaf", "count": 1}]}],
        {"Top": {"many": "list[embed]"}, "Leaf": {"count": "u32"}},
    )
    assert entries == before


@pytest.mark.parametrize(
    ("key", "new_class", "expected"), [("leaf", "Old", "an object"), ("speed", "Leaf", "a number")]
)
def test_a_value_of_no_type_that_does_not_fit_its_new_class_is_refused(key, new_class, expected):
    with pytest.raises(RigformError) as refusal:
        migrated([{"$class": "Other", key: "a"}], {}, {"version": "15.3", "rename-type": "Other", "to": new_class})
    [fault] = [one for one in refusal.value.findings if one.severity == "error"]
    assert (fault.code, fault.path) == ("wrong-type", f"/data/entries/0/{key}")
    assert fault.message.endswith(f"expected {expected}, found 'a'")


def test_settling_keeps_listed_fields_out_of_the_table_and_other_types_with_their_objects():
    listed = {"$name": "a", "$class": "A", "$fields": [{"key": "b", "type": "u8", "value": 1}] * 2}
    entries = [listed, *({"$name": "b", "$class": "A", "c": 1, "$types": {"c": own}} for own in ("u8", "u32"))]
    document = Document("league-bin", None, {"entries": deepcopy(entries), "types": {}})
    assert settle_types(Census(Walker(document))) == {"A": {"c": "u8"}}
    assert document.data["entries"] == [listed, {"$name": "b", "$class": "A", "c": 1}, entries[2]]
