"""Remember which input each output came from, so that those of inputs that are gone can be deleted."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from rigform.converters.pipeline.plan import Plan, Result
from rigform.converters.support.digests import digest, file_digest
from rigform.converters.support.files import cache_folder, file_error
from rigform.converters.support.safe_write import write_file
from rigform.schemas.core.codes import NOT_PRUNED, PRUNED, WOULD_CHANGE
from rigform.schemas.core.findings import Finding, UsageError

Record = dict[str, tuple[str, str]]
"""By an output's path in the folder: its input, and the digest of what was written."""


def record_outputs(plan: Plan, results: Iterable[Result], *, prune: bool) -> list[Finding]:
    """The record is kept outside the folder, which so holds nothing but outputs. Without it, nothing is deleted."""
    folder = Path(os.path.realpath(str(plan.folder)))
    path = cache_folder() / "outputs" / f"{digest(os.fsencode(folder))}.json"
    old: Record = {}
    with suppress(OSError, ValueError):
        old = TypeAdapter(Record).validate_python(json.loads(path.read_bytes()))
    record = old | {
        os.path.relpath(os.path.realpath(output), folder): (str(Path(result.file).absolute()), written)
        for result in results
        for output in result.outputs
        if (written := result.output_digests.get(output) or file_digest(output))
    }
    findings = []
    for name, (source, written) in list(record.items()) if prune else ():
        if _is_gone(source) and (output := folder / name).resolve().is_relative_to(folder):
            findings += _prune(plan, output, str(Path(str(plan.folder), name)), written)
            del record[name]
    if plan.writes and record != old:
        with suppress(*[UsageError] * (not prune)):
            write_file(path, json.dumps(record).encode())
    return findings


def _is_gone(source: str) -> bool:
    """One that merely cannot be reached is not."""
    try:
        os.lstat(source)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _prune(plan: Plan, output: Path, shown: str, written: str) -> list[Finding]:
    if (now := file_digest(output)) != written:
        return [NOT_PRUNED.finding("its input is gone, but it has changed since, so it stays", file=shown)] * bool(now)
    if not plan.writes:
        return [WOULD_CHANGE.finding("it would be deleted", file=shown, severity="error" if plan.check else "note")]
    try:
        output.unlink()
    except OSError as error:
        raise file_error("write", shown, error) from error
    for parent in output.parents[: len(Path(shown).relative_to(str(plan.folder)).parents) - 1]:
        with suppress(OSError):  # Only an empty one goes.
            parent.rmdir()
    return [PRUNED.finding("its input is gone, so it is deleted", file=shown)]
