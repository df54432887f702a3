"""Take examples from the manual, and run them as a user would."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

PIPELINES = ROOT / "docs/pipelines.md"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def shell(command, status=0):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, shell=True, capture_output=True, text=True, env=environment)
    assert result.returncode == status, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout
