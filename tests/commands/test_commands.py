"""The command line, as a build script uses it."""

import json
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from rigform.converters import load
from tests.commands.support import reported
from tests.support import SAMPLES, run

FLATBED, TIPPER, CRANE = SAMPLES / "flatbed.truck", SAMPLES / "tipper.trailer", SAMPLES / "crane.fixed"
FORMS = ["truck", "json", "yaml", "msgpack"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("first", "second"), list(product(FORMS, FORMS)))
def test_every_direction_works_through_pipes(first, second):
    content = TIPPER.read_bytes()
    for form in (first, second, "truck"):
        result = run("convert", "-", "--to", form, "--exact", stdin=content)
        assert (result.status, result.stderr) == (0, "")
        content = result.stdout
    assert content == TIPPER.read_bytes()


def test_a_real_process_pipes_bytes_unchanged():
    command = [sys.executable, "-m", "rigform.cli", "convert", "-"]
    assert subprocess.run(command, input=TIPPER.read_bytes(), capture_output=True).stdout == TIPPER.read_bytes()


def test_the_form_comes_from_the_flag_then_the_output_then_the_input():
    assert run("convert", CRANE, "-o", "a.yml").status == 0
    assert run("convert", CRANE, "-o", "b.yml", "--to", "json").status == 0
    assert run("convert", CRANE, "-o", "c.out").status == 0
    assert [Path(name).read_text()[:4] for name in ("a.yml", "b.yml", "c.out")] == ["rigf", "{\n  ", "Yard"]


def test_in_a_folder_the_extension_is_added_and_taken_off_again():
    assert run("convert", TIPPER, CRANE, "-o", "there", "--to", "yaml", "--exact").status == 0
    Path("there/crane.fixed.yaml").rename("there/crane.yaml")
    assert run("convert", "there/tipper.trailer.yaml", "there/crane.yaml", "-o", "back", "--to", "truck").status == 0
    assert Path("back/tipper.trailer").read_bytes() == TIPPER.read_bytes()
    assert Path("back/crane.fixed").read_bytes() == CRANE.read_bytes()


def test_defaults_fills_in_only_fixed_defaults():
    text = "T\nset_beam_defaults 5\ncinecam\n0,0,0,1,2,3,4,5,6,7,8\nbeams\n0,1\n"
    directive, cinecam, beams = json.loads(run("convert", "-", "--to", "json", "--defaults", stdin=text).stdout)[
        "data"
    ]["body"]
    assert directive == {"keyword": "set_beam_defaults", "spring": 5}
    assert list(cinecam["rows"][0].items())[-3:] == [("spring", 8000), ("damping", 800), ("node_mass", 20)]
    assert beams["rows"] == [{"node_a": 0, "node_b": 1, "options": "v"}]


def test_validate_prints_findings_to_stdout_with_file_line_and_path():
    result = run("validate", CRANE, "--for-version", "0.37", "--report", "json")
    assert (result.status, result.stderr) == (1, "")
    assert {
        "code": "not-in-version",
        "severity": "error",
        "message": "nodes2 was added in 0.38",
        "path": "/data/body/6",
        "file": str(CRANE),
        "line": 16,
        "excerpt": "nodes2",
        "label": "nodes2",
        "column": 1,
        "end_line": 16,
        "end_column": 7,
        "excerpt_column": 1,
        "fixable": False,
    } in result.findings


def test_validate_lists_every_fault_of_structure():
    Path("a.yaml").write_text("rigform: 1\nkind: truck\nversion: '9'\ndata:\n  title: []\n  body: [5]\n")
    findings = run("validate", "a.yaml", "--report", "json").findings
    assert [(found["code"], found["line"]) for found in findings] == [
        ("unknown-version", 3), ("wrong-type", 5), ("wrong-type", 6),
    ]  # fmt: skip


def test_strict_makes_warnings_count():
    text = FLATBED.read_text().replace("\n2500\n", "\n2500x\n")
    assert reported(run("validate", "-", stdin=text)) == (0, {"warning bad-number": 1})
    assert reported(run("validate", "-", "--strict", stdin=text)) == (1, {"warning bad-number": 1})
    assert run("validate", FLATBED, "--strict").status == 0


def test_text_from_a_file_cannot_steer_the_terminal():
    result = run("validate", "-", stdin="Title\nbeams\n\x1b[2J\x9b\u202e\n")
    assert "\\x1b[2J" in result.text
    assert result.text.replace("\n", "").isprintable()


def test_a_refused_loss_writes_nothing():
    result = run("migrate", CRANE, "--to-version", "0.37", "-o", "old.fixed")
    assert reported(result) == (1, {"error loss": 5})
    assert list(Path().iterdir()) == []
    result = run("migrate", CRANE, "--to-version", "0.37", "-o", "old.fixed", "--allow-loss")
    assert reported(result) == (0, {"warning loss": 5, "note downgraded": 3})
    assert b"mast_top" not in Path("old.fixed").read_bytes()


def test_migrate_in_place_settles():
    shutil.copy(TIPPER, "a.trailer")
    assert "commands became commands2" in run("migrate", "a.trailer", "--to-version", "latest", "--in-place").stderr
    once = Path("a.trailer").read_bytes()
    assert run("migrate", "a.trailer", "--to-version", "latest", "--in-place") == (0, b"", "")
    assert Path("a.trailer").read_bytes() == once != TIPPER.read_bytes()


def test_yaml_comments_are_never_overwritten_quietly():
    text = "# mine\n" + (SAMPLES / "cart.yaml").read_text()
    Path("a.yaml").write_text(text)
    assert reported(run("convert", "a.yaml", "-o", "a.yaml", "--to", "json")) == (1, {"error loss": 1})
    assert Path("a.yaml").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["convert", "missing.truck"], "missing.truck: error[cannot-read]"),
        (["convert", FLATBED, "--to", "xml"], "unknown form 'xml'"),
        (["convert", FLATBED, CRANE], "-o"),
        (["convert", FLATBED, "-o", FLATBED / "a.json"], "cannot write"),
        (["convert", FLATBED, "--sideways"], "--sideways"),
        (["validate", FLATBED, "--for-version", "0.4"], "0.4.0, 0.4.5"),
        (["migrate", FLATBED, "--to-version", "latest", "--in-place", "-o", "a"], "--in-place"),
        (["schema", "truk"], "did you mean 'truck'"),
        (["new", "truck", "-o", FLATBED], "exists"),
    ],
)
def test_a_faulty_call_exits_2_and_writes_nothing(arguments, cause):
    result = run(*arguments)
    assert result.status == 2
    assert cause in result.stderr + result.text
    assert list(Path().iterdir()) == []


def test_history_lists_what_a_span_of_releases_added_and_retired():
    lines = run("history", "truck", "--from-version", "0.4.7", "--to-version", "2020.01").text.splitlines()
    changes = [line.split()[:2] for line in lines]
    assert changes[0] == ["2020.01"]
    assert ["added", "shocks3"] in changes
    assert ["retired", "TractionControl.wheel_slip"] in changes
    assert ["added", "wheeldetachers"] not in changes


def test_a_starter_links_to_a_schema_that_exists_and_converts_without_warnings():
    assert run("schema", "truck", "-o", "truck.schema.json").status == 0
    assert run("new", "truck", "--for-version", "0.4.7", "-o", "old.yaml").status == 0
    assert load("old.yaml").schema_link is None
    assert run("new", "truck", "-o", "a.yaml").status == 0
    link = load("a.yaml").schema_link
    assert Path("a.yaml").read_text().startswith(f"# yaml-language-server: $schema={link}\n")
    assert link == "truck.schema.json"
    assert run("convert", "a.yaml", "-o", "a.truck", "--strict").status == 0
    assert run("validate", "a.yaml", "a.truck", "--strict").status == 0


def test_the_bare_schema_has_no_envelope():
    assert json.loads(run("schema", "truck", "--bare").stdout)["required"] == ["title", "body"]


def test_the_link_to_a_published_schema_follows_a_migration():
    link = "tools/rigform/schemas/published/truck-0.4.7.schema.json"
    heading = f"# yaml-language-server: $schema={link}\n$schema: {link}\n"
    Path("a.yaml").write_bytes(heading.encode() + run("new", "truck", "--for-version", "0.4.7").stdout)
    assert run("migrate", "a.yaml", "--to-version", "latest").text.count("truck-2026.01.schema.json") == 2


def help_sections(*words):
    """The names under each heading that has a family's title."""
    blocks = [block.splitlines() for block in run(*words, "--help").text.replace("\r", "").split("\n\n")]
    return {
        heading: [line.split()[0] for line in lines if not line.startswith("   ")]
        for heading, *lines in blocks
        if heading.endswith((" options:", " commands:"))
    }


def test_help_sets_each_familys_flags_and_commands_apart():
    Path("mine.py").write_text(
        "from rigform.converters.core.options import Option\n"
        "def register(registry):\n"
        "    registry.add_option(Option('mine', 'Of no family.', ('export',)))\n"
    )
    assert help_sections("export", "--plugin", "mine.py") == {
        "League of Legends options:": ["--hashes", "--meta-db", "--rules"],
        "Rigs of Rods options:": ["--labels", "--config"],
        "Jolt options:": ["--override"],
    }
    assert help_sections() == {"League of Legends commands:": ["league", "data"], "Rigs of Rods commands:": ["truck"]}
