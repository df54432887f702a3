"""Whole commands on League bins, with and without a large hash list, against ritobin, cdtb and pyritofile."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import real_bins, write_files, write_hash_list
from benchmarks.measuring import RIGFORM, Row, best_costs, process_cost
from benchmarks.ritobin import NOT_MEASURED, RITOBIN, converting

# Neither package has a command for a folder.
_LOOP = """
import pathlib, sys
{}
for path in pathlib.Path(sys.argv[1]).iterdir():
    pathlib.Path(sys.argv[2], path.name + ".json").write_text({})
"""
_CDTB = _LOOP.format(
    "from cdtb.binfile import BinFile; from cdtb.tools import json_dumps",
    "json_dumps(BinFile(str(path)).to_serializable())",
)
_PYRITOFILE = _LOOP.format("from pyritofile import read_bin, to_json", "to_json(read_bin(str(path)))")


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    if not RITOBIN:
        yield NOT_MEASURED
    skin = write_files(scratch / "skin", [(corpus / "league/bin/flint-skin0.bin").read_bytes()], ".bin")
    tree = write_files(scratch / "tree", real_bins(corpus) * 4, ".bin")
    lists = scratch / "lists"
    lists.mkdir()
    for name in ("binentries", "binfields", "binhashes", "bintypes", "game"):
        (lists / f"hashes.{name}.txt").touch()
    os.environ["CDTB_HASHES_DIR"] = str(lists)
    for what, source in (("One skin", skin), ("A tree", tree)):
        yield from _rows(what, source, None, scratch / "out")
    shutil.copytree(corpus / "league/hashes", lists, dirs_exist_ok=True)
    write_hash_list(lists / "hashes.game.txt")
    process_cost([RIGFORM, "inspect", skin, "--hashes", lists])  # This indexes them.
    for what, source in (("One skin", skin), ("A tree", tree)):
        yield from _rows(f"{what} with hash lists", source, lists, scratch / "out")


def _rows(what: str, source: Path, lists: Path | None, out: Path) -> Iterator[Row]:
    def afresh() -> None:
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()

    for form in ("text", "json"):
        rivals: dict[str, list[object]] = {}
        if RITOBIN:
            rivals["ritobin"] = converting(source, out, ("bin", form), lists)
        if form == "json":
            rivals["cdtb"] = [sys.executable, "-c", _CDTB, source, out]
        if form == "json" and not lists:  # It leaves reading them to its caller.
            rivals["pyritofile"] = [sys.executable, "-c", _PYRITOFILE, source, out]
        convert = [RIGFORM, "convert", source, "-o", out, "--to", form, "--jobs", 1, "--hashes", lists or "none"]
        ours, *theirs = best_costs([*convert, "--meta-db", "none"], *rivals.values(), rounds=3, before=afresh)
        for rival, cost in zip(rivals, theirs, strict=True):
            ratio = ours.cpu_seconds / cost.cpu_seconds
            yield Row(f"{what} to {form}, in the time of {rival}", f"{ratio:.2f}x ({ours.cpu_seconds:.2f} s)")
