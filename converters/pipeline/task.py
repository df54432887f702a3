"""One input through the job. This is what a worker runs: it reads and computes, and never writes."""

import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from rigform.converters.archives import PACKAGE_EXTENSIONS, Member, Visit, package_kind, visit_package
from rigform.converters.collector import collector_paused
from rigform.converters.files import read_file, read_head
from rigform.converters.forms.recognition import HEAD_BYTES, is_ours, may_have_been_ours, why_suspect
from rigform.converters.jobs import Convert, Export, Job, Migrate, Outcome, Product, Validate
from rigform.converters.pipeline.changes import describe_change
from rigform.converters.pipeline.digests import digest, file_digest
from rigform.converters.pipeline.failures import DONE
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.converters.pipeline.plan import Output, Plan, Result
from rigform.schemas.findings import Finding, UsageError, data_error, has_errors, quote, usage_error


def run_tasks(plan: Plan, inputs: Sequence[Input]) -> list[Result]:
    return [run_task(plan, item) for item in inputs]


def run_task(plan: Plan, item: Input, raw: bytes | None = None) -> Result:
    task = _Task(plan, item)
    with task.result.catching(plan.policy, item.path):
        task.run(raw)
    return task.result


def is_wanted(item: Input, job: Job) -> bool:
    if item.is_skipped or item.findings:
        return False
    if item.is_named:
        return True
    head = read_head(Path(item.path), HEAD_BYTES)
    is_package = package_kind(head) and Path(item.path).suffix.lower() in PACKAGE_EXTENSIONS
    if is_package or may_have_been_ours(item.path, head):
        return True
    return is_ours(item.path, head, partial(read_file, Path(item.path)), job.reading)


def target_in(folder: str, item: Input, name: str) -> Path:
    return Path(folder, *PurePosixPath(item.relative).parent.parts, name)


def is_same_file(one: str | Path, other: str | Path) -> bool:
    try:
        return os.path.isfile(one) and os.path.samefile(one, other)  # noqa: PTH113, PTH121
    except OSError:
        return False


class _Task:
    def __init__(self, plan: Plan, item: Input) -> None:
        self.plan, self.item, self.result = plan, item, Result(item.path)

    def run(self, raw: bytes | None) -> None:
        if has_errors(self.item.findings):
            raise UsageError(self.item.findings)
        if raw is None and not is_wanted(self.item, self.plan.job):
            self._pass_over()
            return
        raw = read_file(Path(self.item.path)) if raw is None else raw
        self.result.read_digests[self.item.path] = digest(raw)
        if package_kind(raw):
            self._run_package(raw)
        else:
            self._run_file(raw)
        for path in self.plan.job.files_read():
            self.result.read_digests.setdefault(str(path), file_digest(path) or "")

    def _pass_over(self) -> None:
        self.result.is_passed_over = True
        self._add(list(self.item.findings))
        path = Path(self.item.path)
        if not self.item.is_skipped and (
            reason := why_suspect(path.name, partial(read_head, path, HEAD_BYTES), partial(read_file, path))
        ):
            self._add([Finding("passed-over", "warning", f"this was not examined: {reason}", file=self.item.path)])

    def _add(self, findings: list[Finding], losses: Sequence[Finding] = ()) -> bool:
        """Whether they let the product through."""
        shown = [*self.plan.policy.shown(findings, are_verdicts=isinstance(self.plan.job, Validate)), *losses]
        self.result.add(shown, status := self.plan.policy.status_of(shown))
        return status == DONE

    def _target(self, name: str) -> Path | None:
        if self.plan.folder is not None:
            return target_in(self.plan.folder, self.item, name)
        if self.plan.file:
            return Path(self.plan.file)
        return Path(self.item.path) if self.plan.in_place or not self.plan.writes else None

    def _take(self, outcome: Outcome) -> bool:
        self.result.text += outcome.text
        self.result.hashed_names += outcome.hashed_names
        return self._add(outcome.findings, outcome.losses)

    def _run_job(self, raw: bytes, file: str, *, replaces: bool, neighbours: frozenset[str] = frozenset()) -> Outcome:
        with collector_paused():  # The document is gone again before the collector would first look at it.
            return self.plan.job.run(raw, file, replaces=replaces, neighbours=neighbours)

    def _run_file(self, raw: bytes) -> None:
        likely_target = self._target(Path(self.item.path).name)
        replaces = likely_target is not None and is_same_file(likely_target, self.item.path)
        outcome = self._run_job(raw, self.item.path, replaces=replaces and self.plan.folder is None)
        target = self._target(outcome.product.file_name(self.item.path)) if outcome.product else None
        if self.plan.folder is not None and target and is_same_file(target, self.item.path):
            outcome = self._run_job(raw, self.item.path, replaces=True)
        if outcome.product and target:
            self._refuse_wrong_target(target, outcome.product)
        self._take(outcome)
        if outcome.product:
            self._show_change(self.item.path, raw, outcome.product.content)
            self._offer(outcome.product, target)

    def _refuse_wrong_target(self, target: Path, product: Product) -> None:
        is_input = is_same_file(target, self.item.path)
        if is_input and isinstance(self.plan.job, Export):
            raise usage_error("output-collision", "an export is one-way, so it does not replace its own source")
        if not is_input and any(is_same_file(target, path) for path in self.plan.job.files_read()):
            raise usage_error("output-collision", f"its output, {target}, is a file that steers the job")
        if not is_input and self.plan.file:
            refuse_misleading_name(target, product.extension)

    def _run_package(self, raw: bytes) -> None:
        job = self.plan.job
        extracts = isinstance(job, Convert | Export) and not isinstance(job, Migrate)
        if isinstance(job, Migrate) and job.to_form:
            raise usage_error("bad-call", "a migrated package keeps the form of its members, so it excludes --to")
        if extracts and not (self.plan.folder or self.plan.file):
            raise usage_error("bad-call", "a package's members need a folder to go to; name one with -o")
        extracted: dict[str, Output] = {}
        visited: list[str] = []

        def on_member(member: Member) -> bytes | None:
            visited.append(label := visit.label(member.name))
            with self.result.catching(self.plan.policy, label):
                replaces = isinstance(job, Migrate)
                outcome = self._run_job(member.content, label, replaces=replaces, neighbours=member.neighbours)
                passes, product = self._take(outcome), outcome.product
                if product and not extracts:
                    self._show_change(label, member.content, product.content)
                    return product.content
                if product and passes:
                    output = Output(self._member_target(member.name, product, label), product.content)
                    if extracted.setdefault(str(output.path).lower(), output) is not output:
                        raise data_error("output-collision", f"another member also becomes {output.path}", file=label)
            return None

        def on_finding(finding: Finding) -> None:
            visited.append(finding.file or "")
            self._add([finding])

        visit = Visit(self.item.path, job.reading, on_member, on_finding, len(raw), judges=isinstance(job, Validate))
        rewritten = visit_package(raw, visit)
        if not visited:
            if not self.item.is_named:
                self.result.is_passed_over = True
                return
            message = "the package has no member that rigform reads"
            self._add([Finding("nothing-found", "warning", message, file=self.item.path)])
        if isinstance(job, Migrate):
            product = Product(rewritten, None, ".zip")
            if target := self._target(Path(self.item.path).name):
                self._refuse_wrong_target(target, product)
            self._offer(product, target)
        elif not any(finding.code == "output-collision" for finding in self.result.findings):
            for output in extracted.values():
                self._queue(output)

    def _member_target(self, name: str, product: Product, label: str) -> Path:
        parts = [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]
        if name.startswith(("/", "\\")) or any(not part.strip(". ") or re.search(r"[:\x00]", part) for part in parts):
            message = f"the name {quote(name)} would lead out of the output folder"
            raise data_error("bad-member-name", message, file=label)
        folder = str(self.plan.folder or self.plan.file)
        base = Path(folder) if self.plan.is_alone else target_in(folder, self.item, Path(self.item.path).name)
        return base.joinpath(*parts[:-1], product.file_name(parts[-1]))

    def _show_change(self, label: str, old: bytes, new: bytes) -> None:
        if self.plan.show_diff and old != new:
            self.result.text += describe_change(label, old, new, self.plan.job.reading)

    def _offer(self, product: Product, target: Path | None) -> None:
        if self.result.status != DONE:
            return
        if target is None:
            self.result.product = product
        else:
            self._queue(Output(target, product.content))

    def _queue(self, output: Output) -> None:
        path = str(output.path)
        self.result.output_digests[path] = digest(output.content)
        if file_digest(path) == self.result.output_digests[path]:
            self.result.outputs.append(path)
        elif self.plan.writes:
            self.result.pending.append(output)
        else:
            self.result.count_change(output.path)
            if self.plan.check:
                self._add([Finding("would-change", "error", f"{path} would change", file=self.item.path)])
