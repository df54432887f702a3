"""Packing a Rigs of Rods mod."""

from pathlib import Path

import pytest

from tests.converters.truck.mods.support import MOD, said
from tests.packages import unzipped, zipped
from tests.support import run, tree, write


def pack(files, output="a.zip"):
    write({f"mod/{name}": content for name, content in files.items()})
    return run("pack", "mod", "-o", output, "--strict", "--report=json")


def test_it_lists_what_it_packs_and_leaves():
    left = ["Cart.truck.BAK", "cart.truck~", "art/Thumbs.db", "v1.zip", "cab.blend1", "notes/a.txt", ".DS_Store"]
    files = MOD | dict.fromkeys(left, zipped(MOD)) | {".modignore": b"Notes/\n!*.psd\n", "paint.psd": b"8BPS"}
    result = pack(files)
    *notes, packed = result.findings
    assert (result.status, unzipped("a.zip")) == (0, MOD | {"paint.psd": b"8BPS"})
    assert sorted(Path(note["file"]).as_posix() for note in notes) == sorted(f"mod/{name}" for name in left)
    assert packed["message"] == "it holds " + ", ".join(sorted([*MOD, "paint.psd"]))


def test_a_needed_file_that_is_ignored_is_missing():
    result = pack(MOD | {".modignore": b"*.wav"})
    assert (result.status, Path("a.zip").exists()) == (1, False)
    assert said(result.findings) == [("passed-over", "note"), ("missing-asset", "warning")]


@pytest.mark.parametrize(("kind", "output"), [("skin", "a.skinzip"), ("addonpart", "a.zip")])
def test_a_mod_needs_no_truck(kind, output):
    run("new", kind, "-o", "mod/own.yaml")
    assert pack({}, output).status == run("validate", output, "--strict").status == 0
    assert unzipped(output) == {f"own.{kind}": run("convert", "mod/own.yaml", "--to", kind).stdout}


@pytest.mark.parametrize(
    ("more", "output", "file"), [({}, "a.pak", "a.pak"), ({"b.truk": MOD["cart.truck"]}, "a.zip", "b.truk")]
)
def test_an_extension_that_the_game_does_not_scan(more, output, file):
    (finding,) = pack(MOD | more, output).findings
    assert (finding["code"], Path(finding["file"]).name) == ("not-scanned", file)


def test_an_ignore_file_that_cannot_be_read():
    assert said(pack(MOD | {".modignore": "*.wav".encode("utf-16")}).findings) == [("bad-ignore-file", "error")]


def test_companions_are_unpacked_as_documents_and_stay_out_of_a_job_for_trucks():
    run("new", "skin", "-o", "mod/a.skin")
    write({"mod/cart.truck": MOD["cart.truck"]})
    run("pack", "mod", "-o", "a.zip")
    assert run("unpack", "a.zip", "-o", "out", "--to", "yaml").stderr == ""
    assert set(tree("out")) == {"a.skin.yaml", "cart.truck.yaml"}
    assert run("diff", "a.zip", "out").status == 0
    for source in ("mod", "a.zip"):
        assert run("export", "svg", source, "-o", "svg").status == 0
        assert run("convert", source, "--to", "truck", "-o", "text").status == 0
    assert run("export", "svg", "a.zip/a.skin").status == run("export", "svg", "mod/a.skin").status == 1


def test_a_truck_is_edited_inside_a_mod_with_companions():
    run("new", "skin", "-o", "mod/a.skin")
    write({"a.zip": zipped(files := MOD | tree("mod"))})
    assert run("truck", "transform", "a.zip", "--move", "0,1,0", "--in-place").status == 0
    assert [name for name, content in unzipped("a.zip").items() if content != files[name]] == ["cart.truck"]
