"""A census finds what a whole walk finds, and looks at no more, with either codec."""

import pytest

from rigform.converters import select
from rigform.schemas import Document, compiled
from rigform.schemas.league.document.census import Census, Wanted
from rigform.schemas.league.document.structure import check_document
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.hashing import name_hash

extension = pytest.importorskip("rigform.schemas.compiled.extension")
TYPES = {"A": {"one": "pointer", "many": "list[embed]", "named": "map[u8,embed]", "pair": "list[u8]", "text": "string"}}


@pytest.fixture(autouse=True, params=[extension, None], ids=["compiled", "Python"])
def codecs(monkeypatch, request):
    monkeypatch.setattr(compiled, "codecs", request.param)


def a(**properties):
    return {"$class": "A", **properties}


def b():
    return {"$class": "B"}


def bin_of(*objects):
    entries = [{"$name": f"E{index}", **one} for index, one in enumerate(objects)]
    return Document("league-bin", None, {"type": "PROP", "version": 3, "entries": entries, "types": TYPES})


def visited(document, **tests):
    return [one.path.removeprefix("/data/entries/") for one in check_document(document).census.objects(Wanted(**tests))]


def test_only_wanted_objects_and_their_holders_are_visited():
    document = bin_of(
        a(one=None, many=[a()]),
        a(many=[a(one=b()), a()], text="a"),
        a(named=[{"key": 1, "value": a()}, {"key": 2, "value": b()}]),
    )
    assert visited(document, objects=lambda holder, name: name == "B") == [
        *("1", "1/many/0", "1/many/0/one"),
        *("2", "2/named/1/value"),
    ]
    assert visited(document, objects=lambda holder, name: holder and holder.key == "one") == [
        "1",
        "1/many/0",
        "1/many/0/one",
    ]
    assert visited(document, slots=lambda slot: slot.key == "text") == ["1"]


@pytest.mark.parametrize("length", [1, 2])
def test_a_length_wants_the_lists_of_any_other(length):
    document = bin_of(*(a(pair=[0] * count) for count in (length - 1, length, length + 1)), a(pair=(0,) * 3))
    assert visited(document, slots=bool, length=lambda slot: length) == ["0", "2", "3"]
    assert visited(document, slots=lambda slot: True) == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    "holder",
    [
        a(many=(b(),)),
        a(own=b(), **{"$types": {"own": "embed"}}),
        a(**{"$fields": [{"key": "own", "type": "embed", "value": b()}]}),
    ],
)
def test_nothing_is_lost_where_it_declines(holder):
    found = check_document(bin_of(a(), holder)).census.of_classes([name_hash("B")])
    assert [one.values for one in found] == [b()]


def test_an_object_counts_for_each_place_that_it_stands_in():
    shared = a(one=b())
    assert check_document(bin_of(a(many=[shared] * 3))).census.class_counts == {"A": 4, "B": 3}


def test_a_value_in_an_inner_object_is_not_one_of_its_holder():
    document = bin_of(a(one=b() | {"text": "x"}, text="x"))
    assert [one.path for one in select(document, "A.*", value="x")] == ["/data/entries/0/text"]


def test_a_type_that_only_the_value_tells_is_found():
    document = bin_of({"$class": "PhysicsSimGlobalSettings", "ConstraintIterations": -1})
    assert visited(document, slots=lambda slot: str(slot.type) == "i32") == ["0"]


def test_an_object_has_the_types_that_it_states_itself():
    odd = a(text=b(), **{"$types": {"text": "embed"}})
    census = Census(Walker(bin_of(a(text="x", one=odd), a(text="y"))))
    slots = {(slot.key, str(slot.type)): list(numbers) for slot, numbers in census.by_slot.items()}
    assert slots == {("text", "string"): [0, 3], ("one", "pointer"): [0], ("text", "embed"): [1]}
    assert (list(census.with_own_types), census.view(2).path) == ([1], "/data/entries/0/one/text")


def test_an_object_is_shown_where_it_stood_when_the_census_was_taken():
    document = bin_of(a(many=[a(), a(named=[{"key": 1, "value": (inner := b())}])]))
    census = Census(Walker(document))
    del document.data["entries"][0]["many"]
    inner["$class"] = "C"
    assert [(one.path, one.class_name) for one in census.of_classes([name_hash("B")])] == [
        ("/data/entries/0/many/1/named/0/value", "B")
    ]
    assert census.directly_in({0}) == [1, 2]
