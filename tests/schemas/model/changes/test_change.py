"""A field that is left out, when its definition changes."""

import pytest

from tests.converters.kinds.support import NUMBER, migrated, record, write_kind

ONE = NUMBER | {"default": 1}


@pytest.mark.parametrize(
    ("schema", "was", "expected"),
    [
        (record("a", a=ONE), ONE | {"required": False}, ({"a": 1}, ["default-written"])),
        (record(a=ONE), NUMBER, ({}, ["comes-into-effect"])),
        (record(a=ONE), ONE, ({}, [])),
    ],
)
def test_it_keeps_its_meaning_or_says_otherwise(schema, was, expected):
    assert migrated(write_kind(schema, {"change": "a", "was": was}), {}, "1", "2") == expected


def test_a_number_that_scaling_would_make_zero_is_a_loss():
    kind = write_kind(record(a=NUMBER), {"change": "a", "was": NUMBER, "scale": 1e-10})
    assert migrated(kind, {"a": 1e-320}, "1", "2") == ({}, ["loss"])
