"""Progress bars, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def progress_bar(total: int | None, download: str = "") -> Iterator[Callable[[int], object]]:
    """It counts files, or the bytes of the download that is named."""
    if total in (0, 1) or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    counter = progress.DownloadColumn() if download else progress.MofNCompleteColumn()
    columns = (progress.TextColumn(download), progress.BarColumn(), counter, progress.TimeRemainingColumn())
    # Without a refreshing thread, so that workers can be forked safely.
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, last_frame = bar.add_task("", total=total), 0.0

        def advance(done: int) -> None:
            nonlocal last_frame
            bar.advance(task, done)
            if monotonic() - last_frame > _SECONDS_BETWEEN_FRAMES:
                bar.refresh()
                last_frame = monotonic()

        yield advance
