"""Expand files, folders and globs. rigform expands globs itself, because Windows shells do not."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from rigform.schemas.findings import file_error, usage_error

STANDARD_STREAM = "-"


class Input(NamedTuple):
    path: str
    relative: str
    """Its place under an output folder."""
    is_named: bool
    """The user named this very file, so it is read whatever it looks like."""


def is_many(spec: str) -> bool:
    return Path(spec).is_dir() or (bool(re.search(r"[*?\[]", spec)) and not Path(spec).exists())


def find_inputs(specs: Sequence[str], exclude: Sequence[str] = (), avoid: Sequence[Path] = ()) -> list[Input]:
    """In a fixed order, and each file once. `avoid` has the job's own outputs, which a folder may hold."""
    avoided = {os.path.realpath(path) for path in avoid}
    found: dict[str, Input] = {}
    for spec in specs:
        for item in _expand(spec, avoided):
            if not _is_excluded(item, exclude):
                found.setdefault(os.path.normcase(os.path.abspath(item.path)), item)  # noqa: PTH100
    return list(found.values())


def _expand(spec: str, avoided: set[str]) -> Iterator[Input]:
    if not is_many(spec):
        yield Input(spec, Path(spec).name, True)
        return
    if Path(spec).is_dir():
        yield from _walk(spec, "", avoided)
        return
    base = os.path.dirname(re.split(r"[*?\[]", spec)[0])  # noqa: PTH120
    matches = sorted(glob.glob(spec, recursive=True))  # noqa: PTH207
    if not matches:
        raise usage_error("cannot-read", "no file matches this pattern", file=spec)
    for match in matches:
        relative = Path(os.path.relpath(match, base or ".")).as_posix()
        if any(os.path.realpath(match).startswith(folder + os.sep) for folder in avoided):
            continue
        if Path(match).is_dir():
            yield from (
                _walk(match, "" if relative == "." else relative + "/", avoided)
                if os.path.realpath(match) not in avoided
                else ()
            )
        elif Path(match).is_file():
            yield Input(match, relative, False)


def _walk(folder: str, prefix: str, avoided: set[str]) -> Iterator[Input]:
    """Hidden names are left out, and links to folders are not followed."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(
                (entry for entry in listing if not entry.name.startswith(".")), key=lambda entry: entry.name
            )
    except OSError as error:
        raise file_error("read", folder, error) from error
    real_folder = os.path.realpath(folder)
    for entry in entries:
        if f"{real_folder}{os.sep}{entry.name}" in avoided:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, f"{prefix}{entry.name}/", avoided)
        elif entry.is_file():
            yield Input(entry.path.removeprefix("." + os.sep), prefix + entry.name, False)


def _is_excluded(item: Input, patterns: Sequence[str]) -> bool:
    """A pattern matches any run of whole names in the path, so that a folder's name excludes all below it."""
    if not patterns:
        return False
    path = (
        "/" + Path(os.path.relpath(item.path) if os.path.splitdrive(item.path)[0] == "" else item.path).as_posix() + "/"
    )
    shown = ("/" + item.relative + "/", *([] if path.startswith("/../") else [path]))
    cores = [pattern.replace("\\", "/").removeprefix("./").removeprefix("**/").strip("/") for pattern in patterns]
    return any(fnmatch(text, f"*/{core}/*") for text in shown for core in cores)
