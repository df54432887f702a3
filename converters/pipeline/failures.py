"""What any failure means for a run: its findings and an exit status."""

import traceback
from dataclasses import replace
from typing import Literal, NamedTuple

from rigform.converters.core.system.files import file_error
from rigform.schemas.core.codes import INTERNAL_ERROR, OUT_OF_MEMORY
from rigform.schemas.core.findings import Finding, RigformError, UsageError, usage_error

DONE, DATA_AT_FAULT, CALL_AT_FAULT = 0, 1, 2
Action = Literal["read", "write"]


class Failure(NamedTuple):
    findings: list[Finding]
    status: int


def failure_of(error: Exception, file: str | None = None, action: Action = "read") -> Failure:
    """`file` and `action` say what was under way."""
    explained = error if isinstance(error, RigformError) else _explain(error, file, action)
    findings = [replace(finding, file=finding.file or file) for finding in explained.findings]
    return Failure(findings, CALL_AT_FAULT if isinstance(explained, UsageError) else DATA_AT_FAULT)


def _explain(error: Exception, file: str | None, action: Action) -> UsageError:
    traceback.clear_frames(error.__traceback__)  # They hold whatever took the memory.
    if isinstance(error, MemoryError):
        return usage_error(OUT_OF_MEMORY, "there is not enough memory for this")
    if isinstance(error, OSError):
        return file_error(action, file or error.filename or "", error)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    cause = f"{type(error).__name__} in {frame.f_globals.get('__name__')}, line {line}: {str(error)[:200]}"
    return usage_error(INTERNAL_ERROR, f"this is a fault in rigform, and not in the file: {cause}")
