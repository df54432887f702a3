"""Documents are written as text that reads back the same, or refused."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import RigformError, validate
from rigform.schemas.truck import Beam, SetBeamDefaults, rows
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import body_lines, values_of
from tests.converters.truck.game_view import spawned
from tests.converters.truck.support import EVERY_KEYWORD, FLEXBODY, PROP, block, body_text, entries, read, truck
from tests.support import SAMPLES, errors, refusal, run

BEAM = {"node_a": 0, "node_b": 1}
NODE = {"id": 0, "x": 0, "y": 0, "z": 0}
COMMAND = BEAM | {"rate": 1, "min_length": 1, "max_length": 2, "contract_key": 1, "extend_key": 2}
TRIGGER = BEAM | {"short_bound": 1, "long_bound": 1, "short_action": 1, "long_action": 2}


def test_a_truck_written_from_scratch_is_tidy():
    assert dumps(load(SAMPLES / "cart.yaml"), "truck").decode().splitlines()[:8] == [
        "Hand cart",
        "author chassis -1 rigform",
        "guid 9a41d3b6-07c2-4e85-b1f9-63c8e2d5a740",
        "globals",
        "80, 40",
        "nodes",
        ";main frame",
        "0, 0, 0.3, 0",
    ]


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        (block("engoption", {"inertia": 1, "stall_rpm": 200}), "1, t, -1, -1, -1, -1, 200"),
        (block("commands", COMMAND | {"needs_engine": False}), "0, 1, 1, 1, 2, 1, 2, n, _, 0, 0, -, -, 1, false"),
        (block("triggers", TRIGGER | {"boundary_timer": 1}), "0, 1, 1, 1, 1, 2"),
        (block("hooks", {"node": 1, "norope": False, "timer": 2.0}), "1, timer: 2"),
        (block("slidenodes", {"node": 1}), "1, cn"),
        (block("brakes", {"brake_force": float("inf"), "parking_force": 0.1 + 0.2}), "inf, 0.3"),
        (block("beams", {"node_a": 1.0, "node_b": "2"}), "1, 2"),
        ({"keyword": "tractioncontrol", "regulation_force": 2, "wheel_slip": 0, "enabled": True},
         "TractionControl 2, 0, 0, 0, mode: ON"),
        ({"keyword": "antilockbrakes", "regulation_force": 2, "min_speed": 5, "pulses_per_second": 9},
         "AntiLockBrakes 2, 5, 9, mode: ON"),
    ],
)  # fmt: skip
def test_omitted_arguments_are_filled_only_where_a_later_one_needs_the_position(entry, line):
    assert body_text(truck(entry)).rpartition("\n")[2] == line


ROW = "/data/body/0/rows/0"


@pytest.mark.parametrize(
    ("document", "path", "cause"),
    [
        (truck({"keyword": "author", "role": "a", "name": "Two Words"}), "/data/body/0/name", "space"),
        (truck(block("beams", BEAM | {"node_b": "a\nb"})), f"{ROW}/node_b", "line break"),
        (truck(block("beams", BEAM | {"options": ""})), f"{ROW}/options", "empty"),
        (truck(block("beams", BEAM | {"node_b": -4})), f"{ROW}/node_b", "as 4"),
        (truck(block("beams", BEAM | {"colour": "red"})), f"{ROW}/colour", "unknown field"),
        (truck(block("beams", {"comment": "x" * 2000})), ROW, "1999"),
        (truck(block("beams", {"text": "1, 2"})), ROW, "would not skip"),
        (truck(block("beams", {"node_a": "/a", "node_b": 1})), ROW, "would not read"),
        (truck(block("fixes", {"node": "beams"})), ROW, "would not read"),
        (truck(block("nodes", NODE | {"load_weight": 5})), f"{ROW}/load_weight", "options has l"),
        (truck(block("nodes", NODE | {"x": 1e39})), f"{ROW}/x", "inf"),
        (truck(block("nodes", NODE | {"x": 1e-60})), f"{ROW}/x", "as 0"),
        (truck(block("nodes", NODE | {"id": 2**32})), f"{ROW}/id", "as 0"),
        (truck(block("lockgroups", {"group": 1, "nodes": [1] * 100})), f"{ROW}/nodes", "would read"),
        (truck(block("slidenodes", {"node": 0, "rail_nodes": ["top", 1]})), f"{ROW}/rail_nodes", "not read"),
        (truck(block("triggers", TRIGGER | {"boundary_timer": 2})), f"{ROW}/boundary_timer", "without options"),
        (truck(block("description", {"line": "brakes"})), ROW, "would not read"),
        (truck(block("description", {"line": "ends\r"})), ROW, "carriage return"),
        (truck(block("minimass", {"min_mass": 1}, {"min_mass": 2})), "/data/body/0/rows/1", "outside any block"),
        (truck(block("cab", BEAM | {"node_c": 2})), ROW, "no submesh"),
        (truck(block("beams", {"keyword": "author", "role": "a"})), f"{ROW}/keyword", "ends the block"),
        (truck({"keyword": "set_beam_defaults", "spring": 1, "diameter": 1}), "/data/body/0/diameter", "without"),
        (truck({"keyword": "advdrag"}), "/data/body/0/keyword", "unknown keyword"),
        (truck(title="; no title"), "/data/title", "title"),
        (truck(preamble=[{"text": "words"}]), "/data/preamble/0", "for the title"),
        (truck(title="東", layout={"encoding": "latin-1"}), "/data/title", "latin-1"),
        (truck(layout={"encoding": "ebcdic"}), "/data/layout/encoding", "not one of"),
    ],
)
def test_what_text_cannot_hold_is_refused_by_path(document, path, cause):
    finding = refusal(dumps, document, "truck")
    assert finding.path == path
    assert cause in finding.message


def edited(text, changes, findings=None):
    tree = json.loads(dumps(read(text, exact=True), "json"))
    entry = list(body_lines(tree["data"]))[-1].entry
    entry.update(changes)
    for name in [name for name, value in changes.items() if value is None]:
        del entry[name]
    return body_text(loads(json.dumps(tree, sort_keys=True)), findings).rpartition("\n")[2]


@pytest.mark.parametrize(
    ("text", "changes", "line"),
    [
        ("nodes\n  0,\t1.50,  2.00 , 3 , l ,7 the end", {"y": 2.5}, "  0,\t1.50,  2.5 , 3 , l ,7 the end"),
        ("beams\n1,2;sir", {"node_b": 30}, "1,30;sir"),
        ("beams\n1,2", {"options": "i"}, "1,2,i"),
        ("beams\n1,  2,  i", {"options": None}, "1,  2"),
        ("engine\n1,2,3,4,5,6,7.0,-1, 0,0", {"forward_ratios": [7, 8]}, "1,2,3,4,5,6,7.0,8,-1, 0,0"),
        ("engine\n1,2,3,4,5,6,7.0", {"torque": 30}, "1,2,30,4,5,6,7.0"),
        ("SET_BEAM_DEFAULTS  1.0 , 2.0", {"damping": 3}, "SET_BEAM_DEFAULTS  1.0 , 3"),
        ("hooks\n1 vis timer:2.0 what hookrange 2.0", {"hookrange": 3}, "1 vis timer:2.0 what hookrange 3"),
        ("slidenodes\n1 2 3 S5.0 t0.10", {"spring": 6}, "1 2 3 S6 t0.10"),
        ("axles\nd(o),w1(1  2) ;front", {"wheel_1": [1, 9]}, "d(o),w1(1  9) ;front"),
        ("animators\n1,2,0.5,longlimit:2|accel", {"longlimit": 3}, "1,2,0.5,longlimit:3|accel"),
        (FLEXBODY + "forset 1 - 3,5", {"ranges": [[1, 4], [5, 5]]}, "forset 1 - 4,5"),
        (FLEXBODY + "forset1-3 ;body", {"ranges": [[2, 3]]}, "forset2-3 ;body"),
        (PROP + "add_animation 1.0,0,0,mode:x-offset,source:roll", {"ratio": -2},
         "add_animation -2,0,0,mode:x-offset,source:roll"),
        ("  // old", {"comment": "new"}, "  // new"),
    ],
)  # fmt: skip
def test_values_win_and_the_rest_of_the_line_stays(text, changes, line):
    findings = []
    assert edited(text, changes, findings) == line
    assert findings == []


def test_a_line_that_cannot_be_edited_is_written_afresh_with_a_warning():
    findings = []
    assert edited("beams\n0,1,i ;rope", {"options": None}, findings) == "0, 1"
    assert [(finding.code, finding.severity) for finding in findings] == [("line-rewritten", "warning")]
    assert ";rope" in findings[0].message


def test_the_library_warns_when_nobody_takes_the_findings():
    document = read("beams\n0,1,i ;rope")
    del next(rows(document, Beam))["options"]
    with pytest.warns(UserWarning, match="written afresh"):
        dumps(document)


def test_rows_keep_their_lines_when_they_are_edited_moved_and_added():
    document = read("beams\n0,1\nset_beam_defaults  5.0\n 2 , 3")
    block_rows = document.data["body"][0]["rows"]
    block_rows.reverse()
    block_rows.append(dict(BEAM))
    next(rows(document, Beam))["node_b"] = 4
    next(rows(document, SetBeamDefaults))["spring"] *= 2
    assert body_text(document) == "beams\n 2 , 4\nset_beam_defaults  10\n0,1\n0,1"


@pytest.mark.slow
def test_every_number_of_every_keyword_can_be_changed_in_place():
    typed = EVERY_KEYWORD.read_text().replace(", ", " ,  ")
    document = loads(typed)
    for number, line in enumerate(body_lines(document.data), 1):
        for name, value in values_of(line.entry).items():
            if type(value) is float:
                line.entry[name] = 77.5
                text = dumps(document).decode().splitlines()[number]
                line.entry[name] = value
                start, end = text.split("77.5")
                assert typed.splitlines()[number].startswith(start)
                assert typed.splitlines()[number].endswith(end)


_WORDS = sorted(set(EVERY_KEYWORD.read_text().replace(",", " ").split()))
_ODD = [
    ";",
    "//x",
    "-1",
    "-7",
    "010",
    "1e39",
    "9999",
    "9999.0",
    "2;c",
    "é",
    "\r",
    "-",
    "c",
    "i",
    "f",
    "0.5.",
    ":",
    "|",
    "",
]
_tokens = st.one_of(st.integers(0, 3).map(str), st.sampled_from(_ODD), st.sampled_from(_WORDS))


@st.composite
def damaged_trucks(draw):
    lines = EVERY_KEYWORD.read_text().splitlines()
    start = draw(st.integers(1, len(lines) - 1))
    lines = lines[start : start + 14]
    for _ in range(draw(st.integers(1, 8))):
        index = draw(st.integers(0, len(lines) - 1))
        words = lines[index].split(" ")
        position = draw(st.integers(0, len(words)))
        words[position : position + draw(st.integers(0, 2))] = [draw(_tokens) + draw(st.sampled_from(["", ",", "\t"]))]
        lines[index] = draw(st.sampled_from([" ".join(words)] * 6 + list(KEYWORDS)[:: draw(st.integers(30, 120))]))
    endings = st.sampled_from(["\n"] * 5 + ["\r\n"])
    text = "".join(line + draw(endings) for line in ["Title", *lines])
    return text[: len(text) - draw(st.integers(0, 1))].encode(draw(st.sampled_from(["utf-8", "latin-1"])))


@pytest.mark.slow
@settings(max_examples=400)
@given(damaged_trucks())
def test_any_text_survives_the_round_trip_validation_and_migration(raw):
    document = loads(raw, form="truck")
    assert dumps(loads(dumps(loads(raw, form="truck", exact=True), "yaml")), "truck") == raw
    assert entries(loads(dumps(loads(dumps(document, "json")), "truck"), form="truck")) == entries(document)
    assert all(finding.line for finding in validate(document))
    for command in (["inspect"], ["export", "svg"], ["export", "resolved"]):
        assert run(*command, "-", "--from", "truck", stdin=raw).status in (0, 1)
    try:
        migrate(document, "latest", from_version="0.4.0", allow_loss=True)
    except RigformError as error:  # The text may have a keyword that 0.4.0 lacks.
        refusals = {finding.code for finding in errors(error.findings)}
    else:
        refusals = set()
    assert refusals <= {"version-needed"}
    migrated = migrate(document, "latest", from_version="latest").document
    assert spawned(loads(dumps(migrated), form="truck")) == spawned(document)
    assert dumps(migrate(migrated, "latest").document) == dumps(migrated)
    oldest = migrate(document, "0.36", from_version="latest", allow_loss=True).document
    assert [finding for finding in validate(oldest) if finding.code == "not-in-version"] == []


@pytest.mark.parametrize(
    "text",
    [
        "nodes2\n101,0,1,0\n102,1,1,0\nrailgroups\n1,101,102",
        FLEXBODY + "forset " + ",".join(map(str, range(100, 1000, 2))),
        "contacters\n1\nbeams,",
        "torquecurve\n, 1.00",
        "beams\n, ;a, 1",
        "nodes2\n3,0,0,0\nbeams\n-3,0",
    ],
    ids=lambda text: text[-12:],
)
def test_a_line_that_our_spelling_would_change_comes_back_without_exact(text):
    document = read(text)
    assert entries(loads(dumps(loads(dumps(document, "yaml")), "truck"), form="truck")) == entries(document)


def test_a_long_line_gives_up_its_spaces_to_fit():
    ranges = [[node, node] for node in range(100, 1000, 2)]
    document = read(FLEXBODY)
    document.data["body"].append({"keyword": "forset", "ranges": ranges})
    assert body_text(document).endswith(",996,998")


def test_a_name_is_refused_where_the_game_would_take_it_for_a_number():
    document = truck(
        block("nodes2", {"name": "7", "x": 0, "y": 0, "z": 0}), block("lockgroups", {"group": 1, "nodes": ["7"]})
    )
    assert refusal(dumps, document, "truck").path == "/data/body/1/rows/0/nodes"


def test_an_edit_adds_no_fault_to_its_line():
    assert edited("AntiLockBrakes 1,2,3", {"pulses_per_second": 5}, []) == "AntiLockBrakes 1, 2, 5, mode: ON"
