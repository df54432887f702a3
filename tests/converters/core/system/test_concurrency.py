"""Several writers of one file."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from rigform.converters import batch, fix, load, save
from rigform.converters.core.system import safe_write
from tests.converters.core.system.support import FLATBED, TIPPER, everything, outcome
from tests.support import ROOT, refusal, run, tree, write

PROCESSES = 8
EDITOR = """
import sys
from rigform.converters import load, save
from rigform.schemas import RigformError
from tests.support import run

def by_command(node):
    return run("set", f"/data/body/0/rows/{node}/x", "7", "shared/a.json", "--in-place").status == 0

def by_library(node):
    document = load("shared/a.json")
    document.data["body"][0]["rows"][node]["x"] = 7
    try:
        save(document, "shared/a.json")
    except RigformError as error:
        assert [finding.code for finding in error.findings] == ["changed-meanwhile"]
        return False
    return True

print(flush=True)
sys.stdin.read()
print([node for node in map(int, sys.argv[2:]) if globals()[sys.argv[1]](node)])
"""


def edited_at_once(way, count):
    """The nodes whose edit was reported as written, and those whose edit is in the file."""
    write({"a.truck": b"Many\nnodes\n" + b"".join(b"%d, 0, 0, 0\n" % node for node in range(count)) + b"end\n"})
    assert run("convert", "a.truck", "-o", "shared/a.json").status == 0
    editors = [
        subprocess.Popen(
            [sys.executable, "-c", EDITOR, way, *map(str, range(first, count, PROCESSES))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(ROOT), "RIGFORM_CACHE_DIR": f"cache-{first}"},
        )
        for first in range(PROCESSES)
    ]
    for editor in editors:  # All start together.
        editor.stdout.readline()
    for editor in editors:
        editor.stdin.close()
    reported = []
    for editor in editors:
        with editor:
            reported += json.loads(editor.stdout.read())
    assert list(tree("shared")) == ["a.json"]
    return sorted(reported), [row["id"] for row in load("shared/a.json").data["body"][0]["rows"] if row["x"] == 7]


@pytest.mark.parametrize("count", [48, pytest.param(500, marks=pytest.mark.slow)])
def test_commands_on_one_file_take_turns(count):
    assert edited_at_once("by_command", count) == (list(range(count)), list(range(count)))


@pytest.mark.slow
def test_no_save_that_returns_is_lost():
    reported, found = edited_at_once("by_library", 500)
    assert reported == found != []


def test_a_file_that_is_saved_while_the_findings_are_shown_is_not_replaced():
    write({"a.trailer": TIPPER})
    (result,) = batch("migrate", "a.trailer", in_place=True, on_finding=lambda _: write({"a.trailer": FLATBED}))
    assert (result.status, result.findings[-1].code, tree(".")) == (2, "changed-meanwhile", {"a.trailer": FLATBED})


def test_save_replaces_only_what_was_loaded_or_saved_last():
    write({"a.truck": FLATBED})
    first, second = load("a.truck"), load("a.truck")
    for title in ("One", "Two"):
        first.data["title"] = title
        save(first, "a.truck")
    for stale in (second, fix(second).document):
        assert refusal(save, stale, "a.truck").code == "changed-meanwhile"
    save(second, "b.truck")
    assert (load("a.truck").data["title"], Path("b.truck").read_bytes()) == ("Two", FLATBED)


def test_a_starter_does_not_replace_a_file_that_came_meanwhile(monkeypatch):
    stage = safe_write.Replacement.stage
    monkeypatch.setattr(safe_write.Replacement, "stage", lambda self: write({"a.yaml": b"mine"}) or stage(self))
    assert (run("new", "truck", "-o", "a.yaml").status, tree(".")) == (2, {"a.yaml": b"mine"})


def test_no_lock_file_is_left(monkeypatch):
    write({"a.trailer": TIPPER})
    Path("temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("temp").absolute()))
    assert run("migrate", "a.trailer", "--to-version", "latest", "--in-place").status == 0
    assert sorted(everything()) == ["a.trailer", "temp"]


@pytest.mark.parametrize(("refusals", "status"), [(2, 0), (100, 2)])
def test_a_file_that_windows_has_open_is_waited_for(monkeypatch, refusals, status):
    write({"a.truck": FLATBED})
    real_replace, left = os.replace, iter(range(refusals))

    def replace(source, target):
        if next(left, None) is None:
            return real_replace(source, target)
        error = PermissionError(13, "The file is being used by another process")
        error.winerror = 32
        raise error

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    errors = [("cannot-write", "error", "a.truck")] * bool(status)
    assert outcome("set", "/data/title", "New", "a.truck", "--in-place") == (status, errors)
    assert (list(tree(".")), Path("a.truck").read_bytes() == FLATBED) == (["a.truck"], bool(status))
