"""Let one rigform process at a time change a file."""

import errno
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rigform.converters.core.system.digests import digest
from rigform.schemas.core.lazy import resolve

_PATIENCE_SECONDS = 600
_held: set[tuple[int, int, str]] = set()
"""The process, the thread and the name of each lock, so that its holder can take it again."""


@contextmanager
def locked(path: str | Path) -> Iterator[None]:
    """Hold the lock of a file, which need not exist. Raises OSError."""
    from filelock import FileLock, Timeout

    name = digest(os.fsencode(os.path.realpath(path).casefold()))
    if (holder := (os.getpid(), threading.get_ident(), name)) in _held:
        yield
        return
    # Away from the user's assets, and open to all, since several users may share those.
    lock_file = Path(resolve("tempfile:gettempdir")(), f"rigform-{name}.lock")
    lock = FileLock(lock_file, mode=0o666)
    try:
        lock.acquire(timeout=_PATIENCE_SECONDS, poll_interval=0.01)
    except Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another rigform process is still changing it", str(path)) from None
    try:
        _held.add(holder)
        yield
    finally:
        _held.discard(holder)
        with suppress(OSError):  # Before the release, so that a waiter sees that it is gone and makes a new one.
            lock_file.unlink()
        lock.release()
