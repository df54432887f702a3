"""Time a statement in the first release and in this checkout, each in a process of its own."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from benchmarks.inputs import ROOT

RELEASE = "54efecd"
_TIMER = """
import sys, time, timeit
sys.path.insert(0, sys.argv[1])
print(min(timeit.repeat(sys.argv[3], sys.argv[2], timer=time.process_time, number=1, repeat=7)))
"""


def ratio_to_release(setup: str, statement: str, scratch: Path) -> float:
    archive = scratch / "release.zip"
    subprocess.run(["git", "archive", "--prefix=rigform/", "-o", archive, RELEASE], cwd=ROOT, check=True)
    with ZipFile(archive) as members:
        members.extractall(scratch / "release")

    def seconds(folder: Path) -> float:
        return float(subprocess.check_output([sys.executable, "-c", _TIMER, folder, setup, statement], cwd=scratch))

    now, then = map(min, zip(*((seconds(scratch), seconds(scratch / "release")) for _ in range(3)), strict=True))
    return now / then
