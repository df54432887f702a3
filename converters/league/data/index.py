"""A table from hashes to text, built once from large files and kept in the cache as SQLite."""

import os
import re
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from rigform.converters.core.system.files import cache_folder
from rigform.converters.core.system.safe_write import building, discard
from rigform.schemas.core.findings import usage_error
from rigform.schemas.core.memo import method_cache
from rigform.schemas.core.release import VERSION
from rigform.schemas.league import codes

Row = tuple[int, int, str]
"""A hash, the section that it is in, and its text."""

_SMALLEST_KEPT = 2**17
"""Smaller sources are indexed in memory in a few milliseconds."""
_MOST_REMEMBERED = 2**14
"""The files of a job share most of their hashes."""
_SHIFT = 2**63
"""SQLite's integers are signed."""


class Index:
    def __init__(self, sources: Sequence[Path], content: str, read_rows: Callable[[], Iterable[Row]]) -> None:
        """Open or build an index. `content` is the sources' fingerprint. Without a cache, it stays in memory."""
        self._lock = threading.Lock()
        self._path = cache_folder() / "indexes" / f"{index_prefix(sources)}-{content}-{VERSION}.sqlite"
        kept = None
        if sum(source.stat().st_size for source in sources) >= _SMALLEST_KEPT:
            with suppress(OSError, sqlite3.Error):
                kept = self._open() or self._build(sources, read_rows)
        self._connection = kept or _fill(sqlite3.connect(":memory:", check_same_thread=False), read_rows())
        weakref.finalize(self, self._connection.close)
        self.find = method_cache(self._find, _MOST_REMEMBERED)

    def _open(self) -> sqlite3.Connection | None:
        with suppress(sqlite3.Error):
            connection = sqlite3.connect(
                f"{self._path.absolute().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
            )
            try:
                connection.execute("SELECT text FROM rows WHERE hash = 0").fetchall()
            except sqlite3.Error:
                connection.close()
                raise
            return connection
        return None

    def _build(self, sources: Sequence[Path], read_rows: Callable[[], Iterable[Row]]) -> sqlite3.Connection | None:
        with building(self._path) as temporary, closing(sqlite3.connect(temporary)) as connection:
            _fill(connection, read_rows())
        discard_indexes(sources, keep=self._path)
        return self._open()

    def _find(self, number: int) -> list[tuple[int, str]]:
        """Find each section and text that a hash has, in the order in which they were read."""
        return self._query("SELECT section, text FROM rows WHERE hash = ? ORDER BY rowid", number - _SHIFT)

    def texts(self, section: int, number: int) -> list[str]:
        return [text for found, text in self.find(number) if found == section]

    def section(self, section: int) -> list[tuple[int, str]]:
        rows = self._query("SELECT hash, text FROM rows WHERE section = ? ORDER BY rowid", section)
        return [(number + _SHIFT, text) for number, text in rows]

    def starting_with(self, start: str) -> list[str]:
        """Find texts by their start, in any letter case. This reads the whole table."""
        pattern = re.sub(r"[%_\\]", r"\\\g<0>", start) + "%"
        return [
            text for _, text in self._query(r"SELECT section, text FROM rows WHERE text LIKE ? ESCAPE '\'", pattern)
        ]

    def _query(self, statement: str, value: int | str) -> list[tuple[int, str]]:
        try:
            with self._lock:
                return self._connection.execute(statement, (value,)).fetchall()
        except OverflowError:
            return []
        except sqlite3.Error as error:
            raise usage_error(
                codes.BAD_INDEX, f"this index is damaged ({error}); delete it", file=str(self._path)
            ) from None


def index_prefix(sources: Sequence[Path]) -> str:
    return xxh3_64_hexdigest(os.fsencode(sources[0].absolute()))


def discard_indexes(sources: Sequence[Path], keep: Path | None = None) -> None:
    """Delete the indexes of earlier contents of the same files."""
    for old in (cache_folder() / "indexes").glob(f"{index_prefix(sources)}-*") if sources else ():
        if old != keep:
            discard(old)


def _fill(connection: sqlite3.Connection, rows: Iterable[Row]) -> sqlite3.Connection:
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TABLE rows (hash INTEGER, section INTEGER, text TEXT)")
        shifted = ((number - _SHIFT, section, text) for number, section, text in rows)
        connection.executemany("INSERT INTO rows VALUES (?, ?, ?)", shifted)
        connection.execute("CREATE INDEX by_hash ON rows (hash)")
        connection.commit()
    except BaseException:
        connection.close()
        raise
    return connection
