"""References to files. They must hold on every system, so letter case counts and only `/` divides."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath

from rigform.schemas.core.codes import DANGLING_REFERENCE, NOT_EXAMINED
from rigform.schemas.core.findings import Finding, did_you_mean, quote
from rigform.schemas.core.references import Site

_MOST_TO_COMPARE = 300


class FileCheck:
    def __init__(self) -> None:
        self._names_in = cache(_names_in)

    def faults(self, site: Site, file: str, root: Path | None) -> Iterator[Finding]:
        text = str(site.value)
        if not (root or Path(file).is_file()):
            yield NOT_EXAMINED.finding(f"{quote(text)} is not checked, since this file is in no folder", site.path)
        elif "\\" in text or PureWindowsPath(text).anchor:
            message = f"{quote(text)} is no path that every system can follow; make it relative, with / in it"
            yield DANGLING_REFERENCE.finding(message, site.path)
        elif (hint := self._miss(root or Path(file).parent, text)) is not None:
            yield DANGLING_REFERENCE.finding(f"there is no file {quote(text)}{hint}", site.path)

    def _miss(self, folder: Path, text: str) -> str | None:
        """None if the file is there, and otherwise a hint, which may be empty."""
        for part in PurePosixPath(text).parts:
            if part != ".." and part not in (names := self._names_in(folder))[0]:
                if other := names[1].get(part.casefold()):
                    return f"; it is spelt {quote(other)}, and letter case counts"
                return did_you_mean(part, sorted(names[0])) if len(names[0]) <= _MOST_TO_COMPARE else ""
            folder /= part
        return None if folder.is_file() else "; that is a folder" * folder.is_dir()


def _names_in(folder: Path) -> tuple[set[str], dict[str, str]]:
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        names = []
    return set(names), {name.casefold(): name for name in names}
