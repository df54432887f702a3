from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigform.converters import dumps, loads
from rigform.converters.operations.edit.applying import apply
from rigform.converters.truck.text.applying import edited_lines
from rigform.schemas import Document
from rigform.schemas.core.edits import Edit, edits_between
from rigform.schemas.core.outline import Outline
from tests.support import refusal, run, write

TREES = st.recursive(
    st.sampled_from([0, 1, 1.0, True, None, "a"]),
    lambda inner: st.lists(inner, max_size=12) | st.dictionaries(st.sampled_from(["a", "b", "c/", "0"]), inner),
    max_leaves=20,
)
TRUCK = "Cart\n; wheels\nnodes\n0, 0, 0, 0 ; hub\n1, 1, 0, 0\nend\n"
INSERTING_RULE = b"""
from rigform.schemas import Rule
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix
from rigform.schemas.core.rules import Problem

def check(truck):
    if {"comment": "ours"} not in truck.data["body"]:
        edit = Edit("insert", "/data/body", {"comment": "ours"}, before=0)
        yield Problem("/data", "it is not marked", Autofix("mark it", (edit,), is_safe=True))

def register(registry):
    registry.add_rule(Rule("unmarked", "note", "The truck is not marked.", kinds=("truck",), check=check))
"""


def applied(data, edits):
    document = Document("any", None, deepcopy(data))
    apply(document, edits, Outline(None))
    return document.data


@given(TREES, TREES, st.booleans())
def test_the_edits_between_two_trees_lead_from_one_to_the_other(old, new, by_meaning):
    assert applied(old, edits_between({"data": old}, {"data": new}, by_meaning=by_meaning)) == new


@pytest.mark.parametrize(
    ("old", "edits", "new"),
    [
        (1, [Edit("set", "/data", [2])], [2]),
        ([1], [Edit("insert", "/data", 2), Edit("insert", "/data", 3)], [1, 2, 3]),
        ([1], [Edit("insert", "/data", 2, before=0), Edit("insert", "/data", 3, before=0)], [2, 3, 1]),
        ([1, 2], [Edit("remove", "/data/0"), Edit("set", "/data/1", 3), Edit("insert", "/data", 4, before=1)], [4, 3]),
        ({"a": 1, "b": 2}, [Edit("insert", "/data", 3, "/data/c", "b")], {"a": 1, "c": 3, "b": 2}),
        ({"a": [1], "b": 2}, [Edit("rename", "/data/a", "c"), Edit("set", "/data/a/0", 3)], {"c": [3], "b": 2}),
    ],
)
def test_all_edits_speak_of_the_tree_as_it_was(old, edits, new):
    assert repr(applied(old, edits)) == repr(new)


@pytest.mark.parametrize(
    "edit",
    [
        Edit("set", "/data/x/y", 1),
        Edit("set", "/data/a/1", 1),
        Edit("remove", "/data/x"),
        Edit("rename", "/data/a", "b"),
        Edit("insert", "/data", 1, "/data/b"),
        Edit("insert", "/data/a", 1, before=2),
        Edit("insert", "/data/b", 1),
    ],
)
def test_an_edit_needs_its_place(edit):
    fault = refusal(applied, {"a": [1], "b": 2}, [edit])
    assert (fault.code, fault.path) == ("not-fixed", edit.path)


def test_a_trucks_line_is_found_after_an_insertion_before_it():
    edits = [Edit("insert", "/data/body", {"comment": "new"}, before=0), Edit("set", "/data/body/1/rows/0/x", 5.0)]
    edited = edited_lines(loads(TRUCK, form="truck"), edits)
    assert dumps(edited).decode() == TRUCK.replace("; wheels", "; new\n; wheels").replace("0, 0, 0, 0", "0, 5, 0, 0")


def test_a_plugins_fix_can_add_something():
    write({"a.truck": TRUCK.encode(), "house.py": INSERTING_RULE})
    run("fix", "a.truck", "--in-place", "--only", "unmarked", "--plugin", "house.py")
    assert Path("a.truck").read_text() == TRUCK.replace("; wheels", "; ours\n; wheels")
