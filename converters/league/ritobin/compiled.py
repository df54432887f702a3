"""Hand a text to the compiled parser, which takes a whole, sound PROP file whose objects all suit one table of types."""

import re
from functools import lru_cache, partial
from typing import Any

from rigform.converters.league.ritobin.literals import SCALAR_PARSERS, parse_name
from rigform.converters.league.ritobin.sections import OBJECTS_BY_NAME, Section
from rigform.schemas import compiled
from rigform.schemas.core.floats import float32_from_bits
from rigform.schemas.core.memo import Memo
from rigform.schemas.league.document.packing import Packer
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import HASHERS, TYPE_OF_TAG, WireType, packed_type, wire_type

_KEY_AND_TYPE = re.compile(r"(\w+) *: *([\w\[\], ]+?) *", re.ASCII)
_SECTIONS = {
    "type": WireType("string"),
    "version": WireType("u32"),
    "linked": WireType("string", "list"),
    "entries": OBJECTS_BY_NAME,
}
_Plan = tuple[str, int | None]


def whole_file(text: str, packer: Packer) -> tuple[list[Section], set[str]] | None:
    """Give the sections and the comments. After None, the packer's table is of no use."""

    def plan_class(word: bytes) -> tuple[str, None, Memo[bytes, _Plan | None]] | None:
        name = packer.class_name(parse_name(word.decode()))
        return (name, None, Memo(partial(plan_property, name, {}))) if name_hash(name) else None

    def plan_property(class_name: str, spellings: dict[int, str], start: bytes) -> _Plan | None:
        typed_key, value_type = _key_and_type(start)
        key, own_type, _ = packer.plan(class_name, typed_key, value_type, False)
        is_usual = not own_type and spellings.setdefault(name_hash(key), key) == key
        return (key, packed) if is_usual and (packed := packed_type(value_type)) else None

    def scalar(item: str, token: bytes) -> Any:
        value = SCALAR_PARSERS[item](token.decode())
        return packer.plain(item, [value])[0] if item in HASHERS else None if type(value) is dict else value

    if not compiled.codecs or "\n" not in text:
        return None
    scalars: Memo[int, Memo[bytes, Any]] = Memo(lambda tag: Memo(partial(scalar, TYPE_OF_TAG[tag])))
    comments: set[bytes] = set()
    memos = Memo(_plan_section), Memo(plan_class), scalars, comments, Memo(float32_from_bits)
    found = compiled.codecs.read_text_sections(text, compiled.codecs.new_cache(), *memos)
    if not (found and "entries" in found and found.get("type") == "PROP" and found.get("version") in (2, 3)):
        return None
    return [Section(key, _SECTIONS[key], value) for key, value in found.items()], set(map(bytes.decode, comments))


@lru_cache(2**14)
def _key_and_type(start: bytes) -> tuple[str, WireType]:
    """Raises ValueError."""
    if (found := _KEY_AND_TYPE.fullmatch(start.decode())) is None:
        raise ValueError
    return parse_name(found[1]), wire_type(found[2])


def _plan_section(start: bytes) -> _Plan | None:
    """The key of an entry is spelt as a link to it is."""
    key, value_type = _key_and_type(start)
    read_as = WireType("embed", "map", "link") if key == "entries" else value_type
    return (key, packed_type(read_as)) if _SECTIONS.get(key) == value_type else None
