"""Files that an old release read differently."""

import shlex
from pathlib import Path

import pytest

from rigform.converters import migrate
from rigform.schemas import RigformError
from tests.converters.truck.migration.test_migration import migrated as migrated_from_today
from tests.converters.truck.support import body_text, read
from tests.support import run

CASES = [
    ("beams\n0,1\ncomment\nx\nend_comment\n1,2", "2022.04", "beams\n0,1\n;comment\n;x\n;end_comment\n1,2"),
    ("comment\nfixes\n0\nend_comment", "0.4.7", ";comment\n;fixes\n;0\n;end_comment"),
    ("submesh\ncomment\nend_comment\nSlopeBrake 1\ncab\n0,1,2", "0.4.7", "submesh\n;comment\n;end_comment\ncab\n0,1,2"),
    ("description\nbrakes\nauthor of it\nwords\nend_description", "2020.01", "description\n- brakes\n- author of it\nwords\nend_description"),
    ("beams\n0,1\nrigidifiers\n1,2,3", "0.4.0", "beams\n0,1\n;1,2,3"),
    ("fixes\nadvdrag\n5", "0.4.0", "fixes\n;advdrag\n;5"),
    ("beams\nsectionconfig 0 a\n0,1", "2022.04", "beams\nsectionconfig 0 a\nbeams\n0,1"),
    ("beams\nauthor me\n0,1", "0.4.7", "beams\nauthor me\nbeams\n0,1"),
    ("cab\n0,1,2", "2020.01", "submesh\ncab\n0,1,2"),
    ("globals\n1,0\ngloBeams\n1e6, 2e6, 0.5, a/b", "0.37", "globals\n1,0\n;gloBeams\nset_beam_defaults -1, -1, 1e6, 2e6, 0.5, a/b"),
    ("beams\n0,1\nend\nfixes\n0", "0.4.0", "beams\n0,1\nend\n;fixes\n;0"),
    ("section 1 a, b\nfixes\n0\nend_section", "0.39", "section 1 a\nfixes\n0\nend_section\nsection 1 b\nfixes\n0\nend_section"),
    ("section 1 a b\nbeams\n0,1\ndetacher_group 2\nend_section", "0.4.0",
     "section 1 a\nbeams\n0,1\ndetacher_group 2\nend_section\nsection 1 b\ndetacher_group 0\nbeams\n0,1\ndetacher_group 2\nend_section"),
]  # fmt: skip


def migrated(text, source, target="latest"):
    document, findings = migrate(read(f"fileformatversion 3\n{text}"), target, from_version=source)
    return body_text(document).removeprefix("fileformatversion 3\n"), findings


@pytest.mark.parametrize(("old", "source", "new"), CASES)
def test_the_old_meaning_is_restored_and_reported_and_then_there_is_one_reading(old, source, new):
    text, findings = migrated(old, source)
    assert text == new
    assert "repaired" in [finding.code for finding in findings]
    assert migrated(new, source) == migrated(new, None) == (new, [])


@pytest.mark.parametrize(("old", "source", "new"), CASES)
def test_without_a_version_two_readings_are_refused(old, source, new):
    with pytest.raises(RigformError, match="--from-version latest") as raised:
        migrated(old, None)
    assert {finding.code for finding in raised.value.findings} == {"version-needed"}
    assert "repaired" not in [finding.code for finding in migrated(old, "latest")[1]]


def test_both_commands_of_a_refusal_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my rig.truck").write_bytes(b"Rig\nbeams\n0,1\nend\nfixes\n0\n")
    result = run("migrate", "my rig.truck", "--to-version", "latest")
    assert result.status == 1
    old, today = (run(*shlex.split(command)[1:]).text for command in result.stderr.split("`")[1::2])
    assert (old.endswith(";fixes\n;0\n"), today.endswith("\nfixes\n0\n")) == (True, True)


@pytest.mark.parametrize(
    "text", ["description\nwords\nfixes\n0", "comment\nwords\nend_comment\nfixes\n0", "end\nwords", "section 1 a ;b"]
)
def test_a_file_with_one_reading_needs_no_version(text):
    assert migrated(text, None)[0] == text


def test_a_release_after_the_change_needs_no_repair():
    assert migrated("end\nfixes\n0", "0.4.5")[0] == "end\nfixes\n0"


def test_repairs_that_need_the_version():
    defaults = "set_beam_defaults 1,1,1,1,1,a,"
    assert migrated(f"{defaults}0.7\n{defaults}-1", "2022.12")[0] == f"{defaults}0.7\n{defaults}0.7"
    assert migrated(f"{defaults}0.7\n{defaults}-1", None)[0] == f"{defaults}0.7\n{defaults}-1"
    assert migrated("engoption\n1,c\nset_shadows 1", "0.4.0")[0] == "engoption\n1,c\n;set_shadows 1"


def test_rows_that_the_target_still_acts_on_are_left_alone():
    text = "soundsources\n1, horn\nnodecollision\n5, 0.2\nend"
    assert migrated(text, "0.4.7", "2022.04")[0] == "soundsources2\n1, -2, horn\nnodecollision\n5, 0.2\nend"


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("description\nwords\nfixes\n0", "description\nwords\nend_description\nfixes\n0"),
        ("beams\ncomment\nend_comment\n1,2", "beams\ncomment\nend_comment\n;1,2"),
        ("beams\ncomment\nfixes\n0", "beams\ncomment\nend_comment\nfixes\n0"),
        ("beams\nnodecollision\n1,2", "beams\n;nodecollision\n1,2"),
    ],
)
def test_going_down_keeps_todays_meaning(new, old):
    assert migrated_from_today(new, "2022.04")[0] == old
    assert migrated(old, None, "2022.04") == (old, [])


def test_a_repeated_section_keeps_the_floor_of_the_deform_threshold():
    text = migrated("section 1 a b\nset_beam_defaults 2\nend_section", "0.4.0")[0]
    assert "set_beam_defaults 9000000, 12000, 400000, 1000000, 0.05, tracks/beam\n" in text


def test_repeating_a_section_that_makes_nodes_is_a_loss():
    with pytest.raises(RigformError, match="numbers those of every copy"):
        migrated("section 1 a b\nnodes\n0,0,0,0\nend_section", "0.4.0")
