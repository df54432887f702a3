"""Take examples from the manual, and run them as a user would."""

import os
import re
import subprocess
import sysconfig

from tests.support import ROOT

PIPELINES = ROOT / "docs/pipelines.md"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def shell(command, status=0):
    environment = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", env=environment)
    assert result.returncode == status, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout
