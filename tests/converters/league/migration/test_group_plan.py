"""Classes that a migration cannot examine, or can take only part of the way."""

from pathlib import Path

import jsonschema
import pytest

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import json_schema, validate
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from tests.converters.league.histories import GAME, history, path_to_file, revision, write_json
from tests.converters.league.support import LEAGUE, text_file
from tests.support import ROOT, SAMPLES, corpus_files, errors, needs_corpus, refusal, run

CASES = ROOT / "tests/cases"
MESH = '"Mesh" = Mesh { texture: string = "a.tex", style: u8 = 1, old: u8 = 5 }'
CHAIN = '"Chain" = DynamicsChainProperties { DampingStart: f32 = 0.2 }'
RULES = """rules:
- {class: Mesh, property: old, patch: "16.16", rename: new}
- {class: Mesh, property: style, patch: "16.16", remap: [{from: 1, to: 2}, {from: 2, to: 3}]}
- {class: Mesh, property: style, patch: "16.18", remap: [{from: 2, to: 7}, {from: 7, to: 8}]}
"""


def mesh_history(last):
    is_long = last != "16.16"
    content = history(
        last,
        Mesh={
            "texture": path_to_file() if is_long else revision("String", default=""),
            "style": revision("U8", default=0),
            "old": revision("U8", "15.2-15.4", default=0),
            "new": revision("U8", "16.16-", default=0),
        },
    )
    content["versions"] += [{"patch": "16.10", "build": build} for build in BUILT_IN.timeline.live["16.10"]]
    return content


@pytest.fixture(autouse=True)
def _histories(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_json(Path("short.json"), mesh_history("16.16"))
    write_json(Path("long.json"), mesh_history("16.21"))
    Path("rules.yaml").write_text(RULES)


def document(*entries, version=None, meta_db="short.json"):
    found = loads(text_file("\n".join(entries)), meta_db=meta_db)
    found.version = version
    return found


def reread(found, meta_db, form="yaml"):
    return loads(dumps(found, form, on_finding=id), meta_db=meta_db)


def test_a_rule_still_fires_after_a_run_without_the_history():
    meta_db = write_json(Path("game.json"), GAME)
    finish = ("--to-version", "16.16", "--meta-db", meta_db, "--rules", CASES / "half-migrated.rules.yaml")
    first = run("migrate", CASES / "half-migrated.yaml", "--to-version", "16.16", "-o", "half.yaml")
    assert (first.status, load("half.yaml").version, "stayed at 16.10" in first.stderr) == (0, "16.10", True)
    two, one = (run("migrate", path, *finish) for path in ("half.yaml", CASES / "half-migrated.yaml"))
    assert "TextureName: Diffuse" in two.stdout.decode()
    assert loads(two.stdout) == loads(one.stdout)


@pytest.mark.parametrize("entries", [(MESH,), (MESH, CHAIN)])
@pytest.mark.parametrize(("meta_db", "target"), [("none", "16.16"), ("none", "latest"), ("short.json", "latest")])
def test_two_steps_give_what_one_gives(entries, meta_db, target):
    rules = [] if meta_db == "none" else ["rules.yaml"]
    half = migrate(document(*entries, version="16.10", meta_db=meta_db), target, rules=rules).document
    assert errors(validate(reread(half, meta_db))) == []
    assert migrate(reread(half, meta_db), target, rules=rules).document == half
    jsonschema.validate(half.version, json_schema("league-bin")["properties"]["version"])
    two = migrate(reread(half, "long.json"), "16.21", rules=["rules.yaml"]).document
    one = migrate(document(*entries, version="16.10", meta_db="long.json"), "16.21", rules=["rules.yaml"]).document
    assert (two.version, two.data["entries"][0]["style"], dumps(two, "bin", on_finding=id)) == (
        "16.21",
        7,
        dumps(one, "bin", on_finding=id),
    )


@pytest.mark.parametrize("entries", [(MESH,), (MESH, CHAIN)])
def test_a_bin_goes_as_far_as_it_is_known_and_is_finished_as_the_report_says(entries):
    Path("old.bin").write_bytes(dumps(document(*entries), "bin"))

    def step(source, output, version, target, meta_db):
        flags = ("--from-version", version, "--to-version", target, "--meta-db", meta_db, "--rules", "rules.yaml")
        result = run("migrate", source, "-o", output, *flags)
        assert result.status == 0
        return result.stderr

    report = step("old.bin", "half.bin", "16.10", "latest", "short.json")
    assert "(Mesh) was not examined past 16.16" in report
    reached = "16.16+16.22" if CHAIN in entries else "16.16"
    assert f"--from-version {reached}." in report
    half = dumps(load("half.bin", meta_db="short.json"), "ritobin").decode()
    assert ("new: u8 = 5" in half, "Damping: " in half) == (True, CHAIN in entries)
    assert "comes-into-effect" not in step("half.bin", "two.bin", reached, "16.21", "long.json")
    step("old.bin", "one.bin", "16.10", "16.21", "long.json")
    assert Path("two.bin").read_bytes() == Path("one.bin").read_bytes()


@pytest.mark.parametrize("version", [None, "16.21"])
@pytest.mark.parametrize("kind", ["bin", "class"])
def test_data_that_is_newer_than_the_history_is_not_taken_back(version, kind):
    mesh = 'Mesh { texture: file = "a.tex", newest: u8 = 1 }'
    Path("later.yaml").write_text('rules: [{class: Mesh, property: new, patch: "16.20", rename: newest}]')
    newer = document(f'"Mesh" = {mesh}') if kind == "bin" else loads(mesh, meta_db="short.json")
    newer.version = version
    result, findings = migrate(newer, "latest", rules=["later.yaml"] if version is None else [])
    assert (dumps(result, "ritobin", on_finding=id), result.version) == (
        dumps(newer, "ritobin", on_finding=id),
        version,
    )
    assert "not-examined" in [finding.code for finding in findings]


@pytest.mark.parametrize("source", [None, "16.10"])
def test_a_bin_that_was_migrated_without_the_history_is_finished_by_the_same_command(source):
    def step(start, meta_db):
        return migrate(reread(start, meta_db, "bin"), "16.21", from_version=source, rules=["rules.yaml"]).document

    old = document(MESH, CHAIN)
    half = migrate(reread(old, "none", "bin"), "16.21", from_version=source).document
    assert step(half, "long.json").data == step(old, "long.json").data


def test_what_rules_changed_without_the_history_is_not_changed_twice():
    once = migrate(document(MESH, version="16.10", meta_db="none"), "16.16", rules=["rules.yaml"]).document
    twice = migrate(reread(once, "none"), "16.16", rules=["rules.yaml"]).document
    assert (once.version, once.data["entries"][0]["style"], twice.data) == (None, 2, once.data)


def test_no_version_is_given_to_classes_whose_patch_is_unknown():
    assert migrate(document(MESH, CHAIN, meta_db="none"), "latest").document.version is None
    assert migrate(document(CHAIN, meta_db="none"), "latest").document.version == "16.22"


def test_built_in_classes_stop_where_a_longer_history_lacks_them():
    meta_db = write_json(Path("longer.json"), mesh_history("16.23"))
    result, findings = migrate(document(MESH, CHAIN, version="16.10", meta_db=meta_db), "latest", rules=["rules.yaml"])
    assert (result.version, "Damping" in result.data["entries"][1]) == ("16.23+16.22", True)
    assert any("of built-in classes" in found.message and "past 16.22" in found.message for found in findings)


def test_a_pair_of_versions_is_no_target_and_has_no_defaults():
    assert refusal(migrate, document(MESH), "16.10+16.16").code == "unknown-version"
    Path("half.yaml").write_bytes(dumps(document(MESH, CHAIN, version="16.10+16.13"), "yaml"))
    assert "part-way" in run("convert", "half.yaml", "--defaults", "--meta-db", "short.json").stderr


@pytest.mark.parametrize("path", corpus_files("league/bin/*"))
def test_a_real_bin_goes_to_the_end_of_the_real_history(path):
    old = load(path, meta_db=LEAGUE / "meta.db.json")
    latest, named = (migrate(old, version, allow_loss=True) for version in ("latest", "16.16"))
    # This one has types from before the history, which nothing tells from those of a later patch.
    is_in_doubt = path.name == "binreader-animations-skin0.bin"
    assert (latest.document.data != named.document.data) == is_in_doubt
    assert any("may be from a later patch" in finding.message for finding in latest.findings) == is_in_doubt


@needs_corpus
def test_a_new_chain_is_kept_beside_the_real_history():
    skin = load(SAMPLES / "skin-16.22.rito", meta_db=LEAGUE / "meta.db.json")
    assert migrate(skin, "latest").document.data == skin.data
