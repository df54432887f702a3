"""The peak memory of whole commands on a bin of 20 MB."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import grown_bin
from benchmarks.measuring import RIGFORM, Row, at_most, process_cost
from rigform.converters import save


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    large, output = scratch / "large.bin", ["-o", scratch / "out.bin"]
    save(grown_bin(corpus, 30, "flint-skin0.bin"), large)
    history = ["--meta-db", corpus / "league/meta.db.json"]
    jobs: dict[str, list[object]] = {}
    for form in ("rito", "json", "yaml", "msgpack"):
        jobs[f"convert to {form}"] = ["convert", large, "-o", scratch / f"large.{form}"]
        jobs[f"convert from {form}"] = ["convert", scratch / f"large.{form}", *output]
    jobs |= {
        "validate": ["validate", large, *history],
        "inspect": ["inspect", large, *history],
        "find": ["find", "*.texture", large],
        "set": ["set", "/data/version", 2, large, *output],
        "migrate": ["migrate", large, "--to-version", "16.16", "--allow-loss", *output, *history],
    }
    for job, arguments in jobs.items():
        peak = process_cost([RIGFORM, *arguments]).peak_megabytes
        yield at_most(f"Peak memory of {job}, in the size of the bin", peak * 1e6 / large.stat().st_size, 22)
