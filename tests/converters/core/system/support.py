import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support import SAMPLES, run

FLATBED, TIPPER = ((SAMPLES / name).read_bytes() for name in ("flatbed.truck", "tipper.trailer"))
INFO = json.dumps(dict.fromkeys(("Name", "Author", "Version", "Description"), "1.0.0")).encode()
WAD = "mod/WAD/Fox.wad.client"


def outcome(*arguments, least="warning"):
    """The exit status, and the code, severity and file of each finding."""
    result = run(*arguments, "--report", "json", "--min-severity", least)
    return result.status, [(one["code"], one["severity"], Path(one["file"]).as_posix()) for one in result.findings]


def link(path, target):
    """On Windows, a link to a folder is a junction, which any user may make."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    target = Path(target).absolute()
    if os.name == "nt" and target.is_dir():
        subprocess.run(["cmd", "/c", "mklink", "/J", path, target], capture_output=True, check=False)
    elif os.name != "nt":
        path.symlink_to(target)
    if os.path.realpath(path) != os.path.realpath(target):
        pytest.skip("Wine makes no links, and Windows lets most users make only junctions")


def everything():
    """Each file, folder and link below the current folder. No link is followed."""
    paths = (Path(parent, name) for parent, folders, files in os.walk(".") for name in folders + files)
    return {path.as_posix(): path.read_bytes() if path.is_file() else None for path in paths}
