"""What every command does around its job: run it on the inputs, report findings and set the exit status."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from types import TracebackType
from typing import Any

import typer

from rigform.cli.console import print_data, print_text
from rigform.cli.options import LeastSeverity, Shared, split_codes
from rigform.cli.progress import progress_bar
from rigform.cli.reporter import Reporter
from rigform.cli.reports import REPORTS
from rigform.cli.settings import Setting
from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import NATIVE, Context, Scope
from rigform.converters.core.system.collector import lasting_objects
from rigform.converters.core.system.files import read_stream
from rigform.converters.core.system.platforms import is_broken_pipe
from rigform.converters.core.system.safe_write import NO_FILE, write_file
from rigform.converters.packages.members import load_path
from rigform.converters.pipeline.delivery import Delivery
from rigform.converters.pipeline.inputs import STANDARD_STREAM, Input, find_inputs, is_many
from rigform.converters.pipeline.jobs.base import Job
from rigform.converters.pipeline.plan import CALL_AT_FAULT, DONE, Plan, Policy, Result, failure_of
from rigform.converters.pipeline.runner import run_plan
from rigform.schemas.core.codes import BAD_CALL, INTERRUPTED, NOTHING_FOUND, UNKNOWN_CODE
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, UsageError, did_you_mean, quote, usage_error
from rigform.schemas.core.lazy import lazy

_NONE_FOUND = "no file that rigform reads was found; plain data needs --kind data, --schema or the setting `schemas`"
_STDIN_NAME = "<stdin>"
_with_dependents = lazy("rigform.converters.pipeline.dependents:with_dependents")
_record_outputs = lazy("rigform.converters.pipeline.pruning:record_outputs")


class Interrupt(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


class Session(AbstractContextManager["Session"]):
    """One run of a command. Leaving it catches whatever ended the run, ends the report and exits."""

    def __init__(self, shared: Shared | None = None, settings: Sequence[Setting] = ()) -> None:
        self.shared = shared = shared or Shared()
        self.scope = Scope()
        self.policy = Policy(shared.strict)
        style = REPORTS[shared.report](may_wait=False, rules=lambda: self.scope.registry.rules)
        self.reporter = Reporter(style, settings)
        self.status = DONE
        self.worst_accepted = DONE
        """The worst status of an input that does not fail the run."""

    def start(self, scope: Scope) -> None:
        self.scope = scope
        if codes := split_codes(self.shared.ignore):
            self._ignore(codes)
        severities = list(LeastSeverity)
        # Under --strict a warning fails the run, and that must not happen unseen.
        hidden = severities[max(severities.index(self.shared.min_severity), self.shared.strict) + 1 :]
        if hidden or self.shared.baseline:
            self.policy = replace(
                self.policy,
                hidden_severities=tuple(map(str, hidden)),
                never_hidden=tuple(filterfalse(scope.registry.rules.can_be_ignored, scope.registry.rules)),
            )

    def _ignore(self, codes: list[str]) -> None:
        rules = self.scope.registry.rules
        ignored = tuple(code for code in codes if rules.can_be_ignored(code))
        self.policy = replace(self.policy, ignored=ignored)
        # The data is not at fault, so these fail no run, even a strict one.
        self.reporter.held_back = self.policy.shown(
            UNKNOWN_CODE.finding(f"no rule has the ignored code {quote(code)}{did_you_mean(code, rules)}")
            for code in codes
            if code not in rules
        )

    @property
    def context(self) -> Context:
        return Context(self.scope, kind=self.shared.kind, form=self.shared.from_form)

    def read(self, name: str) -> Document:
        if name == STANDARD_STREAM:
            document = read_document(_read_stdin(), replace(self.context, file=_STDIN_NAME))
        else:
            document = load_path(name, self.context)
        self.reporter.hints.append(origin_of(document).hint)
        return document

    def output_form(self, inputs: Sequence[str] = ()) -> str | None:
        """Name the form that `--to` or `-o` asks for. None leaves the choice to the input."""
        to_form, output = self.shared.to_form, self.shared.output
        if self.shared.in_place and (output or to_form):
            raise usage_error(BAD_CALL, "--in-place keeps each file's name and form, so it excludes -o and --to")
        if to_form:
            return NATIVE if to_form == NATIVE else self.scope.form_named(to_form).name
        if not output or _is_folder(output, inputs):
            return None
        refuse_form_as_output(output, self.scope)
        form = self.scope.form_for_path(Path(output))
        return form.name if form else None

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> bool:
        last: list[Finding] = []
        statuses = [self.status, *(one.status for one in self.reporter.results if one.status > self.worst_accepted)]
        if isinstance(error, KeyboardInterrupt):
            statuses.append(128 + (error.number if isinstance(error, Interrupt) else signal.SIGINT))
            last = [INTERRUPTED.finding("Interrupted.")] * self.reporter.style.is_one_document
        elif isinstance(error, Exception):
            last, status = failure_of(error)
            statuses.append(status)
        elif error is not None:
            return False
        try:  # A reader that has had enough, as `head` has, needs no message.
            self.reporter.finish([] if error and is_broken_pipe(error.__cause__) else self.policy.shown(last))
            print_text("Interrupted.\n" * (isinstance(error, KeyboardInterrupt) and not last), sys.stderr)
        except UsageError as unprintable:
            statuses.append(CALL_AT_FAULT)
            with suppress(UsageError):
                print_text("" if is_broken_pipe(unprintable.__cause__) else f"{unprintable}\n", sys.stderr)
        if max(statuses) != DONE:
            raise typer.Exit(max(statuses))
        return True

    def add(self, findings: Sequence[Finding]) -> None:
        shown = self.policy.shown(findings)
        self.status = max(self.status, self.policy.status_of(shown))
        self.reporter.report(shown)

    def deliver(self, content: bytes, target: Path | None, *, is_new: bool = False, is_binary: bool = False) -> None:
        """Write or print the one product of a command that has no job. One that `is_new` replaces no file."""

        def report(warnings: list[Finding]) -> None:
            self.add(warnings)
            if self.status != DONE:
                raise DataError([])

        if target is None:
            print_data(content, is_binary=is_binary)
        else:
            self.scope.refuse_replacing(target)
            write_file(target, content, report, NO_FILE if is_new else None)

    def write(self, job: Callable[..., Job], inputs: list[str], **fields: Any) -> None:
        """Run a job that writes documents, as `--to`, `-o` and `--allow-loss` say."""
        form = self.output_form(inputs)
        self.run(job(context=self.context, to_form=form, allow_loss=self.shared.allow_loss, **fields), inputs)

    def run(self, job: Job, specs: list[str], *, on_text: Callable[[str], object] | None = None) -> list[Result]:
        """Run a job on the inputs. With `on_text`, the command shows what the job found, and has no outputs."""
        reporter = self.reporter
        shared, output, cache = self.shared, self.shared.output, self.shared.cache
        exclude, skip_unknown = shared.exclude or (), shared.skip_unknown
        are_many = len(specs) > 1 or is_many(specs[0])
        folder, file = (output, None) if _is_folder(output, specs) else (None, output_file(output))
        plan = Plan(
            job=job,
            policy=self.policy,
            folder=folder,
            file=str(file) if file else None,
            in_place=shared.in_place or ((shared.check or shared.show_diff) and not (folder or file)),
            check=shared.check,
            show_diff=shared.show_diff,
            is_alone=not are_many,
        )
        if are_many and not (folder or plan.in_place or reporter.stream is sys.stdout or on_text):
            raise usage_error(BAD_CALL, "several inputs need a folder to go to; name one with -o")
        if shared.prune and not folder:
            raise usage_error(BAD_CALL, "--prune cleans a folder of outputs; name one with -o")
        self._tidy_journals(plan, [])
        if STANDARD_STREAM not in specs:
            avoid = [Path(path) for path in (folder, cache) if path]
            inputs = find_inputs(specs, exclude, avoid, keep_aliases=bool(folder), skip_unknown=skip_unknown)
            if job.reaches_dependents:
                inputs = _with_dependents(plan, inputs, exclude)
        elif are_many or folder or (plan.in_place and plan.writes):
            raise usage_error(BAD_CALL, "stdin has no name, so it is read alone, and goes to stdout or to one file")
        else:
            job.prepare()  # A faulty option is refused without waiting for the input.
            inputs, cache = [Input(_STDIN_NAME, _STDIN_NAME, True, content=_read_stdin())], None
        delivery = Delivery(plan, inputs, reporter.report)
        results = reporter.results = delivery.results
        reporter.writes = plan.writes
        reporter.style.may_wait |= not plan.writes
        reporter.input_count = len(inputs) if are_many or reporter.stream is sys.stdout or skip_unknown else None

        def show(result: Result) -> None:
            if result.product:
                self._tidy_journals(plan, [result])
                print_data(result.product.content, is_binary=result.product.is_binary)
            if plan.show_diff and result.text:
                reporter.bar.hide()
                print_data(result.text.encode(errors="backslashreplace"))
            if on_text and result.text:
                reporter.bar.hide()
                on_text(result.text)
            reporter.bar(1)

        with lasting_objects():
            plan.job.prepare()
        with progress_bar(len(inputs)) as reporter.bar:
            run_plan(plan, inputs, delivery, jobs=shared.jobs, cache_folder=cache, on_result=show)
        self._tidy_journals(plan, results)
        if folder:
            self.add(_record_outputs(plan, results, prune=shared.prune))
        if not skip_unknown and all(result.is_passed_over for result in results):
            is_excluded = not (are_many or inputs)
            message = "the file is excluded" if is_excluded else _NONE_FOUND
            self.add([NOTHING_FOUND.finding(message, file=specs[0], severity="note" if is_excluded else "warning")])
        if all(result.status == DONE for result in results):
            counts = sum((result.counts for result in results if result.counts), Counter[str]())
            job.conclude(counts, inputs[0].path if inputs and not are_many else None)
        return results

    def _tidy_journals(self, plan: Plan, results: Sequence[Result]) -> None:
        for name, (path, journal) in self.scope.journals().items() if plan.writes else ():
            journal.tidy(path, (line for result in results for line in result.journal.get(name, ())))


def _is_folder(output: str | None, inputs: Sequence[str]) -> bool:
    if output is None or output == STANDARD_STREAM:
        return False
    is_named_as_one = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    return is_named_as_one or len(inputs) > 1 or any(map(is_many, inputs))


def refuse_form_as_output(output: str, scope: Scope) -> None:
    """Refuse a form's name after -o, where some other converters take one."""
    if scope.find_form(output) and not os.path.isdir(output):  # noqa: PTH112
        message = f"-o takes a path; for the form write --to {output}, and for a path of that name -o ./{output}"
        raise usage_error(BAD_CALL, message)


def output_file(output: str | None) -> Path | None:
    return None if output is None or output == STANDARD_STREAM else Path(output)


def _read_stdin() -> bytes:
    return read_stream(sys.stdin.buffer, _STDIN_NAME)
