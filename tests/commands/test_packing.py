"""`unpack`, `pack` and `diff` of packages, and the names that a package keeps."""

import json
import struct
from pathlib import Path

import msgpack
import pytest
import zstandard
from cdtb.wad import Wad
from xxhash import xxh3_64_intdigest, xxh64_intdigest

from rigform.converters import dumps, loads
from tests.commands.support import reported
from tests.packages import unwad, unzipped, wad, zipped
from tests.support import CORPUS, SAMPLES, needs_corpus, run, tree, write

SKIN, TEXTURE_PATH = "data/characters/fox/skins/skin0.bin", "assets/fox/Tail.tex"
TEXTURE = b"TEX\0" + bytes(range(256)) * 9
SOURCE = b"""#PROP_text
type: string = "PROP"
version: u32 = 3
linked: list[string] = {}
entries: map[hash,embed] = {
    "Fox/Chain" = Unlisted {
        picture: file = "assets/fox/Only_Named.tex"
        joints: map[hash,link] = { "L_Ear" = "Fox/Other" }
        weight: f32 = 0.25
    }
}
"""
BIN = dumps(loads(SOURCE), "bin")
INFO = {"Name": "Red Fox", "Author": "A, B", "Version": "1.2", "Description": "Red.", "Heart": "kept"}
METADATA = {
    "schema_version": 2, "name": "fox", "display_name": "Red Fox", "description": None, "version": "1.2.0-rc.1",
    "distributor": None, "authors": [{"name": "A", "role": "art"}, {"name": "B", "role": None}],
    "license": {"type": "custom", "name": "Mine", "url": ""}, "future": {"kept": [1]},
    "layers": [{"name": "base", "priority": 0}, {"name": "blue", "priority": 5, "description": "Blue."}],
}  # fmt: skip


def number(path):
    return xxh64_intdigest(path.lower().encode())


def modpkg(members, metadata=METADATA):
    """Each member is a layer's index, a path and content."""
    members = [(None, "_meta_/info.msgpack", msgpack.packb(metadata)), *members]
    paths = list(dict.fromkeys(path for _, path, _ in members))
    head = b"_modpkg_" + struct.pack("<IIII", 1, 0, len(members), 2)
    head += b"\4\0\0\0base\0\0\0\0" + b"\4\0\0\0blue\5\0\0\0" + struct.pack("<I", len(paths))
    head += b"".join(path.encode() + b"\0" for path in paths) + b"\1\0\0\0fox.wad.client\0"
    head += bytes(-len(head) % 8)
    table, body = b"", b""
    for layer, path, content in members:
        stored, start = zstandard.compress(content), len(head) + 61 * len(members) + len(body)
        where = (2**32 - 1,) * 2 if layer is None else (layer, 0)
        table += struct.pack("<QQBQQ", number(path), start, 1, len(stored), len(content))
        table += struct.pack("<QQIII", xxh3_64_intdigest(stored), xxh3_64_intdigest(content), paths.index(path), *where)
        body += stored
    return head + table + body


def unmodpkg(file):
    """By layer and path. It reads the bytes in its own way."""
    raw, position, layers, lists = Path(file).read_bytes(), 24, [], []
    assert raw[:16] == b"_modpkg_\1\0\0\0\0\0\0\0"
    count, layer_count = struct.unpack_from("<II", raw, 16)
    for _ in range(layer_count):
        layers.append(raw[position + 4 : position + 4 + raw[position]].decode())
        position += 8 + raw[position]
    for _ in range(2):
        lists.append(raw[position + 4 :].split(b"\0")[: struct.unpack_from("<I", raw, position)[0]])
        position += 4 + sum(len(name) + 1 for name in lists[-1])
    members = {}
    for row in struct.iter_unpack("<QQBQQQQIII", raw[position + -position % 8 :][: 61 * count]):
        stored, path = raw[row[1] : row[1] + row[3]], lists[0][row[7]].decode()
        content = zstandard.decompress(stored) if row[2] else stored
        assert (len(content), xxh3_64_intdigest(stored), xxh3_64_intdigest(content)) == row[4:7]
        assert row[0] == number(path) or path.startswith(f"{row[0]:016x}")
        members[layers[row[8]] if row[8] < len(layers) else None, path] = content
    return members


WAD = wad({number(SKIN): BIN, number(TEXTURE_PATH): TEXTURE, 7: b""})
FANTOME = {
    "META/info.json": json.dumps(INFO | {"Layers": {"blue": {"Name": "blue", "Priority": 5}}}).encode(),
    "META/README.md": b"Hello",
    "META/image.png": b"\x89PNG",
    "WAD/Fox.wad.client": WAD,
    f"WAD_blue/Fox.wad.client/{TEXTURE_PATH}": TEXTURE + b"blue",
    f"WAD_blue/Fox.wad.client/{SKIN}": BIN,
    f"WAD_blue/Fox.wad.client/{SKIN[:-4]}.py": SOURCE.replace(b"0.25", b"0.5"),
    "RAW/assets/raw.dds": b"DDS raw",
    "notes/.hidden": b"odd",
}
MEMBERS = [(0, SKIN, BIN), (0, TEXTURE_PATH, TEXTURE), (1, TEXTURE_PATH, b"blue"), (None, "_meta_/readme.md", b"Hi")]
PACKAGES = {"a.fantome": zipped(FANTOME), "a.modpkg": modpkg(MEMBERS), "a.wad.client": WAD}


@pytest.fixture(autouse=True)
def _with_packages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(PACKAGES)


def done(*arguments):
    result = run(*arguments)
    assert result.status == 0, result
    return result


def messages(*arguments):
    return "\n".join(f"{one['code']} {one['message']}" for one in done(*arguments, "--report", "json").findings)


@pytest.mark.slow
@pytest.mark.parametrize("form", [None, "ritobin", "yaml", "json", "msgpack"])
@pytest.mark.parametrize("name", PACKAGES)
def test_unpacking_and_packing_changes_nothing(name, form):
    done("unpack", name, "-o", "mod", *(["--to", form] if form else []))
    assert any(path.endswith(".bin") for path in tree("mod")) == (form is None)
    done("pack", "mod", "-o", f"b{name}")
    done("pack", "mod", "-o", f"c{name}")
    assert Path(f"b{name}").read_bytes() == Path(f"c{name}").read_bytes()
    assert done("diff", name, f"b{name}").stdout == done("diff", "mod", name).stdout == b""


def test_an_empty_wad_comes_back():
    members = FANTOME | {"WAD/Empty.wad.client": wad({})}
    write({"b.fantome": zipped(members)} | {f"by-hand/{name}": content for name, content in members.items()})
    done("unpack", "b.fantome", "-o", "mod")
    for folder in ("mod", "by-hand"):
        done("pack", folder, "-o", "c.fantome", "--exclude", "*.py")
        assert unzipped("c.fantome")["WAD/Empty.wad.client"] == wad({})
    assert run("diff", "b.fantome", "a.fantome").text == "WAD/Empty.wad.client: removed 272 bytes\n"


@pytest.mark.parametrize("name", ["b.fantome", "b.modpkg", "b.wad.client", "b.zip"])
def test_packing_warns_of_a_package_that_is_too_large_to_read(name, monkeypatch):
    write({"mod/a.dds": bytes(6000), "mod/b.dds": bytes(6000), "mod/a.truck": (SAMPLES / "flatbed.truck").read_bytes()})
    assert "too-large" not in messages("pack", "mod", "-o", name)
    monkeypatch.setattr("rigform.converters.packages.visit.MAX_FILE_BYTES", 10_000)
    assert "too-large" in messages("pack", "mod", "-o", name)


def test_diff_blames_the_side_that_is_no_package():
    write({"a.bin": BIN})
    assert run("diff", "a.fantome", "gone.fantome").stderr.startswith("gone.fantome: error[cannot-read]")
    assert run("diff", "a.fantome", "a.bin").stderr.startswith("a.bin: error[bad-package]")


OLD_TAGS = json.loads(dumps(loads(SOURCE.replace(b"file =", b"string =")), "json"))
OLD_TAGS["data"]["tags"] = "pre-10.8"
UNUSUAL = {
    "accents.fantome": zipped(FANTOME | {"WAD_blue/Fox.wad.client/assets/Été.tex": TEXTURE}),
    "ignore-file.modpkg": modpkg([*MEMBERS, (0, ".modignore", b"*")]),
    "old-tags.wad.client": wad({1: dumps(loads(json.dumps(OLD_TAGS).encode()), "bin")}),
}


@pytest.mark.parametrize("name", UNUSUAL)
def test_unusual_members_come_back(name):
    write({name: UNUSUAL[name]})
    done("unpack", name, "-o", "mod", "--to", "ritobin")
    done("pack", "mod", "-o", f"b{name}")
    done("diff", name, f"b{name}")


@pytest.mark.parametrize("description", ["META/info.json", "mod.config.toml"])
def test_a_mod_one_folder_down_is_not_buried_in_a_wad(description):
    write({f"mod/Fox/{description}": b"{}", f"mod/Fox/WAD/Fox.wad.client/{SKIN}": BIN})
    result = run("pack", "mod", "-o", "b.fantome")
    assert (result.status, repr(str(Path("mod/Fox"))) in result.stderr, Path("b.fantome").exists()) == (
        1,
        True,
        False,
    ), result


def test_a_wrong_checksum_is_refused_when_strict():
    write({"b.wad.client": wad({1: TEXTURE}, kind=0)[:-1] + b"?"})
    assert (run("unpack", "b.wad.client", "-o", "mod", "--strict").status, Path("mod").exists()) == (1, False)
    assert reported(run("unpack", "b.wad.client", "-o", "mod")) == (0, {"warning bad-checksum": 1})


@pytest.mark.parametrize(("name", "other"), [("a.fantome", "b.modpkg"), ("a.modpkg", "b.fantome")])
def test_a_mod_goes_to_the_other_format_and_back(name, other):
    for source, target in ((name, other), (other, f"c{name}")):
        done("unpack", source, "-o", f"of-{source}.d")
        done("pack", f"of-{source}.d", "-o", target)
        done("diff", name, target)
    if name == "a.modpkg":
        assert json.loads(unzipped(other)["META/info.json"])["Layers"]["blue"]["Priority"] == 5
        metadata = msgpack.unpackb(unmodpkg(f"c{name}")[None, "_meta_/info.msgpack"])
        assert metadata | {"schema_version": 2, "hashtables": None} == METADATA | {"hashtables": None}
    else:
        assert msgpack.unpackb(unmodpkg(other)[None, "_meta_/info.msgpack"])["version"] == "1.2.0"
        assert INFO.items() <= json.loads(unzipped(f"c{name}")["META/info.json"]).items()


def test_what_a_format_cannot_hold_is_said():
    done("unpack", "a.fantome", "-o", "mod")
    said = messages("pack", "mod", "-o", "b.wad.client", "--exclude", "WAD_*")
    assert "left out" in said and "META/README.md" in said
    assert unwad(Path("b.wad.client").read_bytes()) == unwad(WAD) | {number("assets/raw.dds"): b"DDS raw"}
    said = messages("pack", "mod", "-o", "b.modpkg")
    assert all(part in said for part in ("WebP", "SemVer", "in no WAD", "named by its hash"))


@pytest.mark.parametrize(("target", "ignored"), [("b.fantome", {}), ("b.modpkg", {"warning member-ignored": 1})])
def test_the_members_of_a_wad_become_a_mod(target, ignored):
    done("unpack", "a.wad.client", "-o", "Fox.wad.client")
    assert reported(run("pack", "Fox.wad.client", "-o", target)) == (0, {"warning bad-mod-info": 1, **ignored})
    done("validate", target, "--ignore", "nothing-known")
    done("unpack", target, "-o", "mod")
    done("pack", "mod", "-o", "b.wad.client")
    done("diff", "a.wad.client", "b.wad.client")


def test_a_project_is_compiled_and_keeps_its_names():
    config = (
        'name = "fox"\ndisplay_name = "Fox"\nversion = "1.0.0"\ndescription = ""\nauthors = ["A"]\nlicense = "MIT"\n'
    )
    inside = "p/content/base/Fox.wad.client"
    write({"p/mod.config.toml": config.encode(), "p/.modignore": b"*.PSD\n", "p/build/old.txt": b"old"})
    write({f"{inside}/{SKIN[:-4]}.rito": SOURCE, f"{inside}/{TEXTURE_PATH}": TEXTURE, f"{inside}/a.psd": b"art"})
    done("pack", "p", "-o", "p.fantome")
    members = unzipped("p.fantome")
    assert unwad(members.pop("WAD/Fox.wad.client")) == {number(SKIN): BIN, number(TEXTURE_PATH): TEXTURE}
    tables = json.loads(members.pop("META/info.json"))["Hashtables"]
    assert {(one["Category"], one["Algorithm"], one["Bits"]): members.pop(one["Path"]) for one in tables} == {
        ("game", "xxh64", 64): f"assets/fox/Only_Named.tex\n{TEXTURE_PATH}\n{SKIN}\n".encode(),
        ("binentries", "fnv1a_32", 32): b"Fox/Chain\nFox/Other\n",
        ("binhashes", "fnv1a_32", 32): b"L_Ear\n",
    }
    assert not members
    done("pack", "p", "-o", "p.modpkg")
    members = unmodpkg("p.modpkg")
    assert (members["base", SKIN], members[None, "_meta_/hashes/game.hashes.txt"]) == (
        BIN,
        b"assets/fox/Only_Named.tex\n",
    )
    metadata = msgpack.unpackb(members[None, "_meta_/info.msgpack"])
    assert (metadata["schema_version"], metadata["license"]) == (3, {"type": "spdx", "spdx_id": "MIT"})
    assert metadata["hashtables"][0]["path"] == "_meta_/hashes/game.hashes.txt"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.bin": BIN, "a.rito": SOURCE.replace(b"0.25", b"1")}, "becomes the same member"),
        ({"a.rito": SOURCE[:-9]}, "a.rito"),
        ({"a.rito": SOURCE.replace(b"Fox/Chain", b"costarring").replace(b"Fox/Other", b"liquid")}, "has the hash of"),
    ],
    ids=["two-sources", "faulty-source", "hash-collision"],
)
def test_a_faulty_folder_is_not_packed(files, cause):
    write({f"mod/{name}": content for name, content in files.items()})
    result = run("pack", "mod", "-o", "b.fantome")
    assert (result.status, cause in result.stderr, Path("b.fantome").exists()) == (1, True, False)


def test_commands_work_inside_a_modpkg():
    member = f"a.modpkg/content/base/fox.wad.client/{SKIN}"
    assert json.loads(done("find", "*.weight", "a.modpkg", "--json").stdout)["matches"][0]["file"] == member
    done("set", "*.weight", "2", "a.modpkg", "-o", "b.modpkg")
    changed = dumps(loads(SOURCE.replace(b"0.25", b"2")), "bin")
    assert unmodpkg("b.modpkg") == unmodpkg("a.modpkg") | {("base", SKIN): changed}
    assert run("diff", "a.modpkg", "b.modpkg").stdout.decode().endswith(": 0.25 -> 2.0\n")


def test_a_texture_is_added_under_its_new_path_in_a_modpkg():
    old = "assets/characters/ahri/skins/base/tail.dds"
    write({"b.modpkg": modpkg([(0, SKIN, BIN), (0, old, TEXTURE)])})
    done("migrate", "b.modpkg", "--to-version", "latest", "-o", "c.modpkg")
    members = unmodpkg("c.modpkg")
    assert members["base", old] == members["base", old.replace(".dds", ".tex")] == TEXTURE


def test_one_layer_may_replace_anothers_files():
    codes = {one["code"] for one in run("validate", "a.fantome", "--report", "json").findings}
    assert not codes & {"conflicting-members", "member-ignored"}


def test_diff_lists_members():
    info = json.dumps(json.loads(FANTOME["META/info.json"]) | {"Name": "Red fox"}, indent=1)
    members = FANTOME | {"META/info.json": info, "RAW/assets/raw.dds": b"DDS new!", "new.txt": b"1"}
    del members["META/image.png"]
    write({"b.fantome": zipped(dict(reversed(members.items())) | {"WAD/Fox.wad.client": wad(unwad(WAD), kind=1)})})
    result = run("diff", "a.fantome", "b.fantome")
    assert (result.status, result.stdout.decode().splitlines()) == (
        1,
        [
            "META/image.png: removed 4 bytes",
            "new.txt: added 1 bytes",
            'META/info.json /display_name: "Red Fox" -> "Red fox"',
            "RAW/assets/raw.dds: changed 7 -> 8 bytes",
        ],
    )
    findings = run("diff", "a.fantome", "b.fantome", "--report", "json").findings
    assert [(one["code"], one["file"]) for one in findings[:2]] == [
        ("removed", "a.fantome/META/image.png"),
        ("added", "b.fantome/new.txt"),
    ]


def test_a_truck_zip_is_unpacked_too():
    write({"a.zip": zipped({"t.trailer": (SAMPLES / "tipper.trailer").read_bytes(), "t.dds": TEXTURE})})
    done("unpack", "a.zip", "-o", "mod", "--to", "yaml")
    assert set(tree("mod")) == {"t.trailer.yaml", "t.dds"}
    done("pack", "mod", "-o", "b.zip")
    done("diff", "a.zip", "b.zip")
    done("diff", "a.zip", "mod")


def test_a_path_that_no_file_can_have_goes_by_its_hash():
    write({"b.modpkg": modpkg([(0, f"data/{'x' * 300}.bin", BIN), (0, "data", b"1")])})
    assert messages("unpack", "b.modpkg", "-o", "mod").count("not-kept") == 2
    done("pack", "mod", "-o", "c.modpkg")
    done("diff", "b.modpkg", "c.modpkg")


SOUND = PACKAGES["a.modpkg"]
BAD = {
    "up.fantome": (zipped({"a": b"1", "../evil": b"2"}), "../evil"),
    "root.zip": (zipped({"/evil": b"2"}), "/evil"),
    "up.modpkg": (modpkg([(0, "..\\..\\..\\..\\evil", b"1")]), "evil"),
    "root.modpkg": (modpkg([(0, "/evil", b"1")]), "evil"),
    "twice.zip": (zipped({"a": b"1", "A": b"2"}), "another member"),
    "cut.modpkg": (SOUND[:-1], "cut short"),
    "tables.modpkg": (SOUND[:60], "inside its tables"),
    "flipped.modpkg": (SOUND[:-1] + b"?", "checksum"),
    "newer.modpkg": (SOUND[:8] + b"\2" + SOUND[9:], "version 2"),
    "info.modpkg": (modpkg([], metadata=[1]), "does not describe a mod"),
    "large.modpkg": (modpkg([(0, "a", bytes(40 * 2**20))]), "over the limit"),
    "large.wad.client": (wad({1: b"1"}, size=2**31), "large.wad.client"),
    "cut.fantome": (zipped({"WAD/a.wad.client": WAD[:-20]}), "a.wad.client"),
    "page.fantome": (b"<!DOCTYPE html>", "web page"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_package_is_refused_and_nothing_is_written(name):
    write({name: BAD[name][0]})
    before = set(Path().rglob("*"))
    result = run("unpack", name, "-o", "deep/out")
    assert (result.status, name in result.stderr, BAD[name][1] in result.stderr) == (1, True, True), result
    assert set(Path().rglob("*")) == before


def test_a_folder_in_use_is_left_alone():
    write({"mod/mine": b"1"})
    assert (run("unpack", "a.fantome", "-o", "mod").status, tree("mod")) == (2, {"mine": b"1"})


def read_by_cdtb(path):
    package = Wad(str(path), hashes={})
    with path.open("rb") as stream:
        return {file.path_hash: file.read_data(stream) for file in package.files}


def test_cdtb_reads_our_wads():
    write({f"mod/{SKIN[:-4]}.rito": SOURCE, "mod/a.bnk": b"BKHD" * 99, "mod/b.tex": TEXTURE, "mod/c.tex": TEXTURE})
    done("pack", "mod", "-o", "b.wad.client")
    expected = {SKIN: BIN, "a.bnk": b"BKHD" * 99, "b.tex": TEXTURE, "c.tex": TEXTURE}
    assert read_by_cdtb(Path("b.wad.client")) == {number(path): content for path, content in expected.items()}


@needs_corpus
@pytest.mark.parametrize("name", ["Online", "UI.en_US"])
def test_real_wads_come_back(name):
    path = CORPUS / f"league/wad/league-toolkit-{name}.wad.client"
    done("unpack", path, "-o", "mod", "--to", "ritobin")
    done("pack", "mod", "-o", "b.wad.client")
    done("diff", path, "b.wad.client")
    assert read_by_cdtb(Path("b.wad.client")) == read_by_cdtb(path)
