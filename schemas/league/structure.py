"""Check a League document against its own types, whatever the version."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from rigform.schemas.core.codes import MISSING_FIELD, OUT_OF_RANGE, REPEATED_KEY, TOO_DEEP, WRONG_LENGTH, WRONG_TYPE
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.integers import refuse_long_integers
from rigform.schemas.core.pointer import from_pointer, to_pointer
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.dynamics import BUILT_IN
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.notation import (
    FIELD_KEYS,
    MAX_OBJECT_DEPTH,
    OBJECT_KIND,
    PAIR_KEYS,
    RESERVED_KEYS,
    misplaced_sections,
)
from rigform.schemas.league.slots import Slot
from rigform.schemas.league.value_shapes import bin_shape
from rigform.schemas.league.values import value_checker
from rigform.schemas.league.walk import Object, Property, Walker, is_list
from rigform.schemas.league.wire_types import HASHERS, WireType, wire_type
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes.checker import Checker

_MOST_PROPERTIES = 2**16 - 1
_COPYABLE_CODES = (OUT_OF_RANGE.code, WRONG_LENGTH.code, codes.UNTYPED_PROPERTY.code)
"""Faults that JSON, YAML and msgpack can hold, though a bin cannot. The rest are faults of structure."""


class Checked(NamedTuple):
    walker: Walker
    """Of the document with each value in its usual spelling. That shares all else with the given one."""
    objects: list[Object]
    """What `walker.objects()` would give."""
    findings: list[Finding]
    is_tidy: bool
    """Every key and hash already had its usual spelling, and nothing is left to the class history."""

    @property
    def structure_faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.code not in _COPYABLE_CODES]


def check_document(document: Document, catalogue: Catalogue = BUILT_IN) -> Checked:
    """The catalogue gives the types and classes that the document leaves out."""
    checker = _Checker(Walker(document, catalogue))
    if faults := [] if checker.walker.root else _header_faults(document.data):
        checker.walker, checker.findings = Walker(replace(document, data={}), catalogue), faults
    else:
        checker.check()
    if checker.respellings:  # A class or a key may be among them, which changes what the rest means.
        checked = check_document(replace(document, data=_with_values(document.data, checker.respellings)), catalogue)
        return checked._replace(is_tidy=checked.is_tidy and checker.is_tidy)
    if checker.findings:  # No type holds such a number, so sound data needs no search.
        refuse_long_integers(document)
    return Checked(checker.walker, checker.objects, checker.findings, checker.is_tidy)


def sound(document: Document, catalogue: Catalogue = BUILT_IN, *, for_native_form: bool = False) -> Checked:
    """Raises DataError unless the structure is sound. A native form cannot hold a faulty value either."""
    checked = check_document(document, catalogue)
    if faults := checked.findings if for_native_form else checked.structure_faults:
        raise DataError(locate(document, faults))
    return checked


@cache
def _header_checker() -> Checker:
    return Checker(bin_shape(shapes.Anything()))


def _header_faults(data: Mapping[str, Any]) -> list[Finding]:
    return [
        codes.BAD_HEADER.finding(fault.message, fault.path) if fault.code in _COPYABLE_CODES else fault
        for fault in _header_checker().check(data, at=("data",))
    ]


def _with_values(data: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Only the containers on the way to each path are copied."""
    data = dict(data)
    copies = set()
    for path, value in values.items():
        holder: Any = data
        *way, last = from_pointer(path)[1:]
        for step in way:
            key = step if isinstance(holder, dict) else int(step)
            if id(inner := holder[key]) not in copies:
                inner = holder[key] = dict(inner) if isinstance(inner, dict) else list(inner)
                copies.add(id(inner))
            holder = inner
        holder[last if isinstance(holder, dict) else int(last)] = value
    return data


class _Checks(NamedTuple):
    of_value: Callable[[Any], object] | None
    """For a single plain value: whether `of_property` has anything to say."""
    of_property: Callable[[Property], None]


class _Checker:
    def __init__(self, walker: Walker) -> None:
        self.walker = walker
        self.objects: list[Object] = []
        self.findings: list[Finding] = []
        self.respellings: dict[str, Any] = {}
        self.is_tidy = True
        self._has_history = walker.slots.catalogue is not BUILT_IN
        self._checks, self._key_faults = cache(self._choose_checks), cache(self._judge_keys)

    def check(self) -> None:
        kind, data, root = self.walker.document.kind, self.walker.document.data, self.walker.root
        if root is None:
            self._bin(data)
            return
        self._object(root)
        if kind != OBJECT_KIND and root.class_hash != name_hash(kind):
            message = f"the document's kind is {NAME.tidy(kind)}, not {root.class_name}"
            self._fault(codes.WRONG_CLASS, message, "/data/$class")

    def _bin(self, data: Mapping[str, Any]) -> None:
        for key, reason in misplaced_sections(data):
            self._fault(codes.BAD_HEADER, reason, f"/data/{key}")
        for class_name, types in data.get("types", {}).items():
            self._types(types, to_pointer(["data", "types", class_name]))
        for section, item in (("deleted", "link"), ("linked", "string")):
            for index, name in enumerate(data.get(section, ())):
                self._plain(item, name, f"/data/{section}/{index}")
        entries = {found.index: found for found in self.walker.entries()}
        for index, entry in enumerate(data.get("entries", ())):
            path = f"/data/entries/{index}"
            if index not in entries:
                self._no_object(entry, path)
                continue
            if "$name" in entry:
                self._plain("link", entry["$name"], f"{path}/$name")
            else:
                self._fault(MISSING_FIELD, "$name is missing", path)
            self._object(entries[index])
        for record in self.walker.records():
            path = f"/data/patches/{record.index}"
            self._type(record.values["type"], f"{path}/type")
            self._checks(record.slot).of_property(record)
            self._plain("link", record.values["entry"], f"{path}/entry")
            self._plain("string", record.values["path"], f"{path}/path")

    def _fault(self, rule: Rule, message: str, path: str) -> None:
        self.findings.append(rule.finding(message, path))

    def _misfit(self, expected: str, value: Any, path: str) -> None:
        self._fault(WRONG_TYPE, f"expected {expected}, found {quote(value)}", path)

    def _type(self, spelling: Any, path: str) -> WireType | None:
        try:
            return wire_type(spelling if isinstance(spelling, str) else quote(spelling))
        except ValueError as error:
            self._fault(codes.BAD_TYPE, str(error), path)
            return None

    def _types(self, spellings: Any, path: str) -> None:
        if not isinstance(spellings, dict):
            self._misfit("an object of types", spellings, path)
            return
        types: dict[int, WireType] = {}
        for key, spelling in spellings.items():
            parsed = self._type(spelling, key_path := path + to_pointer([key]))
            if parsed and types.setdefault(name_hash(key), parsed) != parsed:
                self._fault(REPEATED_KEY, f"{quote(key)} has two types under two spellings", key_path)

    def _no_object(self, value: Any, path: str, depth: int = 0) -> None:
        """Say why the walker passed over a value."""
        if not isinstance(value, dict):
            self._misfit("an object", value, path)
        elif depth >= MAX_OBJECT_DEPTH:
            self._fault(TOO_DEEP, f"objects are nested more than {MAX_OBJECT_DEPTH} levels deep", path)
        elif "$class" in value:
            self._plain("hash", value["$class"], f"{path}/$class")
        else:
            self._fault(MISSING_FIELD, "$class is missing", path)

    def _object(self, found: Object) -> None:
        self.objects.append(found)
        values = found.values
        if "$class" not in values:
            self.is_tidy &= not (self._has_history and found.holder)
        elif values["$class"] != found.class_name:
            self._plain("hash", values["$class"], f"{found.path}/$class")
        if "$types" in values:
            self._types(values["$types"], f"{found.path}/$types")
        for rule, message, key in self._key_faults(found.class_name, found.is_entry, *values):
            self._fault(rule, message, found.path + to_pointer([key]))
        slots = found.slots.of(found.class_hash, values)
        for slot in slots:
            check_alone, check = self._checks(slot)
            if check_alone is None or check_alone(values[slot.key]):  # Most need no view, since they need no path.
                check(Property(found.slots, found, slot, values, None))
        if len(slots) + (self._listed_fields(found) if "$fields" in values else 0) > _MOST_PROPERTIES:
            self._fault(OUT_OF_RANGE, f"a bin allows an object {_MOST_PROPERTIES} properties", found.path)

    def _judge_keys(self, class_name: str | None, is_entry: bool, *keys: str) -> list[tuple[Rule, str, str]]:
        class_hash = name_hash(class_name or "0x0")
        self.is_tidy &= class_hash not in BUILT_IN.classes or class_name == BUILT_IN.class_name(class_hash)
        declared, faults = BUILT_IN.properties(class_hash, None), []
        seen: dict[int, str] = {}
        for key in keys:
            if key[:1] == "$":
                if key not in RESERVED_KEYS or (key == "$name" and not is_entry):
                    faults.append((codes.BAD_KEY, f"{quote(key)} is not a key that this object can have", key))
            elif (number := name_hash(key)) >> 32:
                faults.append((codes.BAD_KEY, f"{quote(key)} does not fit 32 bits", key))
            elif seen.setdefault(number, key) != key:
                faults.append((REPEATED_KEY, f"{quote(seen[number])} and {quote(key)} are the same property", key))
            else:
                self.is_tidy &= key == (declared[number].spelling if number in declared else NAME.tidy(key))
        return faults

    def _listed_fields(self, found: Object) -> int:
        """Returns how many there are."""
        fields, path = found.values["$fields"], f"{found.path}/$fields"
        if not isinstance(fields, list):
            self._misfit("a list", fields, path)
            return 0
        for index, field in enumerate(fields):
            if not isinstance(field, dict) or field.keys() != FIELD_KEYS:
                self._misfit("an object of key, type and value", field, f"{path}/{index}")
            else:
                self._plain("hash", field["key"], f"{path}/{index}/key")
                self._type(field["type"], f"{path}/{index}/type")
        for held in found.listed_fields():
            self._checks(held.slot).of_property(held)
        return len(fields)

    def _choose_checks(self, slot: Slot) -> _Checks:
        if slot.type is None:
            return _Checks(None, self._untyped)
        if self._has_history and not slot.is_stated:
            build, history = self.walker.slots.build, BUILT_IN.properties(slot.class_hash, None).get(slot.hash)
            self.is_tidy &= history is not None and (build is None or history.nearest(build).type == slot.type)
        item = slot.type.item
        check_items = self._objects if slot.holds_objects else partial(self._values, item, value_checker(item))
        if slot.type.container not in (None, "option"):
            return _Checks(None, partial(self._container, slot.type.key, check_items))
        return _Checks(None if slot.holds_objects or slot.type.container else value_checker(item), check_items)

    def _untyped(self, held: Property) -> None:
        if held.index is None:  # Otherwise it states a faulty type.
            where = "data.types or the object's $types" if self.walker.slots.table else "the object's $types"
            message = f"the type of {quote(held.key)} is unknown; give it in {where}"
            self._fault(codes.UNTYPED_PROPERTY, message, held.path)

    def _container(self, key_type: str | None, check_items: Callable[[Property], None], held: Property) -> None:
        if not is_list(held.value):
            self._misfit("a list of {key, value}" if key_type else "a list", held.value, held.path)
            return
        if key_type:
            check_key = value_checker(key_type)
            for index, pair in enumerate(held.value):
                if not isinstance(pair, dict) or pair.keys() != PAIR_KEYS:
                    self._misfit("an object of key and value", pair, f"{held.path}/{index}")
                    return
                if check_key(pair["key"]):
                    self._plain(key_type, pair["key"], f"{held.path}/{index}/key")
        check_items(held)

    def _values(self, item: str, check: Callable[[Any], object], held: Property) -> None:
        for index, value in enumerate(held.items()):
            if check(value):
                self._plain(item, value, held.item_path(index))

    def _objects(self, held: Property) -> None:
        is_pointer = held.slot.type is not None and held.slot.type.item == "pointer"
        for index, item in enumerate(held.items()):
            if found := held.object(item, index):
                self._object(found)
                if is_pointer and found.class_hash == 0:
                    self._fault(OUT_OF_RANGE, "a pointer of class 0 is a null pointer; write null", found.path)
            elif item is not None or not is_pointer:
                self._no_object(item, held.item_path(index), held.owner.depth + 1 if held.owner else 1)

    def _plain(self, item: str, value: Any, path: str) -> None:
        if item in HASHERS and isinstance(value, int | float):
            # In YAML, an unquoted 010 or 1e3 is a name. Hex is a hash, and so is a number as any writer spells it.
            origin = origin_of(self.walker.document)
            typed = origin.source.unquoted_text(path, value) if origin.source and not origin.is_derived else None
            if typed and not (typed == repr(value) and value % 1 == 0):
                self.respellings[path], self.is_tidy = typed, False
                return
            if not 0 <= value < 256 ** HASHERS[item].width:
                self._misfit("a name or a hash", value, path)  # Copied to YAML, it would become a name.
                return
        verdict = value_checker(item)(value)
        if verdict and verdict.faults:
            self.findings += [replace(fault, path=path + fault.path) for fault in verdict.faults]
        elif verdict:
            self.respellings[path] = verdict.value
            self.is_tidy &= verdict.value == value
