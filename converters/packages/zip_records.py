"""A zip's members by their bytes. zipfile would respell names and recompress everything, and refuses a wrong CRC."""

import io
import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from mmap import mmap
from typing import NamedTuple
from weakref import WeakValueDictionary
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from rigform.converters.core.system.digests import digest
from rigform.converters.core.system.pieces import Buffer, Pieces, chunks_of, spooled
from rigform.converters.packages.visit import UnreadableMember

_ENCRYPTED, _HAS_DESCRIPTOR, _UTF8_NAME = 0x1, 0x8, 0x800
_ZIP64_EXTRA, _IN_ZIP64 = 1, b"\xff" * 4
_LARGE_BYTES, _INFLATED_AT_ONCE = 2**22, 2**14
_WORTH_DEFLATING = 0.9
_spools: "WeakValueDictionary[object, mmap]" = WeakValueDictionary()
"""So that listing a package and rewriting it unpack a member once."""


class _Layout(NamedTuple):
    """The offsets of a header's fields. Both sizes follow the CRC, and the extra field's length follows the name's."""

    flags: int
    crc: int
    name_length: int
    name: int
    wide_fields: tuple[int, ...]
    """The size, the stored size and the position, in the order in which a Zip64 extra field has them."""


_LOCAL, _CENTRAL = _Layout(6, 14, 26, 30, (22, 18)), _Layout(8, 16, 28, 46, (24, 20, 42))


def name_bytes(info: ZipInfo) -> bytes:
    return info.orig_filename.encode("utf-8" if info.flag_bits & _UTF8_NAME else "cp437")


def unpack_member(raw: bytes, info: ZipInfo, most: int | None = None) -> bytes:
    """Unpack at most `most` bytes, or all, which may be fewer than it declares. Raises UnreadableMember."""
    return b"".join(_unpacked_chunks(_stored(raw, info), info, most))


def member_view(raw: bytes, info: ZipInfo) -> memoryview:
    """View a whole member, and a large one with no copy in memory. Raises UnreadableMember."""
    stored = _stored(raw, info)
    if info.compress_type == ZIP_STORED and len(stored) == info.file_size:
        return stored
    if info.file_size > _LARGE_BYTES:
        with suppress(OSError, ValueError):  # There is no room for a temporary file, or the member is faulty.
            key = (digest(stored), info.compress_type, info.file_size)
            found = _spools[key] = _spools.get(key) or spooled(_unpacked_chunks(stored, info, None))
            return memoryview(found)
    return memoryview(unpack_member(raw, info))


def crc_of(content: Buffer | Pieces) -> int:
    return reduce(lambda crc, chunk: zlib.crc32(chunk, crc), chunks_of(content), 0)


def _stored(raw: bytes, info: ZipInfo) -> memoryview:
    if info.flag_bits & _ENCRYPTED:
        raise UnreadableMember("it is encrypted; pack it again without a password")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableMember(f"it is compressed by method {info.compress_type}; pack it again with Deflate")
    start = _data_start(raw, info)
    return memoryview(raw)[start : start + info.compress_size]


def _unpacked_chunks(stored: memoryview, info: ZipInfo, most: int | None) -> Iterator[Buffer]:
    limit = info.file_size + 1 if most is None else most
    if info.compress_type == ZIP_STORED or not info.compress_size:
        yield stored[:limit]
        size, has_ended = min(len(stored), limit), len(stored) == info.compress_size
    else:
        inflater, size = zlib.decompressobj(-zlib.MAX_WBITS), 0
        for start in range(0, len(stored), _INFLATED_AT_ONCE):  # zlib copies whatever input it does not use.
            if size >= limit or inflater.eof:
                break
            try:
                chunk = inflater.decompress(stored[start : start + _INFLATED_AT_ONCE], limit - size)
            except zlib.error as error:
                raise UnreadableMember(f"it is damaged: {error}") from None
            size += len(chunk)
            yield chunk
        has_ended = inflater.eof
    if size > info.file_size:
        raise UnreadableMember(f"it has more than the {info.file_size} bytes that it declares")
    if size < min(limit, info.file_size) and not (has_ended and info.compress_size):
        raise UnreadableMember(f"it ends after {size} of its {info.file_size} bytes")


def _data_start(raw: bytes, info: ZipInfo) -> int:
    position = info.header_offset
    if position < 0 or raw[position : position + 4] != b"PK\3\4" or position + _LOCAL.name > len(raw):
        raise UnreadableMember("its header is missing")
    return position + _LOCAL.name + int(sum(struct.unpack_from("<HH", raw, position + _LOCAL.name_length)))


class _Header:
    def __init__(self, content: bytes, layout: _Layout) -> None:
        self.content, self._layout = bytearray(content), layout

    def _wide_fields(self) -> Iterator[tuple[str, int]]:
        """The format and the position of each."""
        name_length, extra_length = struct.unpack_from("<HH", self.content, self._layout.name_length)
        extra = self._layout.name + name_length
        end = extra + extra_length
        while extra + 4 <= end and (found := struct.unpack_from("<HH", self.content, extra))[0] != _ZIP64_EXTRA:
            extra += 4 + found[1]
        extra += 4
        for position in self._layout.wide_fields:
            if self.content[position : position + 4] == _IN_ZIP64:
                yield "<Q", extra
                extra += 8
            else:
                yield "<I", position

    def describe(self, method: int, crc: int, sizes: tuple[int, int]) -> None:
        """The sizes are the unpacked and the stored one."""
        struct.pack_into("<H", self.content, self._layout.flags + 2, method)
        self.content[self._layout.flags] &= ~_HAS_DESCRIPTOR
        struct.pack_into("<I", self.content, self._layout.crc, crc)
        for (form, position), size in zip(list(self._wide_fields()), sizes, strict=False):
            struct.pack_into(form, self.content, position, size)

    def rename(self, name: str) -> None:
        layout, encoded = self._layout, name.encode()
        (old_length,) = struct.unpack_from("<H", self.content, layout.name_length)
        self.content[layout.name : layout.name + old_length] = encoded
        struct.pack_into("<H", self.content, layout.name_length, len(encoded))
        self.content[layout.flags + 1] |= 0 if name.isascii() else _UTF8_NAME >> 8

    def move(self, distance: int) -> None:
        *_, (form, position) = self._wide_fields()
        _add(self.content, form, position, distance)


def _add(record: bytearray, form: str, position: int, amount: int) -> None:
    struct.pack_into(form, record, position, struct.unpack_from(form, record, position)[0] + amount)


def build_zip(members: Mapping[str, bytes], stored: Container[str] = ()) -> bytes:
    """The same bytes for the same members, whenever they are packed."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as result:
        for name in sorted(members):
            info = ZipInfo(name)
            info.create_system, info.external_attr = 3, 0o100644 << 16
            result.writestr(info, members[name], ZIP_STORED if name in stored else ZIP_DEFLATED)
    return buffer.getvalue()


class ZipEdits(NamedTuple):
    contents: dict[int, bytes | Pieces]
    """By the member's index."""
    names: dict[int, str | None]
    """None removes it."""
    added: dict[str, bytes]
    copies: dict[str, int]
    """New members, with the content that the member of that index had."""


def edit_zip(raw: bytes, package: ZipFile, edits: ZipEdits) -> Pieces:
    """Rewrite a zip. Only the edited members' names, content, sizes and CRC change, and positions. Raises ValueError."""
    try:
        return _spliced(raw, package, edits)
    except struct.error:
        raise ValueError("a header is damaged") from None


def _spliced(raw: bytes, package: ZipFile, edits: ZipEdits) -> Pieces:
    members, (listed, ending) = package.infolist(), _listed(raw, package)
    starts = sorted([*(info.header_offset for info in members), package.start_dir])
    parts: list[Buffer | Pieces] = []
    view, copied = memoryview(raw), 0
    growths: dict[int, int] = {}
    copies = [_copy(raw, members[index], listed[index], name) for name, index in edits.copies.items()]
    for index in sorted({*edits.contents, *edits.names}, key=lambda index: members[index].header_offset):
        info, name = members[index], edits.names.get(index)
        start, data_start = info.header_offset, _data_start(raw, info)
        end, following = data_start + info.compress_size, bisect_left(starts, start) + 1
        if start >= package.start_dir or starts[following] < end:
            raise ValueError(f"{info.filename} overlaps another member")
        end = starts[following] if info.flag_bits & _HAS_DESCRIPTOR else end
        local, stored = _Header(raw[start:data_start], _LOCAL), Pieces([view[data_start:end]])
        if (content := edits.contents.get(index)) is not None:
            (method, stored), crc = _packed_again(content, info), crc_of(content)
            for header in (local, listed[index]):
                header.describe(method, crc, (len(content), len(stored)))
        for header in (local, listed[index]) if name else ():
            header.rename(str(name))
        record = Pieces([bytes(local.content), stored])
        if index in edits.names and name is None:
            record = Pieces([])
            del listed[index]
        parts += [view[copied:start], record]
        copied, growths[end] = end, len(record) - (end - start)
    parts.append(view[copied : package.start_dir])
    ends, distances = list(growths), [0, *accumulate(growths.values())]
    for index, header in listed.items():
        header.move(distances[bisect_right(ends, members[index].header_offset)])
    position = package.start_dir + distances[-1]
    for (header, record), index in zip(copies, edits.copies.values(), strict=True):
        header.move(position - members[index].header_offset)
        parts.append(record)
        position += len(record)
    added = ZipFile(io.BytesIO(added_raw := build_zip(edits.added)))
    added_headers = list(_listed(added_raw, added)[0].values())
    for header in added_headers:
        header.move(position)
    headers = [*listed.values(), *(header for header, _ in copies), *added_headers]
    directory = b"".join(header.content for header in headers)
    growth = len(directory) - (len(raw) - len(ending) - package.start_dir)
    ending = _moved_ending(ending, len(headers) - len(members), growth, position + added.start_dir - package.start_dir)
    return Pieces([*parts, added_raw[: added.start_dir], directory, ending])


def _copy(raw: bytes, info: ZipInfo, listed: _Header, name: str) -> tuple[_Header, Pieces]:
    """Copy a member: its header for the list, which is yet to be moved, and its record."""
    start = _data_start(raw, info)
    local, central = _Header(raw[info.header_offset : start], _LOCAL), _Header(bytes(listed.content), _CENTRAL)
    for header in (local, central):
        header.describe(info.compress_type, info.CRC, (info.file_size, info.compress_size))
        header.rename(name)
    return central, Pieces([bytes(local.content), memoryview(raw)[start : start + info.compress_size]])


def _packed_again(content: bytes | Pieces, info: ZipInfo) -> tuple[int, Pieces]:
    """The method and the stored bytes. Deflating a large member takes many seconds, so it must be worth them."""
    is_large = len(content) > _LARGE_BYTES
    if info.compress_type == ZIP_STORED or (is_large and info.compress_size > _WORTH_DEFLATING * info.file_size):
        return ZIP_STORED, Pieces([content])
    deflater = zlib.compressobj(zlib.Z_BEST_SPEED if is_large else zlib.Z_DEFAULT_COMPRESSION, wbits=-zlib.MAX_WBITS)
    return ZIP_DEFLATED, Pieces([*map(deflater.compress, chunks_of(content)), deflater.flush()])


def _listed(raw: bytes, package: ZipFile) -> tuple[dict[int, _Header], bytes]:
    """The headers in the list of members, and what follows them."""
    headers, position = {}, package.start_dir
    for index in range(len(package.infolist())):
        length = _CENTRAL.name + sum(struct.unpack_from("<HHH", raw, position + _CENTRAL.name_length))
        headers[index] = _Header(raw[position : position + length], _CENTRAL)
        position += length
    return headers, raw[position:]


def _moved_ending(content: bytes, more_members: int, growth: int, distance: int) -> bytes:
    """The records that say how many members the list has, how long it is and where."""
    ending, position, changes = bytearray(content), 0, (more_members, more_members, growth, distance)
    if ending.startswith(b"PK\6\6"):
        locator = 12 + struct.unpack_from("<Q", ending, 4)[0]
        for field, amount in zip((24, 32, 40, 48, locator + 8), (*changes, growth + distance), strict=True):
            _add(ending, "<Q", field, amount)
        position = locator + 20
    if ending[position : position + 4] != b"PK\5\6":
        raise ValueError("its list of members has an unknown ending")
    for form, field, amount in zip(("<H", "<H", "<I", "<I"), (8, 10, 12, 16), changes, strict=True):
        if not ending.startswith(_IN_ZIP64[: struct.calcsize(form)], position + field):
            _add(ending, form, position + field, amount)
    return bytes(ending)
