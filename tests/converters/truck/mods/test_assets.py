"""Following a truck's names through its mod."""

from pathlib import Path

import pytest

from rigform.schemas.truck.assets.uses import uses_in
from rigform.schemas.truck.keywords import KEYWORDS
from tests.converters.truck.mods.support import MOD, VISUALS, check_zip, material, mesh, said, truck
from tests.packages import unzipped
from tests.support import CORPUS, needs_corpus, run, write

MISSING, UNCHECKED = ("missing-asset", "warning"), ("asset-unchecked", "note")
DEFINED = {
    "cab.material": "my/glass",
    "horn.soundscript": "my/horn",
    "steam.particle": "my/steam",
    "steam.material": "my/puff",
}


def without(files, name):
    return {key: content for key, content in files.items() if key != name}


def test_a_whole_mod_has_no_finding():
    assert check_zip(MOD) == []


@pytest.mark.parametrize("name", list(MOD)[2:])
def test_each_deleted_file_is_reported_once(name):
    (finding,) = findings = check_zip(without(MOD, name))
    assert (said(findings), finding["file"]) == ([MISSING], "mod.zip/cart.truck")
    assert repr(DEFINED.get(name, name)) in finding["message"]


def test_a_finding_leads_from_the_trucks_line_to_the_scripts():
    (finding,) = check_zip(without(MOD, "glass.png") | {"glass.dds": b"DDS "})
    assert "cab.mesh" in MOD["cart.truck"].decode().splitlines()[finding["line"] - 1]
    assert finding["message"].endswith("'glass.png', which cab.material:5 names; did you mean 'glass.dds'?")


def test_every_argument_that_is_a_file_is_followed():
    files = [(keyword.name, one.name) for keyword in KEYWORDS.values() for one in keyword.arguments if one.is_file]
    assert [(keyword, field) for keyword, field in files if not list(uses_in(keyword, {field: "a"}, ""))] == []


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ({"cart.truck": truck(VISUALS.replace("cab.mesh", "Cab.mesh"))}, [("asset-case", "note")]),
        ({"cart.truck": truck(VISUALS.replace("my/horn", "my/Horn"))}, [MISSING]),
        ({"cart.truck": truck(VISUALS.replace("seat.mesh", "seat2.mesh"))}, [MISSING]),
        ({"cart.truck": truck(VISUALS.replace("seat.mesh", "dashboard-none.mesh"))}, []),
        ({"cart.truck": truck(VISUALS + "help\ngone\nassetpacks\nshared.assetpack\n")}, [UNCHECKED] * 2),
        ({"cart.truck": truck(VISUALS + "guisettings\nhelpMaterial gone\n")}, [MISSING]),
        ({"cab.mesh": b"no mesh"}, [UNCHECKED]),
        ({"seat.mesh": mesh(b"replaced by the game")}, []),
        ({"own.soundscript": b"tracks/default_air\n{\nsound 1 gone.wav\n}"}, []),
        ({"cab.material": material('"my/glass"', "dashtexture").replace(b"\n", b"\r\n")}, []),
        ({"cab.material": b"\xef\xbb\xbf/* { */" + material("my/glass", "glass.png")}, []),
        ({"cab.material": material("base", "gone.dds") + b"material my/glass : base {}"}, [MISSING]),
        ({"cab.material": material("base", "gone.dds") + material("my/glass : base", "glass.png")}, []),
        ({"cab.material": material("my/glass : gone", "glass.png")}, [MISSING]),
    ],
)
def test_what_the_game_would_find(changed, expected):
    assert said(check_zip(MOD | changed)) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cab.material", material("my/glass", "gone.dds")[:-3], "never closed, so its textures"),
        ("cab.material", material("my/glass", "gone.dds") + b"}", "closes nothing"),
        ("cab.material", MOD["cab.material"].decode().encode("utf-16"), "UTF-16"),
        ("cab.material", b"404: Not Found", "no brace"),
        ("horn.soundscript", b"my/horn {\nsound 1 gone.wav\n}\n", "brace alone follows this name, so its sounds"),
        ("horn.soundscript", b"my/horn\n{\nsound 1 gone.wav\n", "never closed"),
    ],
)
def test_a_script_that_cannot_be_followed_gives_one_warning(name, content, cause):
    files = MOD | {name: content, "twin.truck": truck()}
    write({f"mod/{key}": value for key, value in files.items()})
    reports = (
        run(*words, "--report=json").findings for words in (["validate", "mod", "--assets"], ["pack", "mod", "-oa.zip"])
    )
    for findings in (check_zip(files), *reports):
        (warning,) = [found for found in findings if found["severity"] != "note"]
        assert (warning["code"], Path(warning["file"]).name) == ("script-not-followed", name)
        assert cause in warning["message"]


def test_a_folder_is_followed_on_request_and_not_from_a_stale_cache():
    write({f"mod/{'vehicles' if name.endswith('truck') else 'art'}/{name}": content for name, content in MOD.items()})
    command = ("validate", "mod", "--cache=cache", "--report=json")
    assert run(*command, "--assets").findings == []
    Path("mod/art/horn.wav").unlink()
    assert (said(run(*command, "--assets").findings), run(*command).findings) == ([MISSING], [])


@needs_corpus
@pytest.mark.parametrize(
    ("deleted", "code"),
    [("", None), (".dds", "missing-asset"), (".material", "missing-asset"), ("-mini.dds", "no-preview")],
)
def test_a_real_zip_lacks_only_what_is_deleted(deleted, code):
    whole = unzipped(CORPUS / "truck/zips/wahoo.zip")
    codes = [found["code"] for found in check_zip(without(whole, f"b31cUID-wahoo{deleted}"))]
    assert [one for one in codes if "asset" in one or one == "no-preview"] == ([code] if code else [])
