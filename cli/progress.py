"""Progress bars, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_FRAMES = 0.1


class Bar:
    """A progress bar, which is called with each further amount that is done. Without a display it does nothing."""

    def __init__(self, display: "Progress | None" = None) -> None:
        self._display, self._last_frame = display, 0.0

    def __call__(self, done: int) -> None:
        if self._display:
            self._display.advance(self._display.task_ids[0], done)
            if monotonic() - self._last_frame > _SECONDS_BETWEEN_FRAMES:
                self._display.start()
                self._display.refresh()
                self._last_frame = monotonic()

    def hide(self) -> None:
        """Hide the bar until its next frame, so that text can take its line."""
        if self._display and self._display.live.is_started:
            self._display.stop()


@contextmanager
def progress_bar(total: int | None, download: str = "") -> Iterator[Bar]:
    """Show a bar that counts files, or the bytes of the download that is named."""
    if total in (0, 1) or not sys.stderr.isatty():
        yield Bar()
        return
    from rich import progress
    from rich.console import Console

    counter = progress.DownloadColumn() if download else progress.MofNCompleteColumn()
    columns = (progress.TextColumn(download), progress.BarColumn(), counter, progress.TimeRemainingColumn())
    # Without a refreshing thread, so that workers can be forked safely.
    display = progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    display.add_task("", total=total)
    bar = Bar(display)
    try:
        yield bar
    finally:
        bar.hide()
