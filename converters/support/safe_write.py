"""Write a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from rigform.converters.support.files import file_error
from rigform.converters.support.pieces import Pieces, chunks_of
from rigform.schemas.core.codes import HARD_LINK_SPLIT, OWNER_CHANGED
from rigform.schemas.core.findings import Finding


class Replacement:
    """New content that waits beside its target. Leaving the block discards it, unless it was committed."""

    def __init__(self, path: Path, content: bytes | Pieces) -> None:
        self.path, self._content = path, content
        self._target = Path(os.path.realpath(path))
        self._temporary = self._target.parent / f".rigform-{os.urandom(8).hex()}.tmp"
        self._is_device = False
        self.is_committed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self.is_committed:
            with suppress(OSError, ValueError):
                self._temporary.unlink()

    def stage(self) -> list[Finding]:
        """Returns warnings about what a commit would not keep. Raises OSError."""
        self._is_device = self.path.exists() and not self.path.is_file()
        if self._is_device:
            return []
        old = None
        with suppress(FileNotFoundError):
            old = self._target.stat()
        if old and not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        self._target.parent.mkdir(parents=True, exist_ok=True)
        with self._temporary.open("xb") as stream:
            warnings = self._inherit(old) if old else []
            stream.writelines(chunks_of(self._content))
            stream.flush()
            if old:
                os.fsync(stream.fileno())  # Or a power cut could leave neither the old content nor the new.
        return warnings

    def commit(self) -> None:
        """Raises OSError."""
        if self._is_device:  # A device or a pipe cannot be replaced.
            self.path.write_bytes(bytes(self._content))
            self.is_committed = True
            return
        self._temporary.stat()
        try:
            self._temporary.replace(self._target)
        finally:  # An interrupt may come on either side of the rename, so the disk is asked.
            self.is_committed = not self._temporary.exists()

    def _inherit(self, old: os.stat_result) -> list[Finding]:
        """Give the new file the owner, permissions and extended attributes of the old one."""
        warnings = []
        if _owners(self._temporary.stat()) != _owners(old):
            for user, group in ((-1, old.st_gid), (old.st_uid, -1)):  # One may be allowed without the other.
                with suppress(OSError):
                    os.chown(self._temporary, user, group)
            if (now := _owners(self._temporary.stat())) != _owners(old):
                message = f"you may not give the new file to its owner, {_owners(old)}, so it belongs to {now}"
                warnings.append(OWNER_CHANGED.finding(message, file=str(self.path)))
        shutil.copystat(self._target, self._temporary)
        if old.st_nlink > 1:
            message = f"the file is one of {old.st_nlink} hard links, and the others keep the old content"
            warnings.append(HARD_LINK_SPLIT.finding(message, file=str(self.path)))
        return warnings


def _owners(status: os.stat_result) -> str:
    return f"{status.st_uid}:{status.st_gid}"


def write_file(path: Path, content: bytes, report: Callable[[list[Finding]], object] = lambda warnings: None) -> None:
    """`report` hears of the warnings while the old file is still there. Raises UsageError."""
    try:
        with Replacement(path, content) as replacement:
            report(replacement.stage())
            replacement.commit()
    except (OSError, ValueError) as error:
        raise file_error("write", path, error) from error


def is_same_file(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    try:
        return os.path.isfile(one) and os.path.samefile(one, other)  # noqa: PTH113, PTH121
    except OSError:
        return False
