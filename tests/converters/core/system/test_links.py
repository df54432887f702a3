"""Nothing outside what was named is changed, and a mod's folder changes wholly or not at all."""

import errno
import itertools
import os
from pathlib import Path

import pytest

from tests.converters.core.system.support import FLATBED, INFO, TIPPER, WAD, everything, link, outcome
from tests.converters.league.support import text_file
from tests.support import run, tree, write

REPATH = ("league", "repath", "assets/old", "assets/new", "mod", "--in-place")
MIGRATE = ("migrate", "--to-version", "latest", "--in-place")


def skin(folder):
    text = text_file(
        f'"S" = Example {{ paths: list[string] = {{ "assets/{folder}/a.tex", "assets/{folder}/z.tex" }} }}'
    )
    return text if isinstance(text, bytes) else text.encode()


def mod(folder):
    textures = {f"{WAD}/assets/{folder}/{name}.tex": name.encode() for name in "az"}
    return {"mod/META/info.json": INFO, f"{WAD}/data/skin.rito": skin(folder)} | textures


@pytest.mark.parametrize(
    ("place", "target", "code"),
    [
        ("assets/old/shared", "outside", "link-not-followed"),
        ("assets/old/m.tex", "outside/x.tex", "link-not-followed"),
        ("assets/new", "outside", "link-not-followed"),
        ("assets/new", "nowhere", "cannot-read"),
        ("assets/new/z.tex", "outside/nothing.tex", "cannot-read"),
        ("data/other.rito", "skin.rito", "link-not-followed"),
        ("assets/old/m.tex", f"{WAD}/assets/old/a.tex", "link-not-followed"),
        ("assets/stays.tex", f"{WAD}/assets/old/a.tex", "link-not-followed"),
    ],
)
def test_repath_changes_nothing_where_a_link_is_in_the_way(place, target, code):
    write(mod("old") | {"outside/x.tex": b"x", "skin.rito": skin("old")})
    link(f"{WAD}/{place}", target)
    before = everything()
    status, findings = outcome(*REPATH, least="error")
    assert (status, everything()) == (2, before)
    assert (code, "error", f"{WAD}/{place}") in findings


def test_repath_does_not_mind_a_link_that_it_need_not_follow():
    write(mod("old") | {"outside/x.tex": b"x"})
    link(f"{WAD}/assets/shared", "outside")
    assert outcome(*REPATH) == (0, [])
    assert tree(".").items() >= (mod("new") | {"outside/x.tex": b"x"}).items()


def test_repath_is_undone_whichever_rename_fails(monkeypatch):
    write(mod("old"))
    before, real_replace = everything(), os.replace
    for victim in itertools.count():
        calls = itertools.count()

        def replace(source, target, victim=victim, calls=calls):
            if next(calls) == victim:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            real_replace(source, target)

        monkeypatch.setattr(os, "replace", replace)
        if run(*REPATH).status == 0:
            break
        assert everything() == before
    assert (victim, tree("."), Path(WAD, "assets/old").exists()) == (5, mod("new"), False)


def test_repath_changes_nothing_if_a_file_is_where_a_folder_must_be():
    write(mod("old") | {f"{WAD}/assets/old/sub/m.tex": b"m", f"{WAD}/assets/new/sub": b"a file"})
    before = everything()
    assert (run(*REPATH).status, everything()) == (2, before)


def test_repath_names_the_mod_as_it_was_typed():
    write(mod("old"))
    assert outcome(*REPATH[:4], f"{WAD}/data", "--check", "--strict") == (1, [("not-moved", "warning", "mod")])


@pytest.mark.parametrize(("place", "target"), [("in/linked", "outside"), ("in/b.trailer", "outside/b.trailer")])
def test_in_place_a_link_is_followed_only_into_what_was_named(place, target):
    write({"outside/b.trailer": TIPPER})
    link(place, target)
    assert outcome(*MIGRATE, "in", least="error") == (2, [("link-not-followed", "error", place)])
    assert tree("outside") == {"b.trailer": TIPPER}
    assert run(*MIGRATE, "in", "outside").status == 0
    assert tree("outside") != {"b.trailer": TIPPER}


@pytest.mark.parametrize(
    ("place", "target"),
    [("out/sub", "outside"), ("out/sub/a.truck.json", "outside/a.truck.json"), ("out/sub/a.truck.json", "outside/new")],
)
def test_no_output_leaves_the_output_folder(place, target):
    write({"in/sub/a.truck": FLATBED, "outside/a.truck.json": b"mine"})
    link(place, target)
    assert outcome("convert", "in", "-o", "out", "--to", "json") == (2, [("link-not-followed", "error", place)])
    assert tree("outside") == {"a.truck.json": b"mine"}
