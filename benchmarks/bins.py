"""League bins, against ritobin and the PyPI packages cdtb and pyritofile."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.inputs import read_whole, real_bins, write_files
from benchmarks.measuring import Row, Work, at_most, cpu_seconds, each, process_cost
from benchmarks.ritobin import NOT_MEASURED, RITOBIN, converting
from rigform.converters import Workspace, dumps, loads
from rigform.schemas import compiled

_RITOBIN_TARGETS = {("bin", "text"): 1, ("text", "bin"): 2, ("bin", "json"): 0.3, ("json", "bin"): 0.3}


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    yield from _rows_against_ritobin(corpus, scratch)
    yield from _rows_against_packages(corpus, scratch)


def _rows_against_ritobin(corpus: Path, scratch: Path) -> Iterator[Row]:
    if not RITOBIN:
        yield NOT_MEASURED
        return
    write_files(scratch / "bin", files := real_bins(corpus), ".bin")
    for (source, target), limit in _RITOBIN_TARGETS.items():
        inputs = [dumps(loads(raw), source) for raw in files]
        work = each(lambda raw, form=target: dumps(loads(raw), form), inputs)
        yield _against_ritobin(f"{source} to {target}", work, (source, target), scratch, limit)
    workspace = Workspace(meta_db=str(corpus / "league/meta.db.json"))
    validating = each(lambda raw: workspace.validate(workspace.loads(raw), "16.16"), files)
    migrating = each(lambda raw: workspace.migrate(workspace.loads(raw), "16.16", allow_loss=True), files)
    yield _against_ritobin("loading and validating", validating, ("bin", "text"), scratch, 5)
    yield _against_ritobin("loading and migrating", migrating, ("bin", "text"), scratch, 7)


def _rows_against_packages(corpus: Path, scratch: Path) -> Iterator[Row]:
    # With empty hash lists, cdtb has no names to look up and nothing to download.
    os.environ["CDTB_HASHES_DIR"] = str(scratch)
    for name in ("binentries", "binfields", "binhashes", "bintypes", "game"):
        (scratch / f"hashes.{name}.txt").touch()
    from cdtb.binfile import BinFile
    from cdtb.tools import json_dumps
    from pyritofile import BIN, to_json

    def pyritofile_read(raw: bytes) -> BIN:
        file = BIN()
        file.read("", raw=raw)
        return file

    files = real_bins(corpus)
    documents, theirs = list(map(read_whole, files)), list(map(pyritofile_read, files))

    def row(work: str, rival: str, ours: float, theirs: float, target: float | None = None) -> Row:
        work, speed = f"{work}, in the time of {rival}", f"({sum(map(len, files)) / ours / 1e6:.1f} MB/s)"
        return at_most(work, ours / theirs, target, speed) if target else Row(work, f"{ours / theirs:.2f}x {speed}")

    ours, cdtb, pyritofile = cpu_seconds(
        each(read_whole, files), each(lambda raw: BinFile(io.BytesIO(raw)), files), each(pyritofile_read, files)
    )
    yield from (
        row("bin to document", "cdtb", ours, cdtb, 0.33),
        row("bin to document", "pyritofile", ours, pyritofile, 0.33),
    )
    ours, pyritofile = cpu_seconds(
        each(lambda document: dumps(document, "bin"), documents), each(lambda file: file.write("", raw=True), theirs)
    )
    yield row("document to bin", "pyritofile", ours, pyritofile, 0.33)
    ours, cdtb, pyritofile = cpu_seconds(
        each(lambda raw: dumps(loads(raw), "json"), files),
        each(lambda raw: json_dumps(BinFile(io.BytesIO(raw)).to_serializable()).encode("ascii"), files),
        each(lambda raw: to_json(pyritofile_read(raw)).encode(), files),
        rounds=3,
    )
    yield from (row("bin to JSON", "cdtb", ours, cdtb, 0.25), row("bin to JSON", "pyritofile", ours, pyritofile))


def _against_ritobin(job: str, work: list[Work], forms: tuple[str, str], scratch: Path, limit: float) -> Row:
    """Each reads its own text and JSON. ritobin's time is that of one process on a folder."""
    source, target = forms
    theirs = converting(scratch / source, scratch / (target if source == "bin" else "back"), forms)
    rounds = [(*cpu_seconds(work, rounds=1), process_cost(theirs).cpu_seconds) for _ in range(7)]
    ours, rival = map(min, zip(*rounds, strict=True))
    with patch.object(compiled, "codecs", None):
        (pythons,) = cpu_seconds(work, rounds=3)
    detail = f"({pythons / rival:.2f}x with Python's codecs)"
    return at_most(f"{job}, in the time of ritobin's {source} to {target}", ours / rival, limit, detail)
