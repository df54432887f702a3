"""The walker of a League document's own tree."""

import pytest

from rigform.converters import dumps, loads
from rigform.schemas.core.document import Document
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.types import wire_type
from tests.support import refusal


def patch():
    repeating = {"$class": "B", "$fields": [{"key": "n", "type": "u8", "value": number} for number in (1, 2)]}
    entries = [
        {"$name": "one", "$class": "A", "a/b": [{"key": 7, "value": repeating}], "size": 1},
        {"$name": "two", "$class": "a", "SIZE": 2.5, "$types": {"size": "f32"}},
    ]
    records = [{"entry": "one", "path": "x", "type": "option[pointer]", "value": {"$class": "CurveFloat", "times": []}}]
    types = {"A": {"a/b": "map[u8,embed]", "size": "u8"}}
    data = {"type": "PTCH", "version": 3, "entries": entries, "patches": records, "types": types}
    return Document("league-bin", None, data)


def typed(document):
    return [(held.path, str(held.type)) for held in Census(Walker(document)).properties(bool)]


def test_a_type_comes_from_the_object_the_table_or_the_catalogue():
    assert typed(patch()) == [
        ("/data/patches/0/value", "option[pointer]"),
        ("/data/entries/0/a~1b", "map[u8,embed]"),
        ("/data/entries/0/size", "u8"),
        ("/data/entries/0/a~1b/0/value/$fields/0/value", "u8"),
        ("/data/entries/0/a~1b/0/value/$fields/1/value", "u8"),
        ("/data/entries/1/SIZE", "f32"),
        ("/data/patches/0/value/times", "list2[f32]"),
    ]


def test_a_change_records_the_type_in_the_table_where_it_can():
    document = patch()
    one, two = Walker(document).entries()
    one.find("size").set(300, wire_type("u16"))
    two.find("size").rename("width")
    two.add("on", wire_type("bool"), True)
    one.find("a/b").remove()
    assert document.data["entries"] == [
        {"$name": "one", "$class": "A", "size": 300, "$types": {"size": "u16"}},
        {"$name": "two", "$class": "a", "width": 2.5, "on": True},
    ]
    assert [str(held.type) for held in two.properties()] == ["f32", "bool"]
    two.set_class("C")
    assert document.data["types"]["C"] == {"width": "f32", "on": "bool"}


@pytest.mark.parametrize(
    ("entry", "step"),
    [
        ({"$class": "0x123456789"}, "$class"),
        ({"$name": "0x123456789"}, "$name"),
        ({"a": {"$class": "0x123456789"}}, "a/$class"),
        ({"$fields": [{"key": "0x123456789", "type": "u8", "value": 1}]}, "$fields/0/key"),
    ],
)
def test_a_name_that_is_too_wide_is_refused_and_not_dropped(entry, step):
    entries = [{"$name": "One", "$class": "A", "0x1": 1} | entry]
    data = {"type": "PROP", "version": 3, "entries": entries, "types": {"A": {"a": "embed", "0x1": "u8"}}}
    fault = refusal(loads, dumps(Document("league-bin", None, data), "json"))
    assert (fault.code, fault.path) == ("out-of-range", f"/data/entries/0/{step}")


def test_a_type_that_enters_the_table_reaches_an_object_that_was_seen_before():
    entries = [{"$name": "one", "$class": "A", "on": False}, {"$name": "two", "$class": "A"}]
    one, two = Walker(Document("league-bin", None, {"entries": entries})).entries()
    assert one.find("on").type is None
    two.add("on", wire_type("bool"), True)
    assert one.find("on").type == wire_type("bool")
