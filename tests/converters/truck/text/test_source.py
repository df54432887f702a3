"""An edit leaves the rest of a truck's text alone, and each argument is found in it."""

from copy import deepcopy
from dataclasses import replace

import pytest

from rigform.converters import dumps, loads, select
from rigform.schemas import validate
from rigform.schemas.core.document import origin_of
from tests.converters.truck.support import FLEXBODY, body_text, read

TYPED = (
    "Caf\xe9\r\n// frame\nnodes\r\n  0,\t1.50, 2.00, 3.0\r\n  1,\t4.50, 5.00, 6.0, l, 7 ;end\r\nBEAMS\r\n0 ,1".encode(
        "latin-1"
    )
)


def rows_of(document, block=0):
    return document.data["body"][block]["rows"]


@pytest.mark.parametrize("copied", [deepcopy, lambda document: replace(document, data=deepcopy(document.data))])
def test_a_copy_keeps_the_spelling(copied):
    document = copied(loads(TYPED))
    assert dumps(document) == TYPED
    rows_of(document, 1)[1]["y"] = 0.25
    assert dumps(document) == TYPED.replace(b"5.00", b"0.25")


def test_another_encoding_keeps_the_spelling():
    document = loads(TYPED)
    del document.data["layout"]["encoding"]
    assert dumps(document) == TYPED.decode("latin-1").encode()


def test_new_lines_follow_their_neighbours():
    document = read("beams\n\t0,\t1\n// rear\n  2 3 i\nfixes\n4")
    rows_of(document).insert(0, {"node_a": 8, "node_b": 9, "options": "r"})
    rows_of(document).extend([{"comment": "new"}, {"node_a": 6, "node_b": 7}])
    assert body_text(document) == "beams\n\t8,\t9,\tr\n\t0,\t1\n// rear\n  2 3 i\n// new\n  6 7\nfixes\n4"


def test_a_row_beside_a_removed_one_is_known_by_its_values():
    document = read("nodes\n0, 1.0, 2.0, 3.0\n1,4.00,5.00,6.00\n2  7.  8.  9.")
    del rows_of(document)[0]
    for row in rows_of(document):
        row["id"] -= 1
    assert body_text(document) == "nodes\n0,4.00,5.00,6.00\n1  7.  8.  9."


def test_rows_that_come_to_equal_others_stay_on_their_lines():
    document = read("beams\n1,2\n1 , 3\n1  4\n1|5")
    for row in rows_of(document):
        row["node_b"] += 1
    document.data["body"].append({"keyword": "end"})
    assert body_text(document) == "beams\n1,3\n1 , 4\n1  5\n1|6\nend"


@pytest.mark.parametrize(("index", "left"), [(0, "0 , 1"), (1, "0,1")])
def test_of_two_equal_rows_the_selected_one_goes(index, left):
    document = read("beams\n0,1\n0 , 1")
    (match,) = select(document, f"/data/body/0/rows/{index}")
    match.remove()
    assert body_text(document) == f"beams\n{left}"


def test_a_replaced_row_does_not_inherit_trailing_words():
    document = read("nodes\n0,1,2,3,n ;old")
    rows_of(document)[0] = {"id": 0, "x": 1, "y": 2, "z": 4, "options": "n"}
    assert "old" not in body_text(document)


def test_findings_judge_the_edited_data_at_the_lines_that_were_read():
    document = read("nodes\n0,0,0,0\n1,1,0,0\nbeams\n0, 1\n1,  77")
    rows_of(document, 1).reverse()
    rows_of(document, 1)[0]["node_b"] = 88
    (finding,) = [finding for finding in validate(document) if "88" in finding.message]
    assert (finding.line, finding.column, finding.end_column) == (7, 5, 7)


@pytest.mark.parametrize(
    ("text", "path", "word"),
    [
        ("nodes\n 0, 1.50 , 2,3;x", "0/rows/0/z", "3"),
        ("nodes\n0,1,2,3,l,7.50", "0/rows/0/load_weight", "7.50"),
        ("  SET_BEAM_DEFAULTS 1.0, 2.0", "0/damping", "2.0"),
        ("  SET_BEAM_DEFAULTS 1.0, 2.0", "0/keyword", "SET_BEAM_DEFAULTS"),
        ("engine\n1,2,3,4,5,6,7.0,8.0,-1", "0/rows/0/forward_ratios/1", "8.0"),
        ("hooks\n1 vis timer:2.0 hookrange 3.0", "0/rows/0/hookrange", "hookrange 3.0"),
        (FLEXBODY + "forset 1-30,5", "0/rows/1/ranges/0/1", "30"),
        ("  ; words ", "0/comment", "; words"),
    ],
)
def test_an_argument_is_found_by_path_and_by_place(text, path, word):
    source = origin_of(read(text)).source
    start, end = source.span(f"/data/body/{path}")
    assert source.text[start:end] == word
    assert source.path_at(end - 1) == f"/data/body/{path}"
