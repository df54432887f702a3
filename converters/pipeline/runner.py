"""Run a plan on its inputs. Results come in the order of the inputs, however the work is shared out."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from rigform.converters.archives import package_kind
from rigform.converters.files import read_file, read_head
from rigform.converters.pipeline.cache import Cache
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.task import Plan, Result, is_wanted, run_task, run_tasks, target_in
from rigform.schemas.findings import Finding, RigformError, UsageError, usage_error

_BYTES_THAT_PAY_FOR_A_POOL = 2**21
_LARGEST_CHUNK = 16


def run_plan(
    plan: Plan,
    inputs: Sequence[Input],
    *,
    jobs: int | None = 1,
    executor: Executor | None = None,
    cache_folder: Path | None = None,
    on_progress: Callable[[int], object] = lambda done: None,
) -> list[Result]:
    """With `jobs` None, a pool is used where it pays. Raises UsageError, before anything is written, if outputs collide."""
    plan.job.prepare()
    _refuse_collisions(plan, inputs)
    cache = Cache(cache_folder, plan) if cache_folder else None
    results = {item: cache.recall(item) if cache else None for item in inputs}
    pending = [item for item, result in results.items() if result is None]
    on_progress(len(inputs) - len(pending))
    with ExitStack() as stack:
        workers = min(jobs or _workers_worth_starting(pending), len(pending))
        if executor is None and workers > 1:
            from rigform.converters.pipeline.workers import process_pool

            executor = stack.enter_context(process_pool(workers))
        for item, result in zip(pending, _run(plan, pending, executor, max(workers, 2)), strict=True):
            results[item] = result
            on_progress(1)
            if cache and plan.writes:
                cache.remember(item, result)
    if cache:
        cache.save()
    return [result for result in results.values() if result is not None]


def _workers_worth_starting(inputs: Sequence[Input]) -> int:
    size = 0
    for item in inputs if len(inputs) > 1 else ():
        size += Path(item.path).stat().st_size if Path(item.path).is_file() else 0
        if size > _BYTES_THAT_PAY_FOR_A_POOL:
            return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return 1


def _run(plan: Plan, inputs: Sequence[Input], executor: Executor | None, workers: int) -> Iterator[Result]:
    if executor is None:
        yield from (run_task(plan, item) for item in inputs)
        return
    size = max(1, min(_LARGEST_CHUNK, len(inputs) // (8 * workers)))
    try:
        for future in [
            executor.submit(run_tasks, plan, inputs[start : start + size]) for start in range(0, len(inputs), size)
        ]:
            yield from future.result()
    except BrokenExecutor as error:
        raise usage_error("worker-lost", f"a worker stopped, perhaps for lack of memory: {error}") from error


def _comparable(path: str | Path) -> str:
    absolute = os.path.abspath(path)  # noqa: PTH100
    return absolute if sys.platform == "linux" else absolute.casefold()


def _refuse_collisions(plan: Plan, inputs: Sequence[Input]) -> None:
    """An output's name starts as its input's does, so only inputs that start alike need a closer look."""
    if plan.folder is None:
        return
    alike: dict[tuple[str, str], list[Input]] = defaultdict(list)
    for item in inputs:
        folder, _, name = item.relative.casefold().rpartition("/")
        alike[folder, name.partition(".")[0]].append(item)
    owners = {_comparable(item.path): item for item in inputs}
    output_holds_inputs = any(path.startswith(_comparable(plan.folder) + os.sep) for path in owners)
    collisions = []
    for item in (item for group in alike.values() if len(group) > 1 or output_holds_inputs for item in group):
        if output_name := _output_name(plan, item):
            target = target_in(plan.folder, item, output_name)
            other = owners.setdefault(_comparable(target), item)
            if other is not item:
                what = (
                    "is an input too"
                    if _comparable(other.path) == _comparable(target)
                    else f"is what {other.path} also becomes"
                )
                collisions.append(Finding("output-collision", "error", f"its output, {target}, {what}", file=item.path))
    if collisions:
        raise UsageError(collisions)


def _output_name(plan: Plan, item: Input) -> str | None:
    name = PurePosixPath(item.relative).name
    try:
        if not is_wanted(item, plan.job):
            return None
        if package_kind(read_head(Path(item.path), 4)):
            return name
        return plan.job.output_name(name, lambda: read_file(Path(item.path)))
    except RigformError:
        return None  # It will fail again in its turn, and write nothing.
