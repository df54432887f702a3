"""The compiled codecs give what Python's give, on sound and on damaged input."""

import gc
import os
import random
import re
import struct
import subprocess
import sys
from copy import deepcopy
from unittest.mock import patch

import pytest

from rigform.converters import Workspace, diff, dumps, loads, select
from rigform.converters.forms.json import writer as json_writer
from rigform.converters.forms.json.reader import JsonSource
from rigform.converters.league.bin.objects import Objects
from rigform.converters.league.ritobin.parser import Parser
from rigform.schemas import Document, compiled
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.floats import float32_from_bits
from rigform.schemas.league.document.structure_pass import StructurePass
from rigform.schemas.league.wire.hashing import fnv1a
from rigform.schemas.league.wire.types import (
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    ITEM_TYPES,
    KEY_TYPES,
    WIDE_HASH,
    spell_integer,
)
from tests.codecs import all_of, check_codecs, outcome, with_each_codec, written
from tests.support import corpus_files

extension = pytest.importorskip("rigform.schemas.compiled.extension")
TEXTS = ["", "a", "ASSETS/Fox.tex", "null", 'q"\\', "\t\n\0\x0b\x7f", "é#😀", "0", "{ a, b }"]
JUNK = [
    *(
        None,
        True,
        0,
        -1,
        256,
        2**53,
        2**64,
        1.0,
        -0.0,
        1e39,
        1e-46,
        0.1 + 1e-12,
        [],
        [None],
        {},
        (1.0, 2.0),
        {"$bytes": "/w=="},
    ),
    *(
        "inf",
        "nan:0x7fc00001",
        "0X0000000A",
        "0xa",
        "0x123456789",
        "09007199254740993",
        "18446744073709551616",
        "\ud800",
        "x" * 70000,
    ),
]
KEYS = ["$types", "$fields", "$name", "$class", "P0", "0x00000001", "p 1", "", "key"]
TOKENS = [
    "",
    " ",
    "\n",
    "\r",
    ",",
    "{",
    "}",
    "=",
    ":",
    "#",
    '"',
    "'",
    "\\",
    "null",
    "1e3",
    "-",
    ".",
    "0x0",
    "hash",
    "f32",
    "option[",
    "\0",
    "(a)",
]


def any_float(dice):
    usual = round(dice.uniform(-1, 1) * 10 ** dice.randint(-5, 7), dice.randint(0, 9))
    number = dice.choice(
        [usual, usual, 2.0 ** dice.randint(-20, 24), -0.0, 3.4028235e38, 1e-45, 1e-4, 1e-3, 1e5, 999999.94]
    )
    return float32_from_bits(int.from_bytes(struct.pack("<f", number), "little"))


def sound_bin(seed, *, is_usual=True):
    """A bin with every type. The compiled codecs leave to Python what only an unusual one has."""
    dice, rare = random.Random(seed), {"none", WIDE_HASH} if is_usual else set()
    items, keys = ([one for one in every if one not in rare] for every in (ITEM_TYPES, KEY_TYPES))
    items += ["embed", "pointer"] * 3

    def any_type():
        item, container = dice.choice(items), dice.choice([None, None, "list", "list2", "option", "map"])
        return container, dice.choice(keys) if container == "map" else None, item

    classes = {
        name: {key: any_type() for key in ("p0", "P1", "0x0000abcd", "p3", "p4")} for name in ("A", "b_2", "0x00c0ffee")
    }

    def item(sort, depth):
        if sort in ("embed", "pointer"):
            return None if sort == "pointer" and dice.random() < 0.3 else found(depth + 1)
        if sort in INTEGER_RANGES:
            bounds = INTEGER_RANGES[sort][0], INTEGER_RANGES[sort][-1]
            number = dice.choice([0, *bounds, dice.randint(*bounds)])
            return spell_integer(number % 2**40 if is_usual and sort == "i64" else number)
        if sort in HASHERS:
            return dice.choice([HASHERS[sort].hex(dice.getrandbits(32)), *TEXTS])
        if sort in (*FLOAT_COUNTS, "rgba"):
            return [item("u8" if sort == "rgba" else "f32", depth) for _ in range(FLOAT_COUNTS.get(sort, 4))]
        return {"f32": any_float(dice), "string": dice.choice(TEXTS), "none": None}.get(sort, dice.random() < 0.5)

    def value(container, key, sort, depth):
        if container in (None, "option"):
            return None if container and dice.random() < 0.3 else item(sort, depth)
        values = [item(sort, depth) for _ in range(dice.randrange(3))]
        return [{"key": item(key, depth), "value": one} for one in values] if key else values

    def found(depth):
        name = dice.choice(list(classes))
        return {"$class": name} | {
            key: value(*of, depth) for key, of in classes[name].items() if dice.random() * depth < 0.8
        }

    def spelt(container, key, sort):
        return f"{container}[{key + ',' if key else ''}{sort}]" if container else sort

    types = {name: {key: spelt(*of) for key, of in own.items()} for name, own in classes.items()}
    entries = [{"$name": item("link", 0), **found(0)} for _ in range(3)]
    return Document(
        "league-bin", None, {"type": "PROP", "version": 3, "linked": ["a"], "entries": entries, "types": types}
    )


def damaged(raw, form, dice):
    if form == "bin":
        at = dice.randrange(len(raw))
        return (
            raw[:at]
            + bytes([dice.choice([0, 1, 2, 16, 0x82, 0x85, 255, raw[at] ^ 1])]) * dice.randrange(1, 3)
            + raw[at + 1 :]
            if dice.random() < 0.9
            else raw[:at]
        )
    tokens = re.findall(rb"[\w.]+|.", raw, re.DOTALL)
    at = dice.randrange(len(tokens))
    tokens[at] = dice.choice([b"", tokens[at]]) + dice.choice([dice.choice(TOKENS).encode(), dice.choice(tokens)])
    return b"".join(tokens)


def spoiled(document, dice):
    copy = deepcopy(document)
    holders = [copy.data["entries"]]
    for holder in holders:
        holders += (
            one
            for one in (holder.values() if isinstance(holder, dict) else holder)
            if one and isinstance(one, dict | list)
        )
    holder = dice.choice(holders)
    keys = [*holder, *holder, dice.choice(KEYS)] if isinstance(holder, dict) else range(len(holder))
    holder[dice.choice(keys)] = deepcopy(dice.choice(JUNK))
    return copy


@pytest.mark.parametrize("seed", range(40))
def test_usual_data_needs_nothing_of_pythons_codecs(seed, monkeypatch):
    monkeypatch.setattr(compiled, "codecs", None)
    files = {form: dumps(sound_bin(seed), form) for form in ("bin", "ritobin", "json")}
    expected = {form: loads(raw).data for form, raw in files.items()}
    monkeypatch.setattr(compiled, "codecs", extension)
    for owner, name in (
        (Objects, "_fill"),
        (Parser, "document"),
        (StructurePass, "_entry"),
        (json_writer, "emit"),
        (JsonSource, "_decode"),
    ):
        monkeypatch.setattr(owner, name, None)
    assert {form: dumps(sound_bin(seed), form) for form in files} == files
    assert repr({form: loads(raw).data for form, raw in files.items()}) == repr(expected)


@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 100))])
def test_damage_gives_the_same_trees_bytes_and_findings(seed):
    dice, document = random.Random(seed), sound_bin(seed, is_usual=seed % 3)
    for form in ("bin", "ritobin", "json"):
        raw = dumps(document, form)
        for content in (raw, *(damaged(raw, form, dice) for _ in range(15))):
            check_codecs(content, form)
    for _ in range(15):
        ours, pythons = with_each_codec(all_of, spoiled(document, dice))
        assert ours == pythons


@pytest.mark.parametrize("depth", [98, 99, 100, 101])
def test_both_have_one_limit_of_depth(depth):
    header = b'type: string = "PROP"\nversion: u32 = 3\nentries: map[hash,embed] = {\n0x1 = '
    check_codecs(header + b"A {\na: embed = " * depth + b"A {}" + b"\n}" * (depth + 1), "ritobin")
    inner = bytes(2)
    for _ in range(depth):
        inner = struct.pack("<HIBII", 1, 7, 0x83, 9, len(inner)) + inner
    check_codecs(b"PROP" + struct.pack("<6I", 3, 0, 1, 9, len(inner) + 4, 5) + inner, "bin")


@pytest.mark.parametrize("items", ["0,5, 1,5", "0,5\n1,5", "1,2,3", "1, 2", "1,-2"])
def test_both_warn_alike_of_a_decimal_comma(items):
    header = 'type: string = "PROP"\nversion: u32 = 3\nentries: map[hash,embed] = {\n0x1 = A {\n'
    check_codecs(f"{header}a: list[f32] = {{ {items} }}\n}}\n}}".encode(), "ritobin")


def test_floats_of_every_size_are_spelt_alike():
    dice = random.Random(0)
    numbers = [
        float32_from_bits(dice.randrange(0x37000000, 0x4B000000) | dice.getrandbits(1) << 31) for _ in range(5000)
    ]
    numbers += [any_float(dice) for _ in range(5000)]
    data = {
        "type": "PROP",
        "version": 3,
        "entries": [{"$name": "a", "$class": "A", "a": numbers}],
        "types": {"A": {"a": "list[f32]"}},
    }
    for form in ("bin", "ritobin"):
        check_codecs(dumps(Document("league-bin", None, data), form), form)


@pytest.mark.parametrize(
    "value",
    [*JUNK, [[{}]], {"a": {"b": {"c": [1, [2]], "d": {}}}}, {1: 2}, {"k" * 2000: 1}, TEXTS],
    ids=range(len(JUNK) + 5),
)
def test_any_data_gives_the_same_json(value):
    ours, pythons = with_each_codec(written, Document("data", None, [value, {"a": value}]), "json")
    assert ours == pythons


JSON_VALUES = r"""
    0 -0 -0.0 1.50 01 -01 1. .5 - +1 1e3 1E+3 1e-3 1e 1e+ 0e0 1e400 1e-400 5e-324 0.1234567890123456789 123456789012345.6 0x1 1_0
    9223372036854775807 9223372036854775808 -9223372036854775808 18446744073709551616 NaN -Infinity true false null nul truer True
    "" "é😀" "\n\"\\\/" "\u00e9\ud83d\ude00" "\ud83d" "\x" "\" "a [] {} [1,] [,1] [1,2,3,4,5,6,7,8] [1,2,3,4,5,6,7,8,9,]
    [1,2,3,4,5,6,7,8,9,10] [1} {"a":1,} {"a"} {"a":1,"a":1} {"a":1,"\u0061":1} {1:1} [1]] 1/**/
""".split()


@pytest.mark.parametrize(
    "value",
    [
        *JSON_VALUES,
        '"\t"',
        '"\\n\t"',
        "1\0",
        "\x0c1",
        " " * 20 + "1",
        *(f'{{"{"k" * size}":1}}' for size in (158, 160, 161)),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_json_is_read_alike(value):
    for text in (value, f'[{value}, {value}, {{"a": {value}}}]'):
        check_codecs(text.encode(), "json")


@pytest.mark.parametrize("depth", [309, 310, 311])
def test_json_has_one_limit_of_depth(depth):
    check_codecs(b"[" * depth + b"]" * depth, "json")


def test_both_tell_alike_what_is_the_same():
    values = [
        *JUNK,
        *TEXTS,
        0.0,
        1,
        False,
        float("nan"),
        float("nan"),
        {"a": 1, "b": 2},
        {"b": 2, "a": 1},
        {1: 0},
        {True: 0},
    ]
    pairs = [([{"a": one}], [{"a": deepcopy(other)}]) for one in values for other in values]
    ours, pythons = with_each_codec(lambda: [is_same(*pair) for pair in pairs])
    assert ours == pythons


@pytest.mark.parametrize("seed", range(12))
def test_a_search_and_a_diff_give_the_same(seed):
    dice, document = random.Random(seed), sound_bin(seed, is_usual=seed % 3)

    def results(other):
        selectors = ("A", "b_2.p0", "0x00c0ffee.*", "*.P1", "/data/entries/1/p0", "/data/entries/2")
        found = [outcome(select, other, one, value=value) for one in selectors for value in (None, "a")]
        return found, outcome(diff, document, other)

    for other in (document, *(spoiled(document, dice) for _ in range(5))):
        ours, pythons = with_each_codec(results, other)
        assert ours == pythons


@pytest.mark.parametrize("text", TEXTS)
def test_both_hash_alike(text):
    assert extension.fnv1a(text.encode()) == fnv1a(text.encode())


@pytest.mark.slow
@pytest.mark.parametrize("path", corpus_files("league/bin/*", "league/text/*", "league/synthetic/*.bin"))
def test_real_files_give_the_same(path):
    check_codecs(path.read_bytes(), None)


@pytest.mark.slow
@pytest.mark.parametrize("path", corpus_files("league/bin/*"))
def test_real_files_get_the_same_findings_from_the_class_history(path):
    workspace = Workspace(meta_db=path.parents[1] / "meta.db.json")
    for version in ("13.20", "16.16"):
        ours, pythons = with_each_codec(lambda at: workspace.validate(workspace.load(path), at), version)
        assert ours == pythons


@pytest.mark.slow
def test_a_thousand_runs_leak_nothing():
    """In a process of its own, where nothing else allocates."""
    script = f"from {__name__} import blocks_left_by_runs; print(blocks_left_by_runs())"
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 100


def blocks_left_by_runs():
    dice, documents = random.Random(0), [sound_bin(seed) for seed in range(5)]
    files = [(dumps(document, form), form) for document in documents for form in ("bin", "ritobin", "json")]
    files += [(damaged(raw, form, dice), form) for raw, form in files * 3]
    documents += [spoiled(document, dice) for document in documents]

    def run(times):
        for _ in range(times):
            for raw, form in files:
                outcome(lambda: all_of(loads(raw, form=form)))  # noqa: B023
            for document in documents:
                all_of(document), outcome(diff, document, documents[0])
        gc.collect()
        sys._clear_type_cache()
        return sys.getallocatedblocks()

    with patch.object(compiled, "codecs", extension):
        warm = run(3)
        return run(20) - warm


@pytest.mark.parametrize(("value", "codecs"), [("1", "Python"), ("0", "compiled")])
def test_the_version_says_which_are_in_use(value, codecs):
    command = [sys.executable, "-c", "from rigform.cli.main import main; main()", "--version"]
    assert subprocess.check_output(command, env=os.environ | {"RIGFORM_PURE": value}, text=True).endswith(
        f" ({codecs} codecs)\n"
    )
