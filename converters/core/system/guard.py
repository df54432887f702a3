"""Decide which files a run may replace, delete or pack. `safe_write` then does it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from rigform.converters.core.system.files import StrPath
from rigform.converters.core.system.pieces import Pieces
from rigform.converters.core.system.platforms import is_link, path_key
from rigform.converters.core.system.safe_write import Removal, Replacement
from rigform.schemas.core.codes import LINK_NOT_FOLLOWED, OUTPUT_COLLISION
from rigform.schemas.core.findings import usage_error


def identity(path: StrPath) -> Path:
    """The same for every name of a file: through links and junctions, and in any letter case where that is ignored."""
    return Path(path_key(path))


class Guard:
    """Knows a run's inputs and outputs, and the files and folders that the user named. Its refusals raise UsageError."""

    def __init__(self, named: Iterable[str | Path], inputs: Iterable[str] = ()) -> None:
        self._named_paths, self._input_paths = set(named), list(inputs)
        self._sources: dict[Path, str] = {}
        """For each output, the input that it came from."""

    @cached_property
    def _named(self) -> set[Path]:
        return set(map(identity, self._named_paths))

    @cached_property
    def _inputs(self) -> dict[Path, list[str]]:
        """The names under which each was found."""
        names = defaultdict(list)
        for path in self._input_paths:
            names[identity(path)].append(path)
        return names

    def note_output(self, path: str | Path, source: str) -> None:
        self._sources.setdefault(identity(path), source)

    def is_in_use(self, path: str | Path) -> bool:
        """Whether a file is an input or an output of the run."""
        return (real := identity(path)) in self._inputs or real in self._sources

    def refuse_outside(self, path: Path, mod: Path | None = None) -> None:
        """Refuse a path that a link leads out of all that the user named, and out of `mod`."""
        bounds = self._named | {identity(mod)} if mod else self._named

        def is_inside(place: Path) -> bool:
            return (real := identity(place)) in bounds or not bounds.isdisjoint(real.parents)

        if not is_inside(path):
            link = next((place for place in (path, *path.parents) if is_inside(place.parent)), path)
            message = "this link leads out of the folder that was named, and is not followed"
            raise usage_error(LINK_NOT_FOLLOWED, message, file=str(link))

    def replacement(
        self, path: Path, content: bytes | Pieces, source: str, expected: str | None, mod: Path | None = None
    ) -> Replacement:
        """Allow an output of the input `source`, which may also go to another place in its `mod`."""
        self.refuse_outside(path, mod)
        if (target := identity(path)) != identity(source):
            if target in self._inputs:
                raise usage_error(OUTPUT_COLLISION, f"its output, {path}, is an input too", file=source)
            if (other := self._sources.setdefault(target, source)) != source:
                raise usage_error(OUTPUT_COLLISION, f"its output, {path}, is what {other} also becomes", file=source)
        return Replacement(path, content, expected)

    def removal(self, path: Path, expected: str, folder: Path) -> Removal:
        """Allow a file below `folder` to be deleted, unless it is reached through a link, or a link leads to it."""
        depth = len(Path(os.path.relpath(path, folder)).parts)
        for place in (path, *path.parents)[:depth]:
            if is_link(place):
                raise usage_error(LINK_NOT_FOLLOWED, "nothing is moved or deleted through this link", file=str(place))
        for alias in self._inputs.get(identity(path), ()):
            if Path(alias) != path:
                message = f"this is another name of {path}, and would lead nowhere once that is gone"
                raise usage_error(LINK_NOT_FOLLOWED, message, file=alias)
        return Removal(path, expected, folder)
