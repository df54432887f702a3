"""Every command, on files without an envelope."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rigform.converters import Workspace
from tests.packages import zipped
from tests.support import run, tree

KINDS = ("--kinds", "weapon.kind.yaml")
AXE = "# An axe.\nformat: 1\nname: Axe  # short\ndmg: 4\nreach: 110\nrarity: 1\n"
NEW_AXE = {"name": "Axe", "stats": {"damage": 4}, "reach": 1.1, "rarity": "rare"}


@pytest.fixture(autouse=True)
def _with_assets(_beside_the_sample):
    Path("assets").mkdir()
    Path("assets/axe.weapon.yaml").write_text(AXE)
    Path("assets/bow.weapon.json").write_text('{"name": "Bow", "format": "2", "damage": 2}')
    Path("assets/axe.weapon.png").write_bytes(b"\x89PNG\0")


def test_a_folder_is_migrated_in_place_with_its_comments_and_its_spelling_of_the_version():
    command = ("migrate", "assets", "--to-version", "latest", "--in-place", "-j", "2", *KINDS)
    assert "axe.weapon.yaml:4: note[renamed]: dmg became damage (at /dmg)" in run(*command).stderr
    text = Path("assets/axe.weapon.yaml").read_text()
    assert text.startswith("# An axe.\nformat: 3\nname: Axe  # short\nreach: 1.1\nrarity: rare\n")
    assert json.loads(Path("assets/bow.weapon.json").read_text()) == {
        "name": "Bow",
        "format": "3",
        "stats": {"damage": 2},
    }
    before = tree("assets")
    assert (run(*command).status, tree("assets")) == (0, before)


def test_the_name_of_the_output_says_whether_it_has_an_envelope():
    for output in ("new.weapon.json", "new.json", "new.yaml"):
        assert run("migrate", "assets/axe.weapon.yaml", "--to-version", "3", "-o", output, *KINDS).status == 0
    enveloped = {"rigform": 1, "kind": "weapon", "version": "3", "data": NEW_AXE}
    assert json.loads(Path("new.weapon.json").read_text()) == {"format": 3, **NEW_AXE}
    assert json.loads(Path("new.json").read_text()) == enveloped
    assert json.loads(run("convert", "new.yaml", "--to", "json", *KINDS).text) == enveloped
    run("convert", "new.json", "-o", "back.weapon.msgpack", *KINDS)
    assert json.loads(run("convert", "back.weapon.msgpack", "--to", "json", *KINDS).text) == {"format": 3, **NEW_AXE}
    assert run("diff", "new.json", "back.weapon.msgpack", *KINDS).status == 0


def test_a_loss_writes_nothing():
    Path("assets/axe.weapon.yaml").write_text(cursed := AXE + "cursed: true\n")
    result = run("migrate", "assets/axe.weapon.yaml", "--to-version", "2", "--in-place", *KINDS)
    assert (result.status, Path("assets/axe.weapon.yaml").read_text()) == (1, cursed)
    assert ":7: error[loss]: cursed true cannot stay" in result.stderr


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("format: 3\nname: A\ndmg: 1\n", "not-in-version", 3),
        ("format: 1\nname: A\nstats: {}\n", "not-in-version", 3),
        ("format: 3\nname: A\nreech: 1\n", "unknown-field", 3),
        ("format: 3\nname: A\nstats:\n  damage: high\n", "wrong-type", 4),
        ("format: 3\nname: A\nrarity: rar\n", "unknown-value", 3),
        ("name: A\nformat: 7\n", "unknown-version", 2),
        ("name: A\nformat: [1]\n", "ambiguous-version", 2),
    ],
)
def test_validate_gives_the_line_and_a_code(text, code, line):
    Path("a.weapon.yaml").write_text(text)
    (finding,) = run("validate", "a.weapon.yaml", "--report", "json", *KINDS).findings
    assert (finding["code"], finding["line"]) == (code, line)


@pytest.mark.parametrize(("text", "status"), [("name: A\ndmg: 2\n", 0), ("name: A\nreach: 2\n", 1), ("nam: A\n", 1)])
def test_a_missing_version_is_inferred_only_where_it_makes_no_difference(text, status):
    Path("a.weapon.yaml").write_text(text)
    result = run("migrate", "a.weapon.yaml", "--to-version", "3", *KINDS)
    assert (result.status, "version-needed" in result.stderr, "format: 3" in result.text) == (
        status,
        bool(status),
        not status,
    )


def test_find_set_and_remove_go_by_the_documents_version():
    assert "dmg: 4" in run("find", "weapon.dmg", "assets", *KINDS).text
    assert run("set", "Weapon.cursed", "true", "assets", "--in-place", *KINDS).status == 0
    assert Path("assets/axe.weapon.yaml").read_text() == AXE + "cursed: true\n"
    assert "cursed" not in Path("assets/bow.weapon.json").read_text()
    assert run("set", "Weapon.reach", "-1", "assets", "--in-place", *KINDS).status == 1
    assert run("remove", "Weapon.name", "assets", "--in-place", *KINDS).status == 1


def test_stock_jsonschema_takes_a_bare_file_of_its_version_alone():
    bow = json.loads(Path("assets/bow.weapon.json").read_text())
    schemas = (json.loads(run("schema", "weapon", "--bare", "--for-version", one, *KINDS).text) for one in "123")
    assert [Draft202012Validator(schema).is_valid(bow) for schema in schemas] == [False, True, False]


def test_the_cache_and_the_setting_follow_the_kind_file():
    Path("rigform.toml").write_text('kinds = ["weapon.kind.yaml"]\ncache = ".cache"\n')
    assert [run("validate", "assets").stderr.count("2 cached") for _ in range(2)] == [0, 1]
    kind = Path("weapon.kind.yaml")
    kind.write_text(kind.read_text().replace("name: {type: string}", "name: {type: string, minLength: 4}"))
    assert run("validate", "assets").text.count("wrong-length") == 2


def test_files_of_their_own_extension_keep_it_also_in_a_package():
    kind = Path("weapon.kind.yaml")
    kind.write_text(kind.read_text().replace('"*.weapon.*"', '"*.wpn"'))
    Path("in").mkdir()
    Path("in/bow.wpn").write_text('{"format": 2, "name": "Bow", "damage": 2}')
    Path("in/mod.zip").write_bytes(zipped({"axe.WPN": AXE.encode()}))
    assert run("migrate", "in", "--to-version", "3", "-o", "out", *KINDS).status == 0
    assert sorted(tree("out")) == ["bow.wpn", "mod.zip"]
    assert Workspace(kinds=[kind]).load("out/mod.zip/axe.WPN").data == NEW_AXE


def test_defaults_are_those_of_the_documents_version():
    filled = json.loads(run("convert", "assets/bow.weapon.json", "--defaults", *KINDS).text)
    assert filled == {"format": "2", "name": "Bow", "damage": 2, "rarity": 0, "reach": 150}


@pytest.mark.parametrize("version", ["latest", "7", "[1]"])
@pytest.mark.parametrize("command", ["validate", "migrate --to-version 3", "set /name B", "convert --defaults"])
def test_a_bad_version_field_is_refused_at_its_own_path(command, version):
    Path("a.weapon.yaml").write_text(f"name: A\nformat: {version}\n")
    (finding,) = run(*command.split(), "a.weapon.yaml", "--report", "json", *KINDS).findings
    assert (finding["severity"], finding["path"], finding["line"]) == ("error", "/format", 2)


def test_an_envelopes_latest_is_spelt_out_in_a_version_field():
    Path("a.yaml").write_text("{rigform: 1, kind: weapon, version: latest, data: {name: A}}")
    run("convert", "a.yaml", "-o", "a.weapon.json", *KINDS)
    assert json.loads(Path("a.weapon.json").read_text()) == {"format": 3, "name": "A"}
