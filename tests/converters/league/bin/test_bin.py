"""The binary form."""

import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigform.converters import diff, dumps, loads, migrate
from rigform.schemas import Document, RigformError, validate
from rigform.schemas.league.wire.hashing import NAME, PATH, WIDE_NAME, name_hash
from tests.converters.league.support import (
    bin_file,
    embed,
    fields,
    group,
    items,
    prop,
    sized,
    text_file,
    with_properties,
)
from tests.support import DATA_FORMS, refusal, run

BOOL, U8, U32, U64, F32, STRING, HASH, NONE = 1, 3, 7, 9, 10, 16, 17, 0
LIST, POINTER, EMBED, OPTION, MAP = 0x80, 0x82, 0x83, 0x85, 0x86
WIDE, NARROW = struct.pack("<Q", 0x1122334455667788), struct.pack("<I", 0x11223344)
X = NAME.hex(name_hash("x"))


def only_entry(raw):
    document = loads(raw)
    for form in DATA_FORMS:
        assert dumps(loads(dumps(document, form)), "bin") == raw
    (entry,) = document.data["entries"]
    return entry, document.data["types"].get(entry["$class"], {})


@pytest.mark.parametrize(
    ("hasher", "text", "number"),
    [
        (NAME, "", 0x811C9DC5), (NAME, "mName", 0x19EFBFDB), (NAME, "Characters/Ashe/Skins/Skin0", 0x03164E58),
        (NAME, "é", 0x3CFA68C1), (PATH, "ASSETS/Example/Body.tex", 0x60779871806A2ACA),
        (WIDE_NAME, "Characters/Example/Materials/Body", 0x09C4B22F6E4E162F),
    ],
)  # fmt: skip
def test_hashes(hasher, text, number):
    assert hasher.of_name(text) == number


@pytest.mark.parametrize(
    ("tags", "raw", "spelling", "value"),
    [
        ([U64], b"\xff" * 8, "u64", "18446744073709551615"),
        ([U64], struct.pack("<Q", 2**53), "u64", 2**53),
        ([F32], struct.pack("<f", 0.7), "f32", 0.7),
        ([F32], struct.pack("<I", 0x7F800001), "f32", "nan:0x7f800001"),
        ([11], struct.pack("<II", 0x7FC00000, 0xFF800000), "vec2", ["nan", "-inf"]),
        ([STRING], b"\2\0\xff\0", "string", {"$bytes": "/wA="}),
        ([BOOL], b"\2", "bool", {"$bytes": "Ag=="}),
        ([NONE], b"", "none", None),
        ([LIST, NONE], sized(struct.pack("<I", 2)), "list[none]", [None, None]),
        ([OPTION, POINTER], b"\1\0\0\0\0", "option[pointer]", [None]),
        ([OPTION, POINTER], b"\0", "option[pointer]", None),
        ([EMBED], bytes(4) + sized(fields()), "embed", {"$class": "0x00000000"}),
        ([MAP, U8, U8], items(b"\1\2", b"\1\3"), "map[u8,u8]", [{"key": 1, "value": 2}, {"key": 1, "value": 3}]),
        ([HASH], WIDE, "hash[u64]", "0x1122334455667788"),
        ([OPTION, HASH], b"\1" + WIDE, "option[hash[u64]]", "0x1122334455667788"),
        ([LIST, HASH], items(WIDE, WIDE), "list[hash[u64]]", ["0x1122334455667788"] * 2),
        (
            [MAP, HASH, STRING],
            items(WIDE + b"\1\0a"),
            "map[hash[u64],string]",
            [{"key": "0x1122334455667788", "value": "a"}],
        ),
    ],
)
def test_rare_values_survive_every_data_form(tags, raw, spelling, value):
    entry, types = only_entry(bin_file(prop("x", tags, raw), prop("y", [U8], b"\5")))
    assert (types[X], entry[X]) == (spelling, value)


def test_a_repeated_property_makes_its_object_a_list_of_fields():
    entry, _ = only_entry(bin_file(prop("x", [U8], b"\1"), prop("x", [BOOL], b"\1")))
    assert entry["$fields"] == [{"key": X, "type": "u8", "value": 1}, {"key": X, "type": "bool", "value": True}]


def test_an_object_that_differs_from_the_table_has_its_own_types():
    inner = [embed(prop("x", [HASH], NARROW)), embed(prop("x", [HASH], WIDE)), embed(prop("x", [HASH], NARROW))]
    entry, _ = only_entry(bin_file(prop("x", [LIST, EMBED], items(*inner))))
    assert [found.get("$types") for found in entry[X]] == [None, {X: "hash[u64]"}, None]


def test_wide_hashes_at_every_level_take_no_exponential_search():
    nested = embed()
    for _ in range(90):
        nested = embed(prop("inner", [EMBED], nested), prop("x", [HASH], WIDE))
    assert only_entry(bin_file(prop("x", [EMBED], nested)))[0][X][X] == "0x1122334455667788"


def test_versions_and_old_numberings_are_kept():
    document = with_properties("x: list[pointer] = { Inner { y: option[flag] = { true } } }")
    for version, tags, list_tag in ((1, "pre-9.23", b"\x12\x13"), (2, "pre-10.8", b"\x80\x81"), (3, None, b"\x80\x82")):
        document.data.pop("tags", None)
        document.data.update({"version": version, "tags": tags} if tags else {"version": version})
        raw = dumps(document, "bin")
        assert list_tag in raw
        assert (loads(raw).data["version"], loads(raw).data.get("tags")) == (version, tags)


def test_a_type_younger_than_the_numbering_is_refused():
    document = with_properties("x: list2[u8] = {}")
    document.data["tags"] = "pre-10.8"
    assert refusal(dumps, document, "bin").path == "/data/entries/0/x"


def test_an_unknown_tag_names_its_offset_entry_and_property():
    raw = bin_file(prop("x", [EMBED], embed(prop("name", [0x42], b""))))
    finding = refusal(loads, raw)
    assert raw[finding.offset] == 0x42
    assert f"0x42 is unknown, in property name of entry {NAME.hex(name_hash('One'))}" in finding.message


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (bin_file() + b"\0", "left over"),
        (bin_file(prop("x", [STRING], b"\x09\0ab")), "past"),
        (bin_file(prop("x", [LIST, U32], sized(b"\xff\xff\xff\xff"))), "4294967295 items"),
        (bin_file(prop("x", [LIST, NONE], sized(b"\xff\xff\xff\xff"))), "type none"),
        (bin_file(prop("x", [LIST, LIST], items())), "not a type"),
        (bin_file(prop("x", [OPTION, U8], b"\2\0\0")), "may hold one"),
        (b"PROP\4\0\0\0", "version is 4"),
        (b"PROP\3\0\0\0\xff\xff\xff\xff", "linked files"),
        (bin_file(*[prop("x", [OPTION, HASH], b"\1" + bytes(4)), prop("y", [NONE], b"")] * 9000, b"?"), ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_place(raw, cause):
    finding = refusal(loads, raw)
    assert finding.offset is not None
    assert cause in finding.message


def test_nesting_is_limited_alike_in_every_form():
    def nested(levels):
        inner = embed()
        for _ in range(levels - 2):
            inner = embed(prop("x", [MAP, U8, EMBED], items(b"\0" + inner)))
        return bin_file(prop("x", [EMBED], inner))

    only_entry(nested(100))
    assert dumps(loads(dumps(loads(nested(100)), "ritobin")), "bin") == nested(100)
    assert diff(migrate(loads(nested(100)), "latest").document, loads(nested(100))) == []
    assert validate(loads(nested(100)))
    assert "100 levels" in refusal(loads, nested(101)).message


SOUND = bin_file(
    prop("a", [LIST, POINTER], items(embed(prop("b", [STRING], b"\2\0hi"), prop("c", [HASH], WIDE)), bytes(4))),
    prop("d", [MAP, HASH, F32], items(NARROW + bytes(4))),
    prop("e", [OPTION, BOOL], b"\1\1"),
)


@pytest.mark.slow
@settings(max_examples=600)
@given(
    st.lists(st.tuples(st.integers(4, len(SOUND) - 1), st.integers(0, 255)), min_size=1, max_size=2), st.integers(0, 3)
)
def test_a_changed_file_is_refused_or_comes_back_the_same(changes, cut):
    raw = bytearray(SOUND[: len(SOUND) - cut // 3])
    for position, byte in changes:
        raw[position % len(raw)] = byte
    try:
        document = loads(bytes(raw), form="bin")
    except RigformError as error:
        assert error.findings[0].offset is not None
    else:
        assert dumps(loads(dumps(document, "json")), "bin") == raw


@pytest.mark.parametrize(
    ("value", "spelling", "code"),
    [
        (300, "u8", "out-of-range"), (True, "u8", "wrong-type"), (1, "bool", "wrong-type"), (1.5, "i32", "wrong-type"),
        (1e39, "f32", "out-of-range"), ("1.5", "f32", "wrong-type"), ([1, 2], "vec3", "wrong-length"),
        ("0x123456789", "hash", "out-of-range"), ("x" * 65536, "string", "out-of-range"), (None, "embed", "wrong-type"),
        ({}, "embed", "missing-field"), ({"$class": "0x0"}, "pointer", "out-of-range"), ("abc", "list[string]", "wrong-type"),
        ({"a": 1}, "map[string,u8]", "wrong-type"), (str(2**64), "u64", "out-of-range"), (1, None, "untyped-property"),
    ],
    ids=lambda value: str(value)[:12],
)  # fmt: skip
@pytest.mark.parametrize("form", ["bin", "ritobin"])
def test_what_a_bin_cannot_hold_is_refused_by_path(value, spelling, code, form):
    entry = {"$name": "One", "$class": "Example", "x": value}
    data = {"type": "PROP", "version": 3, "entries": [entry], "types": {"Example": {"x": spelling} if spelling else {}}}
    finding = refusal(dumps, Document("league-bin", None, data), form)
    assert (finding.code, finding.path) == (code, "/data/entries/0/x")


def test_a_hand_edited_document_may_use_other_spellings_and_built_in_types():
    document = with_properties("x: u8 = 1")
    entry = document.data["entries"][0]
    entry["X"] = entry.pop("x") + 1.0
    document.data["entries"].append({"$name": 5, "$class": "curvefloat", "TIMES": (0, 1)})
    expected = text_file('"One" = Example { x: u8 = 2 }\n0x5 = CurveFloat { times: list2[f32] = { 0, 1 } }')
    assert dumps(document, "bin") == dumps(loads(expected), "bin")


def test_only_a_whole_file_can_be_a_bin():
    assert refusal(dumps, group(), "bin").code == "wrong-kind"


def test_a_repeated_entry_is_kept_everywhere_and_reported_at_its_offset():
    text = text_file('"Example/One" = Example { x: u8 = 1 }\n"Example/One" = Example { x: u8 = 2 }')
    for form in (*DATA_FORMS, "ritobin", "bin"):
        document = loads(dumps(loads(text), form))
        assert [list(entry.values())[-1] for entry in document.data["entries"]] == [1, 2]
    (finding,) = [finding for finding in validate(document) if finding.code == "repeated-entry"]
    assert (finding.severity, "uses the first" in finding.message) == ("warning", True)
    assert dumps(document)[finding.offset :] == sized(
        struct.pack("<I", name_hash("Example/One")) + fields(prop("x", [U8], b"\2"))
    )


PATCH = """#PROP_text
type: string = "PTCH"
version: u32 = 3
deleted: list[hash] = { "Example/Gone" }
patches: map[hash,embed] = {
    "Example/One" = patch { path: string = "Position.Anchor", value: vec2 = { 0, 1 } }
    "Example/One" = patch { path: string = "Position.Anchor", value: vec2 = { 1, 0 } }
    "Example/One" = patch { path: string = "Names", value: list[hash[u64]] = { 0x1122334455667788 } }
}
"""


@pytest.mark.parametrize("form", [*DATA_FORMS, "ritobin", "bin"])
def test_patch_records_survive_in_order_under_any_file_name(tmp_path, form):
    raw = dumps(loads(PATCH), "bin")
    (tmp_path / "a.ltk").write_bytes(dumps(loads(raw), form))
    assert run("convert", tmp_path / "a.ltk", "--to", "bin").stdout == raw
    assert [record["value"] for record in loads(raw).data["patches"]] == [[0, 1], [1, 0], ["0x1122334455667788"]]
    assert loads(raw).data["deleted"] == [NAME.hex(name_hash("Example/Gone"))]


def test_split_hash_lists_give_names_and_wrong_lines_are_ignored(tmp_path):
    (tmp_path / "hashes.game.txt.0").write_text("d24ec4f1a98c6e5b a\n")
    (tmp_path / "hashes.game.txt.1").write_bytes(
        b"60779871806a2aca wrong\r\n60779871806a2aca assets/example/body.tex\r\n"
    )
    (tmp_path / "hashes.binfields.txt").write_text(f"{name_hash('x'):08x} y\n{name_hash('xa'):08x} xa\n")
    (tmp_path / "hashes.binhashes.txt").write_text(f"{NAME.of_name('0x10'):08x} 0x10\n")
    raw = dumps(with_properties('x: list[file] = { "a", "ASSETS/Example/Body.tex" }\nxa: hash = "0x10"'), "bin")
    for content in (raw, *(dumps(loads(raw), form) for form in ("json", "ritobin"))):
        entry = loads(content, hashes=tmp_path).data["entries"][0]
        assert (entry[X], entry["xa"]) == (["a", "assets/example/body.tex"], NAME.hex(NAME.of_name("0x10")))
    assert loads(raw).data["entries"][0][X] == ["0xd24ec4f1a98c6e5b", "0x60779871806a2aca"]
