"""Read files as a revision of their git repository has them."""

import os
import subprocess
from pathlib import Path

from rigform.converters.core.system.limits import MAX_FILE_BYTES
from rigform.converters.core.system.platforms import path_from
from rigform.schemas.core.codes import BAD_CALL, CANNOT_READ
from rigform.schemas.core.findings import quote, usage_error


class GitRevision:
    def __init__(self, name: str, folder: Path) -> None:
        """Find a revision. `folder` is any folder of the repository. Raises UsageError."""
        self._name, self._folder = name, folder.resolve()
        found = self._git("rev-parse", "--verify", "--end-of-options", f"{name}^{{tree}}")
        if found.returncode or not name:
            cause = found.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
            advice = "; a shallow clone must fetch it first" if "revision" in cause else ""
            raise usage_error(BAD_CALL, f"git has no revision {quote(name)} here: {cause}{advice}", file=str(folder))
        self._tree = found.stdout.decode().strip()

    def has(self, path: Path) -> bool:
        return not self._ask("--batch-check", path).endswith(b" missing\n")

    def read(self, path: Path) -> bytes:
        """Read a file of the revision. Raises UsageError."""
        match self._ask("--batch-check", path).split():
            case [_, b"blob", size] if int(size) <= MAX_FILE_BYTES:
                return self._ask("--batch", path).partition(b"\n")[2][:-1]
        raise usage_error(CANNOT_READ, f"cannot read: {self._name} has no such file", file=str(path))

    def _ask(self, mode: str, path: Path) -> bytes:
        relative = path_from(self._folder, path.parent.resolve() / path.name)
        return self._git(
            "cat-file", mode, "--follow-symlinks", request=os.fsencode(f"{self._tree}:./{relative}\n")
        ).stdout

    def _git(self, *arguments: str, request: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
        # A partial clone would download what it lacks. The other two are set in hooks, relative to another folder.
        environment = {key: value for key, value in os.environ.items() if key not in ("GIT_DIR", "GIT_WORK_TREE")}
        environment |= {"GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
        try:
            return subprocess.run(
                ["git", *arguments], input=request, capture_output=True, cwd=self._folder, env=environment, check=False
            )
        except OSError as error:
            raise usage_error(BAD_CALL, f"cannot run git: {error.strerror}") from None
