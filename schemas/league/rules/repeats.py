"""Rules about entries, properties and keys that stand twice."""

from collections.abc import Iterator

from rigform.schemas.core.autofixes import DELETING
from rigform.schemas.core.findings import quote
from rigform.schemas.core.rules import Problem, RuleSet
from rigform.schemas.league import codes
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Property
from rigform.schemas.league.wire.hashing import NAME
from rigform.schemas.league.wire.types import HASHERS
from rigform.schemas.league.wire.values import UNREADABLE, read_value

RULES = RuleSet(codes.CLASSES, on="checked")


@RULES.rule("repeated-entry", "warning", "An entry stands twice in one bin.",
    "The game uses the first, so the second has no effect. Delete or rename one.")  # fmt: skip
def repeated_entry(checked: Checked) -> Iterator[Problem]:
    names: set[int] = set()
    for entry in checked.walker.entries():
        if entry.name is not None:
            if (number := NAME.number(entry.name)) in names:
                yield Problem(entry.path, f"the entry {entry.name} stands twice, and the game uses the first", DELETING)
            names.add(number)


@RULES.rule("repeated-property", "warning", "A property stands twice in one object.",
    "Both are kept, but the object has room for only one value. Delete one.")  # fmt: skip
def repeated_property(checked: Checked) -> Iterator[Problem]:
    for found in checked.census.views(checked.census.with_listed_fields):
        seen: set[int] = set()
        for held in found.properties():
            if held.hash in seen and held.index is not None:
                yield Problem(held.path, f"{held.key} stands twice in one object")
            seen.add(held.hash)


@RULES.rule("repeated-map-key", "warning", "A key stands twice in one map.",
    "Both are kept, and which one the game uses is not known. Delete one.")  # fmt: skip
def repeated_map_key(checked: Checked) -> Iterator[Problem]:
    for held in checked.census.properties(_is_map):
        yield from repeated_keys(held)


def _is_map(slot: Slot) -> bool:
    return slot.type is not None and slot.type.key is not None


def repeated_keys(held: Property) -> Iterator[Problem]:
    key_type = held.type.key if held.type else None
    if key_type is None or not (items := held.items()) or UNREADABLE in items:
        return
    keys = held.map_keys()
    are_plain_hashes = key_type in HASHERS and all(type(key) is str and key.isascii() for key in keys)
    if are_plain_hashes and len({*map(HASHERS[key_type].number, keys)}) == len(keys):
        return
    first_places: dict[object, int] = {}
    for index, key in enumerate(read_value(key_type, key) for key in keys):
        identity = HASHERS[key_type].number(key) if key_type in HASHERS and isinstance(key, str) else repr(key)
        if key is not UNREADABLE and first_places.setdefault(identity, index) != index:
            message = f"the key {quote(key)} stands twice in {held.key}, and which one the game keeps is not known"
            yield Problem(f"{held.path}/{index}", message, rule=repeated_map_key)
