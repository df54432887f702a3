"""Drive documents in the real Jolt, under Node. The package is installed on first use."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from rigform.schemas.jolt.data import with_defaults
from tests.support import ROOT

PACKAGE = "jolt-physics@1.1.2"
FOLDER = ROOT / ".jolt" / PACKAGE.partition("@")[2]
SETTLE, FULL_THROTTLE = (3, 0, 0, 0), (10, 1, 0, 0)

needs_node = pytest.mark.skipif(
    not (shutil.which("node") and shutil.which("npm")), reason="Node and npm are not installed"
)


def install():
    """Several test processes may get here at once, so the folder appears whole or not at all."""
    FOLDER.parent.mkdir(exist_ok=True)
    scratch = Path(tempfile.mkdtemp(dir=FOLDER.parent))
    command = [
        shutil.which("npm"),
        "install",
        "--silent",
        "--no-package-lock",
        "--ignore-scripts",
        "--prefix",
        scratch,
        PACKAGE,
    ]
    subprocess.run(command, check=True)
    try:
        scratch.rename(FOLDER)
    except OSError:
        shutil.rmtree(scratch)


def drive(*jobs):
    """Each job is a document's data and its legs: seconds, throttle, steering and brake."""
    if not FOLDER.exists():
        install()
    request = json.dumps([{"data": with_defaults(data, "0.3"), "legs": legs} for data, legs in jobs])
    command = ["node", Path(__file__).with_name("drive.mjs"), FOLDER]
    return json.loads(subprocess.run(command, input=request, text=True, stdout=subprocess.PIPE, check=True).stdout)
