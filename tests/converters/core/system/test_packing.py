"""What a package takes from a folder, and what a folder takes from a package."""

from pathlib import Path

import pytest

from rigform.schemas.league.wire.hashing import PATH
from tests.converters.core.system.support import FLATBED, INFO, WAD, link, outcome
from tests.packages import unzipped, wad, zipped
from tests.support import SAMPLES, run, tree, write

CONFIG = b'{"name": "fox", "display_name": "Fox", "version": "1.0.0", "description": "", "authors": []}'
PROJECT_WAD = "mod/content/base/Fox.wad.client"
MODS = {
    "o.zip": ("mod", {"mod/a.truck": FLATBED}),
    "o.fantome": (WAD, {"mod/META/info.json": INFO, f"{WAD}/assets/a.tex": b"a"}),
    "o.modpkg": (PROJECT_WAD, {"mod/mod.config.json": CONFIG, f"{PROJECT_WAD}/assets/a.tex": b"a"}),
    "o.wad.client": ("mod", {"mod/assets/a.tex": b"a"}),
}
NOT_ON_WINDOWS = [
    "nul",
    "NUL.txt",
    "sub/com1.tar.gz",
    "aux/a",
    "con .x",
    "lpt²",
    "a.",
    "a ",
    "b./a",
    "a?b",
    "a|b",
    "a\nb",
]


def packed(output, *flags):
    assert run("pack", "mod", "-o", output, *flags).status == 0
    content = Path(output).read_bytes()
    Path(output).unlink()
    return content


def sparse(path, size):
    with Path(path).open("wb") as stream:
        stream.truncate(size)


@pytest.mark.parametrize("output", MODS)
@pytest.mark.parametrize("target", ["outside", "outside/secret.png"])
def test_a_link_out_of_the_folder_is_refused_by_name(output, target):
    folder, files = MODS[output]
    write(files | {"outside/secret.png": b"secret"})
    clean = packed(output)
    link(f"{folder}/linked.png", target)
    assert outcome("pack", "mod", "-o", output) == (2, [("link-not-followed", "error", f"{folder}/linked.png")])
    assert not Path(output).exists()
    assert packed(output, "--exclude", "linked.png") == clean


def test_a_listed_hidden_file_is_not_taken_through_a_link():
    write({"mod/a.truck": FLATBED, "mod/.rigform-verbatim": b".keys/secret\n", "outside/secret": b"secret"})
    link("mod/.keys", "outside")
    assert outcome("pack", "mod", "-o", "o.zip") == (2, [("link-not-followed", "error", "mod/.keys")])


def test_links_inside_the_folder_to_it_or_ignored_are_no_fault():
    write({"real/a.truck": FLATBED, "real/a.png": b"a", "real/.modignore": b"art\n", "outside/b.png": b"b"})
    for place, target in (("mod", "real"), ("real/b.png", "real/a.png"), ("real/art", "outside")):
        link(place, target)
    assert run("pack", "mod", "-o", "o.zip").status == 0
    assert sorted(unzipped("o.zip")) == ["a.png", "a.truck", "b.png"]


@pytest.mark.parametrize("output", MODS)
def test_leftovers_stay_out(output):
    folder, files = MODS[output]
    write(files)
    clean, text = packed(output), (SAMPLES / "old-links.rito").read_bytes()
    leftovers = sorted(f"{folder}/{name}" for name in ("skin1.rito.bak", "skin1.rito~", "a.tex.swo", "Thumbs.db"))
    write(dict.fromkeys(leftovers, text))
    findings = outcome("pack", "mod", "-o", output, least="note")[1]
    assert [file for code, _, file in findings if code == "passed-over"] == leftovers
    assert Path(output).read_bytes() == clean


@pytest.mark.parametrize("output", MODS)
def test_too_much_is_refused_before_any_of_it_is_read(output, monkeypatch):
    folder, files = MODS[output]
    write(files)
    for name in "ab":
        sparse(f"{folder}/{name}.dds", 300 * 2**20)
    monkeypatch.setattr("rigform.converters.pipeline.packing.files.read_file", None)
    assert outcome("pack", "mod", "-o", output) == (1, [("too-large", "error", "mod")])


def test_what_is_left_out_does_not_count_toward_the_limit():
    write({"mod/a.truck": FLATBED})
    sparse("mod/scene.blend", 513 * 2**20)
    assert (run("pack", "mod", "-o", "o.zip").status, list(unzipped("o.zip"))) == (0, ["a.truck"])


@pytest.mark.parametrize("name", NOT_ON_WINDOWS)
def test_a_name_that_windows_would_lose_is_refused(name):
    write({"m.zip": zipped({"a.truck": FLATBED, name: b"x"})})
    assert outcome("unpack", "m.zip", "-o", "out") == (1, [("bad-member-name", "error", f"m.zip/{name}")])
    assert not Path("out").exists()


def test_names_that_only_resemble_those_are_unpacked():
    members = dict.fromkeys(["null", "console.txt", "a.nul", "com10", "a.b/c d"], b"x")
    write({"m.zip": zipped(members)})
    assert (run("unpack", "m.zip", "-o", "out").status, tree("out")) == (0, members)


def test_convert_does_not_extract_to_a_device():
    write({"m.zip": zipped({"nul.truck": FLATBED})})
    expected = (1, [("bad-member-name", "error", "m.zip/nul.truck")])
    assert outcome("convert", "m.zip", "-o", "out/", "--to", "json") == expected


@pytest.mark.parametrize("path", ["assets/nul", "assets/a.", "assets/a?b"])
def test_in_a_wad_such_a_member_goes_by_its_hash_and_packs_back(path):
    number = PATH.of_name(path)
    write({"m.wad.client": wad({number: b"x"}), "hashes.game.txt": f"{number:016x} {path}\n".encode()})
    assert run("unpack", "m.wad.client", "-o", "out", "--hashes", "hashes.game.txt").status == 0
    assert tree("out") == {f"{number:016x}": b"x"}
    assert run("pack", "out", "-o", "o.wad.client").status == run("diff", "m.wad.client", "o.wad.client").status == 0
