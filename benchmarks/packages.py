"""Repairing a package of 200 MB that is mostly textures, in each format. Whole processes, with their CPU time."""

import json
import random
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import RIGFORM, Row, at_most, best_costs

TEXTURES, TEXTURE_BYTES = 400, 500_000
BINS = ("lol-bin-parser-skin16.bin", "binreader-animations-skin0.bin")


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    wad, bins = scratch / "mod/WAD/Fox.wad.client", scratch / "bins"
    for folder in (wad / "assets", wad / "data", scratch / "mod/META", bins):
        folder.mkdir(parents=True)
    info = {"Name": "Fox", "Author": "", "Version": "1.0.0", "Description": ""}
    (scratch / "mod/META/info.json").write_text(json.dumps(info))
    noise = random.Random(0)
    for number in range(TEXTURES):  # Noise, as a compressed texture is to a zip. The repair adds each as a .tex too.
        (wad / f"assets/{number}.dds").write_bytes(b"DDS " + noise.randbytes(TEXTURE_BYTES))
    for name in BINS:
        for folder in (wad / "data", bins):
            shutil.copyfile(corpus / "league/bin" / name, folder / name)
    history = corpus / "league/meta.db.json"
    flags = ("--to-version", "16.16", "--allow-loss", "--meta-db", history, "--hashes", "none", "--jobs", 1)
    for title, package in _packages(scratch):
        repair, copy, alone = best_costs(
            [RIGFORM, "migrate", package, "-o", scratch / f"new-{package.name}", *flags],
            ["dd", f"if={package}", f"of={scratch / 'copy'}", "bs=1048576"],  # cp may only share the blocks.
            [RIGFORM, "migrate", bins, "-o", scratch / "new-bins", *flags],
            rounds=3,
            before=lambda: _remove_outputs(scratch),
        )
        if (scratch / f"new-{package.name}").stat().st_size == package.stat().st_size:
            raise RuntimeError("the bins needed no repair")
        rival, megabytes = copy.cpu_seconds + alone.cpu_seconds, package.stat().st_size / 1e6
        work = f"Repairing {title} of {megabytes:.0f} MB"
        detail = f"({repair.cpu_seconds:.2f} s, {copy.cpu_seconds:.2f} s + {alone.cpu_seconds:.2f} s)"
        yield at_most(f"{work}, against copying it and migrating its bins", repair.cpu_seconds / rival, 2, detail)
        yield at_most(f"{work}: peak memory, against its size", repair.peak_megabytes / megabytes, 1.5)
        package.unlink()


def _remove_outputs(scratch: Path) -> None:
    """An output that is up to date would not be written."""
    shutil.rmtree(scratch / "new-bins", ignore_errors=True)
    for path in (*scratch.glob("new-*"), *scratch.glob("copy")):
        path.unlink()


def _packages(scratch: Path) -> Iterator[tuple[str, Path]]:
    for extension in ("wad.client", "modpkg", "fantome"):
        package = scratch / f"fox.{extension}"
        subprocess.run([RIGFORM, "pack", scratch / "mod", "-o", package], check=True, capture_output=True)
        if extension == "fantome":
            with zipfile.ZipFile(package) as stored, zipfile.ZipFile(scratch / "deflated.fantome", "w") as deflated:
                for name in stored.namelist():
                    deflated.writestr(name, stored.read(name), zipfile.ZIP_DEFLATED, compresslevel=1)
        yield f"a .{extension}", package
    yield "a .fantome with a deflated WAD", scratch / "deflated.fantome"
    loose = Path(shutil.make_archive(str(scratch / "loose"), "zip", scratch / "mod"))
    yield "a .fantome with loose files", loose.rename(loose.with_suffix(".fantome"))
