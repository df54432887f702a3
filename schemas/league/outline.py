"""League data as objects: each has its class as its type, and a name stands for its hash."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.outline import Outline, TypedObject, dotted
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.fit import class_findings, examined_objects
from rigform.schemas.league.hashing import HEX, name_hash
from rigform.schemas.league.tree import BIN_KIND, OBJECT_KIND
from rigform.schemas.league.unpacking import RESERVED_KEYS, build_of, unpack
from rigform.schemas.league.wire_types import HASHERS, OBJECTS, WireType, wire_type

_CHAINS_OF_A_SKIN = (name_hash("SkinMeshDataProperties"), name_hash("rigPoseModifierData"))
"""A list of pointers in every patch. With this, a chain goes into a skin where there is no class history."""


class Slot(NamedTuple):
    type: WireType | None
    holds: int | None


class Slots:
    """The type of each property of a document: from its object, its bin's table, or else the catalogue."""

    def __init__(self, document: Document, catalogue: Catalogue) -> None:
        self._document, self._catalogue, self._build = document, catalogue, build_of(document, catalogue)
        table = document.data.get("types", {}) if document.kind == BIN_KIND else {}
        self.table: dict[int, dict[str, str]] = {name_hash(name): types for name, types in table.items()}

    def of(self, owner: TypedObject, key: str) -> Slot:
        class_hash, number = name_hash(owner.type), name_hash(key)
        history = self._catalogue.properties(class_hash, self._build).get(number)
        revision = history.nearest(self._build) if history else None
        given = _stated(owner.values.get("$types"), key) or _stated(self.table.get(class_hash), key)
        if not (given or revision) and (class_hash, number) == _CHAINS_OF_A_SKIN:
            given = WireType("pointer", "list")
        return Slot(given or (revision.type if revision else None), revision.holds if revision else None)

    def objects(self) -> Iterator[TypedObject]:
        data, kind = self._document.data, self._document.kind
        if kind != BIN_KIND:
            yield from self._within(data, "/data", kind)
            return
        for index, entry in enumerate(data.get("entries", ())):
            yield from self._within(entry, f"/data/entries/{index}", OBJECT_KIND)
        for index, record in enumerate(data.get("patches", ())):
            yield from self._in_typed_field(record, f"/data/patches/{index}")

    def _within(self, values: Any, path: str, implied: str) -> Iterator[TypedObject]:
        if not isinstance(values, dict):
            return
        yield (found := TypedObject(str(values.get("$class", implied)), values, path))
        for key, value in values.items():
            if key == "$fields" and isinstance(value, list):
                for index, field in enumerate(value):
                    yield from self._in_typed_field(field, f"{path}/$fields/{index}")
            elif isinstance(value, dict | list) and key not in RESERVED_KEYS:
                yield from self._in_value(self.of(found, key), value, path + to_pointer([key]))

    def _in_typed_field(self, field: Any, path: str) -> Iterator[TypedObject]:
        if isinstance(field, dict):
            yield from self._in_value(Slot(_stated(field, "type"), None), field.get("value"), f"{path}/value")

    def _in_value(self, slot: Slot, value: Any, path: str) -> Iterator[TypedObject]:
        if slot.type is None or slot.type.item not in OBJECTS:
            return
        implied = self._catalogue.class_name(slot.holds) if slot.holds else OBJECT_KIND
        if not isinstance(value, list):
            yield from self._within(value, path, implied)
            return
        for index, item in enumerate(value):
            if slot.type.key and isinstance(item, dict):
                yield from self._within(item.get("value"), f"{path}/{index}/value", implied)
            else:
                yield from self._within(item, f"{path}/{index}", implied)


def _stated(types: Any, key: str) -> WireType | None:
    """A faulty one is left for the check of the structure."""
    if not isinstance(types, dict):
        return None
    spelling = types.get(key) or next((one for name, one in types.items() if name_hash(name) == name_hash(key)), "")
    try:
        return wire_type(str(spelling))
    except ValueError:
        return None


class LeagueOutline(Outline):
    hidden_keys = ("$class", "$types", "entries", "types")

    def __init__(self, kind: Kind, catalogue: Catalogue) -> None:
        super().__init__(kind)
        self._catalogue = catalogue

    def identity(self, name: str) -> Hashable:
        return name_hash(name)

    def is_spelling_of(self, value: str, text: str) -> bool:
        has_hash = HEX.fullmatch(value) or HEX.fullmatch(text)
        return bool(has_hash) and any(one.number(value) == one.number(text) for one in set(HASHERS.values()))

    def type_names(self) -> Iterable[str]:
        if self.kind.name != BIN_KIND:
            return super().type_names()
        return [BIN_KIND, *(history.spelling for history in self._catalogue.classes.values())]

    def lineage(self, type_name: str) -> Sequence[str]:
        return list(map(hex, self._catalogue.lineage(name_hash(type_name), None)))

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        if type_name == BIN_KIND:
            return dict.fromkeys(("type", "version", "linked", "deleted", "patches"))
        class_hash, build = name_hash(type_name), build_of(document, self._catalogue) if document else None
        used = Slots(document, self._catalogue).table.get(class_hash, {}) if document else {}
        declared = self._catalogue.properties(class_hash, build).values()
        return dict.fromkeys(used) | {history.spelling: history.nearest(build).default for history in declared}

    def objects(self, document: Document) -> Iterator[TypedObject]:
        yield from super().objects(document) if document.kind == BIN_KIND else ()
        yield from Slots(document, self._catalogue).objects()

    def label(self, data: Mapping[str, Any], steps: Sequence[str]) -> str | None:
        _, *way = values_along(data, to_pointer(steps[:2]))
        if self.kind.name == BIN_KIND and len(way) == 2 and isinstance(way[1], dict):
            name = way[1].get("$name" if steps[0] == "entries" else "entry")
            if isinstance(name, str):
                return ", ".join(filter(None, [name, dotted(steps[2:])]))
        return dotted(steps)

    def as_value(self, document: Document) -> Any:
        """What its kind, version or table implied is spelt out."""
        copy = deepcopy(document)
        slots = Slots(copy, self._catalogue)
        for found in list(slots.objects()):
            _spell_out(found, _types_of(found, slots))
        return copy.data

    def complete(self, document: Document, path: str) -> None:
        """A bin names the class of each object, and has each type in its table."""
        if document.kind != BIN_KIND:
            return
        slots = Slots(document, self._catalogue)
        for found in list(slots.objects()):
            if f"{found.path}/".startswith(f"{path}/"):
                _spell_out(found, _types_of(found, slots))
                self._enter_in_table(document, slots, found, list(found.values.get("$types", ())))
            elif path.startswith(f"{found.path}/"):
                self._enter_in_table(document, slots, found, from_pointer(path[len(found.path) :])[:1])

    def _enter_in_table(self, document: Document, slots: Slots, found: TypedObject, keys: list[str]) -> None:
        own = found.values.get("$types", {})
        for key, spelling in _types_of(found, slots).items():
            if key in keys and isinstance(own, dict) and found.type != OBJECT_KIND:
                if name_hash(found.type) not in slots.table:
                    slots.table[name_hash(found.type)] = document.data.setdefault("types", {})[found.type] = {}
                table = slots.table[name_hash(found.type)]
                if str(_stated(table, key) or table.setdefault(key, spelling)) == spelling:
                    own.pop(key, None)
        if not own:
            found.values.pop("$types", None)

    def type_faults(self, document: Document) -> list[Finding]:
        tree, faults, _ = unpack(document, self._catalogue)
        if build := build_of(document, self._catalogue):
            covered = self._catalogue.covering(self._catalogue.timeline.resolve(str(document.version)))
            objects = examined_objects(covered, tree, build)
            faults += (fault for found in objects for fault in class_findings(covered, found, build))
        return [fault for fault in faults if fault.severity == "error"]


def _types_of(found: TypedObject, slots: Slots) -> dict[str, str]:
    types = ((key, slots.of(found, key).type) for key in found.values if key not in RESERVED_KEYS)
    return {key: str(value_type) for key, value_type in types if value_type}


def _spell_out(found: TypedObject, types: dict[str, str]) -> None:
    heading = {"$name": found.values.get("$name"), "$class": None if found.type == OBJECT_KIND else found.type}
    spelt = {key: text for key, text in heading.items() if text} | found.values | ({"$types": types} if types else {})
    found.values.clear()
    found.values.update(spelt)
