"""Type tags, in each of the three numberings that the game has had, and the sizes of values."""

from struct import Struct, calcsize

from rigform.schemas.league.wire.types import (
    FLOAT_COUNTS,
    HASHERS,
    ITEM_TYPES,
    KEY_TYPES,
    WIDE_HASH,
    WireType,
)

U16, U32 = Struct("<H"), Struct("<I")
OBJECT_START, CONTAINER_START = Struct("<IIH"), Struct("<II")

INTEGER_FORMATS = {"i8": "b", "u8": "B", "i16": "h", "u16": "H", "i32": "i", "u32": "I", "i64": "q", "u64": "Q"}
FIXED_SIZES = {
    "none": 0,
    "bool": 1,
    "flag": 1,
    "f32": 4,
    "rgba": 4,
    **{name: calcsize("<" + code) for name, code in INTEGER_FORMATS.items()},
    **{name: 4 * count for name, count in FLOAT_COUNTS.items()},
    **{name: hasher.width for name, hasher in HASHERS.items()},
}

_SIMPLE = "none bool i8 u8 i16 u16 i32 u32 i64 u64 f32 vec2 vec3 vec4 mtx44 rgba string hash".split()
_COMPLEX = "list pointer embed link option map flag".split()
_INNER_TAG_COUNTS = {"list": 1, "list2": 1, "option": 1, "map": 2}


class Numbering:
    def __init__(self, name: str | None, types: dict[int, str]) -> None:
        self.name, self.types = name, types
        self._tags = {type_name: tag for tag, type_name in types.items()}
        self._tags[WIDE_HASH] = self._tags["hash"]
        self.tag_counts = [1 + _INNER_TAG_COUNTS.get(types.get(tag, ""), 0) for tag in range(256)]
        """For each first tag, how many tags spell the whole type."""

    def parse(self, tags: bytes) -> WireType:
        """Parse the name of a numbering. Raises ValueError with the reason."""
        for tag in tags:
            if tag not in self.types:
                raise ValueError(f"the type tag 0x{tag:02x} is unknown")
        if len(tags) != self.tag_counts[tags[0]]:
            raise ValueError("the file ends inside a type")
        *outer, item = (self.types[tag] for tag in tags)
        parsed = WireType(item, *outer)
        if item not in ITEM_TYPES or parsed.key not in (None, *KEY_TYPES):
            raise ValueError(f"{parsed} is not a type that a bin can hold")
        return parsed

    def tags(self, wire_type: WireType) -> bytes:
        """A type's tags. Raises KeyError for a type that is younger than this numbering."""
        return bytes(self._tags[part] for part in (wire_type.container, wire_type.key, wire_type.item) if part)


NUMBERINGS = {
    numbering.name: numbering
    for numbering in (
        Numbering(None, dict(enumerate([*_SIMPLE, "file"])) | dict(enumerate(["list", "list2", *_COMPLEX[1:]], 0x80))),
        Numbering("pre-10.8", dict(enumerate(_SIMPLE)) | dict(enumerate(_COMPLEX, 0x80))),
        Numbering("pre-9.23", dict(enumerate([*_SIMPLE, *_COMPLEX]))),
    )
}
