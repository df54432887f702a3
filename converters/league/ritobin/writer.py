"""Write a document as the text that ritobin would."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from rigform.converters.league.ritobin.lexer import INDENT
from rigform.converters.league.ritobin.literals import NEGATIVE_NAN, format_float, format_string
from rigform.converters.league.ritobin.sections import is_whole_file
from rigform.schemas.core.codes import NOT_KEPT
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.memo import Memo
from rigform.schemas.league.document.structure import encode, pass_over
from rigform.schemas.league.document.structure_pass import StructurePass
from rigform.schemas.league.document.walk import items_of
from rigform.schemas.league.wire.encoding import Encoded, EncodeObject, EncodeValue, Encoding, only_item
from rigform.schemas.league.wire.hashing import HEX, IDENTIFIER, NAME, name_hash
from rigform.schemas.league.wire.notation import string_bytes
from rigform.schemas.league.wire.types import BOOLEANS, FLOAT_COUNTS, HASHERS, WIDE_HASH, WireType

_NEW_LINE = b"\n" + INDENT.encode()
_NOT_KEPT = "ritobin text cannot keep"
_KEPT_NAMES = ("inf", "-inf", "nan", "nan:0x7fc00000", NEGATIVE_NAN)


def write(document: Document) -> tuple[bytes, list[Finding]]:
    done = encode(document, _TextEncoding())
    findings = done.encoded.unkept
    if not done.walker.root and "tags" in (header := done.walker.document.data):
        what = f"the {header['tags']} numbering of type tags, so a bin made from it gets today's"
        findings.append(NOT_KEPT.finding(f"{_NOT_KEPT} {what}", "/data/tags"))
    return _file(done), locate(document, findings)


def write_with_faults(document: Document) -> bytes:
    """A value that no bin can hold is written as null."""
    return _file(pass_over(document, encoding=_TextEncoding()))


def _file(done: StructurePass) -> bytes:
    root, text = done.walker.root, done.encoded.root
    if root is None:
        return b"".join(_sections(done.walker.document.data, done.encoded))
    properties = root.properties()
    if root.class_name is not None or not properties or is_whole_file(properties):  # Braces say that it is one object.
        return text + b"\n"
    return text.replace(_NEW_LINE, b"\n")[2:-1]


def _sections(data: Mapping[str, Any], encoded: Encoded) -> Iterator[bytes]:
    yield b'#PROP_text\ntype: string = "%s"\nversion: u32 = %d\n' % (data["type"].encode(), data["version"])
    if data["version"] >= 2:
        yield b"linked: list[string] = %s\n" % _block(encoded.names["linked"])
    if encoded.names["deleted"]:
        yield b"deleted: list[hash] = %s\n" % _block(encoded.names["deleted"])
    yield from _section(b"entries", encoded.entries)
    if data["type"] == "PTCH":
        bodies = ((entry, _block([b"path: string = " + path, change])) for entry, path, change in encoded.records)
        yield from _section(b"patches", [_entry(entry, b"patch " + body) for entry, body in bodies])


def _section(key: bytes, entries: list[bytes]) -> list[bytes]:
    return [key + b": map[hash,embed] = {", *entries, b"\n}\n" if entries else b"}\n"]


def _entry(name: bytes, encoded: bytes) -> bytes:
    return (b"\n%s = %s" % (name, encoded)).replace(b"\n", _NEW_LINE)


def _block(lines: list[bytes]) -> bytes:
    """Every part is written without an indent, and gets one from each block around it."""
    return b"{\n    %b\n}" % b"\n".join(lines).replace(b"\n", _NEW_LINE) if lines else b"{}"


@lru_cache(2**14)
def _bare_name(spelling: str) -> bytes:
    return (spelling if IDENTIFIER.fullmatch(spelling) else NAME.hex(NAME.number(spelling))).encode()


@lru_cache(2**14)
def _start(key: str, value_type: WireType) -> bytes:
    spelling = str(value_type)
    return _bare_name(key) + (b"" if WIDE_HASH in spelling else f": {spelling} = ".encode())


def _has_name(value_type: WireType, value: Any) -> bool:
    keys = [pair.get("key") for pair in value if isinstance(pair, dict)] if value_type.key else []
    return any(isinstance(one, str) and not HEX.fullmatch(one) for one in [*items_of(value_type, value), *keys])


class _TextEncoding(Encoding):
    compiled_form = 2
    entry, start = staticmethod(_entry), staticmethod(_start)

    def __init__(self) -> None:
        self.floats = Memo(format_float)

    def class_start(self, class_name: str) -> bytes:
        return _bare_name(class_name) + b" "

    def null(self) -> bytes:
        return b"null"

    def pair(self, key: bytes, item: bytes) -> bytes:
        return key + b" = " + item

    def value_encoder(self, value_type: WireType) -> EncodeValue:
        encode_items: EncodeValue = (lambda value, items: _block(items)) if value_type.container else only_item
        if WIDE_HASH not in (spelling := f": {value_type} = "):
            return encode_items
        # A wide hash may be given as a name only where the type says how to hash it.
        types = spelling.encode(), spelling.replace(WIDE_HASH, "hash[u64,xxh3]").encode()
        return lambda value, items: types[_has_name(value_type, value)] + encode_items(value, items)

    def object_encoder(self, class_name: str | None, is_pointer: bool) -> EncodeObject:
        if class_name is None:
            return _block
        reads_as_no_object = is_pointer and class_name == "null"
        start = self.class_start(NAME.hex(name_hash(class_name)) if reads_as_no_object else class_name)
        return lambda properties: start + _block(properties)

    def plain(self, item: str, value: Any, warnings: list[str]) -> bytes:
        if item == "f32":
            return self._numbers([value], warnings)
        if item == "mtx44":
            return _block([self._numbers(value[start : start + 4], warnings) for start in range(0, 16, 4)])
        if item in FLOAT_COUNTS or item == "rgba":
            return b"{ %b }" % self._numbers(value, warnings)
        if item == "string":
            text = value if isinstance(value, str) else string_bytes(value).decode(errors="surrogateescape")
            return format_string(text).encode(errors="surrogateescape")
        if item in HASHERS:
            return (value if HEX.fullmatch(value) else format_string(value)).encode(errors="surrogateescape")
        if item in BOOLEANS:
            if isinstance(value, dict):
                warnings.append(f"{_NOT_KEPT} the byte {string_bytes(value)[0]} of this {item}")
                value = any(string_bytes(value))
            return b"true" if value else b"false"
        return b"null" if value is None else b"%d" % int(value)

    def _numbers(self, numbers: list[float | str], warnings: list[str]) -> bytes:
        texts = []
        for number in numbers:
            if isinstance(number, str) and number.lower() not in _KEPT_NAMES:
                warnings.append(f"{_NOT_KEPT} the bits of {number}")
            # The two zeros are equal as keys.
            texts.append(self.floats[number] if number else "-0" if str(number) == "-0.0" else "0")
        return ", ".join(texts).encode()
