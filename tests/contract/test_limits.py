"""What is past a limit gives exit 1, one line with the place, and no output."""

import struct
import tracemalloc

import pytest

from rigform.converters import dumps, load, loads, save
from rigform.converters.core.system.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_KEY_LENGTH, MAX_TRUCK_LINES
from rigform.schemas import Document, validate
from tests.converters.league.support import bin_file, embed, prop, sized
from tests.packages import wad, zipped
from tests.support import DATA_FORMS, refusal, run

JSON = '{"rigform": 1, "kind": "truck", "data": {"title": "T", "body": [], "x": '
YAML = "rigform: 1\nkind: truck\ndata:\n  title: T\n  body: []\n  x: "
TOML = 'rigform = 1\nkind = "truck"\n[data]\ntitle = "T"\nbody = []\n'
DEEP, MIB = 100_000, 2**20


def aliases(first, levels):
    later = "".join(f"    a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, levels))
    return f"{YAML}\n    a0: &a0 {first}\n{later}"


def nested_bin():
    inner = embed()
    for _ in range(500):
        inner = embed(prop("a", [0x83], inner))
    return bin_file(prop("a", [0x83], inner))


def ambiguous_bin():
    entry = bytes(4) + struct.pack("<H", 5000) + b"\x11" * (9 * 5000 + 4 * 2500 + 1)
    return b"PROP" + struct.pack("<IIII", 3, 0, 1, 1) + sized(entry)


PAST_A_LIMIT = {
    "deep.json": (lambda: JSON + "[" * DEEP, "nested"),
    "deep.yaml": (lambda: YAML + "[" * DEEP, "nested"),
    "deep-dashes.yaml": (lambda: YAML + "\n  " + "- " * DEEP, "nested"),
    "deep-for-the-pure-parser.yaml": (lambda: YAML + "{p: C:/x}\n  y: " + "[" * DEEP, "nested"),
    "deep.jsonc": (lambda: JSON + "[ // c\n" * DEEP, "nested"),
    "deep.jsonl": (lambda: "1\n" + "[" * DEEP, "nested"),
    "deep.toml": (lambda: TOML + "x = " + "[" * DEEP, "nested"),
    "deep-tables.toml": (lambda: TOML + "x = " + "{a = " * DEEP, "nested"),
    "deep-key.toml": (lambda: TOML + "a." * DEEP + "a = 1", "nested"),
    "deep-header.toml": (lambda: TOML + "[" + "'='." * DEEP + "a]", "nested"),
    "deep.msgpack": (lambda: b"\x81\xa7rigform" + b"\x91" * DEEP, "nested"),
    "deep.rito": (lambda: "A {\n" + "a: embed = A {\n" * DEEP, "nested"),
    "deep.bin": (nested_bin, "nested"),
    "aliases.yaml": (lambda: aliases("[x]", 12), "aliases"),
    "aliased-text.yaml": (lambda: aliases("x" * 200_000, 6), "aliases"),
    "long-name.rito": (lambda: f"A {{\n{'Y' * (MAX_KEY_LENGTH + 1)}: u8 = 1\n}}", "characters"),
    "long-number.json": (lambda: JSON + "1" * DEEP + "}}", "digits"),
    "long-number.jsonl": (lambda: "1\n" + "1" * DEEP, "digits"),
    "long-number.toml": (lambda: TOML + "x = " + "1" * DEEP, "digits"),
    "long-hex-number.toml": (lambda: TOML + "x = 0x" + "f" * DEEP, "digits"),
    "long-key.jsonl": (lambda: f'{{"{"k" * (MAX_KEY_LENGTH + 1)}": 1}}', "characters"),
    "long-key.toml": (lambda: TOML + "k" * (MAX_KEY_LENGTH + 1) + " = 1", "characters"),
    "open-comments.jsonc": (lambda: JSON + "/* " * DEEP, "never closed"),
    "count.msgpack": (lambda: b"\x81\xa7rigform\xdd\xff\xff\xff\xff", "does not fit in the file"),
    "count.bin": (lambda: bin_file(prop("a", [0x80, 0], sized(b"\xff" * 4))), "of type none"),
    "count.wad.client": (lambda: b"RW\3\4" + bytes(264) + b"\xff" * 4, "does not fit"),
    "widths.bin": (ambiguous_bin, "four bytes or eight"),
    "lines.truck": (lambda: "T" + "\n" * (MAX_TRUCK_LINES + 1), "lines"),
    "bomb.zip": (lambda: zipped({"a.png": bytes(40 * MIB)}), "100 to 1"),
    "truck-bomb.zip": (lambda: zipped({"a.truck": b"T" + b"\n;" * 4 * MIB}), "100 to 1"),
    "nested-bomb.zip": (lambda: zipped({"a.wad.client": wad({1: b"PROP" + bytes(8 * MIB)})}), "100 to 1"),
    "bomb.wad.client": (lambda: wad({1: b"PROP" + bytes(MIB)}, size=2**31), "512 MiB"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_it_is_refused_in_one_line(tmp_path, name):
    build, cause = PAST_A_LIMIT[name]
    content = build()
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    result = run("convert", tmp_path / name, "--to", "json", "-o", tmp_path / "out")
    (line,) = [line for line in result.stderr.splitlines() if not line.startswith("    |")]
    assert result.status == 1
    assert line.startswith(str(tmp_path / name)) and cause in line
    assert not (tmp_path / "out").exists()


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "large.truck").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    tracemalloc.start()
    try:
        finding = refusal(load, tmp_path / "large.truck")
        _, most_held = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (finding.code, finding.message) == ("too-large", "the file is over the limit of 512 MiB")
    assert most_held < MAX_FILE_BYTES / 10
    assert run("convert", tmp_path / "large.truck").status == 1


@pytest.mark.parametrize("wrap", [lambda inner: [inner], lambda inner: {"a": inner}], ids=["lists", "objects"])
@pytest.mark.parametrize("form", [*DATA_FORMS, "toml"])
def test_what_can_be_written_can_be_read_and_no_deeper(form, wrap):
    inner = 1
    for _ in range(MAX_DEPTH - 2):
        inner = wrap(inner)
    document = Document("truck", None, {"title": "T", "body": [], "x": inner})
    assert loads(dumps(document, form)) == document
    document.data["x"] = wrap(inner)
    assert refusal(dumps, document, form).code == "too-deep"


@pytest.mark.parametrize("value", [{1, 2}, b"x", {1: 2}, {"k" * (MAX_KEY_LENGTH + 1): 1}])
@pytest.mark.parametrize("form", [*DATA_FORMS, "toml"])
def test_what_is_not_plain_is_refused_by_path(form, value):
    assert refusal(dumps, Document("truck", None, {"title": "T", "body": [value]}), form).path == "/data/body/0"


@pytest.mark.parametrize("form", [*DATA_FORMS, "toml"])
def test_a_number_that_python_will_not_spell_is_refused(form):
    document = Document("truck", None, {"title": "T", "body": [{"keyword": "fileformatversion", "version": 10**5000}]})
    assert refusal(dumps, document, form).code == "out-of-range"


def test_a_path_that_no_system_takes_is_refused():
    assert refusal(load, "a\0b").code == "cannot-read"
    assert refusal(save, Document("truck", None, {"title": "T", "body": []}), "a\0b").code == "cannot-write"


def test_a_key_that_starts_with_nul_keeps_its_place_in_a_finding():
    data = {"a": {"\0": 1, "$bytes": "/w=="}, "$types": {"a": "string"}}
    assert validate(Document("league-object", None, data))[0].path == "/data/a/\0"
