"""Packages built by hand."""

import gzip
import io
import struct
import zipfile

import xxhash
import zstandard


def member_info(name):
    info = zipfile.ZipInfo(name, (2011, 1, 2, 3, 4, 6))
    info.filename = name  # On Windows, zipfile has replaced its backslashes.
    return info


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(member_info(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def wad(members, kind=3, size=None):
    table, body = b"", b""
    for number, content in sorted(members.items()):
        stored = {0: bytes, 1: gzip.compress, 3: zstandard.compress}[kind](content)
        position = 272 + 32 * len(members) + len(body)
        table += struct.pack(
            "<QIIIB3xQ", number, position, len(stored), size or len(content), kind, xxhash.xxh3_64_intdigest(stored)
        )
        body += stored
    return b"RW\3\4" + bytes(264) + struct.pack("<I", len(members)) + table + body


def unzipped(path):
    with zipfile.ZipFile(path) as package:
        assert package.testzip() is None
        return {info.filename: package.read(info) for info in package.infolist()}


def unwad(raw):
    members = {}
    for index in range(struct.unpack_from("<I", raw, 268)[0]):
        number, position, stored_size, size, kind, checksum = struct.unpack_from("<QIIIB3xQ", raw, 272 + 32 * index)
        stored = raw[position : position + stored_size]
        members[number] = (
            zstandard.decompress(stored, size) if kind == 3 else gzip.decompress(stored) if kind else stored
        )
        assert (len(members[number]), xxhash.xxh3_64_intdigest(stored)) == (size, checksum)
    return members
