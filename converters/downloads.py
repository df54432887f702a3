"""Download League's public data into the cache. This is the only module that touches the network."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from rigform.converters.hash_lists import LIST_LINE, HashLists
from rigform.converters.safe_write import write_file
from rigform.schemas.findings import RigformError, file_error, usage_error
from rigform.schemas.league.data import find_catalogue
from rigform.schemas.league.data.index import discard_indexes
from rigform.schemas.league.data.locations import (
    HISTORY_FILE,
    OVERLAY_FILE,
    Download,
    cache_folder,
    download_of,
    hash_list_files,
    receipt_file,
)
from rigform.schemas.league.names import Role
from rigform.schemas.release import VERSION

Progress = Callable[[int | None, str], AbstractContextManager[Callable[[int], object]]]
"""Takes a file's size and name, and gives the function that counts its bytes."""

_LISTS = [f"hashes.{role.value}.txt" for role in Role if role is not Role.WIDE_VALUE]
_LARGEST_DOWNLOAD = 2**31
_TIMEOUTS_FOR_A_FILE = 60
"""A server that trickles never times out, so a whole file has a limit too."""


@dataclass(frozen=True)
class Server:
    url: str
    """Of the folder that has the files."""
    timeout: float
    progress: Progress

    def fetch(self, name: str, folder: Path, *, is_optional: bool = False) -> None:
        address = f"{self.url.rstrip('/')}/{name}"
        try:
            if not address.startswith(("https://", "http://")):
                raise ValueError("the address must start with https:// or http://")
            self._copy(address, folder / name)
        except (OSError, ValueError, HTTPException) as error:
            if isinstance(error, HTTPError):
                error.close()
                if is_optional and error.code == 404:
                    return
            cause = error if isinstance(error, HTTPError) else getattr(error, "reason", error)
            raise usage_error("cannot-download", f"cannot download: {cause}", file=address) from None

    def _copy(self, address: str, target: Path) -> None:
        deadline = time.monotonic() + _TIMEOUTS_FOR_A_FILE * self.timeout
        with urlopen(Request(address, headers={"User-Agent": f"rigform/{VERSION}"}), timeout=self.timeout) as response:
            size = response.length
            with target.open("xb") as stream, self.progress(size, target.name) as advance:
                while chunk := response.read1(2**20):
                    advance(stream.write(chunk))
                    if time.monotonic() > deadline or stream.tell() > _LARGEST_DOWNLOAD:
                        raise ValueError(f"it had not ended after {stream.tell()} bytes")
                if size not in (None, stream.tell()):
                    raise ValueError(f"it ended after {stream.tell()} of {size} bytes")
                stream.flush()
                os.fsync(stream.fileno())


def update_history(server: Server) -> None:
    with _replacing("history", server.url) as folder:
        server.fetch(HISTORY_FILE, folder)
        server.fetch(OVERLAY_FILE, folder, is_optional=True)
        find_catalogue(str(folder))


def update_hash_lists(server: Server) -> None:
    with _replacing("hashes", server.url) as folder:
        for name in _LISTS:
            server.fetch(name, folder)
            with (folder / name).open(encoding="utf-8-sig", errors="replace") as stream:
                if not LIST_LINE.fullmatch(stream.readline(2**16)):
                    raise usage_error("cannot-download", "this is not a hash list", file=str(folder / name))
        HashLists(hash_list_files(str(folder))).open_index()


@contextmanager
def _replacing(what: str, url: str) -> Iterator[Path]:
    """A new folder, which takes the place of the old one only once it is whole, checked and indexed."""
    old, folder = download_of(what), cache_folder() / f"{what}-{os.urandom(8).hex()}"
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise file_error("write", cache_folder(), error) from error
    try:
        yield folder
        receipt = Download(folder=folder.name, url=url, fetched=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC")
        write_file(receipt_file(what), json.dumps(receipt).encode())
    except BaseException as error:
        if (download_of(what) or {"folder": ""})["folder"] != folder.name:
            _discard(folder)
        if isinstance(error, RigformError):
            cause = error.findings[0]
            address = (cause.file or "").replace(f"{folder}{os.sep}", f"{url.rstrip('/')}/")
            raise usage_error(cause.code, cause.message + "; the old copy is kept" * bool(old), file=address) from None
        raise
    if old:
        _discard(cache_folder() / old["folder"])


def _discard(folder: Path) -> None:
    for file in folder.glob("*"):
        discard_indexes([file])
    shutil.rmtree(folder, ignore_errors=True)
