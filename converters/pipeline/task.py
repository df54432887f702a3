"""One input through the job, to its outputs. This is what a worker runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from rigform.converters.archives import PACKAGE_EXTENSIONS, Member, Visit, package_kind, visit_package
from rigform.converters.collector import collector_paused
from rigform.converters.files import read_file, read_head
from rigform.converters.forms.recognition import HEAD_BYTES, is_ours, may_have_been_ours
from rigform.converters.jobs import Convert, Job, Migrate, Outcome, Product, Validate
from rigform.converters.pipeline.changes import describe_change
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.names_file import append_names
from rigform.converters.safe_write import write_file
from rigform.schemas.findings import (
    DataError,
    Finding,
    RigformError,
    UsageError,
    data_error,
    has_errors,
    quote,
    usage_error,
)

DONE, DATA_AT_FAULT, CALL_AT_FAULT = 0, 1, 2


def digest(content: bytes) -> str:
    from xxhash import xxh3_128_hexdigest

    return xxh3_128_hexdigest(content)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The job, and where its products go. With no file, folder or `in_place`, they are returned."""

    job: Job
    file: str | None = None
    folder: str | None = None
    in_place: bool = False
    names_file: str | None = None
    """The hash list to which the text that a migration hashes is added."""
    check: bool = False
    show_diff: bool = False
    strict: bool = False
    is_cached: bool = False
    is_alone: bool = False
    """There is one input, so a package's members need no folder of their own."""

    @property
    def writes(self) -> bool:
        return not (self.check or self.show_diff)


@dataclass
class Result:
    """What became of one input."""

    file: str
    findings: list[Finding] = field(default_factory=list)
    status: int = DONE
    """As the command line's exit status."""
    outputs: list[str] = field(default_factory=list)
    is_changed: bool = False
    is_passed_over: bool = False
    is_cached: bool = False
    text: str = field(default="", repr=False)
    """What it has to show: a summary, or a diff."""
    product: Product | None = field(default=None, repr=False)
    hashed_names: list[str] = field(default_factory=list, repr=False)
    witnesses: dict[str, str] = field(default_factory=dict, repr=False)
    """The digest of each file that must stay as it is for this result to hold."""


def run_tasks(plan: Plan, inputs: Sequence[Input]) -> list[Result]:
    return [run_task(plan, item) for item in inputs]


def run_task(plan: Plan, item: Input, raw: bytes | None = None) -> Result:
    task = _Task(plan, item)
    try:
        task.run(raw)
    except RigformError as error:
        task.fail(error)
    if task.is_faulty:
        task.result.status = max(task.result.status, DATA_AT_FAULT)
    return task.result


def is_wanted(item: Input, job: Job) -> bool:
    if item.is_named:
        return True
    head = read_head(Path(item.path), HEAD_BYTES)
    is_package = package_kind(head) and Path(item.path).suffix.lower() in PACKAGE_EXTENSIONS
    if is_package or may_have_been_ours(item.path, head):
        return True
    return is_ours(item.path, head, lambda: read_file(Path(item.path)), job.reading)


def target_in(folder: str, item: Input, name: str) -> Path:
    return Path(folder, *PurePosixPath(item.relative).parent.parts, name)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


class _Task:
    def __init__(self, plan: Plan, item: Input) -> None:
        self.plan, self.item, self.result = plan, item, Result(item.path)

    @property
    def is_faulty(self) -> bool:
        findings = self.result.findings
        return has_errors(findings) or (self.plan.strict and any(finding.severity == "warning" for finding in findings))

    def fail(self, error: RigformError) -> None:
        self.result.findings += [replace(finding, file=finding.file or self.item.path) for finding in error.findings]
        self.result.status = max(self.result.status, CALL_AT_FAULT if isinstance(error, UsageError) else DATA_AT_FAULT)

    def run(self, raw: bytes | None) -> None:
        if raw is None and not is_wanted(self.item, self.plan.job):
            self.result.is_passed_over = True
            return
        raw = read_file(Path(self.item.path)) if raw is None else raw
        self._witness(self.item.path, raw)
        if package_kind(raw):
            self._run_package(raw)
        else:
            self._run_file(raw)
        for path in self.plan.job.files_read() if self.plan.is_cached else ():
            self._witness(str(path), read_file(path))

    def _witness(self, path: str, content: bytes) -> None:
        if self.plan.is_cached:
            self.result.witnesses.setdefault(path, digest(content))

    def _target(self, name: str) -> Path | None:
        if self.plan.folder is not None:
            return target_in(self.plan.folder, self.item, name)
        if self.plan.file:
            return Path(self.plan.file)
        return Path(self.item.path) if self.plan.in_place or not self.plan.writes else None

    def _take(self, outcome: Outcome) -> Product | None:
        self.result.findings += outcome.findings
        self.result.text += outcome.text
        self.result.hashed_names += outcome.hashed_names
        if self.plan.names_file and self.plan.writes:
            append_names(Path(self.plan.names_file), outcome.hashed_names)
        return outcome.product

    def _run_job(self, raw: bytes, file: str, *, replaces: bool, neighbours: frozenset[str] = frozenset()) -> Outcome:
        with collector_paused():  # The document is gone again before the collector would first look at it.
            return self.plan.job.run(raw, file, replaces=replaces, neighbours=neighbours)

    def _run_file(self, raw: bytes) -> None:
        likely_target = self._target(Path(self.item.path).name)
        replaces = likely_target is not None and _is_same_file(likely_target, Path(self.item.path))
        outcome = self._run_job(raw, self.item.path, replaces=replaces and self.plan.folder is None)
        target = self._target(outcome.product.file_name(self.item.path)) if outcome.product else None
        if replaces and self.plan.folder is not None and target == likely_target:
            outcome = self._run_job(raw, self.item.path, replaces=True)
        if product := self._take(outcome):
            self._show_change(self.item.path, raw, product.content)
            self._deliver(product, target)

    def _run_package(self, raw: bytes) -> None:
        job = self.plan.job
        extracts = isinstance(job, Convert) and not isinstance(job, Migrate)
        if isinstance(job, Migrate) and job.to_form:
            raise usage_error("bad-call", "a migrated package keeps the form of its members, so it excludes --to")
        extracted: dict[str, tuple[Path, Product]] = {}
        visited: list[str] = []

        def on_member(member: Member) -> bytes | None:
            label = visit.label(member.name)
            visited.append(label)
            try:
                product = self._take(
                    self._run_job(
                        member.content, label, replaces=isinstance(job, Migrate), neighbours=member.neighbours
                    )
                )
                if product and extracts:
                    target = self._member_target(member.name, product, label)
                    if extracted.setdefault(str(target).lower(), (target, product))[1] is not product:
                        raise data_error("output-collision", f"another member also becomes {target}", file=label)
            except DataError as error:
                self.fail(error)
                return None
            if product is None or extracts:
                return None
            self._show_change(label, member.content, product.content)
            return product.content

        visit = Visit(
            self.item.path, job.reading, on_member, self.result.findings.append, len(raw), isinstance(job, Validate)
        )
        rewritten = visit_package(raw, visit)
        if not visited and not self.result.findings:
            if not self.item.is_named:
                self.result.is_passed_over = True
                return
            message = "the package has no member that rigform reads"
            self.result.findings.append(Finding("nothing-found", "warning", message, file=self.item.path))
        if isinstance(job, Migrate):
            self._deliver(Product(rewritten, None, ""), self._target(Path(self.item.path).name))
        elif not any(finding.code == "output-collision" for finding in self.result.findings):
            for target, product in extracted.values():
                self._store(product.content, target)

    def _member_target(self, name: str, product: Product, label: str) -> Path:
        parts = [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]
        if name.startswith(("/", "\\")) or any(not part.strip(". ") or re.search(r"[:\x00]", part) for part in parts):
            message = f"the name {quote(name)} would lead out of the output folder"
            raise data_error("bad-member-name", message, file=label)
        folder = self.plan.folder or self.plan.file
        if folder is None:
            raise usage_error("bad-call", "a package's members need a folder to go to; name one with -o")
        base = Path(folder) if self.plan.is_alone else target_in(folder, self.item, Path(self.item.path).name)
        return base.joinpath(*parts[:-1], product.file_name(parts[-1]))

    def _show_change(self, label: str, old: bytes, new: bytes) -> None:
        if self.plan.show_diff and old != new:
            self.result.text += describe_change(label, old, new, self.plan.job.reading)

    def _deliver(self, product: Product, target: Path | None) -> None:
        if self.is_faulty:
            return
        if target is None:
            self.result.product = product
        else:
            self._store(product.content, target)

    def _store(self, content: bytes, target: Path) -> None:
        self.result.outputs.append(str(target))
        self._witness(str(target), content)
        if target.is_file() and target.stat().st_size == len(content) and read_file(target) == content:
            return
        self.result.is_changed = True
        if self.plan.check:
            self.result.findings.append(Finding("would-change", "error", f"{target} would change", file=self.item.path))
        elif self.plan.writes:
            write_file(target, content)
