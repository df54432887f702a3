"""The one walker of a League document's own tree.

An `Object` or a `Property` is a view: it holds the document's own dict, and is made when it is asked for. It builds its
path only on demand, from where it stood when the view was made. What cannot be made out is passed over, and is for
`structure.py` to report.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeGuard

from rigform.schemas.core.document import Document
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.document.slots import Slot, Slots, own_types_in, stated_type
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, FIELD_KEYS, MAX_OBJECT_DEPTH, OBJECT_KIND, PAIR_KEYS
from rigform.schemas.league.wire.types import WireType
from rigform.schemas.league.wire.values import UNREADABLE, read_value

SlotTest = Callable[[Slot], object]
"""Chooses properties. Wrapped in `functools.cache`, it runs once for each slot."""
_holds_objects = attrgetter("holds_objects")


class Object:
    __slots__ = ("_path", "class_hash", "class_name", "depth", "holder", "index", "slots", "values")

    def __init__(
        self, slots: Slots, values: dict[str, Any], class_name: str | None, holder: "Property | None", index: int | None
    ) -> None:
        self.slots, self.values = slots, values
        self.class_name, self.class_hash = class_name, 0 if class_name is None else name_hash(class_name)
        self.holder, self.index = holder, index
        """An entry has only an index, and a root has neither."""
        self.depth: int = 0 if holder is None else 1 if holder.owner is None else holder.owner.depth + 1
        self._path = ""

    @property
    def path(self) -> str:
        if self.holder is None:
            return "/data" if self.index is None else f"/data/entries/{self.index}"
        self._path = self._path or self.holder.item_path(self.index)
        return self._path

    @property
    def is_entry(self) -> bool:
        return self.holder is None and self.index is not None

    @property
    def name(self) -> str | None:
        """An entry's."""
        return hash_text(self.values.get("$name")) if self.is_entry else None

    def properties(self, wanted: SlotTest | None = None) -> list["Property"]:
        """The properties as they are now, with those of `$fields` last."""
        slots, values, found = self.slots, self.values, []
        for slot in filter(wanted, slots.of(self.class_hash, values)):
            found.append(Property(slots, self, slot, values, None))
        if "$fields" in values:
            found += (held for held in self.listed_fields() if wanted is None or wanted(held.slot))
        return found

    def has_properties(self) -> bool:
        return bool(self.properties() if "$fields" in self.values else self.slots.of(self.class_hash, self.values))

    def listed_fields(self) -> Iterator["Property"]:
        fields = self.values.get("$fields")
        for index, field in enumerate(fields) if isinstance(fields, list) else ():
            if isinstance(field, dict) and field.keys() == FIELD_KEYS and (key := hash_text(field["key"])) is not None:
                yield Property(self.slots, self, _slot_of_field(self.slots, self.class_hash, key, field), field, index)

    def find(self, key: str) -> "Property | None":
        """Find a property by any spelling of its key."""
        values, number = self.values, name_hash(key)
        if "$fields" in values:
            return next(iter(self.find_all(key)), None)
        if key not in values:
            if number not in map(name_hash, values):
                return None
            key = next(own for own in values if name_hash(own) == number)
        slot = self.slots.find(self.class_hash, own_types_in(values["$types"]) if "$types" in values else (), key)
        if slot is None:
            return None
        return Property(self.slots, self, slot.fitting(values[key]) if slot.past_types else slot, values, None)

    def find_all(self, *keys: str) -> list["Property"]:
        """Find properties by any spelling of their keys. Only `$fields` can have more than one for a key."""
        slots, values, numbers = self.slots, self.values, {*map(name_hash, keys)}
        if "$fields" in values:
            return self.properties(lambda slot: slot.hash in numbers)
        own = () if numbers.isdisjoint(map(name_hash, values)) else slots.of(self.class_hash, values)
        return [Property(slots, self, slot, values, None) for slot in own if slot.hash in numbers]

    def add(self, key: str, value_type: WireType, value: Any) -> "Property":
        """Append a property that it does not have. An object in `value` needs its `$class`, unless that is implied."""
        slot = self.slots.slot(self.class_hash, key, value_type)
        if isinstance(fields := self.values.get("$fields"), list):
            fields.append({"key": key, "type": str(value_type), "value": value})
            return Property(self.slots, self, slot, fields[-1], len(fields) - 1)
        self.values[key] = value
        self.record_type(key, value_type)
        return Property(self.slots, self, slot, self.values, None)

    def set_class(self, class_name: str) -> None:
        """Change the class. Its properties keep their types. Views of them are out of date afterwards."""
        kept = [(held.key, held.type) for held in self.properties() if held.index is None]
        self.values["$class"], self.class_name, self.class_hash = class_name, class_name, name_hash(class_name)
        for key, value_type in kept:
            self.record_type(key, value_type)

    def record_type(self, key: str, value_type: WireType | None) -> None:
        """Record a type in the bin's table, unless there is none or it has another type, and else in `$types`. None takes it out."""
        own = self.values.pop("$types", None)
        own = {name: one for name, one in own.items() if name_hash(name) != name_hash(key)} if own else {}
        if value_type and not (self.slots.has_table and self.slots.enter(str(self.class_name), key, value_type)):
            own[key] = str(value_type)
        if own:
            self.values["$types"] = own


class Property:
    """A key of an object, an item of its `$fields`, or what a record of a PTCH sets."""

    __slots__ = ("index", "owner", "slot", "slots", "value", "values")

    def __init__(
        self, slots: Slots, owner: Object | None, slot: Slot, values: dict[str, Any], index: int | None
    ) -> None:
        self.slots, self.owner, self.slot = slots, owner, slot
        self.values, self.index = values, index
        """The dict that it stands in. With an index, that is an item of `$fields`, or a record if there is no owner."""
        self.value: Any = values[slot.key if index is None else "value"]
        """As the document has it. Change it with `set`."""

    @property
    def key(self) -> str:
        return self.slot.key

    @property
    def hash(self) -> int:
        return self.slot.hash

    @property
    def type(self) -> WireType | None:
        return self.slot.type

    @property
    def path(self) -> str:
        return self.owner.path + self.step if self.owner else f"/data/patches/{self.index}/value"

    @property
    def step(self) -> str:
        """The property's path from its object."""
        return self.slot.step if self.index is None else f"/$fields/{self.index}/value"

    def item_path(self, index: int | None) -> str:
        return self.path + self.item_step(index)

    def item_step(self, index: int | None) -> str:
        if (value_type := self.slot.type) is None or value_type.container in (None, "option"):
            return ""
        return f"/{index}/value" if value_type.key else f"/{index}"

    def items(self) -> Sequence[Any]:
        """The value, or each value in the container."""
        return items_of(self.slot.type, self.value) if self.slot.type else ()

    def map_keys(self) -> list[Any]:
        """The map must be sound."""
        return [pair["key"] for pair in self.value]

    def contents(self) -> Sequence[Any]:
        """The items, with a view for each object."""
        if not self.slot.holds_objects:
            return self.items()
        return [self.object(item, index) or item for index, item in enumerate(self.items())]

    def objects(self) -> list[Object]:
        """The items that are objects of some class."""
        if not self.slot.holds_objects:
            return []
        if self.slot.type and self.slot.type.container is None:
            return [only] if (only := self.object(self.value, 0)) else []
        return [one for at, item in enumerate(self.items()) if (one := self.object(item, at))]

    def object(self, item: Any, index: int) -> Object | None:
        """The view of one item."""
        if not isinstance(item, dict) or (self.owner and self.owner.depth + 1 >= MAX_OBJECT_DEPTH):
            return None
        class_name = hash_text(item["$class"]) if "$class" in item else self.slot.holds
        return None if class_name is None else Object(self.slots, item, class_name, self, index)

    def read(self) -> Any:
        """Read the items in their usual spelling, with a view for each object. UNREADABLE unless all are of its type."""
        if self.type is None or (self.type.container not in (None, "option") and not is_list(self.value)):
            return UNREADABLE
        if self.slot.holds_objects:
            null = None if self.type.item == "pointer" else UNREADABLE
            items = [null if one is None else self.object(one, at) or UNREADABLE for at, one in enumerate(self.items())]
        else:
            items = [read_value(self.type.item, item) for item in self.items()]
        return UNREADABLE if UNREADABLE in items else items

    def set(self, value: Any, value_type: WireType | None = None) -> None:
        """Change its value, and with `value_type` its type too."""
        self.value = self.values[self.key if self.index is None else "value"] = value
        if value_type:
            self.slot = self.slots.slot(self.slot.class_hash, self.key, value_type)
            if self.owner and self.index is None:
                self.owner.record_type(self.key, value_type)
            else:
                self.values["type"] = str(value_type)

    def rename(self, key: str) -> None:
        """Rename the property in its place, with its type. Its object must not have the key."""
        old_key, self.slot = self.key, self.slots.slot(self.slot.class_hash, key, self.type)
        if self.owner is None or self.index is not None:
            self.values["key"] = key
            return
        renamed = {key if name == old_key else name: value for name, value in self.values.items()}
        self.values.clear()
        self.values.update(renamed)
        self.owner.record_type(old_key, None)
        self.owner.record_type(key, self.type)

    def remove(self) -> None:
        """Take it out of its object."""
        assert self.owner is not None
        if self.index is None:
            del self.values[self.key]
            self.owner.record_type(self.key, None)
        else:
            self.owner.values["$fields"] = [one for one in self.owner.values["$fields"] if one is not self.values]


class Walker:
    """The catalogue gives the types and classes that the document leaves out, as they are in the document's version."""

    def __init__(self, document: Document, catalogue: Catalogue = BUILT_IN, slots: Slots | None = None) -> None:
        self.document, self.slots = document, slots or Slots(document, catalogue)
        self.root: Object | None = None
        """None for a bin."""
        if document.kind != BIN_KIND:
            implied = None if document.kind == OBJECT_KIND else NAME.tidy(document.kind)
            class_name = hash_text(document.data.get("$class", implied))
            self.root = Object(self.slots, document.data, implied if class_name is None else class_name, None, None)

    def entries(self) -> list[Object]:
        named = ((index, entry, hash_text(entry.get("$class"))) for index, entry in self._section("entries"))
        return [Object(self.slots, entry, name, None, index) for index, entry, name in named if name is not None]

    def records(self) -> list[Property]:
        """What each record of a PTCH sets. Its `values` are the record, with `entry` and `path`."""
        return [
            Property(self.slots, None, _slot_of_field(self.slots, 0, "value", record), record, index)
            for index, record in self._section("patches")
            if "value" in record
        ]

    def _section(self, key: str) -> Iterable[tuple[int, dict[str, Any]]]:
        items = None if self.root else self.document.data.get(key)
        return ((at, item) for at, item in enumerate(items) if isinstance(item, dict)) if is_list(items) else ()

    def top_objects(self) -> list[Object]:
        patched = [found for record in self.records() for found in record.objects()]
        return [self.root] if self.root else [*self.entries(), *patched]

    def objects(self) -> Iterator[Object]:
        return walk(self.top_objects())


def walk(tops: list[Object]) -> Iterator[Object]:
    """List each object before those that it holds, which are looked for only then, so it may be changed first."""
    pending = tops[::-1]
    while pending:
        found = pending.pop()
        yield found
        for held in reversed(found.properties(_holds_objects)):
            pending += held.objects()[::-1]


def items_of(value_type: WireType, value: Any) -> Sequence[Any]:
    """The value, or each value in the container. A map's keys are left out, and a malformed pair gives UNREADABLE."""
    if value_type.container is None:
        return [value]
    if value_type.container == "option":
        holds_null = value_type.item in ("pointer", "none") and value == [None]
        return [] if value is None else [None] if holds_null else [value]
    if not is_list(value):
        return []
    if value_type.key:
        return [pair["value"] if isinstance(pair, dict) and pair.keys() == PAIR_KEYS else UNREADABLE for pair in value]
    items: Sequence[Any] = value
    return items


def value_of(value_type: WireType, items: list[Any], keys: Iterable[Any] = ()) -> Any:
    """The reverse of `items_of`."""
    if value_type.container is None:
        return items[0]
    if value_type.container == "option":
        return None if not items else [None] if items[0] is None else items[0]
    return [{"key": key, "value": item} for key, item in zip(keys, items, strict=True)] if value_type.key else items


def is_list(value: Any) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, (list, tuple))


def hash_text(value: Any) -> str | None:
    """The usual spelling of a class, a key or an entry's name. None if it is no such thing."""
    return _hash_text(value) if isinstance(value, (str, int, float)) else None


@lru_cache(2**12, typed=True)
def _hash_text(value: str | float) -> str | None:
    text: str = read_value("hash", value)
    return None if text is UNREADABLE else text


def _slot_of_field(slots: Slots, class_hash: int, key: str, field: dict[str, Any]) -> Slot:
    """The slot of a listed field, with the type that it states or none."""
    value_type = stated_type(field.get("type"))
    return slots.slot(class_hash, key, value_type) if value_type else Slot(class_hash, key, name_hash(key), None)
