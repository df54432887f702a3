"""Ten times the input must not cost much more than ten times the time and memory."""

import tracemalloc
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.inputs import grown_bin, grown_truck, read_whole, sectioned_truck
from benchmarks.measuring import Row, Work, at_most, cpu_seconds
from rigform.converters import diff, dumps, loads, migrate
from rigform.converters.core.scope import Context, Scope
from rigform.converters.operations.export import export
from rigform.converters.pipeline.changes import describe_change
from rigform.schemas import Document, validate


def _jobs(document: Document, native_forms: tuple[str, ...], version: str) -> dict[str, dict[str, Work]]:
    forms = {form: dumps(document, form) for form in (*native_forms, "json", "yaml", "msgpack")}
    migrating = partial(migrate, document, version, allow_loss=True)
    return {
        "reading each form": {form: partial(read_whole, content) for form, content in forms.items()},
        "writing each form": {form: partial(dumps, document, form) for form in forms},
        "`validate`": {"": partial(validate, document, version)},
        "`migrate`": {"": migrating},
        "`diff`": {"": partial(diff, document, migrating().document)},
    }


def _truck_jobs(corpus: Path, size: int) -> dict[str, dict[str, Work]]:
    truck = loads(grown_truck(200 * size))
    exports = {target: partial(export, target, truck, Scope()) for target in ("resolved", "jolt", "svg")}
    return _jobs(truck, ("truck",), "0.38") | {"`export`": exports}


def _bin_jobs(corpus: Path, size: int) -> dict[str, dict[str, Work]]:
    document = loads(dumps(grown_bin(corpus, 2 * size), "bin"), meta_db=corpus / "league/meta.db.json")
    return _jobs(document, ("bin", "ritobin"), "16.16")


def _halves_changed(rows: list[dict[str, Any]], field: str, value: Any) -> list[list[dict[str, Any]]]:
    return [rows, [row | {field: value} if index % 2 else row for index, row in enumerate(rows)]]


def _trucks(keyword: str, versions: list[list[dict[str, Any]]]) -> list[Document]:
    bodies = ([{"keyword": keyword, "rows": deepcopy(rows)}] for rows in versions)
    return [Document("truck", None, {"title": "T", "body": body}) for body in bodies]


def _hard_jobs(size: int) -> dict[str, Work]:
    """Inputs on which a simple way takes quadratic time."""
    numbers, random = range(1000 * size), Random(0)
    nodes = _trucks("nodes", _halves_changed([{"id": n, "x": n, "y": 0, "z": 0} for n in numbers], "y", 1))
    equal = _trucks("beams", [[{"node_a": random.randrange(3), "node_b": 3} for _ in numbers] for _ in range(2)])
    header = {"type": "PROP", "version": 3, "types": {"A": {"a": "u8"}}}
    entries = _halves_changed([{"$name": f"E{n}", "$class": "A", "a": 0} for n in numbers], "a", 1)
    bins = [Document("league-bin", None, header | {"entries": rows}) for rows in entries]
    old_text, new_text = (dumps(document, "truck") for document in nodes)
    sections = loads(sectioned_truck(20 * size))
    return {
        "`diff`, every second node moved": partial(diff, *nodes),
        "`diff`, every second bin entry changed": partial(diff, *bins),
        "`diff`, three distinct rows in random orders": partial(diff, *equal),
        "`migrate --diff`, every second line changed": partial(
            describe_change, "a.truck", old_text, new_text, Context()
        ),
        "`validate`, many sections": partial(validate, sections),
        "`export resolved`, many sections": partial(export, "resolved", sections, Scope()),
        "`inspect`, many sections": partial(Scope().kind_of("truck").summarise, sections),
        "`migrate`, many sections": partial(migrate, sections, "0.38", allow_loss=True),
    }


def hard_rows() -> Iterator[Row]:
    small, large = _hard_jobs(1), _hard_jobs(10)
    for job, work in small.items():
        yield at_most(f"Ten times the input: {job}", _time_ratio(work, large[job]), 15)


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
    yield from hard_rows()
