"""The JSON of other tools: ritobin's typed form is read, and the lossy exports are named."""

import json

import pytest

from rigform.converters import dumps, load, loads
from rigform.schemas import validate
from rigform.schemas.core.floats import to_float32
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.hashing import HEX
from tests.converters.league.support import text_file
from tests.support import corpus_files, refusal, run


def typed(name, value):
    return {"type": name, "value": value}


def holding(item, *items, key=None):
    return {"items": list(items), "valueType": item} | ({"keyType": key} if key else {})


def thing(name, **properties):
    return {"items": [{"key": key, **value} for key, value in properties.items()], "name": name}


def file_of(entry, **sections):
    top = {
        "entries": typed("map", holding("embed", {"key": "One", "value": entry}, key="hash")),
        "linked": typed("list", holding("string")),
        "type": typed("string", "PROP"),
        "version": typed("u32", 3),
    }
    return json.dumps(top | sections, indent=2, sort_keys=True)


def test_every_kind_of_value_gives_the_bin_that_the_text_does():
    entry = thing(
        "Example",
        a=typed("f32", 0.10000000149011612),
        b=typed("vec2", [1.0, -0.0]),
        c=typed("hash", 31),
        d=typed("file", 2**64 - 1),
        e=typed("link", "0x10"),
        f=typed("u64", 2**63),
        g=typed("option", holding("pointer", {"items": [], "name": 0})),
        h=typed("map", holding("embed", {"key": "k", "value": thing(255, x=typed("flag", True))}, key="string")),
        i=typed("list2", holding("rgba", [1, 2, 3, 4])),
        j=typed("none", None),
    )
    text = text_file(
        '"One" = Example {\na: f32 = 0.1\nb: vec2 = {1, -0}\nc: hash = 0x1f\nd: file = 0xffffffffffffffff\n'
        'e: link = "0x10"\nf: u64 = 9223372036854775808\ng: option[pointer] = { null }\n'
        'h: map[string,embed] = { "k" = 0xff { x: flag = true } }\ni: list2[rgba] = { {1, 2, 3, 4} }\nj: none = null\n}'
    )
    assert loads(file_of(entry)) == loads(text)
    assert dumps(loads(file_of(entry)), "bin") == dumps(loads(text), "bin")


def as_ritobin_would(item, value):
    if item in ("pointer", "embed"):
        if value is None:
            return thing(0)
        fields = [{"key": as_ritobin_would("hash", held.key), **typed_property(held)} for held in value.properties()]
        return {"items": fields, "name": as_ritobin_would("hash", value.class_name)}
    if item in ("hash", "link", "file"):
        return int(value, 16) if HEX.fullmatch(value) else value
    if item in ("u64", "i64"):
        return int(value)
    if item == "f32":
        return to_float32(value)
    return list(map(to_float32, value)) if item[:3] in ("vec", "mtx") else value


def typed_property(held):
    kind, items = held.type, held.contents()
    if kind.container is None:
        return typed(kind.item, as_ritobin_would(kind.item, items[0]))
    if kind.key is None:
        return typed(kind.container, holding(kind.item, *(as_ritobin_would(kind.item, item) for item in items)))
    pairs = [
        {"key": as_ritobin_would(kind.key, k), "value": as_ritobin_would(kind.item, v)}
        for k, v in zip(held.map_keys(), items, strict=True)
    ]
    return typed("map", holding(kind.item, *pairs, key=kind.key))


@pytest.mark.parametrize("path", corpus_files("league/bin/binreader-*.bin", "league/bin/lol-bin-parser-*.bin"))
def test_real_bins_come_back(path):
    document = load(path)
    found = Walker(document).entries()
    entries = [{"key": as_ritobin_would("hash", e.name), "value": as_ritobin_would("embed", e)} for e in found]
    text = file_of(
        None,
        entries=typed("map", holding("embed", *entries, key="hash")),
        linked=typed("list", holding("string", *document.data.get("linked", ()))),
        version=typed("u32", document.data["version"]),
    )
    assert dumps(loads(text), "bin") == path.read_bytes()


def test_patch_records_are_read():
    record = {"key": 7, "value": thing("patch", path=typed("string", "a.b"), value=typed("u8", 3))}
    patches = typed("map", holding("embed", record, key="hash"))
    document = loads(file_of(thing("Example"), type=typed("string", "PTCH"), patches=patches))
    assert document.data["patches"] == [{"entry": "0x00000007", "path": "a.b", "type": "u8", "value": 3}]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (typed("u8", 300), "300"),
        (typed("file", 1.2345678901234567e19), "last digits"),
        (typed("i64", -1e18), "last digits"),
        (typed("vec2", [1.0, 1e-60]), "too small"),
        (typed("vec3", [1.0]), "3 items"),
        (typed("f32", None), "NaN"),
        (typed("vec2", [None, 1.0]), "NaN"),
        (typed("float", 1.0), "not a type"),
        (typed("hash", 2**32), "4294967296"),
        (typed("list", {"items": []}), "valueType"),
        (typed("option", holding("u8", 1, 2)), "one item at most"),
        (typed("pointer", thing(0, x=typed("u8", 1))), "class 0"),
    ],
)
def test_what_ritobin_would_bend_is_refused_at_its_line(value, words):
    fault = refusal(loads, file_of(thing("Example", a=value)))
    assert words in fault.message
    assert fault.path.startswith("/entries/value/items/0/value/items/0")
    assert fault.line >= 10


def test_it_is_read_under_a_yaml_name(tmp_path):
    (tmp_path / "a.yaml").write_text(text := file_of(thing("Example")))
    assert load(tmp_path / "a.yaml") == loads(text)


@pytest.mark.parametrize(
    "text", ['#PROP_text\ntype: string = "PROP"\nversion: u32 = 3\n', json.dumps({"type": typed("string", "PROP")})]
)
def test_a_file_that_ends_before_its_entries_is_a_warning(text):
    assert run("convert", "-", "--to", "yaml", "--strict", stdin=text).status == 1
    assert "cut short" in run("validate", "-", stdin=text).text


def test_findings_point_into_the_file():
    text = file_of(thing("DynamicsJointTreeGroupData", tag=typed("u8", 77)))
    (fault,) = [finding for finding in validate(loads(text), "16.22") if finding.severity == "error"]
    assert "77" in text.splitlines()[fault.line - 1]


def test_it_is_found_in_a_folder_and_never_replaced_unasked(tmp_path):
    path = tmp_path / "in/skin.json"
    path.parent.mkdir()
    path.write_text(text := file_of(thing("Example")))
    assert run("convert", path.parent, "-o", tmp_path / "out", "--to", "bin").status == 0
    assert (tmp_path / "out/skin.bin").is_file()
    assert run("convert", path, "-o", path).status == 1
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("content", "tool"),
    [
        ({"entries": {"0x1f": {"a": 1, "~class": "Example"}}, "type": "PROP", "version": 3}, "ritobin's `info`"),
        ({"entries": {}, "linked": [], "type": "PROP", "version": 3}, "ritobin's `info`"),
        ({"One": {"a": float("nan"), "__type": "Example"}, "__linked": []}, "CommunityDragon"),
        ({"{8bf23ea1}": {"a": 1}}, "CommunityDragon"),
    ],
)
@pytest.mark.parametrize("kind", [None, "league-bin", "DynamicsJointTreeGroupData"])
def test_a_lossy_export_is_named(content, tool, kind):
    fault = refusal(loads, json.dumps(content), kind=kind)
    assert fault.code == "lossy-export"
    assert tool in fault.message
