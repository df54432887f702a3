"""Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Documents have no cycles, and looking for some while one is built takes almost as long as building it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For a program's start: what is made here, such as modules, goes to the oldest generation without a search."""
    with collector_paused():
        yield
        gc.freeze()
        gc.unfreeze()
