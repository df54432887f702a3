"""An option that a plugin declares once, for the command line, the settings and `Workspace`."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rigform.converters.core.system.globs import anchored
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import quote, usage_error

AnyScope = Any
"""A `Scope`. That is built on the registry, so what is registered cannot import it."""
Value = bool | str | tuple[str, ...] | tuple[tuple[str, str], ...] | None


class Journal(NamedTuple):
    """How to keep what a job takes out of documents for good, in the file that an option names."""

    append: Callable[[Path, Sequence[str]], None]
    """The function that adds lines. It runs before the file that had the lines is replaced."""
    tidy: Callable[[Path, Iterable[str]], None]
    """The function that adds any missing lines, before and after a run."""


@dataclass(eq=False, repr=False)
class Option:
    """An option of a plugin, for the command line and the library alike."""

    name: str
    """The name as Python spells it. The flag and the setting have hyphens."""
    help: str
    commands: tuple[str, ...]
    """The names of the commands that take it, or traits: `reading` for all that read documents, and `kinds`."""
    _: KW_ONLY
    metavar: str | None = None
    """The word for its value in `--help`, or None for a switch."""
    is_repeated: bool = False
    is_glob_table: bool = False
    """It gives a file for each glob: as a mapping, or as `GLOB=FILE` in a repeated flag."""
    is_path: bool = False
    """Whether it names files that results depend on."""
    special_values: tuple[str, ...] = ()
    """Words that stand in place of a path."""
    is_setting: bool = False
    opposite: str | None = None
    """For a switch that shapes outputs: the one that it excludes. As a setting it never reshapes a file in place."""
    variable: str | None = None
    """The environment variable that gives its default."""
    check: Callable[[AnyScope], object] | None = None
    """A function that refuses a faulty value before any work, with a UsageError."""
    fingerprint: Callable[[AnyScope], str] | None = None
    """A function that gives the cache's key for its files, where they are too large to read or have a default."""
    further_files: Callable[[AnyScope], Iterable[str | Path]] | None = None
    """A function that lists the files that it leads to without naming them, which no output may replace."""
    journal: Journal | None = None

    @property
    def flag(self) -> str:
        return "--" + self.name.rstrip("_").replace("_", "-")

    def value_of(self, given: Any) -> Value:
        """Put a value in one spelling, so that equal options give equal scopes."""
        if self.metavar is None:
            return bool(given)
        if self.is_repeated:
            items = [given] if isinstance(given, str | os.PathLike) else given or ()
            if self.is_glob_table:
                return tuple(map(self._entry, given.items() if isinstance(given, Mapping) else items))
            return tuple(os.fspath(item) for item in items)
        return None if given is None else str(os.fspath(given))

    def _entry(self, given: Any) -> tuple[str, str]:
        glob, file = given.partition("=")[::2] if isinstance(given, str) else given
        if not (glob and file):
            raise usage_error(BAD_CALL, f"{self.flag} takes GLOB=FILE, and not {quote(given)}")
        return anchored(glob, Path.cwd()), os.fspath(file)
