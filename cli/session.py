"""What every command does around its job: read inputs, write outputs, report findings and set the exit status."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

import typer

from rigform.cli.console import print_data, print_text
from rigform.cli.options import ReportStyle
from rigform.cli.reports import FORMATTERS
from rigform.converters.files import read_file, read_stream
from rigform.converters.forms import ReadOptions, form_for_path, form_named, read_document
from rigform.converters.jobs import Job, Product
from rigform.converters.safe_write import write_file
from rigform.schemas.document import Document
from rigform.schemas.findings import DataError, Finding, RigformError, UsageError, usage_error

DONE, DATA_AT_FAULT, CALL_AT_FAULT = 0, 1, 2
STANDARD_STREAM = "-"


def output_form(to_form: str | None, output: str | None) -> str | None:
    """None leaves the choice to the input."""
    form = (
        form_named(to_form) if to_form else form_for_path(Path(output)) if output and not _is_folder(output) else None
    )
    return form.name if form else None


def _is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


class Session:
    """Leaving it prints the findings and exits."""

    def __init__(
        self, report: ReportStyle = ReportStyle.text, *, strict: bool = False, findings_are_output: bool = False
    ) -> None:
        self._report, self._strict, self._findings_are_output = report, strict, findings_are_output
        self._findings: list[Finding] = []
        self._status = DONE
        self._inputs = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, RigformError):
            self._fail(error)
        elif error is not None:
            return
        try:
            print_text(
                FORMATTERS[self._report](self._findings), sys.stdout if self._findings_are_output else sys.stderr
            )
        except UsageError as unprintable:
            print_text(f"{unprintable}\n", sys.stderr)
            self._status = CALL_AT_FAULT
        if self._findings_are_output and self._report is ReportStyle.text and self._inputs:
            print_text(self._summary(), sys.stderr)
        raise typer.Exit(self._status)

    def run(
        self,
        job: Job,
        inputs: list[str],
        output: str | None = None,
        *,
        in_place: bool = False,
        allow_loss: bool = False,
    ) -> None:
        to_folder = output not in (None, STANDARD_STREAM) and (len(inputs) > 1 or _is_folder(str(output)))
        if len(inputs) > 1 and not (to_folder or in_place or self._findings_are_output):
            raise usage_error("bad-call", "several inputs need a folder to go to; name one with -o")
        if STANDARD_STREAM in inputs and (to_folder or in_place):
            raise usage_error("bad-call", "stdin has no name; name the output file with -o")
        products: dict[Path | None, Product] = {}
        for name in inputs:
            with self._going_on_after_errors():
                outcome = job.run(*_read(name))
                self._inputs += 1
                target = Path(name) if in_place else None if output in (None, STANDARD_STREAM) else Path(str(output))
                if target and to_folder and outcome.product:
                    target /= outcome.product.file_name(name)
                if target and not allow_loss and _is_same_file(target, Path(name)):
                    _refuse_what_would_vanish(outcome.findings)
                self.add(outcome.findings)
                if outcome.product and not (self._strict and _any_counts(outcome.findings)):
                    if target in products:
                        raise usage_error("output-collision", f"another input also becomes {target}", file=name)
                    products[target] = outcome.product
        if not any(finding.code == "output-collision" for finding in self._findings):
            for target, product in products.items():
                with self._going_on_after_errors():
                    deliver(product.content, target, is_binary=product.form.is_binary)

    def add(self, findings: list[Finding]) -> None:
        self._findings += findings
        if any(finding.severity == "error" for finding in findings) or (self._strict and _any_counts(findings)):
            self._status = max(self._status, DATA_AT_FAULT)

    @contextmanager
    def _going_on_after_errors(self) -> Iterator[None]:
        try:
            yield
        except RigformError as error:
            self._inputs += isinstance(error, DataError)
            self._fail(error)

    def _fail(self, error: RigformError) -> None:
        self._findings += error.findings
        self._status = max(self._status, CALL_AT_FAULT if isinstance(error, UsageError) else DATA_AT_FAULT)

    def _summary(self) -> str:
        counts = Counter(finding.severity for finding in self._findings)
        found = ", ".join(_counted(counts[severity], severity) for severity in ("error", "warning", "note"))
        return f"{_counted(self._inputs, 'file')} checked: {found}\n"


def deliver(content: bytes, target: Path | None, *, is_binary: bool = False) -> None:
    if target is None:
        print_data(content, is_binary=is_binary)
    else:
        write_file(target, content)


def read_input(name: str, options: ReadOptions) -> Document:
    raw, file = _read(name)
    return read_document(raw, replace(options, file=file))


def _read(name: str) -> tuple[bytes, str]:
    if name == STANDARD_STREAM:
        return read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>"
    return read_file(Path(name)), name


def _any_counts(findings: list[Finding]) -> bool:
    return any(finding.severity != "note" for finding in findings)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _refuse_what_would_vanish(findings: list[Finding]) -> None:
    """Over the only copy, what the output does not keep is a loss."""
    for finding in findings:
        if finding.code == "comments-dropped":
            message = f"{finding.message}, so the file is not overwritten; write to another path"
            raise DataError([replace(finding, severity="error", message=message)])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
