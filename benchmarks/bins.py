"""League bins, against the PyPI packages cdtb and pyritofile."""

import io
import os
from collections.abc import Iterator
from pathlib import Path

from pydantic_core import to_json

from benchmarks.inputs import real_bins
from benchmarks.measuring import Row, at_least, at_most, cpu_seconds, each
from rigform.converters import Workspace, dumps, loads


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    # With empty hash lists, cdtb has no names to look up and nothing to download.
    os.environ["CDTB_HASHES_DIR"] = str(scratch)
    for name in ("binentries", "binfields", "binhashes", "bintypes", "game"):
        (scratch / f"hashes.{name}.txt").touch()
    from cdtb.binfile import BinFile
    from cdtb.tools import json_dumps
    from pyritofile import BIN

    def pyritofile_read(raw: bytes) -> BIN:
        file = BIN()
        file.read("", raw=raw)
        return file

    files = real_bins(corpus)
    documents, theirs = list(map(loads, files)), list(map(pyritofile_read, files))

    def speed(seconds: float, contents: list[bytes] = files) -> str:
        return f"({sum(map(len, contents)) / seconds / 1e6:.1f} MB/s)"

    read, cdtb, pyritofile = cpu_seconds(
        each(loads, files), each(lambda raw: BinFile(io.BytesIO(raw)), files), each(pyritofile_read, files)
    )
    yield at_least("bin to document, against cdtb", cdtb / read, 3, speed(read))
    yield at_least("bin to document, against pyritofile", pyritofile / read, 3)
    read, unchecked, ours, cdtb = cpu_seconds(
        each(loads, files),
        each(lambda raw: to_json(loads(raw).data), files),
        each(lambda raw: dumps(loads(raw), "json"), files),
        each(lambda raw: json_dumps(BinFile(io.BytesIO(raw)).to_serializable()).encode("ascii"), files),
    )
    yield at_least("bin to JSON, against cdtb", cdtb / ours, 4, speed(ours))
    yield Row("... if writing took no time", f"{cdtb / read:.2f}x")
    yield Row("... if pydantic-core wrote it, unchecked and on one line", f"{cdtb / unchecked:.2f}x")
    ours, pyritofile = cpu_seconds(
        each(lambda document: dumps(document, "bin"), documents), each(lambda file: file.write("", raw=True), theirs)
    )
    yield at_least("document to bin, against pyritofile", pyritofile / ours, 3, speed(ours))
    texts = [dumps(document, "ritobin") for document in documents]
    read, parse, write = cpu_seconds(
        each(loads, files), each(loads, texts), each(lambda document: dumps(document, "ritobin"), documents), rounds=3
    )
    yield Row("ritobin text to document, in the time of reading the bin", f"{parse / read:.1f}x {speed(parse, texts)}")
    yield Row("document to ritobin text, likewise", f"{write / read:.1f}x {speed(write, texts)}")
    yield from _model_rows(files, Workspace(meta_db=str(corpus / "league/meta.db.json")))


def _model_rows(files: list[bytes], workspace: Workspace) -> Iterator[Row]:
    read, validating, migrating = cpu_seconds(
        each(workspace.loads, files),
        each(lambda raw: workspace.validate(workspace.loads(raw), "16.16"), files),
        each(lambda raw: workspace.migrate(workspace.loads(raw), "16.16", allow_loss=True), files),
        rounds=3,
    )
    yield at_most("loading and validating a bin, in the time of loading it", validating / read, 4)
    yield at_most("loading and migrating a bin, likewise", migrating / read, 7)
