"""League data as objects: each has its class as its type, and a name stands for its hash."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.floats import float32_fault, shortest_float32
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.outline import FieldNote, Outline, TypedObject, dotted
from rigform.schemas.core.pointer import from_pointer
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.document.census import Census, Wanted, objects_with
from rigform.schemas.league.document.fit import fit_errors
from rigform.schemas.league.document.shape import describe_property
from rigform.schemas.league.document.slots import Slot, Slots, build_of
from rigform.schemas.league.document.structure import check_document
from rigform.schemas.league.document.walk import Object, Walker, walk
from rigform.schemas.league.wire.hashing import HEX, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, HEADER_KEYS, OBJECT_KIND
from rigform.schemas.league.wire.types import FLOAT_COUNTS, HASHERS, WireType

_CHAINS_OF_A_SKIN = (name_hash("SkinMeshDataProperties"), name_hash("rigPoseModifierData"))
"""A list of pointers in every patch. With this, a chain goes into a skin where there is no class history."""


class _EditedSlots(Slots):
    """An edit may bring what nothing describes yet."""

    def _slot(self, class_hash: int, key: str, stated: WireType | None) -> Slot:
        slot = super()._slot(class_hash, key, stated)
        is_chains = slot.type is None and (class_hash, slot.hash) == _CHAINS_OF_A_SKIN
        return replace(
            slot, type=WireType("pointer", "list") if is_chains else slot.type, holds=slot.holds or OBJECT_KIND
        )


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
        table = document.data.get("types", {}) if document and document.kind == BIN_KIND else {}
        used = [key for name, types in table.items() if name_hash(name) == class_hash for key in types]
        declared = self._catalogue.properties(class_hash, build).values()
        return dict.fromkeys(used) | {history.spelling: history.nearest(build).default for history in declared}

    def notes(self, document: Document, path: str) -> list[FieldNote] | None:
        """The schema of a bin has only the built-in classes."""
        found = next((found for found in self._near(document, path) if found.path == path), None)
        if found is None:
            return []
        catalogue, build = self._catalogue, build_of(document, self._catalogue)
        notes = {held.hash: FieldNote(held.key, str(held.type or ""), is_present=True) for held in found.properties()}
        for number, history in catalogue.properties(found.class_hash, build).items():
            revision = history.nearest(build)
            notes[number] = FieldNote(
                history.spelling,
                str(revision.type),
                describe_property(catalogue, history),
                revision.default,
                catalogue.describe_builds(history),
                values=[True, False] * (revision.type.item in ("bool", "flag")),
                holds=catalogue.class_name(revision.holds) if revision.holds else None,
                is_available=history.at(build) is not None if build else revision.last is None,
                is_present=number in notes,
            )
        return list(notes.values())

    def objects(self, document: Document) -> Iterator[TypedObject]:
        return self._typed(document, self._walker(document).objects())

    def objects_of(self, document: Document, is_wanted: Callable[[str], bool]) -> Iterator[TypedObject]:
        wanted = Wanted(
            lambda holder, name: is_wanted(name) or is_wanted(hex(holder.class_hash) if holder else BIN_KIND)
        )
        return self._typed(document, objects_with(self._walker(document), wanted))

    def objects_near(self, document: Document, path: str) -> Iterator[TypedObject]:
        return self._typed(document, self._near(document, path))

    def _near(self, document: Document, path: str) -> Iterator[Object]:
        walker, (section, index, *_) = self._walker(document), [*path.removeprefix("/data").split("/")[1:], "", ""]
        if document.kind == BIN_KIND and section == "entries" and index.isdecimal():
            return walk([entry for entry in walker.entries() if entry.index == int(index)])
        return walk([]) if document.kind == BIN_KIND and section in HEADER_KEYS else walker.objects()

    def _typed(self, document: Document, objects: Iterable[Object]) -> Iterator[TypedObject]:
        yield from super().objects(document) if document.kind == BIN_KIND else ()
        yield from (TypedObject(found.class_name or OBJECT_KIND, found.values, found.path) for found in objects)

    def _walker(self, document: Document) -> Walker:
        return Walker(document, slots=_EditedSlots(document, self._catalogue))

    def label(self, data: Mapping[str, Any], steps: Sequence[str]) -> str | None:
        items = data.get(steps[0]) if self.kind.name == BIN_KIND and steps[1:] and steps[1].isdecimal() else None
        if isinstance(items, list) and int(steps[1]) < len(items) and isinstance(item := items[int(steps[1])], dict):
            name = item.get("$name" if steps[0] == "entries" else "entry")
            if isinstance(name, str):
                return ", ".join(filter(None, [name, dotted(steps[2:])]))
        return dotted(steps)

    def as_value(self, document: Document) -> Any:
        """What its kind, version or table implied is spelt out."""
        copy = deepcopy(document)
        for found in list(self._walker(copy).objects()):
            _spell_out(found)
        return copy.data

    def complete(self, document: Document, path: str) -> None:
        """A bin names the class of each object, and has each type in its table."""
        if document.kind != BIN_KIND:
            return
        for found in list(self._near(document, path)):
            if f"{(place := found.path)}/".startswith(f"{path}/"):
                _spell_out(found)
                _enter_in_table(found, found.values)
            elif path.startswith(f"{place}/"):
                _enter_in_table(found, from_pointer(path[len(place) :])[:1])

    def rounded_numbers(self, document: Document, path: str) -> Iterator[tuple[str, Any]]:
        for held in Census(self._walker(document)).properties(_holds_floats):
            for index, item in enumerate(held.items()):
                for part, number in enumerate(item) if isinstance(item, list) else [(None, item)]:
                    place = held.item_path(index) + ("" if part is None else f"/{part}")
                    is_set = f"{place}/".startswith(f"{path}/") and type(number) in (int, float)
                    if is_set and not float32_fault(number) and (rounded := shortest_float32(number)) != number:
                        yield place, rounded

    def type_faults(self, document: Document) -> list[Finding]:
        checked = check_document(document, self._catalogue)
        faults = checked.findings
        if build := build_of(document, self._catalogue):
            covered = self._catalogue.covering(self._catalogue.timeline.resolve(str(document.version)))
            faults += fit_errors(covered, checked.walker.objects(), build)
        return [fault for fault in faults if fault.severity == "error"]


def _holds_floats(slot: Slot) -> bool:
    return slot.type is not None and (slot.type.item == "f32" or slot.type.item in FLOAT_COUNTS)


def _types_of(found: Object) -> dict[str, WireType]:
    return {held.key: held.type for held in found.properties() if held.type and held.index is None}


def _enter_in_table(found: Object, keys: Container[str]) -> None:
    if found.class_name != OBJECT_KIND and isinstance(found.values.get("$types", {}), dict):
        for key, value_type in _types_of(found).items():
            if key in keys:
                found.record_type(key, value_type)


def _spell_out(found: Object) -> None:
    types = {key: str(value_type) for key, value_type in _types_of(found).items()}
    class_name = None if found.class_name == OBJECT_KIND else found.class_name
    heading = {"$name": found.values.get("$name"), "$class": class_name}
    spelt = {key: text for key, text in heading.items() if text} | found.values | ({"$types": types} if types else {})
    found.values.clear()
    found.values.update(spelt)
