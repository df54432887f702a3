"""The children that a move makes, keeps and takes away."""

import pytest

from tests.converters.kinds.support import NUMBER, migrated, record, write_kind

ONE = NUMBER | {"default": 1}
OUT = {"move": "at.a", "to": "a"}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        (record(a=ONE, at=record()), {"a": 2}),
        (record("at", a=ONE, at=record()), {"at": {}, "a": 2}),
        (record(a=ONE, at=record(b=NUMBER) | {"default": {"b": 5}}), {"at": {}, "a": 2}),
    ],
)
def test_an_emptied_child_goes_unless_it_is_required_or_its_default_would_speak(schema, expected):
    assert migrated(write_kind(schema, OUT), {"at": {"a": 2}}, "1", "2") == (expected, ["renamed"])


def test_a_childs_default_does_not_speak_for_a_field_that_moved_in():
    kind = write_kind(record(at=record(a=ONE) | {"default": {"a": 5}}), {"move": "a", "to": "at.a"})
    assert migrated(kind, {}, "1", "2") == ({"at": {"a": 1}}, ["default-written"])
