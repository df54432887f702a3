"""An edit leaves the rest of ritobin text alone, and each value is found in the text and in a bin."""

from copy import deepcopy
from pathlib import Path

import pytest

from rigform.converters import dumps, loads, select
from rigform.schemas import validate
from rigform.schemas.core.document import origin_of
from rigform.schemas.core.findings import DataError
from tests.converters.league.support import GROUP, bin_file, prop, text_file
from tests.support import SAMPLES, refusal, run

TYPED = """# Mine {
0xAB = Thing {\t# first
\t0X0000CD : f32=1.50 # why
\tspot: vec3 = { 1.0,2.0,  3.0 }
\tmaybe: option[f32] = 4.0
\tparts: list[embed] = {
\t\t# one
\t\tPart { size: u8 = 01 }, # small
\t\tPart { size: u8 = 02 },
\t}
\tnames: map[vec2, string] = { { 1, 2 } = 'a'
\t\t{ 3, 4 } = 'b' }
\tnone: list[embed] = {}
}"""
ENTRY, PART = "/data/entries/0", {"$class": "Part", "size": 3}


def saved(text, change):
    document = deepcopy(loads(text, form="ritobin"))
    change(document.data["entries"][0] if "entries" in document.data else document.data)
    return dumps(document)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda entry: entry.update({"0x000000cd": 2}), "1.50", "2"),
        (lambda entry: entry["spot"].__setitem__(1, 1.0), "2.0", "1"),
        (lambda entry: entry.update(maybe=5), "4.0", "5"),
        (lambda entry: entry.update(maybe=None), "4.0", "{}"),
        (lambda entry: entry.update({"$class": "Other", "$types": TYPES}), "Thing", "Other"),
        (lambda entry: entry.update({"$types": {"maybe": "option[u8]"}}), "[f32] = 4.0", "[u8] = 4"),
        (lambda entry: entry.update({"$types": {"parts": "list2[pointer]"}}), "s: list[embed]", "s: list2[pointer]"),
        (lambda entry: entry.pop("spot"), "\tspot: vec3 = { 1.0,2.0,  3.0 }\n", ""),
        (lambda entry: entry.pop("0x000000cd"), "0X0000CD : f32=1.50 ", ""),
        (lambda entry: entry["names"].pop(), "{ 3, 4 } = 'b'", ""),
        (lambda entry: entry["names"][0].update(value="c"), "'a'", '"c"'),
        (lambda entry: entry["names"].append({"key": [5, 6], "value": "c"}), "'b'", "'b', { 5, 6 } = \"c\""),
        (lambda entry: entry["parts"].append(PART), "02 },\n", "02 },\n\t\tPart {\n\t\t\tsize: u8 = 3\n\t\t},\n"),
        (lambda entry: entry["none"].append(PART), "{}", "{\n\t\tPart {\n\t\t\tsize: u8 = 3\n\t\t}\n\t}"),
        (lambda entry: entry.update({"more": 1, "$types": {"more": "u8"}}), "{}\n", "{}\n\tmore: u8 = 1\n"),
    ],
)
def test_an_edit_changes_only_its_own_text(change, old, new, newline):
    assert saved(TYPED.replace("\n", newline), change).decode() == TYPED.replace(old, new).replace("\n", newline)


TYPES = {"0xcd": "f32", "spot": "vec3", "maybe": "option[f32]", "names": "map[vec2,string]"}
TYPES |= dict.fromkeys(["parts", "none"], "list[embed]")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_table_of_types_is_patched_too_and_the_encoding_stays(encoding):
    document = loads(TYPED.encode(encoding), form="ritobin")
    document.data["types"]["Part"]["size"] = "u16"
    assert dumps(document) == TYPED.replace("u8", "u16").encode(encoding)


def test_utf16_text_refuses_bytes_that_are_no_text():
    document = loads('x: string = "a"'.encode("utf-16"), form="ritobin")
    document.data["x"] = loads(b'x: string = "\xff"', form="ritobin").data["x"]
    assert refusal(dumps, document).code == "unwritable"


def test_a_moved_item_takes_its_spelling_and_its_comment_along():
    text = "x: list[f32] = {\n  1.0 # one\n  2.0\n  3.0\n}\n"
    assert saved(text, lambda data: data.update(x=[2, 3, 1])) == b"x: list[f32] = {\n  2.0\n  3.0\n  1.0 # one\n}\n"
    text = "x: list[f32] = {\n  1.0 # one\n  2.0, 3.0 }"
    assert saved(text, lambda data: data.update(x=[2, 3, 1])) == b"x: list[f32] = {\n  2.0, 3.0, # one\n  1.0 }"


def test_of_two_equal_items_the_selected_one_goes():
    document = loads("x: list[f32] = { 1.0, 1.00 }", form="ritobin")
    next(iter(select(document, "/data/x/0"))).remove()
    assert dumps(document) == b"x: list[f32] = { 1.00 }"


def test_a_renamed_property_keeps_its_value():
    def rename(data):
        data.update({"b": data.pop("a"), "$types": {"b": "list[f32]"}})

    assert saved("a: list[f32] = { 1.0 # why\n}", rename) == b"b: list[f32] = { 1.0 # why\n}"


def test_comments_that_cannot_stay_are_reported():
    with pytest.warns(UserWarning, match="comments inside"):
        text = saved("a: list[f32] = { 1.0 # why\n}", lambda data: data.update({"a": 1, "$types": {"a": "f32"}}))
    assert text == b"a: f32 = 1"


@pytest.mark.parametrize(
    "text", ['# mine\n"One" = Thing {}', 'type: string = "PROP" # mine\nentries: map[hash,embed] = {}']
)
def test_a_section_that_the_text_lacks_is_added(text):
    document = loads(text, form="ritobin")
    document.data["linked"].append("other.bin")
    assert set(text.splitlines()) < set(dumps(document).decode().splitlines())
    assert loads(dumps(document)) == document


def test_a_migration_in_place_keeps_comments_and_line_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain = (SAMPLES / "skin-16.22.rito").read_text()
    Path("a.rito").write_bytes(plain.replace("\nlinked", "\n# mine\nlinked").replace("\n", "\r\n").encode())
    result = run("migrate", "a.rito", "--from-version", "16.22", "--to-version", "16.16", "--allow-loss", "--in-place")
    assert result.status == 0
    expected = run("migrate", "-", "--from-version", "16.22", "--to-version", "16.16", "--allow-loss", stdin=plain).text
    assert expected != plain
    assert Path("a.rito").read_bytes().decode() == expected.replace("\nlinked", "\n# mine\nlinked").replace(
        "\n", "\r\n"
    )


@pytest.mark.parametrize(
    ("path", "word"),
    [
        ("0x000000cd", "1.50"), ("spot/2", "3.0"), ("parts", "parts: list[embed]"), ("parts/1/size", "02"),
        ("names/1/key/0", "3"), ("names/1/value", "'b'"), ("$name", "0xAB"), ("$class", "Thing"),
    ],
)  # fmt: skip
def test_a_value_is_found_by_path_and_by_place(path, word):
    source = origin_of(loads(TYPED, form="ritobin")).source
    start, end = source.span(f"{ENTRY}/{path}")
    assert (source.text[start:end], source.path_at(start)) == (word, f"{ENTRY}/{path}")


def test_a_finding_has_columns():
    (finding,) = validate(loads("\nLateralLinkMaterial: u32 = 100", kind=GROUP))
    assert (finding.line, finding.column, finding.end_column) == (2, 28, 31)


def test_a_bin_gives_the_bytes_of_a_property_as_it_was_read():
    wanted = prop("0x2", [3], b"\7")
    raw = bin_file(prop("0x1", [16], b"\1\0a"), wanted)
    document = loads(raw)
    del document.data["entries"][0]["0x00000001"]
    start, end = origin_of(document).source.span(f"{ENTRY}/0x00000002")
    assert (raw[start:end], origin_of(document).source.path_at(start)) == (wanted, f"{ENTRY}/0x00000002")


def faults(entries):
    with pytest.raises(DataError) as raised:
        loads(text_file(entries))
    return [(finding.line, finding.column) for finding in raised.value.findings if finding.severity == "error"]


def test_reading_goes_on_at_the_next_property_or_entry():
    first = (
        "0x1 = A {\na: u8 = 300\nb: vec2 = { 1, x }, c: flot = 1\nd: list[embed] = {\nB { e: f32 = 0,5 }\n}\nf: u8 =\n}"
    )
    assert faults(first + "\n0x2 B {\ng: u8 = 1\n}\n0x3 = C { h: u8 = 1 2 }") == [
        (7, 9), (8, 16), (8, 24), (10, 16), (12, 8), (14, 5), (17, 21)
    ]  # fmt: skip


@pytest.mark.parametrize(
    "slip",
    [
        "a: embed = B\nx: u8 = 1\n}",
        "a: embed = B {\nx: u8 = 1",
        "a: vec2 = { 1, 2",
        "a: vec2 = { 1 } 2 }",
        "}",
        'a: string = "{',
    ],
)
def test_a_lost_brace_is_one_fault(slip):
    assert (
        len(
            faults(f"0x1 = A {{\nz: u8 = -1\n{slip}\nb: u8 = 1\nc: u8 = 1\n}}\n0x2 = A {{\nb: u8 = 1\n}}\n0x3 = A {{}}")
        )
        == 2
    )


def test_the_faults_are_capped():
    assert len(faults("0x1 = A {\n" + "a: u8 = -1\n" * 50 + "}")) == 20
