"""Real processes in hostile surroundings: one line, the right exit status, and the rest of the batch done."""

import ctypes
import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rigform.converters import dumps, load, migrate
from tests.support import SAMPLES, run, tree, write

resource = pytest.importorskip("resource", reason="Windows has no resource limits, capabilities or POSIX signals")
pytestmark = [pytest.mark.usefixtures("in_tmp_path"), pytest.mark.skipif(sys.platform != "linux", reason="Linux's")]

RIGFORM = [sys.executable, "-m", "rigform.cli"]
FLATBED, TIPPER = SAMPLES / "flatbed.truck", (SAMPLES / "tipper.trailer").read_bytes()
IN_PLACE = ["--to-version", "latest", "--in-place"]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


def process(*arguments, before=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 120} | options
    return subprocess.run([*RIGFORM, *map(str, arguments)], preexec_fn=before, **options)


def as_an_ordinary_user():
    """Root gives up its right to pass over owners and permissions."""
    drop_from_bounding_set = 24
    for capability in range(4) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0) == 0


def limited(what, amount):
    return lambda: resource.setrlimit(what, (amount, amount))


def with_default_signals():
    """A shell that starts the tests in the background has SIGINT ignored, and a child would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def assert_one_line(done, cause):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert cause in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["convert", FLATBED], ["migrate", "--help"]])
def test_output_that_is_cut_short_exits_2_even_when_unbuffered(arguments):
    with Path("cut").open("wb") as cut:
        unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
        done = process(*arguments, stdout=cut, env=unbuffered, before=limited(resource.RLIMIT_FSIZE, 1024))
    assert_one_line(done, "File too large")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["convert", "--help"], ["history", "truck"]])
def test_a_full_or_closed_stdout(arguments):
    with Path("/dev/full").open("wb") as full:
        assert_one_line(process(*arguments, stdout=full), "<stdout>: error[cannot-write]: cannot write: No space left")
    assert_one_line(process(*arguments, before=lambda: os.close(1)), "<stdout>: error[cannot-write]")


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["convert", "-"], ["diff", "-", FLATBED]])
def test_a_closed_stdin(arguments):
    assert_one_line(process(*arguments, before=lambda: os.close(0)), "<stdin>: error[cannot-read]")


@pytest.mark.slow
def test_closed_streams_that_are_not_needed_do_no_harm():
    assert process("convert", FLATBED, "-o", "a.json", before=lambda: os.closerange(0, 3)).returncode == 0
    assert load("a.json") == load(FLATBED)


@pytest.mark.slow
@pytest.mark.parametrize("report", ["text", "json", "sarif", "github"])
def test_no_file_is_replaced_while_its_findings_cannot_be_printed(report):
    write(files := {"in/a.trailer": TIPPER, "in/b.trailer": TIPPER})
    with Path("/dev/full").open("wb") as full:
        assert process("migrate", "in", *IN_PLACE, "--report", report, stderr=full).returncode == 2
    assert tree(".") == files


def test_a_deleted_current_folder():
    Path("gone").mkdir()
    done = process("convert", FLATBED, cwd="gone", before=lambda: Path.cwd().rmdir())
    assert_one_line(done, "the current folder no longer exists")


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["in", "in/**/*.trailer", "in/*/*.trailer"])
def test_a_folder_without_permission_does_not_stop_the_rest(spec):
    write({"in/a/x.trailer": TIPPER, "in/b/y.trailer": TIPPER})
    Path("in/a").chmod(0)
    done = process("convert", spec, "-o", "out", "--to", "json", before=as_an_ordinary_user)
    excluded = process("validate", spec, "--exclude", "a", before=as_an_ordinary_user)
    Path("in/a").chmod(0o700)
    assert (done.returncode, list(tree("out")), excluded.returncode) == (2, ["b/y.trailer.json"], 0)
    assert done.stderr.splitlines() == [
        "in/a: error[cannot-read]: cannot read: Permission denied",
        "2 files, 1 written, 1 failed; 1 error, 0 warnings, 0 notes",
    ]


@pytest.mark.slow
def test_nothing_counts_as_written_into_a_read_only_folder():
    write({"in/a.trailer": TIPPER})
    Path("out").mkdir(0o500)
    done = process("convert", "in", "-o", "out", "--to", "json", before=as_an_ordinary_user)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, "1 file, 1 failed; 1 error, 0 warnings, 0 notes")


@pytest.mark.parametrize("target", ["a.truck", "nowhere"])
def test_a_link_to_itself_or_to_nothing_does_not_stop_the_rest(target):
    write({"in/b.trailer": TIPPER})
    Path("in/a.truck").symlink_to(target)
    result = run("convert", "in", "-o", "out", "--to", "json")
    assert (result.status, list(tree("out"))) == (2, ["b.trailer.json"])
    assert result.stderr.startswith("in/a.truck: error[cannot-read]")


def test_a_name_that_is_too_long_does_not_stop_the_rest():
    write({f"in/{'a' * 246}.trailer": TIPPER, "in/b.trailer": TIPPER})
    result = run("convert", "in", "-o", "out", "--to", "json")
    assert (result.status, list(tree("out")), "cannot write: File name too long" in result.stderr) == (
        2,
        ["b.trailer.json"],
        True,
    )
    for arguments in (["convert", FLATBED, "-o"], ["new", "truck", "-o"], ["convert"], ["convert", FLATBED, "--cache"]):
        result = run(*arguments, "x" * 300)
        assert (result.status, result.stderr.count("\n"), "too long" in result.stderr) == (2, 1, True)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_running_out_of_memory_fails_one_file(jobs):
    huge = b'{"rigform": 1, "kind": "truck", "data": {"body": [' + b"{}," * 10_000_000 + b"{}]}}"
    write({"in/a.json": huge, "in/b.trailer": TIPPER})
    done = process(
        "convert", "in", "-o", "out", "--to", "yaml", "--jobs", jobs, before=limited(resource.RLIMIT_AS, 500 * 2**20)
    )
    assert (done.returncode, list(tree("out")), done.stderr.count("\n")) == (2, ["b.trailer.yaml"], 2)
    assert done.stderr.startswith("in/a.json: error[out-of-memory]")


@pytest.mark.slow
def test_a_worker_that_is_killed_fails_only_its_file(monkeypatch):
    write({f"in/{number:02}.trailer": TIPPER for number in range(40)})
    real_open = Path.open

    def die_on_one(path, *arguments, **options):
        return os._exit(1) if path.name == "07.trailer" else real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", die_on_one)
    result = run("convert", "in", "-o", "out", "--to", "json", "--jobs", 2)
    assert (result.status, len(tree("out"))) == (2, 39)
    assert result.stderr.startswith("in/07.trailer: error[worker-lost]")


def test_an_interrupt_during_start_up():
    script = """
import os, signal, sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == "typer":
            os.kill(os.getpid(), signal.SIGINT)
sys.meta_path.insert(0, Interrupter())
from rigform.cli.main import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, preexec_fn=with_default_signals)
    assert (done.returncode, done.stderr) == (130, b"Interrupted.\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "jobs", "report"),
    [
        ("SIGKILL", 1, "text"),
        ("SIGKILL", 2, "json"),
        ("SIGKILL", 1, "sarif"),
        ("SIGINT", 1, "text"),
        ("SIGINT", 2, "text"),
        ("SIGINT", 2, "json"),
        ("SIGTERM", 2, "text"),
    ],
)
def test_however_a_migration_is_stopped_each_replaced_file_was_reported(name, jobs, report):
    write({f"many/{number:04}.trailer": TIPPER for number in range(1000)})
    new = dumps(migrate(load("many/0000.trailer"), "latest").document)
    command = [*RIGFORM, "migrate", "many", *IN_PLACE, "--jobs", str(jobs), "--report", report]
    with (
        Path("report").open("wb") as stream,
        subprocess.Popen(command, stderr=stream, preexec_fn=with_default_signals) as running,
    ):
        while Path("many/0000.trailer").read_bytes() == TIPPER and running.poll() is None:
            time.sleep(0.005)
        time.sleep(random.Random(name).uniform(0, 0.1))
        running.send_signal(getattr(signal, name))
    text, files = Path("report").read_text(), tree("many")
    replaced = {path for path, content in files.items() if content == new and not path.startswith(".")}
    assert {content for path, content in files.items() if not path.startswith(".")} == {TIPPER, new}
    reported = set(re.findall(r"many/(\d+\.trailer)", text))
    if name == "SIGKILL":
        assert replaced <= reported
        return
    assert (running.returncode, reported, len(files)) == (128 + getattr(signal, name), replaced, 1000)
    if report == "json":
        assert json.loads(text)["findings"][-1]["code"] == "interrupted"
    else:
        assert f" {len(replaced)} written, {1000 - len(replaced)} not reached; " in text
        assert text.endswith("notes\nInterrupted.\n")


def test_in_place_warns_of_a_hard_link_and_strict_leaves_it():
    write({"a.trailer": TIPPER})
    Path("b.trailer").hardlink_to("a.trailer")
    assert run("migrate", "a.trailer", *IN_PLACE, "--strict").status == 1
    assert tree(".") == {"a.trailer": TIPPER, "b.trailer": TIPPER}
    result = run("migrate", "a.trailer", *IN_PLACE)
    assert (result.status, "a.trailer: warning[hard-link-split]" in result.stderr) == (0, True)


@pytest.mark.slow
@needs_root
def test_in_place_keeps_the_owner_or_says_that_it_cannot():
    write({"a.trailer": TIPPER, "b.trailer": TIPPER})
    for name in ("a.trailer", "b.trailer"):
        os.chown(name, 1234, 5678)
        Path(name).chmod(0o666)
    assert "warning" not in run("migrate", "a.trailer", *IN_PLACE).stderr
    assert (Path("a.trailer").stat().st_uid, Path("a.trailer").stat().st_gid) == (1234, 5678)
    assert "warning[owner-changed]" in process("migrate", "b.trailer", *IN_PLACE, before=as_an_ordinary_user).stderr


@pytest.mark.slow
def test_the_cache_does_not_empty_a_pipe():
    for text in (FLATBED.read_text(), "Another\nnodes\n"):
        done = process("convert", "/dev/stdin", "-o", "a.json", "--cache", "cache", input=text)
        assert (done.returncode, done.stderr) == (0, "")
