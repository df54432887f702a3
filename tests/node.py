"""Run a script under Node, with a package from npm that is installed on first use."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support import ROOT

TOOLS = ROOT / ".tools"


def needs_node(test):
    is_missing = not (shutil.which("node") and shutil.which("npm"))
    return pytest.mark.slow(pytest.mark.skipif(is_missing, reason="Node and npm are not installed")(test))


def installed(package):
    """Several test processes may get here at once, so the folder appears whole or not at all."""
    folder = TOOLS / package
    if not folder.exists():
        TOOLS.mkdir(exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=TOOLS))
        flags = ["--silent", "--no-package-lock", "--ignore-scripts", "--prefix", scratch]
        subprocess.run([shutil.which("npm"), "install", *flags, package], check=True)
        try:
            scratch.rename(folder)
        except OSError:
            shutil.rmtree(scratch)
    return folder


def run_script(script, package, request):
    """The script gets the package's folder as its argument, and reads and prints JSON."""
    command = ["node", script, installed(package)]
    result = subprocess.run(command, input=json.dumps(request).encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(result.stdout)
