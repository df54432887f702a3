"""What every command does around its job: run it on the inputs, report findings and set the exit status."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

import typer

from rigform.cli.console import print_data, print_text
from rigform.cli.options import ReportStyle
from rigform.cli.progress import progress_bar
from rigform.cli.reports import FORMATTERS
from rigform.converters.files import read_file, read_stream
from rigform.converters.forms import ReadOptions, form_for_path, form_named, read_document
from rigform.converters.pipeline.inputs import STANDARD_STREAM, Input, find_inputs, is_many
from rigform.converters.pipeline.names_file import tidy_names
from rigform.converters.pipeline.runner import run_plan
from rigform.converters.pipeline.task import CALL_AT_FAULT, DATA_AT_FAULT, DONE, Plan, Result, run_task
from rigform.converters.safe_write import write_file
from rigform.schemas.document import Document
from rigform.schemas.findings import Finding, RigformError, UsageError, usage_error

_STDIN_NAME = "<stdin>"
_INTERRUPTED = 130


def _is_folder(output: str | None, inputs: Sequence[str]) -> bool:
    if output is None or output == STANDARD_STREAM:
        return False
    return output.endswith(("/", os.sep)) or Path(output).is_dir() or len(inputs) > 1 or any(map(is_many, inputs))


def output_form(to_form: str | None, output: str | None, inputs: Sequence[str] = ()) -> str | None:
    """None leaves the choice to the input."""
    if to_form:
        return form_named(to_form).name
    form = form_for_path(Path(output)) if output and not _is_folder(output, inputs) else None
    return form.name if form else None


def output_file(output: str | None) -> Path | None:
    return None if output is None or output == STANDARD_STREAM else Path(output)


def deliver(content: bytes, target: Path | None, *, is_binary: bool = False) -> None:
    if target is None:
        print_data(content, is_binary=is_binary)
    else:
        write_file(target, content)


def read_input(name: str, options: ReadOptions) -> Document:
    if name == STANDARD_STREAM:
        return read_document(read_stream(sys.stdin.buffer, _STDIN_NAME), replace(options, file=_STDIN_NAME))
    return read_document(read_file(Path(name)), replace(options, file=name))


class Session:
    """Leaving it prints the findings and exits."""

    def __init__(
        self, report: ReportStyle = ReportStyle.text, *, strict: bool = False, findings_are_output: bool = False
    ) -> None:
        self._report, self._strict, self._findings_are_output = report, strict, findings_are_output
        self._findings: list[Finding] = []
        self._summary = ""
        self.status = DONE

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            print_text("Interrupted.\n", sys.stderr)
            raise typer.Exit(_INTERRUPTED)
        if isinstance(error, RigformError):
            self._findings += error.findings
            self.status = max(self.status, CALL_AT_FAULT if isinstance(error, UsageError) else DATA_AT_FAULT)
        elif error is not None:
            return
        try:
            print_text(
                FORMATTERS[self._report](self._findings), sys.stdout if self._findings_are_output else sys.stderr
            )
        except UsageError as unprintable:
            print_text(f"{unprintable}\n", sys.stderr)
            self.status = CALL_AT_FAULT
        if self._report in (ReportStyle.text, ReportStyle.github):
            print_text(self._summary, sys.stderr)
        raise typer.Exit(self.status)

    def add(self, findings: list[Finding]) -> None:
        self._findings += findings
        counted = ("error", "warning") if self._strict else ("error",)
        if any(finding.severity in counted for finding in findings):
            self.status = max(self.status, DATA_AT_FAULT)

    def run(
        self,
        plan: Plan,
        specs: list[str],
        output: str | None = None,
        *,
        exclude: Sequence[str] = (),
        jobs: int | None = None,
        cache: Path | None = None,
    ) -> list[Result]:
        are_many = len(specs) > 1 or is_many(specs[0])
        folder, file = (output, None) if _is_folder(output, specs) else (None, output_file(output))
        plan = replace(
            plan,
            folder=folder,
            file=str(file) if file else None,
            strict=self._strict,
            is_cached=cache is not None,
            is_alone=not are_many,
        )
        if are_many and plan.writes and not (folder or plan.in_place or self._findings_are_output):
            raise usage_error("bad-call", "several inputs need a folder to go to; name one with -o")
        names_file = Path(plan.names_file) if plan.names_file and plan.writes else None
        if names_file:
            tidy_names(names_file, ())
        if STANDARD_STREAM not in specs:
            inputs = find_inputs(specs, exclude, [Path(path) for path in (folder, cache) if path])
            with progress_bar(len(inputs)) as advance:
                results = run_plan(plan, inputs, jobs=jobs, cache_folder=cache, on_progress=advance)
        elif are_many or folder or plan.in_place or (plan.check and not file):
            raise usage_error("bad-call", "stdin has no name, so it is read alone, and goes to stdout or to one file")
        else:
            plan.job.prepare()
            results = [
                run_task(plan, Input(_STDIN_NAME, _STDIN_NAME, True), read_stream(sys.stdin.buffer, _STDIN_NAME))
            ]
        for result in results:
            self.add(result.findings)
            self.status = max(self.status, result.status)
            if result.product:
                print_data(result.product.content, is_binary=result.product.is_binary)
        if names_file:
            tidy_names(names_file, (line for result in results for line in result.hashed_names))
        if are_many and all(result.is_passed_over for result in results):
            self.add([Finding("nothing-found", "warning", "no file that rigform reads was found", file=specs[0])])
        if are_many or self._findings_are_output:
            self._summary = self._summarise(results, plan)
        return results

    def _summarise(self, results: list[Result], plan: Plan) -> str:
        done = [result for result in results if not result.is_passed_over]
        counts = {
            "written" if plan.writes else "would change": sum(result.is_changed for result in done),
            "cached": sum(result.is_cached for result in done),
            "failed": sum(result.status != DONE for result in done),
            "passed over": len(results) - len(done),
        }
        severities = Counter(finding.severity for finding in self._findings)
        files = ", ".join(
            [_counted(len(done), "file"), *(f"{count} {what}" for what, count in counts.items() if count)]
        )
        return f"{files}; {', '.join(_counted(severities[severity], severity) for severity in ('error', 'warning', 'note'))}\n"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
