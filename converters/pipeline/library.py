"""The pipeline, as a function for scripts."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rigform.converters.files import FindingHandler, StrPath, as_paths, path_text, path_texts
from rigform.schemas.findings import RigformError, usage_error

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rigform.converters.pipeline.plan import Result


def batch(
    command: Literal["convert", "migrate", "validate"],
    inputs: StrPath | Iterable[StrPath],
    *,
    output: StrPath | None = None,
    form: str | None = None,
    version: str | None = None,
    from_version: str | None = None,
    allow_loss: bool = False,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
    rules: StrPath | Iterable[StrPath] = (),
    in_place: bool = False,
    exclude: Iterable[str] = (),
    cache: StrPath | None = None,
    executor: "Executor | None" = None,
    on_finding: FindingHandler | None = None,
) -> "list[Result]":
    """Do a command's job on files, folders and globs, with a result for each file, in order.

    `output` is a folder. An executor's workers read the files themselves, so they must see the same paths.
    A bad file does not raise; its result has the `status` and `findings`. `on_finding` gets each finding before the
    file that it is about is replaced.
    """
    from rigform.converters.forms import ReadOptions
    from rigform.converters.jobs import Convert, Job, Migrate, Validate
    from rigform.converters.pipeline.delivery import Delivery
    from rigform.converters.pipeline.inputs import find_inputs
    from rigform.converters.pipeline.plan import Plan
    from rigform.converters.pipeline.runner import run_plan

    if command != "validate" and (output is not None) == in_place:
        raise usage_error("bad-call", f"{command} needs either an output folder or in_place")
    reading = ReadOptions(
        exact=exact, hashes=path_texts(hashes), meta_db=path_text(meta_db), check_structure=command != "validate"
    )
    jobs: dict[str, Job] = {
        "convert": Convert(reading=reading, to_form=form),
        "migrate": Migrate(
            reading=reading,
            to_form=form,
            to_version=version or "latest",
            from_version=from_version,
            allow_loss=allow_loss,
            rules=as_paths(rules),
        ),
        "validate": Validate(reading=reading, version=version),
    }
    if command not in jobs:
        raise usage_error("bad-call", f"the commands are {', '.join(jobs)}")
    specs = list(map(str, as_paths(inputs)))
    plan = Plan(job=jobs[command], folder=path_text(output), in_place=in_place)
    avoid = [Path(path) for path in (output, cache) if path is not None]
    found = find_inputs(
        specs, [exclude] if isinstance(exclude, str) else list(exclude), avoid, keep_aliases=output is not None
    )
    delivery = Delivery(plan, found, lambda findings: [on_finding(finding) for finding in findings if on_finding])
    try:
        run_plan(plan, found, delivery, executor=executor, cache_folder=None if cache is None else Path(cache))
    except BaseException as error:
        # The results are never returned, so what was said of the files that were written goes with the error.
        unreported = [finding for result in delivery.results if result.is_changed for finding in result.findings]
        for finding in unreported:
            error.add_note(str(finding))
        if isinstance(error, RigformError):
            error.findings += unreported
        raise
    return delivery.results
