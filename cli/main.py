"""The `rigform` program. It imports little before it is ready for an interrupt."""

import gc
import os
import signal
import sys
from contextlib import suppress

_STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
"""The signals of `converters.core.system`, which takes too long to import before they are caught."""


def main() -> None:
    # A signal that the caller has had ignored, as nohup does, stays so.
    stop_signals = [number for number in _STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    for number in stop_signals:
        signal.signal(number, _stop_at_once)
    gc.disable()  # Imports make no garbage, and looking for some among their objects takes a tenth of a short run.
    from rigform.cli.app import run_app

    status = run_app(stop_signals)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # It has failed before, and must not do so again as Python exits.
            stream.close()
    gc.freeze()
    sys.exit(status)


def _stop_at_once(number: int, frame: object) -> None:
    """Exit without unwinding. Nothing has begun, and an exception in the middle of an import could come out as any other."""
    with suppress(OSError):
        os.write(2, b"Interrupted.\n")
    os._exit(128 + number)
