"""What is particular to an operating system. No other module asks which one it runs on."""

# os.path keeps a path as it was typed, and never raises for one that cannot exist.
# ruff: noqa: PTH100, PTH111, PTH112, PTH114, PTH117

import errno
import mmap
import os
import re
import shlex
import signal
import stat
import sys
from contextlib import suppress
from typing import TextIO

IS_WINDOWS = sys.platform == "win32"
STOP_SIGNALS = tuple(number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"))
MOST_WORKERS = 61
"""Windows cannot wait for more processes at once."""
_JUNCTION_TAG = 0xA0000003


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def path_key(path: str | os.PathLike[str]) -> str:
    """Give one text for all spellings of a path. The usual disks of Windows and macOS ignore letter case."""
    real = os.path.realpath(path)
    return real if sys.platform == "linux" else real.casefold()


def with_slashes(path: str | os.PathLike[str]) -> str:
    """Spell a path with `/`. Outside Windows, a backslash is part of a name and stays."""
    return os.fspath(path).replace(os.path.sep, "/")


def path_from(folder: str | os.PathLike[str], path: str | os.PathLike[str]) -> str:
    """Give the way from a folder to a path, with `/`. None leads to another drive, so there the path is absolute."""
    try:
        return with_slashes(os.path.relpath(path, folder))
    except ValueError:
        return with_slashes(os.path.abspath(path))


def path_below(folder: str | os.PathLike[str], path: str | os.PathLike[str]) -> str | None:
    """Give the way from a folder to a path that lies in it, with `/`."""
    way = path_from(folder, path)
    return None if way.partition("/")[0] == ".." or os.path.isabs(way) else way


def is_link(path: str | os.PathLike[str]) -> bool:
    """Tell whether a path is a symbolic link or one of Windows' junctions, which os.path.islink takes for a folder."""
    return os.path.islink(path) or (
        IS_WINDOWS and os.path.isdir(path) and getattr(os.lstat(path), "st_reparse_tag", 0) == _JUNCTION_TAG
    )


def expand_home(path: str) -> str:
    """Put the home folder for a leading `~`, which Windows' shells leave to the program."""
    return os.path.expanduser(path) if IS_WINDOWS and with_slashes(path).partition("/")[0] == "~" else path


def shell_quote(path: str) -> str:
    """Quote a path for a command that the user is to run. cmd.exe knows only double quotes, which no name has there."""
    if not IS_WINDOWS:
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def output_encoding(stream: TextIO) -> str:
    """Choose the encoding of stdout or stderr. Windows gives a pipe an old code page, which few readers expect."""
    return "utf-8" if IS_WINDOWS and not os.environ.get("PYTHONIOENCODING") else stream.encoding


def is_broken_pipe(error: BaseException | None) -> bool:
    """Tell whether a write failed because its reader has gone. Windows calls that an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and is_invalid)


def is_open_elsewhere(error: OSError) -> bool:
    """Tell whether a rename may have failed because a program has the file open, which only Windows minds."""
    return getattr(error, "winerror", None) in (5, 32)  # Access denied, and a sharing violation.


def allow_deleting(path: str | os.PathLike[str]) -> None:
    """Take off the mark that keeps Windows from deleting a read-only file. Raises OSError."""
    if IS_WINDOWS:
        os.chmod(path, stat.S_IWRITE)  # noqa: PTH101


def give_to_owner(path: str | os.PathLike[str], model: os.stat_result) -> None:
    """Give a file the user and the group of another, as far as that is allowed. Windows has neither."""
    for user, group in () if IS_WINDOWS else ((-1, model.st_gid), (model.st_uid, -1)):
        with suppress(OSError):
            os.chown(path, user, group)


def free_pages(mapped: mmap.mmap) -> None:
    """Give back the memory of a mapped file, which stays readable. Windows does that by itself."""
    if hasattr(mmap, "MADV_DONTNEED"):
        mapped.madvise(mmap.MADV_DONTNEED)
