"""Where the class history and the hash lists are found."""

import json
import os
import re
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from xxhash import xxh3_64

from rigform.converters.core.scope import Scope
from rigform.converters.core.system.files import cache_folder, file_error
from rigform.converters.league.signatures import NO_DATA
from rigform.schemas.core.findings import UsageError, usage_error
from rigform.schemas.league import codes

HISTORY_FILE, OVERLAY_FILE = "meta.db.json", "meta.pbe.json"
LIST_NAME = re.compile(r"hashes\.(\w+(?:\.xxh\d+)?)\.txt(?:\.(\d+))?", re.IGNORECASE)
_LARGEST_READ_WHOLE = 2**23
_SETTLING_NANOSECONDS = 60 * 10**9


class DownloadedFile(TypedDict):
    conditions: dict[str, str]
    """The headers that ask the server whether it has changed."""
    fingerprint: str


class Download(TypedDict):
    folder: str
    """In the cache folder."""
    url: str
    fetched: str
    files: dict[str, DownloadedFile]


def receipt_file(what: str) -> Path:
    """The file that names the current download's folder, so that replacing it changes all of its files at once."""
    return cache_folder() / f"{what}.json"


def download_of(what: str) -> Download | None:
    try:
        receipt = json.loads(receipt_file(what).read_bytes())
        files = {
            name: DownloadedFile(conditions=dict(file["conditions"]), fingerprint=file["fingerprint"])
            for name, file in receipt.get("files", {}).items()
        }
        download = Download(
            folder=Path(receipt["folder"]).name, url=receipt["url"], fetched=receipt["fetched"], files=files
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    is_whole = download["folder"].startswith(f"{what}-") and (cache_folder() / download["folder"]).is_dir()
    return download if is_whole else None


def _choose(named: str | None, what: str) -> Path | None:
    if named:
        return None if named == NO_DATA else Path(named)
    download = download_of(what)
    return cache_folder() / download["folder"] if download else None


def history_files(meta_db: str | None) -> tuple[Path, ...]:
    """The history, and the overlay beside it: the one named, or else the environment's, or else the downloaded one."""
    path = _choose(meta_db or os.environ.get("RIGFORM_META_DB"), "history")
    if path is None:
        return ()
    path = path / HISTORY_FILE if path.is_dir() else path
    overlay = path.with_name(OVERLAY_FILE)
    return (path, overlay) if overlay.is_file() and overlay != path else (path,)


def hash_list_files(hashes: str | Sequence[str] | None) -> tuple[Path, ...]:
    """The lists and folders named, or else the downloaded lists. `none` sets aside those before it."""
    files: list[Path] = []
    for named in [hashes] if isinstance(hashes, str) else hashes or [""]:
        files = [] if named == NO_DATA else [*files, *_lists_at(named)]
    return tuple(dict.fromkeys(files))


def _lists_at(hashes: str) -> tuple[Path, ...]:
    """Parts are in the order of their numbers."""
    path = _choose(hashes, "hashes")
    if path is None or path.is_file():
        return (path,) if path else ()
    try:
        matches = [(LIST_NAME.fullmatch(file.name), file) for file in path.iterdir()]
    except OSError as error:
        raise cannot_read(error) from error
    if hashes and not any(match for match, _ in matches):
        raise usage_error(codes.BAD_HASH_LIST, "the folder has no hash list, such as hashes.binfields.txt", file=hashes)
    return tuple(
        file for *_, file in sorted((match[1].lower(), int(match[2] or -1), file) for match, file in matches if match)
    )


def fingerprint(files: Sequence[Path]) -> str:
    """Changes when any of the files does. A large one is judged by its size and time, since reading it takes too long."""
    try:
        states = tuple(map(_State.of, files))
        # As in git, a file's state stands for its content, unless it changed so lately that the next change may not show.
        is_settled = all(time.time_ns() - max(one.modified, one.changed) > _SETTLING_NANOSECONDS for one in states)
        return (_digest if is_settled else _digest.__wrapped__)(states)
    except OSError as error:
        raise cannot_read(error) from error


class _State(NamedTuple):
    file: Path
    identity: int
    size: int
    modified: int
    changed: int

    @classmethod
    def of(cls, file: Path) -> "_State":
        status = file.stat()
        return cls(file, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=16)
def _digest(states: tuple[_State, ...]) -> str:
    digest = xxh3_64()
    for file, _, size, modified, _ in states:
        digest.update(os.fsencode(f"{file.name} {size}\n"))
        digest.update(file.read_bytes() if size <= _LARGEST_READ_WHOLE else b"%d" % modified)
    return digest.hexdigest()


def history_fingerprint(scope: Scope) -> str:
    return fingerprint(history_files(scope.option("meta_db")))


def hash_lists_fingerprint(scope: Scope) -> str:
    return fingerprint(hash_list_files(scope.option("hashes")))


def cannot_read(error: OSError) -> UsageError:
    return file_error("read", error.filename, error)
