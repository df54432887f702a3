"""A zip's members by their bytes. zipfile would respell names and recompress everything, and refuses a wrong CRC."""

import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from rigform.converters.packages.visit import UnreadableMember

_ENCRYPTED, _HAS_DESCRIPTOR, _UTF8_NAME = 0x1, 0x8, 0x800
_ZIP64_EXTRA, _IN_ZIP64 = 1, b"\xff" * 4


class _Layout(NamedTuple):
    """Where a header has its fields. Both sizes follow the CRC, and the extra field's length follows the name's."""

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
    """At most `most` bytes, or all, which may be fewer than it declares. Raises UnreadableMember."""
    if info.flag_bits & _ENCRYPTED:
        raise UnreadableMember("it is encrypted; pack it again without a password")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableMember(f"it is compressed by method {info.compress_type}; pack it again with Deflate")
    start, limit = _data_start(raw, info), info.file_size + 1 if most is None else most
    stored = memoryview(raw)[start : start + info.compress_size]
    if info.compress_type == ZIP_STORED or not info.compress_size:
        content, has_ended = bytes(stored[:limit]), len(stored) == info.compress_size
    else:
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            content, has_ended = inflater.decompress(stored, limit), inflater.eof
        except zlib.error as error:
            raise UnreadableMember(f"it is damaged: {error}") from None
    if len(content) > info.file_size:
        raise UnreadableMember(f"it has more than the {info.file_size} bytes that it declares")
    if len(content) < min(limit, info.file_size) and not (has_ended and info.compress_size):
        raise UnreadableMember(f"it ends after {len(content)} of its {info.file_size} bytes")
    return content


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

    def describe(self, content: bytes, stored: bytes) -> None:
        self.content[self._layout.flags] &= ~_HAS_DESCRIPTOR
        struct.pack_into("<I", self.content, self._layout.crc, zlib.crc32(content))
        for (form, position), size in zip(list(self._wide_fields()), (len(content), len(stored)), strict=False):
            struct.pack_into(form, self.content, position, size)

    def move(self, distance: int) -> None:
        *_, (form, position) = self._wide_fields()
        _add(self.content, form, position, distance)


def _add(record: bytearray, form: str, position: int, amount: int) -> None:
    struct.pack_into(form, record, position, struct.unpack_from(form, record, position)[0] + amount)


def replace_members(raw: bytes, package: ZipFile, changed: Mapping[int, bytes]) -> bytes:
    """Only the content, sizes and CRC of the members at those indexes change, and positions. Raises ValueError."""
    try:
        return _spliced(raw, package, changed)
    except struct.error:
        raise ValueError("a header is damaged") from None


def _spliced(raw: bytes, package: ZipFile, changed: Mapping[int, bytes]) -> bytes:
    members, parts, copied = package.infolist(), [], 0
    starts = sorted([*(info.header_offset for info in members), package.start_dir])
    stored: dict[int, bytes] = {}
    growths: dict[int, int] = {}
    for index in sorted(changed, key=lambda index: members[index].header_offset):
        info, content = members[index], changed[index]
        start, data_start = info.header_offset, _data_start(raw, info)
        end, following = data_start + info.compress_size, bisect_left(starts, start) + 1
        if start >= package.start_dir or starts[following] < end:
            raise ValueError(f"{info.filename} overlaps another member")
        stored[index] = content if info.compress_type == ZIP_STORED else zlib.compress(content, wbits=-zlib.MAX_WBITS)
        header = _Header(raw[start:data_start], _LOCAL)
        header.describe(content, stored[index])
        parts += [raw[copied:start], bytes(header.content), stored[index]]
        copied = starts[following] if info.flag_bits & _HAS_DESCRIPTOR else end
        growths[copied] = len(stored[index]) - (copied - data_start)
    parts.append(raw[copied : package.start_dir])
    ends, distances = list(growths), [0, *accumulate(growths.values())]
    position = package.start_dir
    for index, info in enumerate(members):
        length = _CENTRAL.name + sum(struct.unpack_from("<HHH", raw, position + _CENTRAL.name_length))
        header = _Header(raw[position : position + length], _CENTRAL)
        if index in changed:
            header.describe(changed[index], stored[index])
        header.move(distances[bisect_right(ends, info.header_offset)])
        parts.append(bytes(header.content))
        position += length
    return b"".join([*parts, _moved_ending(raw[position:], distances[-1])])


def _moved_ending(content: bytes, distance: int) -> bytes:
    """The records that say where the list of members is."""
    ending, position = bytearray(content), 0
    if ending.startswith(b"PK\6\6"):
        locator = 12 + struct.unpack_from("<Q", ending, 4)[0]
        _add(ending, "<Q", 48, distance)
        _add(ending, "<Q", locator + 8, distance)
        position = locator + 20
    if ending[position : position + 4] != b"PK\5\6":
        raise ValueError("its list of members has an unknown ending")
    if ending[position + 16 : position + 20] != _IN_ZIP64:
        _add(ending, "<I", position + 16, distance)
    return bytes(ending)
