"""Truck text is read as the game reads it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigform.converters import dumps, load, loads
from rigform.schemas.core.floats import shortest_float32, to_float32
from rigform.schemas.truck.extensions import EXTENSIONS
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import body_lines, values_of
from tests.converters.truck.support import EVERY_KEYWORD, FLEXBODY, PROP, entries, last_entry, read
from tests.support import refusal

WHEEL = "wheels\n0.5, 0.2, 4, 0, 2, {rigidity}, {braking}, 0, 1, 40, 1000, 10, face band"


def test_every_keyword_and_argument_is_typed_and_written_back_as_it_was():
    document = load(EVERY_KEYWORD, exact=True)
    lines = [line for line in body_lines(document.data) if line.keyword]
    assert len(KEYWORDS) == 120
    assert {line.keyword.name for line in lines} == set(KEYWORDS)
    assert [line.entry for line in lines if "source" in line.entry] == []
    assert dumps(loads(dumps(document, "json")), "truck") == EVERY_KEYWORD.read_bytes()


@pytest.mark.parametrize(
    ("token", "value"),
    [
        ("0.6.", 0.6), ("1e1x", 10), ("abc", 0), ("inflate", "inf"), ("-INF", "-inf"), ("nan", "nan"), ("1e39", "inf"),
        ("0x1p3", 8), (".5", 0.5), ("+2.", 2), ("1_0", 1), ("\u0661", 0), ("0.123456789", 0.12345679), ("1e", 1),
        ("2.24121e-007", 2.24121e-07), ("16777217", 16777216),
    ],
)  # fmt: skip
def test_a_float_is_the_prefix_that_strtod_takes(token, value):
    assert last_entry(f"brakes\n1\n{token}")["brake_force"] == value


@given(st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_the_shortest_decimal_keeps_the_bits_and_has_no_shorter_rival(number):
    shortest = shortest_float32(number)
    assert to_float32(shortest) == number
    digits = len(f"{shortest:.8e}".split("e")[0].strip("-").replace(".", "").rstrip("0"))
    assert all(to_float32(float(f"{number:.{fewer}g}")) != number for fewer in range(1, digits))


@pytest.mark.parametrize(
    ("token", "value"), [("12.5", 12), ("1e3", 1), ("x", 0), ("010", 10), ("9" * 30, 0), ("4294967295", -1)]
)
def test_an_int_is_a_decimal_prefix(token, value):
    assert last_entry(f"fileformatversion {token}")["version"] == value


@pytest.mark.parametrize(
    ("token", "value"), [("010", 8), ("08", 0), ("0x0A", 10), ("1.9", 1), ("-40", 40), ("000", 0), ("foo", "foo")]
)
def test_a_node_number_detects_its_base_and_drops_its_sign(token, value):
    assert last_entry(f"beams\n0, 1\n1, {token}")["node_b"] == value


@pytest.mark.parametrize(("token", "value"), [("9999", 9999), ("-1", 1), ("9999.0", "9999.0")])
def test_only_9999_means_no_rigidity_node(token, value):
    assert last_entry(WHEEL.format(rigidity=token, braking=0))["rigidity_node"] == value


def test_a_name_that_looks_like_a_number_wins_once_a_named_node_came_before():
    rows = entries(read("beams\n7, 0\nnodes2\nfirst,0,0,0\nbeams\n0, 1\n7, 0\nanimators\n7,0,1,accel\nnodes2\n7,0,0,0"))
    assert [row["node_a"] for row in rows if "node_a" in row] == [7, 0, "7", 7]


# fmt: off
LINES = [
    ("beams\n1,2;sir", {"node_a": 1, "node_b": 2}, True),
    ("beams\n0,1 ;brace", {"node_a": 0, "node_b": 1, "options": ";brace"}, True),
    ("beams\n1 | 2 :i,", {"node_a": 1, "node_b": 2, "options": "i"}, False),
    ("beams\n1,2,s,12.5", {"node_a": 1, "node_b": 2, "options": "s", "extension_break_limit": 12}, True),
    ("beams\n1,2,i,12", {"node_a": 1, "node_b": 2, "options": "i"}, True),
    ("nodes\n0,0,0,0,l ;x", {"id": 0, "x": 0, "y": 0, "z": 0, "options": "l", "load_weight": 0}, True),
    ("nodes\n0,0,0,0,n,5", {"id": 0, "x": 0, "y": 0, "z": 0, "options": "n"}, True),
    ("set_beam_defaults 7 ;x", {"spring": 7, "damping": 0}, True),
    ("fileinfo , 117, 2", {"unique_id": "117", "category_id": 2}, False),
    ("DETACHER_GROUP end", {"group": 0}, False),
    ("default_skin Deep_Red", {"skin_name": "Deep Red"}, False),
    ("set_managedmaterials_options 2", {"double_sided": True}, True),
    ("section 0 sport, rally", {"version": 0, "name": "sport", "extra_names": ["rally"]}, False),
    ("minimass\n5, x", {"min_mass": 5, "option": "n"}, True),
    ("extcamera orbit", {"mode": "classic"}, True),
    ("description\n  two  words ", {"line": "two  words "}, False),
    ("torquecurve\n1000 0.5", {"model_name": "1000 0.5"}, False),
    ("torquecurve\n1000 , 0.5", {"rpm": 1000, "torque_fraction": 0.5}, False),
    ("soundsources2\n1, -3, horn", {"node": 1, "view_mode": -2, "sound_script": "horn"}, True),
    ("fusedrag\n1, 2, autocalc", {"front_node": 1, "rear_node": 2, "autocalc": True}, False),
    ("managedmaterials\na flexmesh_standard d - s",
     {"name": "a", "type": "flexmesh_standard", "diffuse_map": "d", "specular_map": "s"}, False),
    ("hooks\n1 hookrange 2, self-lock, hgroup: -3, vis",
     {"node": 1, "hookrange": 2, "selflock": True, "hookgroup": -3, "visible": True}, False),
    ("hooks\n1, sticky, timer", {"node": 1}, True),
    ("slidenodes\n1 2 3 S5 G2.9 cs cf 4",
     {"node": 1, "rail_nodes": [2, 3], "spring": 5, "rail_group": 2, "constraint": "foreign"}, True),
    ("railgroups\n1, 2-5, mast", {"id": 1, "nodes": [2, 0]}, True),
    ("collisionboxes\nmast,1, 2", {"nodes": ["mast", 1, 2]}, False),
    ("axles\nw2(a 5) , d(ool), d(v) // rear",
     {"wheel_2": ["a", 5], "differentials": ["open", "open", "locked", "viscous"]}, True),
    ("interaxles\n1, 2, d()", {"axle_a": 1, "axle_b": 2}, False),
    ("animators\n1,2,1,accel ;x", {"node_a": 1, "node_b": 2, "factor": 1, "sources": []}, True),
    ("animators\n1,2,1, vis | rpm1 | longlimit:2",
     {"node_a": 1, "node_b": 2, "factor": 1, "sources": ["rpm1"], "vis": True, "longlimit": 2}, False),
    ("TractionControl: 5, 1", {"regulation_force": 0, "wheel_slip": 1}, True),
    ("TractionControl 5, 1, mode: ON", {"regulation_force": 5, "wheel_slip": 1, "fade_speed": 0}, True),
    ("TractionControl 5, 1, 0, 9, mode: nodash, oops",
     {"regulation_force": 5, "wheel_slip": 1, "fade_speed": 0, "pulses_per_second": 9, "enabled": True}, True),
    ("AntiLockBrakes 5, 10, 100", {"regulation_force": 5, "min_speed": 10}, True),
    ("AntiLockBrakes:5, 10, 100, MODE: Off & NoToggle",
     {"regulation_force": 5, "min_speed": 10, "pulses_per_second": 100, "enabled": False, "notoggle": True}, False),
    (PROP + "add_animation 1, 0, 0, source: rpm2|tacho, mode: x-offset, noflip, event: horn",
     {"ratio": 1, "lower_limit": 0, "upper_limit": 0, "sources": ["rpm2", "tacho"], "modes": ["x-offset"],
      "noflip": True, "event": "HORN"}, False),
    (PROP + "add_animation 1, 0, 0, source: tacho|rpm2",
     {"ratio": 1, "lower_limit": 0, "upper_limit": 0, "sources": ["tacho"]}, True),
    (PROP + "add_animation 1, 0, 0, source: rpm2|rpm3",
     {"ratio": 1, "lower_limit": 0, "upper_limit": 0, "sources": ["rpm2", "rpm2"]}, True),
    (FLEXBODY + "forvert 1,2,3 verts: 4 - 6, 9 ;no 10",
     {"ref_node": 1, "x_node": 2, "y_node": 3, "verts": [[4, 6], [9, 9], [10, 10]]}, True),
]
# fmt: on


@pytest.mark.parametrize(("text", "values", "keeps_source"), LINES)
def test_a_line_gives_the_values_that_the_game_reads(text, values, keeps_source):
    entry = last_entry(text)
    assert {key: value for key, value in values_of(entry).items() if key != "keyword"} == values
    assert entry.get("source") == (text.rpartition("\n")[2] if keeps_source else None)


def test_an_engine_without_a_terminator_takes_a_comment_for_gears():
    assert last_entry("engine\n1,2,3,4,5,6,7 ;x y")["forward_ratios"] == [7, 0, 0]
    assert last_entry("engine\n1,2,3,4,5,6,7,-2,8")["forward_ratios"] == [7]


def test_a_bad_code_is_replaced_as_in_the_game():
    entry = last_entry(WHEEL.format(rigidity=9999, braking=7))
    assert entry["braking"] == 0
    assert ", 7, " in entry["source"]


@pytest.mark.parametrize(
    ("mesh_and_extras", "extras"),
    [
        ("my-dashboard.mesh w.mesh 1 2 3 90", ["wheel_mesh", "wheel_x", "wheel_y", "wheel_z", "wheel_angle"]),
        ("dashboard.mesh w.mesh 1 2", ["wheel_mesh", "source"]),
        ("leftmirror-dashboard.mesh w.mesh", ["source"]),
        ("beacon.mesh glow 1 1 1", ["flare_material", "red", "green", "blue"]),
        ("beacon.mesh glow 1 1", ["source"]),
        ("redbeacon.mesh glow 1 1 1", ["source"]),
    ],
)
def test_the_mesh_name_decides_the_extras_of_a_prop(mesh_and_extras, extras):
    assert list(last_entry(f"props\n0,1,2,0,0,0,0,0,0,{mesh_and_extras}"))[10:] == extras


@pytest.mark.parametrize(
    ("line", "nodes"),
    [
        ("forset1-3,7", [1, 2, 3, 7]), ("forset 1-3, 5 6, 8,", [1, 2, 3, 5, 8, 0]), ("forset", [0]), ("forset,,", [0]),
        ("forset roof", [0]), ("forsets 2-4, 7", [0, 1, 2, 3, 4, 7]), ("forset|4,5", [0, 5]), ("forset -2", [0, 1, 2]),
        ("forset 5-2", []), ("forset 3-", []), ("forset 1-2-3", [1, 2]), ("forset 010", [10]),
        ("forset 1,2 ; left-hand 3, 4", [1, 4]),
    ],
)  # fmt: skip
def test_forset_has_its_own_scanner(line, nodes):
    ranges = last_entry(FLEXBODY + line)["ranges"]
    assert [node for first, last in ranges for node in range(first, last + 1)] == nodes


def test_a_huge_forset_stays_a_range():
    assert last_entry(FLEXBODY + "forset --10")["ranges"] == [[0, 4294967286]]


@pytest.mark.parametrize(
    "text",
    [
        "1, 2", "beams\n7", "beams\nend\n1, 2", "beams\nauthor x\n1, 2", "minimass\n5\n6", "beams\nSlopeBrake 1\n1, 2",
        "beams\ncomment\nend_comment\n1, 2", "comment\nwords", "description\nauthor of this", "end_section",
        "section 1 a\nsection 1 a", "cab\n1, 2, 3", "submesh\nend\ncab\n1, 2, 3", "submesh\n1, 2, 3", "backmesh",
        "forset 1", PROP + "section 1 a\nprop_camera_mode 1", FLEXBODY + "forvert 1, 2, 3, VERTS: 4", "beams,",
        "beams ;chassis", "beams\r\r", "author", "speedlimiter10", "set_shadows 1", "advdrag", "engine\n1,2,3,4,5,6,-1",
        "axles\nw1(1 2) w2(3 4)", "interaxles\n1, 2", "torquecurve\n1, 2, 3", "slidenodes\n1, 2, c", "fixes\n,",
        "managedmaterials\na plastic b", "AntiLockBrakes 1 2 3",
    ],
)  # fmt: skip
def test_a_line_that_the_game_drops_is_text(text):
    assert last_entry(text)["text"] == text.rpartition("\n")[2].removesuffix("\r")


def test_directives_and_ignored_headers_stand_among_the_rows():
    (beams,) = read("beams\n0, 1\nrigidifiers\n1, 2\ndetacher_group 2\nextcamera classic\n2, 3").data["body"]
    assert [row.get("keyword", row.get("node_a")) for row in beams["rows"]] == [
        0, "rigidifiers", 1, "detacher_group", "extcamera", 2,
    ]  # fmt: skip


def test_the_title_is_the_first_real_line_even_if_it_is_a_keyword():
    data = loads("// made by hand\n\n  nodes \n0, 0, 0, 0\n", form="truck").data
    assert data["preamble"] == [{"comment": "made by hand"}, {"text": ""}]
    assert (data["title"], data["body"]) == ("nodes ", [{"text": "0, 0, 0, 0"}])


def test_only_the_first_100_tokens_count():
    assert len(last_entry("lockgroups\n1" + ",2" * 150)["nodes"]) == 99


def test_the_rest_of_an_overlong_line_is_a_new_line():
    raw = b"Title\nbeams\n;" + b"x" * 1998 + b"1, 2\n"
    document = loads(raw)
    assert entries(document)[-1] == {"node_a": 1, "node_b": 2}
    assert dumps(loads(dumps(document, "yaml")), "truck") == raw


@pytest.mark.parametrize(
    ("raw", "title", "layout"),
    [
        (b"Coup\xe9\r\nnodes\r\n", "Coupé", {"encoding": "latin-1", "newline": "\r\n"}),
        ("Coupé\nnodes".encode(), "Coupé", {"final_newline": False}),
        ("Coupé\nnodes\n".encode("utf-8-sig"), "Coupé", {"bom": True}),
        ("\ufeffCoupé\nnodes\n".encode("utf-16-le"), "Coupé", {"encoding": "utf-16-le", "bom": True}),
        (b"\tA\r\nnodes\nbeams\r\nend\n\n", "A", {"title_indent": "\t", "title_newline": "\r\n"}),
    ],
)
def test_encoding_and_line_ends_survive_without_exact(raw, title, layout):
    document = loads(raw)
    assert (document.data["title"], document.data["layout"]) == (title, layout)
    assert dumps(loads(dumps(document, "json")), "truck") == raw


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_all_extensions_are_trucks(tmp_path, extension):
    path = tmp_path / f"a{extension.upper()}"
    path.write_text("Only a title\n")
    assert load(path).data.get("layout", {}).get("extension", ".truck") == extension


def test_a_nul_byte_is_refused_with_its_line():
    finding = refusal(loads, b"Title\nnodes\n0,\0 0\n")
    assert (finding.code, finding.line) == ("nul-byte", 3)


@pytest.mark.parametrize(
    ("first", "second", "title"), [(";mine", "globals", ";mine"), ("", "globals", ""), (";mine", "Bus", "Bus")]
)
def test_after_a_byte_order_mark_line_1_is_the_title_if_there_is_no_other(first, second, title):
    raw = f"{first}\n{second}\n1, 2\n".encode("utf-8-sig")
    document = loads(raw, form="truck")
    assert document.data["title"] == title
    assert dumps(loads(dumps(document, "json")), "truck") == raw


def test_a_description_that_looks_like_yaml_is_still_a_truck():
    assert loads("T\ndescription\nbody: steel\nend_description\nglobals\n1,1\n").data["title"] == "T"


@given(st.from_regex(r"-?[0-9]{1,7}(\.[0-9]{0,7}0{0,3})?", fullmatch=True))
def test_the_quick_way_to_read_a_number_agrees_with_the_full_one(token):
    assert repr(last_entry(f"brakes\n{token}")) == repr(last_entry(f"brakes\n{token}e0"))


@pytest.mark.parametrize("row", ["1e15,1e15," + "w" * 1989, "1," + " " * 2100 + "2"], ids=["grows", "is cut"])
def test_a_row_at_the_line_limit_comes_back_through_json(row):
    raw = f"T\nglobals\n{row}\n".encode()
    assert dumps(loads(dumps(loads(raw), "json")), "truck") == raw
