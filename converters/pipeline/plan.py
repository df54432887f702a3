"""What a run is asked to do, and what became of each of its inputs."""

import os
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from rigform.converters.core.system.files import file_error
from rigform.converters.core.system.pieces import Pieces
from rigform.converters.pipeline.jobs.base import Job, Product
from rigform.schemas.core.codes import INTERNAL_ERROR, OUT_OF_MEMORY
from rigform.schemas.core.findings import Finding, RigformError, UsageError, usage_error
from rigform.schemas.core.references import Links

if TYPE_CHECKING:
    from rigform.converters.pipeline.baseline import Baseline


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


@dataclass(frozen=True)
class Policy:
    """Which findings are shown, and which of them fail a file."""

    strict: bool = False
    ignored: tuple[str, ...] = ()
    """Codes of rules that can be ignored."""
    hidden_severities: tuple[str, ...] = ()
    never_hidden: tuple[str, ...] = ()
    """Codes that show whatever their severity or the baseline."""
    baseline: "Baseline | None" = None

    def shown(self, findings: Iterable[Finding], *, are_verdicts: bool = False) -> list[Finding]:
        """An error can be ignored only where it is a verdict on the data, and not the reason why a job failed."""
        findings = list(findings)
        wanted = [
            one for one in findings if one.code not in self.ignored and one.severity not in self.hidden_severities
        ]
        kept = set(map(id, self.baseline.new_among(wanted) if self.baseline else wanted))
        return [
            finding
            for finding in findings
            if id(finding) in kept
            or finding.code in self.never_hidden
            or (finding.severity == "error" and not are_verdicts)
        ]

    def status_of(self, findings: Iterable[Finding]) -> int:
        failing = ("error", "warning") if self.strict else ("error",)
        return DATA_AT_FAULT if any(finding.severity in failing for finding in findings) else DONE


@dataclass(frozen=True, kw_only=True, eq=False)
class Plan:
    """The job, and where its products go. With no file, folder or `in_place`, they are returned."""

    job: Job
    policy: Policy = Policy()
    file: str | None = None
    folder: str | None = None
    in_place: bool = False
    check: bool = False
    show_diff: bool = False
    is_alone: bool = False
    """There is one input, so a package's members need no folder of their own."""
    run: bytes = field(default_factory=lambda: os.urandom(8), repr=False, compare=False)
    """Tells this run from others, so that what a process learns of a folder lasts no longer."""

    @property
    def writes(self) -> bool:
        return not (self.check or self.show_diff)


class Output(NamedTuple):
    path: Path
    content: bytes | Pieces


@dataclass
class Result:
    """What became of one input."""

    file: str
    findings: list[Finding] = field(default_factory=list)
    status: int = DONE
    """As the command line's exit status."""
    outputs: list[str] = field(default_factory=list)
    """The files that hold its products."""
    is_changed: bool = False
    is_passed_over: bool = False
    is_cached: bool = False
    text: str = field(default="", repr=False)
    """What it has to show: a summary, or a diff."""
    hint: str | None = field(default=None, repr=False)
    product: Product | None = field(default=None, repr=False)
    journal: dict[str, list[str]] = field(default_factory=dict, repr=False)
    counts: Counter[str] = field(default_factory=Counter, repr=False)
    links: list[Links] = field(default_factory=list, repr=False)
    change_count: int = field(default=0, repr=False)
    """How many files were written, or in a dry run would be."""
    pending: list[Output] = field(default_factory=list, repr=False)
    """What is still to be written."""
    moved_away: bool = field(default=False, repr=False)
    """The input is to be deleted, once its output is written."""
    mod_folder: Path | None = field(default=None, repr=False)
    """The unpacked mod that the input is part of."""
    searched: str | None = field(default=None, repr=False)
    """The folder that the user named, if the input was found in one."""
    members: list[str] | None = field(default=None, repr=False)
    """Of a package that was extracted: the names of all that it has."""
    output_members: dict[str, str] = field(default_factory=dict, repr=False)
    """By an output's path, the member that it came from."""
    read_digests: dict[str, str] = field(default_factory=dict, repr=False)
    output_digests: dict[str, str] = field(default_factory=dict, repr=False)
    """By path, the content that the job read and the content that it made. In place, one path is in both."""

    def add(self, findings: list[Finding], status: int) -> None:
        self.findings += findings
        self.status = max(self.status, status)

    def count_change(self, path: Path) -> None:
        self.outputs.append(str(path))
        self.is_changed = True
        self.change_count += 1

    @contextmanager
    def catching(self, policy: Policy, file: str, action: Action = "read") -> Iterator[None]:
        """Whatever goes wrong in the block fails this input alone."""
        try:
            yield
        except Exception as error:
            findings, status = failure_of(error, file, action)
            self.add(policy.shown(findings), status)
