"""Every kind goes through every form and comes back, whatever its values. Damaged files are refused, or come back too."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigform.converters import diff, dumps, load, loads
from rigform.schemas import Document, RigformError
from rigform.schemas.core.floats import shortest_float32
from rigform.schemas.league.wire.types import (
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    ITEM_TYPES,
    KEY_TYPES,
    WIDE_HASH,
    spell_integer,
)
from tests.packages import wad, zipped
from tests.properties import check_package, check_reading, written
from tests.support import DATA_FORMS, ROOT, SAMPLES, has_null

STORED = ROOT / "tests/stored/format-1"
SEEDS = {path.stem: load(path) for path in sorted(STORED.glob("*.json"))}
WORDS = ["a_b", "n", "No", "null", "010", "1e3", "a: b", "a, b", "a #b", "- {a: 1}", "", " a", "é", "a\nb", '"', "\\"]

texts = st.text(max_size=6) | st.sampled_from(WORDS)
floats = st.floats(width=32, allow_nan=False).map(shortest_float32)
VALUES = {str: texts, float: floats, int: st.integers(-2, 300), bool: st.booleans()}


def native_forms(document):
    if document.kind in ("resolved-truck", "league-rules", "jolt-vehicle", "kind", "data"):
        return []
    if document.kind in ("truck", "addonpart", "skin", "tuneup"):
        return [document.kind]
    return ["bin", "ritobin"] if document.kind == "league-bin" else ["ritobin"]


def leaves(container):
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        if isinstance(value, dict | list):
            yield from leaves(value)
        elif value is not None and key not in ("keyword", "source", "closing", "text", "comment", "$bytes"):
            yield container, key


def fits_toml(document):
    return isinstance(document.data, dict) and not has_null(document.data)


def assert_same(copy, document):
    """As text, because to Python 0.0 is -0.0 and 1 is True."""
    assert json.dumps([copy.kind, copy.data]) == json.dumps([document.kind, document.data])


@pytest.mark.slow
@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=20)
@given(data=st.data())
def test_changed_values_survive_every_form(name, data):
    seed = SEEDS[name]
    changed = Document(seed.kind, seed.version, deepcopy(seed.data))
    places = list(leaves(changed.data))
    for index in data.draw(st.sets(st.integers(0, len(places) - 1), max_size=2)):
        container, key = places[index]
        container[key] = data.draw(VALUES[type(container[key])])
    try:
        document = loads(written(changed, "json"))
    except RigformError:
        assert changed != seed
        return
    for form in (*DATA_FORMS, "toml") if fits_toml(document) else DATA_FORMS:
        assert_same(loads(written(document, form)), document)
    for form in native_forms(document):
        try:
            content, findings = written_with_findings(document, form)
        except RigformError:
            assert changed != seed
            continue
        copy = loads(content, form=form)
        copy.version = document.version
        assert_differences_are_reported(document, copy, findings)


def assert_differences_are_reported(document, copy, findings):
    """Each by a warning at its own path, or at that of the property that holds it."""
    reported = tuple(f"{finding.path}/" for finding in findings if finding.severity == "warning" and finding.path)
    assert [
        found for found in diff(document, copy, ignore_comments=True) if not f"{found.path}/".startswith(reported)
    ] == []


def test_each_word_that_a_truck_changes_is_reported():
    body = [{"keyword": "default_skin", "skin_name": word} for word in ("a_b", "c d", "e_f")]
    document = Document("truck", None, {"title": "T", "body": body})
    content, findings = written_with_findings(document, "truck")
    assert_differences_are_reported(document, loads(content, form="truck"), findings)


def written_with_findings(document, form):
    findings = []
    return dumps(document, form, on_finding=findings.append), findings


def plain_values(item):
    if item in INTEGER_RANGES:
        return st.integers(INTEGER_RANGES[item][0], INTEGER_RANGES[item][-1]).map(spell_integer)
    if item in HASHERS:
        return st.integers(1, 256 ** HASHERS[item].width - 1).map(HASHERS[item].hex)
    if item in FLOAT_COUNTS or item == "rgba":
        count = FLOAT_COUNTS.get(item, 4)
        return st.lists(st.integers(0, 255) if item == "rgba" else floats, min_size=count, max_size=count)
    return {"f32": floats, "string": texts, "none": st.none()}.get(item, st.booleans())


@st.composite
def league_objects(draw, depth=0):
    def value(item):
        is_object = item in ("pointer", "embed")
        return draw(league_objects(depth + 1) if is_object else plain_values(item))

    # A bin does not mark the width of a hash, so a wide one has tests of its own.
    types = [item for item in ITEM_TYPES if item != WIDE_HASH and (depth < 2 or item not in ("pointer", "embed"))]
    found = {"$class": draw(st.sampled_from(["0x00000001", "0x00000002"])), "$types": {}}
    for number in draw(st.sets(st.integers(1, 4), max_size=3)):
        item, key = draw(st.sampled_from(types)), draw(st.sampled_from([key for key in KEY_TYPES if key in types]))
        count = range(draw(st.integers(0, 2)))
        spelling, build = draw(
            st.sampled_from([
                (item, lambda item, key, count: value(item)),
                (f"list[{item}]", lambda item, key, count: [value(item) for _ in count]),
                (f"list2[{item}]", lambda item, key, count: [value(item) for _ in count]),
                (f"option[{item}]", lambda item, key, count: value(item) if count else None),
                (f"map[{key},{item}]", lambda item, key, count: [{"key": value(key), "value": value(item)} for _ in count]),
            ])
        )  # fmt: skip
        found[f"0x{number:08x}"], found["$types"][f"0x{number:08x}"] = build(item, key, count), spelling
    return found


@pytest.mark.slow
@given(st.lists(league_objects(), max_size=2))
def test_bins_of_any_types_survive_every_form(objects):
    entries = [{"$name": "0x00000009", **found} for found in objects]
    document = Document("league-bin", None, {"type": "PROP", "version": 3, "linked": [], "entries": entries})
    raw = written(document, "bin")
    assert diff(document, loads(raw)) == []
    for form in (*DATA_FORMS, "ritobin"):
        assert written(loads(written(loads(raw), form)), "bin") == raw


@st.composite
def damaged(draw, contents):
    raw = bytearray(draw(st.sampled_from(contents)))
    for _ in range(draw(st.integers(1, 3))):
        start, length = draw(st.integers(0, len(raw))), draw(st.sampled_from([0, 1, 1, 4, 40, len(raw)]))
        pieces = [b"", b"\xff\xff\xff\xff", b"\n", b"{", b"[", b"]", b'"', b",", b"-1", b"1e999", b"*a", b"&a ", b"\0"]
        raw[start : start + length] = draw(st.sampled_from(pieces) | st.binary(min_size=1, max_size=1))
    return bytes(raw)


def contents_in(form):
    small = [SEEDS[name] for name in SEEDS if name not in ("truck", "resolved-truck")] + [load(SAMPLES / "cart.yaml")]
    if form == "jsonl":
        return [written(Document("data", None, [seed.data, 1, seed.data]), form) for seed in small]
    if form == "toml":
        return [written(seed, form) for seed in small if fits_toml(seed)]
    return [written(seed, form) for seed in small if form in (*DATA_FORMS, *native_forms(seed))]


@pytest.mark.slow
@pytest.mark.parametrize("form", [*DATA_FORMS, "jsonl", "toml", "truck", "bin", "ritobin"])
def test_damaged_files_are_refused_or_come_back(form):
    given(damaged(contents_in(form)))(lambda raw: check_reading(raw, form))()


BIN, TRUCK = (STORED / "league-bin.bin").read_bytes(), (STORED / "truck-as-typed.truck").read_bytes()


@pytest.mark.slow
@given(
    damaged([*(wad({1: BIN}, kind) for kind in (0, 1, 3)), zipped({"a.truck": TRUCK, "a.wad.client": wad({1: BIN})})])
)
def test_damaged_packages_are_refused_or_migrated(raw):
    check_package(raw)


def test_a_nul_is_not_written_into_a_tuneup():
    """At the start of the file, it would be taken for UTF-16."""
    document = deepcopy(SEEDS["tuneup"])
    document.data["body"][0]["name"] = "\0"
    with pytest.raises(RigformError, match="NUL"):
        written(document, "tuneup")


def test_a_bin_of_version_1_is_the_same_with_no_links_as_with_no_list():
    document = Document("league-bin", None, SEEDS["league-bin"].data | {"version": 1})
    assert diff(document, loads(written(document, "bin"))) == []
