"""`--against`, where the released kind file and its schemas come from git."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.converters.kinds.support import NUMBER, TEXT, record, write_kind
from tests.support import run

pytestmark = pytest.mark.skipif(
    not shutil.which("git"), reason="Wine has no git" if os.name == "nt" else "git is not installed"
)


def git(*arguments):
    subprocess.run(
        ["git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", *arguments], check=True, capture_output=True
    )


def write_part(rule):
    Path("schemas/part.json").write_text(json.dumps(record(a=rule)))


def verdict(*arguments):
    result = run("validate", *arguments, "--report", "json")
    return result.status, [one["code"] for one in result.findings]


@pytest.fixture(autouse=True)
def _released(_beside_the_sample):
    for folder in ("kinds", "schemas"):
        Path(folder).mkdir()
    Path("schemas/thing.json").write_text(json.dumps({"title": "Thing", **record(at={"$ref": "part.json"})}))
    write_part(NUMBER)
    write_kind("../schemas/thing.json", name="kinds/thing.json", versions="1")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Release")


def test_the_schemas_come_from_the_revision_too_and_never_from_the_cache():
    arguments = ("kinds/thing.json", "--against", "git:main", "--cache", "cache")
    assert verdict(*arguments) == (0, [])
    write_part(TEXT)
    assert verdict(*arguments) == (1, ["breaking-change"])
    git("commit", "-am", "Break")
    assert verdict(*arguments) == (0, [])


def test_a_schema_that_has_moved_is_read_in_its_old_place():
    git("mv", "schemas", "moved")
    write_kind("../moved/thing.json", name="kinds/thing.json", versions="1")
    assert verdict("kinds", "--against", "git:HEAD") == (0, [])


def test_a_kind_file_that_the_revision_lacks_is_said_to_be_unchecked():
    assert verdict(write_kind(record()), "--against", "git:main") == (0, ["not-examined"])


@pytest.mark.parametrize("revision", ["mian", "", "--help"])
def test_an_unknown_revision_is_the_calls_fault(revision):
    assert verdict("kinds/thing.json", f"--against=git:{revision}") == (2, ["bad-call"])


def test_two_kind_files_with_one_schema_file_cannot_be_compared():
    shutil.copy("kinds/thing.json", "kinds/old.json")
    result = run("validate", "kinds/thing.json", "--against", "kinds/old.json")
    assert (result.status, "use --against git:REV" in result.text + result.stderr) == (2, True)


def test_a_file_that_both_schemas_refer_to_is_said_to_be_unchecked():
    schema = record(at={"$ref": "schemas/part.json"})
    assert verdict(write_kind(schema), "--against", write_kind(schema, name="old.json")) == (0, ["not-examined"])
