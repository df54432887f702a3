"""League's `.wad.client`, version 3. Members have no names, only the hashes of their paths."""

import gzip
import hashlib
import io
import struct
import zlib
from collections.abc import Mapping
from typing import NamedTuple

import xxhash
import zstandard

from rigform.converters.archives import Member, Visit, check_size
from rigform.converters.hash_lists import names_for
from rigform.schemas.findings import Finding, Severity, data_error
from rigform.schemas.league.hashing import HEX
from rigform.schemas.league.names import Role

_HEADER_SIZE, _ROW = 272, struct.Struct("<QIIIB3sQ")
_RAW, _GZIP, _REDIRECT, _ZSTANDARD, _PIECES = range(5)
_BIN_STARTS = (b"PROP", b"PTCH", b"#PRO", b"#PTC")
_ZSTANDARD_MAGIC = b"\x28\xb5\x2f\xfd"


class Row(NamedTuple):
    path_hash: int
    position: int
    stored_size: int
    size: int
    storage: int
    """Its kind in the low four bits, and its number of pieces in the high four."""
    first_piece: bytes
    checksum: int


def read_table(raw: bytes, label: str) -> list[Row]:
    if len(raw) < _HEADER_SIZE:
        raise data_error("bad-package", "not a valid WAD: it ends inside its header", file=label, offset=len(raw))
    count = int.from_bytes(raw[_HEADER_SIZE - 4 : _HEADER_SIZE], "little")
    end = _HEADER_SIZE + count * _ROW.size
    if end > len(raw):
        message = f"not a valid WAD: a table of {count} members does not fit"
        raise data_error("bad-package", message, file=label, offset=_HEADER_SIZE - 4)
    rows = [Row(*values) for values in _ROW.iter_unpack(raw[_HEADER_SIZE:end])]
    for index, row in enumerate(rows):
        if row.position + row.stored_size > len(raw):
            message = f"not a valid WAD: member {row.path_hash:016x} lies past the end of the file"
            raise data_error("bad-package", message, file=label, offset=_HEADER_SIZE + index * _ROW.size)
    return rows


def unpack_member(raw: bytes, row: Row, most: int) -> bytes:
    """At most `most` bytes. Raises ValueError."""
    stored, kind = memoryview(raw)[row.position : row.position + row.stored_size], row.storage & 15
    try:
        if kind == _GZIP:
            return gzip.GzipFile(fileobj=io.BytesIO(stored)).read(most)
        if kind == _ZSTANDARD or (kind == _PIECES and stored[:4] == _ZSTANDARD_MAGIC):
            return zstandard.ZstdDecompressor().stream_reader(stored, read_across_frames=True).read(most)
    except (zstandard.ZstdError, zlib.error, OSError, EOFError) as error:
        raise ValueError(str(error)) from None
    if kind > _PIECES:
        raise ValueError(f"storage kind {kind} is unknown")
    return b"" if kind == _REDIRECT else bytes(stored[:most])


def rewrite(raw: bytes, visit: Visit, inside: str) -> bytes:
    rows, names = read_table(raw, visit.label(inside)), names_for(visit.reading)
    changed: dict[int, bytes] = {}
    for index, row in enumerate(rows):
        name = f"{inside}/{row.path_hash:016x}".lstrip("/")
        try:
            if unpack_member(raw, row, 4) not in _BIN_STARTS:
                continue
            visit.admit(row.size, name)
            if len(old := unpack_member(raw, row, row.size + 1)) != row.size:
                raise ValueError(f"it does not unpack to its {row.size} bytes")
        except ValueError as error:
            # Pieces may be a mix of raw and compressed, which only a table in another member tells apart.
            severity: Severity = "warning" if row.storage & 15 == _PIECES else "error"
            message = f"the member cannot be read: {error}"
            visit.on_finding(Finding("bad-package", severity, message, file=visit.label(name), offset=row.position))
            continue
        path = names.spell(Role.FILE, row.path_hash)
        name = f"{name}.bin" if HEX.fullmatch(path) else f"{inside}/{path}".lstrip("/")
        if (
            raw[3] >= 1
            and row.checksum
            and row.checksum != _checksum(raw[row.position : row.position + row.stored_size], raw[3])
        ):
            visit.on_finding(
                Finding(
                    "bad-checksum", "warning", "its checksum is wrong, so it may be damaged", file=visit.label(name)
                )
            )
        new = visit.on_member(Member(name, old))
        if new is not None and new != old:
            changed[index] = new
    return build_wad(raw, rows, changed) if changed else raw


def _checksum(stored: bytes, minor_version: int) -> int:
    return (
        xxhash.xxh3_64_intdigest(stored)
        if minor_version >= 1
        else int.from_bytes(hashlib.sha256(stored).digest()[:8], "little")
    )


def build_wad(raw: bytes, rows: list[Row], changed: Mapping[int, bytes]) -> bytes:
    """The other members keep their stored bytes, and those that shared them still do."""
    parts: list[bytes] = []
    positions: dict[tuple[int, int] | bytes, int] = {}
    end = _HEADER_SIZE + len(rows) * _ROW.size
    rows = list(rows)
    for index, row in sorted(enumerate(rows), key=lambda item: item[1].position):
        key: tuple[int, int] | bytes = (row.position, row.stored_size)
        if index in changed:
            kind = _RAW if row.storage == _RAW else _ZSTANDARD
            key = changed[index] if kind == _RAW else zstandard.compress(changed[index])
            row = Row(row.path_hash, 0, len(key), len(changed[index]), kind, bytes(3), _checksum(key, raw[3]))
        if key not in positions:
            positions[key], end = end, end + row.stored_size
            parts.append(key if isinstance(key, bytes) else raw[key[0] : key[0] + key[1]])
            check_size(end, end, "the rewritten WAD")
        rows[index] = row._replace(position=positions[key])
    return b"".join([raw[:_HEADER_SIZE], *(_ROW.pack(*row) for row in rows), *parts])
