"""Helpers that tests share."""

import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.testing import CliRunner

from rigform.cli.app import build_app
from rigform.converters.core.scope import Scope, context_of
from rigform.converters.operations import export as exporting
from rigform.schemas import RigformError

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
CORPUS = Path(os.environ["RIGFORM_CORPUS"]).resolve() if os.environ.get("RIGFORM_CORPUS") else None
DATA_FORMS = ["json", "yaml", "msgpack"]
LFS_POINTER = b"version https://example.invalid/spec/v1\noid sha256:ab\nsize 1\n"

needs_corpus = pytest.mark.skipif(CORPUS is None, reason="RIGFORM_CORPUS is not set")


def not_on_windows(lack):
    """Skip a test there. The reason starts with "Windows" or "Wine", and says what that cannot do."""
    return pytest.mark.skipif(os.name == "nt", reason=lack)


SCOPE = Scope()
EXPORTS = sorted({one.name for one in SCOPE.registry.exports})


def kind_for(document):
    return context_of(document).scope.kind_of(document.kind)


def export(target, document):
    return exporting.export(target, document, SCOPE)


def corpus_files(*patterns):
    """Parameters for a test of each file. Without a corpus, the test is skipped."""
    if CORPUS is None:
        return [pytest.param(None, marks=needs_corpus)]
    files = sorted(path for pattern in patterns for path in CORPUS.glob(pattern) if path.is_file())
    assert files, f"the corpus has nothing under {patterns}"
    return [pytest.param(path, id=f"{path.parent.name}/{path.name}") for path in files]


class Run(NamedTuple):
    status: int
    stdout: bytes
    stderr: str

    @property
    def text(self):
        return self.stdout.decode()

    @property
    def findings(self):
        return json.loads(self.stderr or self.stdout)["findings"]


def run(*arguments, stdin=None):
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(build_app(words), words, input=stdin, catch_exceptions=False)
    return Run(result.exit_code, result.stdout_bytes, result.stderr)


def refusal(call, *arguments, **options):
    """The one error that a call is refused with."""
    with pytest.raises(RigformError) as raised:
        call(*arguments, **options)
    (finding,) = [finding for finding in raised.value.findings if finding.severity == "error"]
    return finding


def has_null(tree):
    inner = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return tree is None or any(map(has_null, inner))


def errors(findings):
    return [finding for finding in findings if finding.severity == "error"]


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }
