"""The rival in C++. The variable RITOBIN gives the path of its command, ritobin_cli."""

import os
from pathlib import Path

from benchmarks.measuring import Row

RITOBIN = os.environ.get("RITOBIN")
NOT_MEASURED = Row("Against ritobin", "not measured: set RITOBIN to the path of ritobin_cli")


def converting(source: Path, target: Path, forms: tuple[str, str], hashes: Path | None = None) -> list[object]:
    """The command for a file or a folder."""
    names = ["--dir-hashes", hashes] if hashes else ["--keep-hashed"]
    return [RITOBIN, *names, *["--recursive"] * source.is_dir(), "-i", forms[0], "-o", forms[1], source, target]
