"""Write a file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from rigform.schemas.findings import file_error

_unfinished: set[Path] = set()


def discard_unfinished() -> None:
    """For a process that is about to be stopped."""
    for temporary in list(_unfinished):
        with suppress(OSError):
            temporary.unlink()


def write_file(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A device or a pipe cannot be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except (OSError, ValueError) as error:
        raise file_error("write", path, error) from error


def _replace(target: Path, content: bytes) -> None:
    existed = target.exists()
    if existed and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".rigform-{os.urandom(8).hex()}.tmp")
    _unfinished.add(temporary)
    try:
        with temporary.open("xb") as stream:
            if existed:
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.write(content)
            stream.flush()
            if existed:
                os.fsync(stream.fileno())  # Or a power cut could leave neither the old content nor the new.
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    finally:
        _unfinished.discard(temporary)
