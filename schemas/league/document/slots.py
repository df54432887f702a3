"""The table of types: what each key means in each class of a document. It is worked out once, and not for each object."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import UsageError
from rigform.schemas.core.memo import method_cache
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.notation import BIN_KIND
from rigform.schemas.league.wire.types import OBJECTS, WireType, wire_type
from rigform.schemas.league.wire.values import UNREADABLE, read_value


@dataclass(eq=False, slots=True)
class Slot:
    """A key of a class, with a type. All objects share it, so whatever follows from it can be cached by it."""

    class_hash: int
    key: str
    hash: int
    type: WireType | None
    holds: str | None = None
    """The class of an object in it that names none."""
    is_stated: bool = True
    """The document gives its type."""
    has_any_type: bool = False
    """The document left its type to the catalogue, so it has whichever a version declares."""
    past_types: tuple["Slot", ...] = ()
    """Where nothing but the value tells which of the catalogue's types it has: one for each, oldest first."""
    holds_objects: bool = field(init=False)
    step: str = field(init=False)
    """The key, as a JSON pointer."""

    def __post_init__(self) -> None:
        self.holds_objects = self.type is not None and self.type.item in OBJECTS
        self.step = to_pointer([self.key])

    def fitting(self, value: Any) -> "Slot":
        """A value that only an older type can hold tells the type, and with it the version."""
        slots = [slot for slot in self.past_types if slot.type and _may_hold(slot.type, value)]
        return self if not slots or any(slot.type == self.type for slot in slots) else slots[-1]


OwnTypes = tuple[tuple[str, str], ...]
_Layout = tuple[Sequence[Slot], bool]
"""The slots of an object's keys, and whether any has past types."""


class Slots:
    """A property has its type from its object's `$types`, or else its bin's table, or else the catalogue."""

    def __init__(self, document: Document, catalogue: Catalogue) -> None:
        self.catalogue, self.build = catalogue, build_of(document, catalogue)
        self._data, self.has_table = document.data, document.kind == BIN_KIND
        self.table: dict[int, dict[int, WireType]] = {}
        """The bin's, by the hashes of class and property."""
        self._class_names: dict[int, str] = {}
        table = document.data.get("types") if self.has_table else None
        for name, types in table.items() if isinstance(table, dict) else ():
            self.table.setdefault(name_hash(name), {}).update(stated_types(types))
            self._class_names[name_hash(name)] = name
        self.slot = method_cache(self._slot)
        self._layout = method_cache(self._make_layout)
        self._in_table: defaultdict[int, dict[str, Slot | None]] = defaultdict(dict)
        """By the hash of a class, and a key."""

    def of(self, class_hash: int, values: Mapping[str, Any]) -> Sequence[Slot]:
        """The slot of each of an object's keys, but for those that are reserved or cannot be a property's."""
        own_types = own_types_in(values["$types"]) if "$types" in values else ()
        slots, has_past_types = self._layout(class_hash, own_types, *values)
        return [slot.fitting(values[slot.key]) for slot in slots] if has_past_types else slots

    def find(self, class_hash: int, own_types: OwnTypes, key: str) -> Slot | None:
        return (
            next(iter(self._layout(class_hash, own_types, key)[0]), None)
            if own_types
            else self._by_table(class_hash, key)
        )

    def _make_layout(self, class_hash: int, own_types: OwnTypes, *keys: str) -> _Layout:
        slots = list(filter(None, map(self._by_table, repeat(class_hash), keys)))
        if own := stated_types(dict(own_types)):
            slots = [self.slot(class_hash, one.key, own[one.hash]) if one.hash in own else one for one in slots]
        return slots, any(slot.past_types for slot in slots)

    def _by_table(self, class_hash: int, key: str) -> Slot | None:
        if key not in (known := self._in_table[class_hash]):
            is_property = key[:1] != "$" and not (number := name_hash(key)) >> 32
            known[key] = self.slot(class_hash, key, self.table.get(class_hash, {}).get(number)) if is_property else None
        return known[key]

    def _slot(self, class_hash: int, key: str, stated: WireType | None) -> Slot:
        # What a document without a version says of a built-in class must not depend on a history.
        is_built_in = self.build is None and class_hash in BUILT_IN.classes
        catalogue = self.catalogue.amend(BUILT_IN) if is_built_in else self.catalogue
        history = catalogue.properties(class_hash, self.build).get(name_hash(key))
        if history is None:
            return Slot(class_hash, key, name_hash(key), stated)
        revision = history.nearest(self.build)
        holds = self.catalogue.class_name(revision.holds) if revision.holds else None
        slot = Slot(class_hash, key, history.hash, stated or revision.type, holds, bool(stated), not stated)
        if stated is None and self.build is None and len(history.revisions) > 1:
            slot.past_types = tuple(replace(slot, type=old.type, has_any_type=False) for old in history.revisions)
        return slot

    def enter(self, class_name: str, key: str, value_type: WireType) -> bool:
        """Put a type into the bin's table, unless it has one there. Returns whether the table now gives this type."""
        class_hash, number = name_hash(class_name), name_hash(key)
        types = self.table.setdefault(class_hash, {})
        if number not in types:
            types[number] = value_type
            name = self._class_names.setdefault(class_hash, class_name)
            self._data.setdefault("types", {}).setdefault(name, {})[key] = str(value_type)
            self._layout.cache_clear()
            self._in_table[class_hash].clear()
        return types[number] == value_type


def build_of(document: Document, catalogue: Catalogue = BUILT_IN) -> int | None:
    """The build whose types a document implies. None is the newest."""
    try:
        return catalogue.timeline.resolve(document.version).build if document.version else None
    except UsageError:
        return None


def stated_type(spelling: Any) -> WireType | None:
    """A faulty one is left for the check of the structure."""
    try:
        return wire_type(spelling) if isinstance(spelling, str) else None
    except ValueError:
        return None


def stated_types(spellings: Any) -> dict[int, WireType]:
    """Parse stated types, by the hash of each key. Of two spellings of one key, the first counts."""
    pairs = reversed(spellings.items()) if isinstance(spellings, dict) else ()
    return {name_hash(key): parsed for key, spelling in pairs if (parsed := stated_type(spelling))}


def own_types_in(types: Any) -> OwnTypes:
    """An object's `$types`, as a key for a cache."""
    return tuple([pair for pair in types.items() if isinstance(pair[1], str)]) if isinstance(types, dict) else ()


def _may_hold(value_type: WireType, value: Any) -> bool:
    """Judged by a container's first item, and without looking into objects."""
    item = WireType(value_type.item)
    if value_type.container == "option":
        return value is None or _may_hold(item, value)
    if value_type.container:
        if not isinstance(value, list) or not value:
            return bool(value == [])
        if value_type.key is None:
            return _may_hold(item, value[0])
        pair = value[0] if isinstance(value[0], dict) else {}
        return _may_hold(WireType(value_type.key), pair.get("key")) and _may_hold(item, pair.get("value"))
    if value_type.item in OBJECTS:
        return isinstance(value, dict) or (value is None and value_type.item == "pointer")
    return read_value(value_type.item, value) is not UNREADABLE
