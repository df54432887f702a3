from difflib import unified_diff
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigform.converters import diff, dumps, load, loads
from rigform.converters.core.scope import Context
from rigform.converters.pipeline.changes import describe_change
from rigform.schemas.core.diff.alignment import matches
from tests.converters.truck.support import block, read, truck
from tests.support import SAMPLES


def test_forms_and_spellings_do_not_differ():
    document = load(SAMPLES / "tipper.trailer", exact=True)
    assert diff(document, loads(dumps(load(SAMPLES / "tipper.trailer"), "yaml"))) == []
    assert diff(read("beams\n0,1"), read("BEAMS\r\n 0 | 1,")) == []


def test_an_inserted_row_is_one_difference_and_a_changed_value_has_its_path():
    differences = diff(read("beams\n0,1\n1,2\n2,3"), read("beams\n5,5\n0,1\n1,2\n2,4"))
    assert [(found.change, found.path, found.old, found.new) for found in differences] == [
        ("added", "/data/body/0/rows/0", None, {"node_a": 5, "node_b": 5}),
        ("changed", "/data/body/0/rows/3/node_b", 3, 4),
    ]


def beams(pairs):
    return truck(block("beams", *({"node_a": one, "node_b": other} for one, other in pairs)))


@pytest.mark.parametrize("distinct", [1, 3, 1000])
def test_every_second_row_changed_is_one_difference_each_however_many_rows_are_equal(distinct):
    old = [(number % distinct, 0) for number in range(1000)]
    new = [(node, number % 2) for number, (node, _) in enumerate(old)]
    paths = [found.path for found in diff(beams(old), beams(new))]
    assert paths == [f"/data/body/0/rows/{number}/node_b" for number in range(1, 1000, 2)]


def test_rows_inserted_among_many_equal_ones_are_only_added():
    old = [(number % 3, 0) for number in range(900)]
    new = [row for number, pair in enumerate(old) for row in [pair] * (1 + (number % 10 == 0))]
    assert [found.change for found in diff(beams(old), beams(new))] == ["added"] * 90


def test_a_moved_run_of_rows_is_removed_and_added():
    old = [(number, 0) for number in range(500)]
    differences = diff(beams(old), beams(old[100:] + old[:100]))
    assert [found.change for found in differences] == ["removed"] * 100 + ["added"] * 100


@given(st.randoms(use_true_random=True), st.sampled_from([2, 10, 200]))
def test_matches_are_equal_items_in_order(random, distinct):
    old, new = (random.choices(range(distinct), k=random.randrange(300)) for _ in range(2))
    found = matches(old, new)
    assert bool(found) == bool(set(old) & set(new))
    assert all(old[one] == new[other] for one, other in found)
    assert all(first[0] < second[0] and first[1] < second[1] for first, second in pairwise(found))


@given(st.sets(st.integers(0, 39), max_size=6), st.sets(st.integers(0, 39), max_size=6))
def test_a_change_of_text_is_shown_as_difflib_shows_it(only_old, only_new):
    old, new = (["T", *(f";{line}" for line in range(40) if line not in absent)] for absent in (only_new, only_old))
    shown = describe_change("a.truck", "\n".join(old).encode(), "\n".join(new).encode(), Context())
    assert shown.splitlines() == list(unified_diff(old, new, "a.truck", "a.truck", lineterm=""))
