"""ritobin text."""

import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigform.converters import dumps, load, loads
from rigform.converters.league.ritobin.literals import format_float, parse_float
from rigform.schemas import validate
from rigform.schemas.core.floats import float32_bytes, float32_from_bits, shortest_float32
from tests.converters.league.support import GROUP, HEAD, bin_file, prop, text_file, with_properties
from tests.support import SAMPLES, refusal, run


def value_of(text):
    return with_properties(f"x: {text}").data["entries"][0]["x"]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (10000, "10000"), (100000, "1e+05"), (0.001, "0.001"), (0.0001, "1e-04"), (123456789, "123456792"),
        (-28936.8125, "-28936.812"), (-0.0, "-0"), (0.699999988, "0.7"), (1e-45, "1e-45"), (3.4028235e38, "3.4028235e+38"),
        ("nan:0xffc00000", "-nan"), ("-inf", "-inf"), (7.0385307e-26, "7.038531e-26"),
    ],
)  # fmt: skip
def test_floats_are_written_as_ritobin_does(number, text):
    assert format_float(number) == text


@given(st.integers(0, 0x7F7FFFFF) | st.just(0x15AE43FD) | st.just(0x15AE43FE))
def test_every_float_reads_back_to_its_bits(bits):
    assert float32_bytes(parse_float(format_float(float32_from_bits(bits)))) == struct.pack("<I", bits)


@given(st.floats(width=32, allow_nan=False))
def test_a_bin_and_its_text_give_a_float_the_same_digits(number):
    assert float32_from_bits(*struct.unpack("<I", struct.pack("<f", number))) == shortest_float32(number)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("f32 = 1.00000005960464478", 1.0000001), ("f32 = 1.000000059604644775390625", 1), ("f32 = .5", 0.5),
        ("f32 = 1e-005", 1e-5), ("f32 = -INFINITY", "-inf"), ("f32 = -nan(ind)", "nan:0xffc00000"), ("u8 = 007", 7),
        (r"""string = 'a\'"\a\x41\xff\u00e9\ud83d\ude00'""", "a'\"\aA\xff\xe9\U0001f600"), ('string = "a\\\nb # c"', "a\nb # c"),
        ("hash = 0X0000000Ab", "0x000000ab"), ('hash = "0x10"', "0x1174a974"), ('link = "A b"', "A b"),
        ("pointer = 0x0 {}", None), ("list[u8] = { 1, 2,\n3, }", [1, 2, 3]), ("map[u8, u8] = { }", []),
        ("option[vec3] = { 1, 2, 3 }", [1, 2, 3]), ("option[vec3] = { { 1, 2, 3 } }", [1, 2, 3]), ("option[f32] = 275", 275),
        ("option[vec3] = {}", None), ("list[hash[u64]] = { 0x1 }", ["0x0000000000000001"]),
        ('hash[u64,xxh3] = "Body"', "Body"),
    ],
)  # fmt: skip
def test_values_and_dialects(text, value):
    assert value_of(text) == value
    document = with_properties(f"x: {text}")
    assert loads(dumps(document)) == document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f32 = 1e39", "too large"), ("f32 = 1e-46", "too small"), ("f32 = +1", "number"), ("f32 = 1f", "number"),
        ("u8 = 256", "does not fit"), ("u8 = 0x1", "decimal"), ("bool = 1", "true or false"), ("vec3 = { 1, 2 }", "has 2"),
        ('string = "a', "not closed"), (r'string = "C:\data"', "escape"), (r'string = "\x4"', "escape"),
        ('string = "a\tb"', "control"), ("hash = 0x123456789", "32 bits"), ("float = 1", "not a type"),
        ("list[list[u8]] = {}", "container"), ("map[link,u8] = {}", "key"), ("option[u8] = { 1, 2 }", "one item"),
        ("list[u8] = { 1 2 }", "comma"), ("pointer = 0x0 { y: u8 = 1 }", "null"), ("embed = 5 {}", "name"),
    ],
)  # fmt: skip
def test_bad_text_is_refused_at_its_line(text, cause):
    finding = refusal(value_of, text)
    assert finding.line == 7
    assert cause in finding.message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "entrys: map[hash,embed] = {}", "did you mean 'entries'"),
        (HEAD + "version: u32 = 2", "twice"),
        (HEAD + 'patches: map[hash,embed] = { 0x1 = patch { path: string = "a", value: u8 = 1 } }', "PTCH"),
        (HEAD.replace("= 3", "= 1").replace("{}", '{ "a" }'), "version 2"),
        (HEAD.replace("= 3", "= 7"), "1 to 3"),
    ],
)
def test_what_ritobin_drops_quietly_is_refused(text, cause):
    assert cause in refusal(loads, text).message


def test_text_is_read_as_people_save_it():
    text = (SAMPLES / "skin-16.22.rito").read_text()
    for raw in (
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        text.rstrip().encode() + b" ",
    ):
        assert loads(raw) == loads(text)
        assert dumps(loads(raw)) == raw


def test_invalid_utf8_passes_through_text():
    raw = bin_file(prop("x", [16], b"\3\0a\xff\x01"))
    text = dumps(loads(raw), "ritobin")
    assert b'"a\xff\\x01"' in text
    assert dumps(loads(text), "bin") == raw


@pytest.mark.parametrize(
    ("raw", "form", "lost"),
    [
        (text_file("# why").encode(), "bin", "comments"),
        (bin_file(prop("x", [10], b"\1\0\xc0\x7f")), "ritobin", "nan:0x7fc00001"),
    ],
)
def test_what_a_form_cannot_keep_is_said(raw, form, lost):
    with pytest.warns(UserWarning, match=lost):
        dumps(loads(raw), form)


@pytest.mark.parametrize(
    ("text", "kind", "data"),
    [
        (GROUP.lower() + " { TAG: hash = 'a' }", GROUP, {"tag": "a"}),
        ("0x3ca1fe0 { extra: u8 = 1 }", GROUP, {"extra": 1, "$types": {"extra": "u8"}}),
        ("other {\n}", "Other", {}),
        ("x: embed = CurveFloat { times: list2[f32] = {} }", "league-object",
         {"x": {"$class": "CurveFloat", "times": []}, "$types": {"x": "embed"}}),
        (GROUP + " { ChainProperties: embed = DynamicsChainProperties {} }", GROUP, {"ChainProperties": {}}),
    ],
)  # fmt: skip
def test_a_fragment_has_only_the_classes_and_types_that_the_catalogue_cannot_give(text, kind, data):
    document = loads(text)
    assert (document.kind, document.data) == (kind, data)
    assert loads(dumps(loads(dumps(document, "yaml")), "ritobin")) == document


def test_a_fragment_of_properties_takes_its_class_from_the_call():
    document = loads("\nLateralLinkMaterial: u32 = 1", kind=GROUP)
    assert [(finding.code, finding.line) for finding in validate(document)] == [("wrong-wire-type", 2)]


def test_entries_without_a_header_are_a_bin():
    assert dumps(loads('"One" = Example { x: u8 = 5 }'), "bin") == bin_file(prop("x", [3], b"\5"))


def test_no_names_spells_every_hash_as_hex_from_any_form():
    path = SAMPLES / "skin-16.22.rito"
    expected = run("convert", "-", "--to", "json", "--no-names", stdin=dumps(load(path), "bin")).stdout
    assert "Joint" not in expected.decode()
    for form in ("ritobin", "yaml"):
        assert json.loads(
            run("convert", "-", "--to", "json", "--no-names", stdin=dumps(load(path), form)).stdout
        ) == json.loads(expected)


def test_the_name_null_is_hashed_only_where_it_would_be_a_null_pointer():
    text = "null: embed = null {}\n"
    assert dumps(loads(text, form="ritobin")).decode() == text
    document = loads(text, form="ritobin")
    document.data["$types"]["null"] = "pointer"
    assert dumps(document) == b"null: pointer = 0x77074ba4 {}\n"


def test_an_object_that_looks_like_a_whole_file_stays_an_object():
    document = loads('{ type: string = "PROP" }', form="ritobin")
    assert document.kind == "league-object"
    assert loads(dumps(document), form="ritobin") == document
