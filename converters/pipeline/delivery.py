"""The one place where a run writes its outputs. A file is replaced only after its findings were reported."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from types import FrameType

from rigform.converters.pipeline.failures import DONE
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.plan import Output, Plan, Result
from rigform.converters.support.digests import file_digest
from rigform.converters.support.safe_write import Replacement
from rigform.schemas.core.codes import CHANGED_MEANWHILE, OUTPUT_COLLISION
from rigform.schemas.core.findings import Finding, usage_error

Report = Callable[[list[Finding]], object]
"""Takes findings to the user. If it raises, the run ends, and the files that they are about stay as they were."""
STOP_SIGNALS = tuple(number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP"))


class Delivery:
    def __init__(self, plan: Plan, inputs: Sequence[Input], report: Report) -> None:
        self._plan, self._inputs, self._report = plan, inputs, report
        self._sources: dict[str, str] = {}
        """By the real path of each output, the input that it came from."""
        self.results: list[Result] = []
        """Of the inputs that were reached, however the run ends."""

    def deliver(self, result: Result) -> None:
        pending, result.pending = result.pending, []
        for path in result.outputs if self._plan.folder else ():
            self._sources.setdefault(os.path.realpath(path), result.file)
        with ExitStack() as stack:
            staged = []
            for output in pending:
                with result.catching(self._plan.policy, str(output.path), "write"):
                    replacement = stack.enter_context(Replacement(*output))
                    self._refuse_overwriting(output, result)
                    warnings = self._plan.policy.shown(replacement.stage())
                    result.add(warnings, status := self._plan.policy.status_of(warnings))
                    staged += [] if status else [replacement]
            if staged:
                stack.enter_context(_interrupts_deferred())
            self.results.append(result)
            self._report(result.findings[:])
            reported = len(result.findings)
            self._commit(staged, result)
            if result.moved_away and result.status == DONE:
                with result.catching(self._plan.policy, result.file, "write"):
                    Path(result.file).unlink()
                    result.is_changed = True
                with suppress(OSError):  # It takes only folders that are empty.
                    os.removedirs(Path(result.file).parent)
            self._report(result.findings[reported:])

    def _commit(self, staged: list[Replacement], result: Result) -> None:
        journals = self._plan.job.scope.journals()
        for replacement in staged:
            try:
                with result.catching(self._plan.policy, str(replacement.path), "write"):
                    for name, (path, journal) in journals.items():
                        journal.append(path, result.journal.get(name, ()))
                    journals = {}
                    replacement.commit()
            finally:
                if replacement.is_committed:
                    result.count_change(replacement.path)

    @cached_property
    def _real_inputs(self) -> set[str]:
        return {os.path.realpath(item.path) for item in self._inputs if not item.is_skipped}

    def _refuse_overwriting(self, output: Output, result: Result) -> None:
        """Most collisions are refused before the run. Those of a package's members show only now."""
        target = os.path.realpath(output.path)
        if target == os.path.realpath(result.file):
            if file_digest(target) not in (None, result.read_digests[result.file]):
                raise usage_error(CHANGED_MEANWHILE, "the file changed after it was read, so it is not replaced")
        elif target in self._real_inputs:
            raise usage_error(OUTPUT_COLLISION, f"its output, {output.path}, is an input too", file=result.file)
        elif (other := self._sources.setdefault(target, result.file)) != result.file:
            message = f"its output, {output.path}, is what {other} also becomes"
            raise usage_error(OUTPUT_COLLISION, message, file=result.file)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """So that what was just reported is also done. A second interrupt does not wait."""
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: found for number in STOP_SIGNALS if is_main and callable(found := signal.getsignal(number))}
    received: list[int] = []

    def restore() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def defer(number: int, frame: FrameType | None) -> None:
        received.append(number)
        restore()

    try:
        for number in handlers:
            signal.signal(number, defer)
        yield
    finally:
        if received:
            signal.raise_signal(received[0])
        else:
            restore()
