"""Write a document as a bin."""

import struct
from collections.abc import Callable
from functools import partial
from typing import Any

from rigform.converters.league.bin.tags import (
    CONTAINER_START,
    INTEGER_FORMATS,
    NUMBERINGS,
    OBJECT_START,
    U16,
    U32,
    Numbering,
)
from rigform.schemas.core.codes import UNWRITABLE, WRONG_KIND
from rigform.schemas.core.document import Document, locate, summary_of
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.floats import float32_bytes
from rigform.schemas.core.memo import memoized
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.structure import encode
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.encoding import Encoded, EncodeObject, EncodeValue, Encoding, only_item
from rigform.schemas.league.wire.hashing import NAME, Hasher, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, string_bytes
from rigform.schemas.league.wire.types import BOOLEANS, FLOAT_COUNTS, HASHERS, WireType


def write(document: Document) -> tuple[bytes, list[Finding]]:
    if document.kind != BIN_KIND:
        message = f"only a {BIN_KIND} can be written as bin, and this is a {document.kind}"
        raise DataError(locate(document, [WRONG_KIND.finding(message)]))
    encoding = _BinEncoding(NUMBERINGS.get(str(summary_of(document).get("tags")), NUMBERINGS[None]))
    done = encode(document, encoding)
    if encoding.untagged:
        raise DataError(locate(document, encoding.untagged_properties(done.walker)))
    header = summary_of(document)
    return _file(header["type"] == "PTCH", int(header["version"]), done.encoded), []


def _file(is_patch: bool, version: int, encoded: Encoded) -> bytes:
    parts: list[bytes | memoryview] = [b"PTCH", U32.pack(1), *_counted(encoded.names["deleted"])] if is_patch else []
    parts += [b"PROP", U32.pack(version), *(_counted(encoded.names["linked"]) if version >= 2 else ())]
    parts += _counted([entry[:4] for entry in encoded.entries])
    parts += [memoryview(entry)[4:] for entry in encoded.entries]
    if is_patch and version >= 3:
        # A record has no key, and has its path after the first tag of its type.
        bodies = ((entry, change[4:5] + path + change[5:]) for entry, path, change in encoded.records)
        parts += _counted([entry + U32.pack(len(body)) + body for entry, body in bodies])
    return b"".join(parts)


def _counted(items: list[bytes]) -> list[bytes]:
    return [U32.pack(len(items)), *items]


def _string(value: Any) -> bytes:
    return U16.pack(len(raw := string_bytes(value))) + raw


def _floats(layout: struct.Struct, numbers: list[Any]) -> bytes:
    try:
        return layout.pack(*numbers)
    except struct.error:  # One is a name, such as "inf".
        return b"".join(map(float32_bytes, numbers))


def _integer(code: str, value: int | str) -> bytes:
    return struct.pack(code, int(value))


def _hash(hasher: Hasher, spelling: str) -> bytes:
    return hasher.number(spelling).to_bytes(hasher.width, "little")


class _BinEncoding(Encoding):
    compiled_form = 1

    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self.untagged: set[WireType | None] = set()
        """The types that are younger than the numbering."""
        self._plain: dict[str, Callable[[Any], bytes]] = {
            **dict.fromkeys(BOOLEANS, lambda value: bytes([value]) if type(value) is bool else string_bytes(value)),
            **{item: partial(_integer, "<" + code) for item, code in INTEGER_FORMATS.items()},
            **{item: partial(_floats, struct.Struct(f"<{count}f")) for item, count in FLOAT_COUNTS.items()},
            **{item: memoized(partial(_hash, hasher)) for item, hasher in HASHERS.items()},
            "f32": float32_bytes,
            "none": lambda value: b"",
            "rgba": bytes,
            "string": _string,
        }

    def start(self, key: str, value_type: WireType) -> bytes:
        try:
            return U32.pack(name_hash(key)) + self._numbering.tags(value_type)
        except KeyError:
            self.untagged.add(value_type)
            return b""

    def plain(self, item: str, value: Any, warnings: list[str]) -> bytes:
        return self._plain[item](value)

    def null(self) -> bytes:
        return bytes(NAME.width)

    def value_encoder(self, value_type: WireType) -> EncodeValue:
        if value_type.container is None:
            return only_item
        if value_type.container == "option":
            return lambda value, items: b"\1" + items[0] if items else b"\0"
        pack_start = CONTAINER_START.pack
        return lambda value, items: pack_start(len(body := b"".join(items)) + 4, len(items)) + body

    def class_start(self, class_name: str) -> bytes:
        return U32.pack(name_hash(class_name))

    def entry(self, name: bytes, encoded: bytes) -> bytes:
        """It has its name after its size. Its class, which comes first, goes into the file's table."""
        return encoded[:4] + U32.pack(max(len(encoded) - 4, 0)) + name + encoded[8:]

    def object_encoder(self, class_name: str | None, is_pointer: bool) -> EncodeObject:
        pack_start, class_hash = OBJECT_START.pack, name_hash(str(class_name))
        return lambda properties: pack_start(class_hash, len(body := b"".join(properties)) + 2, len(properties)) + body

    def untagged_properties(self, walker: Walker) -> list[Finding]:
        cause = f"the {self._numbering.name} numbering has no tag for"
        return [
            UNWRITABLE.finding(f"{cause} {held.type}; remove data.tags to use today's", held.path, fix=None)
            for held in Census(walker).properties(lambda slot: slot.type in self.untagged)
        ]
