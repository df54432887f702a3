"""Ten times the input must not cost much more than ten times the time and memory."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import grown_bin, grown_truck
from benchmarks.measuring import Row, Work, at_most, cpu_seconds
from rigform.converters import diff, dumps, loads, migrate
from rigform.converters.exports import ExportOptions, export
from rigform.schemas import Document, validate


def _jobs(document: Document, native_forms: tuple[str, ...], version: str) -> dict[str, dict[str, Work]]:
    forms = {form: dumps(document, form) for form in (*native_forms, "json", "yaml", "msgpack")}
    migrating = partial(migrate, document, version, allow_loss=True)
    return {
        "reading each form": {form: partial(loads, content) for form, content in forms.items()},
        "writing each form": {form: partial(dumps, document, form) for form in forms},
        "`validate`": {"": partial(validate, document, version)},
        "`migrate`": {"": migrating},
        "`diff`": {"": partial(diff, document, migrating().document)},
    }


def _truck_jobs(corpus: Path, size: int) -> dict[str, dict[str, Work]]:
    truck = loads(grown_truck(200 * size))
    exports = {
        target: partial(export, target, truck, ExportOptions(None, None)) for target in ("resolved", "jolt", "svg")
    }
    return _jobs(truck, ("truck",), "0.38") | {"`export`": exports}


def _bin_jobs(corpus: Path, size: int) -> dict[str, dict[str, Work]]:
    document = loads(dumps(grown_bin(corpus, 2 * size), "bin"), meta_db=corpus / "league/meta.db.json")
    return _jobs(document, ("bin", "ritobin"), "16.16")


def _ten_times(work: Work) -> None:
    for _ in range(10):
        work()


def _time_ratio(small: Work, large: Work) -> float:
    # Ten small runs last as long as one large, so both meet the same noise.
    ten_short, long = cpu_seconds([partial(_ten_times, small)], [large], rounds=9)
    return 10 * long / ten_short


def _peak_bytes(work: Work) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    worst: dict[str, list[tuple[float, float, str]]] = {}
    for kind, jobs in (("truck", _truck_jobs), ("bin", _bin_jobs)):
        small, large = jobs(corpus, 1), jobs(corpus, 10)
        for job, variants in small.items():
            for variant, work in variants.items():
                time = _time_ratio(work, large[job][variant])
                memory = _peak_bytes(large[job][variant]) / _peak_bytes(work)
                worst.setdefault(job, []).append((time, memory, f"{kind} {variant}".strip()))
    for job, results in worst.items():
        (time, _, slowest), memory = max(results), max(memory for _, memory, _ in results)
        measured = f"{time:.1f}x the time ({slowest}), {memory:.1f}x the memory"
        yield Row(f"Ten times the input, at worst: {job}", measured, "at most 12x", max(time, memory) <= 12)
    # The quickest job takes a millisecond on the small input, so it is also tried one size up.
    packing = (partial(dumps, grown_bin(corpus, copies), "msgpack") for copies in (20, 200))
    yield at_most("Ten times the input again: writing a bin as msgpack", _time_ratio(*packing), 12)
