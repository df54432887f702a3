"""Globs that are matched against a path. As in `.gitignore`, one with a slash starts from a folder."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from glob import escape
from pathlib import Path, PurePath


def anchored(glob: str, folder: Path) -> str:
    """Spell a glob so that it means the same from any folder."""
    if PurePath(glob).is_absolute() or glob.startswith("**/"):
        return glob
    return os.path.normpath(PurePath(escape(str(folder)), glob)) if "/" in glob else f"**/{glob}"


def fits_glob(file: str, glob: str) -> bool:
    """Whether a file fits an anchored glob in any letter case."""
    return _fits(PurePath(os.path.abspath(file).lower()).parts, PurePath(glob.lower()).parts)  # noqa: PTH100


def _fits(names: Sequence[str], patterns: Sequence[str]) -> bool:
    if not (names and patterns):
        return not (names or patterns)
    if patterns[0] == "**":
        return any(_fits(names[skipped:], patterns[1:]) for skipped in range(len(names) + 1))
    return fnmatchcase(names[0], patterns[0]) and _fits(names[1:], patterns[1:])
