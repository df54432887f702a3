"""Seeded batches, each run once for every step that touches the disk, with a failure or an interrupt at that step."""

import errno
import os
import random
import re
import shutil
import signal
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from tests.support import SAMPLES, run, tree, write

pytestmark = pytest.mark.usefixtures("in_tmp_path")

SOURCES = ["crane.fixed", "tipper.trailer", "flatbed.truck", "cart.yaml"]
MIGRATE = ["migrate", "in", "--to-version", "0.37", "--allow-loss", "--cache", "cache"]


class Saboteur:
    """Counts the steps that change the disk, and strikes at one of them."""

    def __init__(self, monkeypatch):
        self.steps, self.victim, self.strike, self.is_after = [], None, None, False
        for name in ("replace", "fsync", "mkdir", "chmod"):
            monkeypatch.setattr(os, name, self.guarded(name, getattr(os, name)))
        real_open = Path.open

        def open_guarded(path, mode="r", *arguments, **options):
            if "r" not in mode or "cache" in path.parts:
                self.step(f"open {mode}")
            stream = real_open(path, mode, *arguments, **options)
            return stream if "r" in mode else GuardedStream(stream, self)

        monkeypatch.setattr(Path, "open", open_guarded)

    def step(self, name):
        self.steps.append(name)
        if len(self.steps) - 1 == self.victim:
            self.strike()

    def guarded(self, name, call):
        def guarded_call(*arguments, **options):
            if not self.is_after:
                self.step(name)
            result = call(*arguments, **options)
            if self.is_after:
                self.step(name)
            return result

        return guarded_call

    def run(self, command, victim=None, strike=None, is_after=False):
        self.steps, self.victim, self.strike, self.is_after = [], victim, strike, is_after
        try:
            return run(*command)
        finally:
            self.victim = None


class GuardedStream:
    """A write that fails has written half."""

    def __init__(self, stream, saboteur):
        self.stream, self.saboteur = stream, saboteur

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()

    def __getattr__(self, name):
        return getattr(self.stream, name)

    def write(self, content):
        self.stream.write(content[: len(content) // 2])
        self.saboteur.step("write")
        self.stream.write(content[len(content) // 2 :])


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def no_memory():
    raise MemoryError


def interrupt():
    raise KeyboardInterrupt


def real_interrupt():
    signal.raise_signal(signal.SIGINT)


@pytest.fixture
def _interruptible():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def random_batch(generator):
    names = generator.sample(SOURCES, 2)
    files = {f"in/{generator.choice(['', 'sub/'])}{name}": (SAMPLES / name).read_bytes() for name in names}
    with zipfile.ZipFile("mod.zip", "w") as package:
        package.write(SAMPLES / "crane.fixed", "crane.fixed")
    return files | {f"in/{generator.choice('az')}.zip": Path("mod.zip").read_bytes()}


def findings_by_file(report):
    report = report.replace(os.sep, "/")
    return {name: set(re.findall(rf"(?m)^in/{re.escape(name)}[:/].*", report)) for name in tree("in")}


@pytest.mark.usefixtures("_interruptible")
@pytest.mark.parametrize(
    ("strike", "is_after"),
    [(full_disk, False), (no_memory, False), (interrupt, False), (interrupt, True), (real_interrupt, False)],
    ids=lambda value: getattr(value, "__name__", "after" if value else "before"),
)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_every_file_is_old_or_new_and_the_report_says_which(monkeypatch, seed, strike, is_after):
    generator = random.Random(seed)
    files = random_batch(generator)
    folder, flags = ("in", ["--in-place"]) if seed % 2 else ("out", ["-o", "out"])
    command = [*MIGRATE, *flags]
    monkeypatch.setenv("RIGFORM_CACHE_DIR", "cache/user")
    records = 2 if seed == 0 else 1  # The cache, and for a new folder the list of its outputs.

    def start_again():
        for name in ("in", "out", "cache"):
            shutil.rmtree(name, ignore_errors=True)
        write(files)
        if seed > 1:  # An earlier run has left a cache, and since then its work was undone.
            run(*command)
            write(files | {f"out/{name[3:]}": b"stale" for name in files})

    saboteur = Saboteur(monkeypatch)
    start_again()
    old = tree(folder)
    expected_findings = findings_by_file(saboteur.run(command, is_after=is_after).stderr)
    steps, new = list(saboteur.steps), tree(folder)
    assert Counter(steps)["replace"] == records + sum(new[name] != old.get(name) for name in new) > 2
    assert any("[loss]" in line for lines in expected_findings.values() for line in lines)

    for victim, step in enumerate(steps):
        start_again()
        result = saboteur.run(command, victim, strike, is_after)
        context, now = f"at step {victim}, {step}:\n{result.stderr}", tree(folder)
        assert all(content in (old.get(name), new.get(name)) for name, content in now.items()), context
        assert old.keys() <= now.keys(), context
        assert not list(Path().rglob("*.tmp")), context
        changed = [name for name in now if now[name] != old.get(name)]
        reported = findings_by_file(result.stderr)
        assert all(expected_findings[name] <= reported[name] for name in changed), context
        assert int((re.findall(r"(\d+) written", result.stderr) or [0])[0]) == len(changed), context
        assert result.status in ((130,) if "interrupt" in strike.__name__ else (0, 2) if now == new else (2,)), context
        assert (saboteur.run(command).status, tree(folder)) == (0, new), context
