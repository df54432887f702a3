"""Write a document straight to a bin.

This writer takes only data that is tidy and fully typed, as a reader leaves it. Anything else goes through the tree
first, which either tidies it or says exactly what is wrong.
"""

import struct
from collections.abc import Callable, Mapping
from typing import Any

from rigform.converters.league.bin.tags import (
    CONTAINER_START,
    FIXED_SIZES,
    INTEGER_FORMATS,
    NUMBERINGS,
    OBJECT_START,
    U16,
    U32,
    Numbering,
)
from rigform.converters.support.memo import Memo, memoized
from rigform.schemas.core.codes import UNWRITABLE, WRONG_KIND
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.floats import float32_bytes, float32_fault
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.names import Names
from rigform.schemas.league.notation import BIN_KIND, MAX_OBJECT_DEPTH, misplaced_sections
from rigform.schemas.league.packing import repacked
from rigform.schemas.league.strings import string_bytes
from rigform.schemas.league.structure import sound
from rigform.schemas.league.walk import Walker
from rigform.schemas.league.wire_types import BOOLEANS, FLOAT_COUNTS, HASHERS, WireType, wire_type

Encode = Callable[[Any], bytes]

_UNTIDY = (KeyError, TypeError, ValueError, AttributeError, OverflowError, struct.error)
_TINY = 1e-38
"""A smaller float may become 0, and so needs a closer look."""
_pack_float = struct.Struct("<f").pack
_SECTIONS = {"type", "version", "tags", "linked", "deleted", "entries", "patches", "types"}


def write(document: Document) -> tuple[bytes, list[Finding]]:
    if document.kind != BIN_KIND:
        message = f"only a {BIN_KIND} can be written as bin, and this is a {document.kind}"
        raise DataError(locate(document, [WRONG_KIND.finding(message)]))
    try:
        content = _Writer(document.data).file()
    except _UNTIDY:
        walker = sound(document, for_native_form=True).walker
        if faults := _types_without_a_tag(walker):
            raise DataError(locate(document, faults)) from None
        content = _Writer(repacked(walker, Names().respell, use_names=False)).file()
    return content, []


def _types_without_a_tag(walker: Walker) -> list[Finding]:
    numbering, faults = NUMBERINGS[walker.document.data.get("tags")], []
    for held in walker.properties():
        try:
            numbering.tags(held.type or WireType("none"))
        except KeyError:
            message = f"the {numbering.name} numbering has no tag for {held.type}; remove data.tags to use today's"
            faults.append(UNWRITABLE.finding(message, held.path, fix=None))
    return faults


def _raw_bytes(value: Any) -> bytes:
    if type(value) is not dict or len(value) != 1:
        raise TypeError
    return string_bytes(value)


def _string(value: Any) -> bytes:
    raw = value.encode() if type(value) is str else _raw_bytes(value)
    return U16.pack(len(raw)) + raw


def _boolean(value: Any) -> bytes:
    if value is True or value is False:
        return b"\1" if value else b"\0"
    (byte,) = _raw_bytes(value)
    return bytes([byte])


def _float(value: Any) -> bytes:
    if type(value) is float and (not value or not -_TINY < value < _TINY):
        return _pack_float(value)
    if type(value) is bool or float32_fault(value):
        raise ValueError
    return float32_bytes(value)


def _colour(value: Any) -> bytes:
    if bool in map(type, _items(value)):
        raise TypeError
    return struct.pack("4B", *value)


def _integer_from_text(text: Any) -> int:
    if str(number := int(text)) != text:
        raise ValueError
    return number


def _nothing(value: Any) -> bytes:
    if value is not None:
        raise TypeError
    return b""


def _items(value: Any) -> Any:
    if type(value) not in (list, tuple):
        raise TypeError
    return value


def _plain_encoder(item: str) -> Encode:
    if item in BOOLEANS:
        return _boolean
    if item in INTEGER_FORMATS:
        pack_integer, may_be_text = struct.Struct("<" + INTEGER_FORMATS[item]).pack, FIXED_SIZES[item] == 8
        return lambda value: pack_integer(
            value if type(value) is int else _integer_from_text(value) if may_be_text else None
        )
    if item in HASHERS:
        hasher = HASHERS[item]
        return memoized(lambda spelling: hasher.number(spelling + "").to_bytes(hasher.width, "little"))
    if item in FLOAT_COUNTS:
        pack_floats, pack_bytes = (
            struct.Struct(f"<{FLOAT_COUNTS[item]}f").pack,
            struct.Struct("4s" * FLOAT_COUNTS[item]).pack,
        )

        def vector(value: Any) -> bytes:
            for part in value if type(value) is list else _items(value):
                if type(part) is not float or (part and -_TINY < part < _TINY):
                    return pack_bytes(*map(_float, value))
            return pack_floats(*value)

        return vector
    others: dict[str, Encode] = {
        "f32": _float,
        "string": _string,
        "none": _nothing,
        "rgba": _colour,
    }
    return others[item]


class _Writer:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self._numbering: Numbering = NUMBERINGS[data.get("tags")]
        self._encoders: Memo[WireType, Encode] = Memo(self._encoder)
        self._plans: Memo[str, dict[str, tuple[bytes, Encode]]] = Memo(self._class_plans)
        self._depth = 0

    def file(self) -> bytes:
        data, encode_name = self._data, self._encoders[WireType("link")]
        version, is_patch = data["version"], {"PROP": False, "PTCH": True}[data["type"]]
        if version is True or version not in (1, 2, 3) or data.keys() - _SECTIONS or misplaced_sections(data):
            raise ValueError
        parts = [b"PTCH", U32.pack(1), *self._counted("deleted", encode_name)] if is_patch else []
        parts += [b"PROP", U32.pack(int(version)), *(self._counted("linked", _string) if version >= 2 else ())]
        parts += self._counted("entries", lambda entry: U32.pack(name_hash(entry["$class"])))
        for entry in data.get("entries", ()):
            count, body = self._properties(entry, ("$class", "$name"))
            parts += [U32.pack(len(body) + 6), encode_name(entry["$name"]), U16.pack(count), body]
        return b"".join([*parts, *(self._counted("patches", self._record) if is_patch and version >= 3 else ())])

    def _counted(self, section: str, encode: Encode) -> list[bytes]:
        items = _items(self._data.get(section, ()))
        return [U32.pack(len(items)), *map(encode, items)]

    def _record(self, record: Mapping[str, Any]) -> bytes:
        if len(record) != 4:
            raise ValueError
        value_type = wire_type(record["type"])
        tags = self._numbering.tags(value_type)
        body = tags[:1] + _string(record["path"]) + tags[1:] + self._encoders[value_type](record["value"])
        return self._encoders[WireType("link")](record["entry"]) + U32.pack(len(body)) + body

    def _plan(self, key: str, spelling: str) -> tuple[bytes, Encode]:
        value_type = wire_type(spelling)
        return U32.pack(name_hash(key)) + self._numbering.tags(value_type), self._encoders[value_type]

    def _class_plans(self, class_name: str) -> dict[str, tuple[bytes, Encode]]:
        types = self._data.get("types", {}).get(class_name, {})
        if len(set(map(name_hash, types))) < len(types):
            raise ValueError
        return {key: self._plan(key, spelling) for key, spelling in types.items()}

    def _properties(self, found: Mapping[str, Any], skipped: tuple[str, ...]) -> tuple[int, bytes]:
        plans, parts = self._plans[found["$class"]], []
        if "$types" in found:
            plans = plans | {key: self._plan(key, spelling) for key, spelling in found["$types"].items()}
            if len(set(map(name_hash, plans))) < len(plans):
                raise ValueError
        for key, value in found.items():
            if key in plans:
                start, encode = plans[key]
                parts.append(start + encode(value))
            elif key == "$fields":
                for field in _items(value):
                    if len(field) != 3:
                        raise ValueError
                    start, encode = self._plan(field["key"], field["type"])
                    parts.append(start + encode(field["value"]))
            elif key not in skipped and key != "$types":
                raise KeyError(key)
        return len(parts), b"".join(parts)

    def _embed(self, found: Mapping[str, Any]) -> bytes:
        self._depth += 1
        if self._depth >= MAX_OBJECT_DEPTH:
            raise ValueError
        count, body = self._properties(found, ("$class",))
        self._depth -= 1
        return OBJECT_START.pack(name_hash(found["$class"]), len(body) + 2, count) + body

    def _pointer(self, found: Mapping[str, Any] | None) -> bytes:
        if found is None:
            return bytes(NAME.width)
        if not name_hash(found["$class"]):
            raise ValueError
        return self._embed(found)

    def _encoder(self, value_type: WireType) -> Encode:
        if value_type.container is None:
            objects: dict[str, Encode] = {"embed": self._embed, "pointer": self._pointer}
            return objects.get(value_type.item) or _plain_encoder(value_type.item)
        encode = self._encoders[WireType(value_type.item)]
        if value_type.container == "option":
            return lambda value: b"\0" if value is None else b"\1" + encode(None if value == [None] else value)
        if value_type.key:
            encode_key, encode_value = self._encoders[WireType(value_type.key)], encode

            def encode(pair: Any) -> bytes:
                return encode_key(pair["key"]) + encode_value(pair["value"]) if len(pair) == 2 else _nothing(pair)

        pack_start = CONTAINER_START.pack

        def encode_many(items: Any) -> bytes:
            body = b"".join(map(encode, items if type(items) is list else _items(items)))
            return pack_start(len(body) + 4, len(items)) + body

        return encode_many
