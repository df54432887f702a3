"""From a document to its tree, checking each value against its type on the way."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rigform.converters.league.migration.old_tree.tree import (
    BIN_KIND,
    MAX_OBJECT_DEPTH,
    OBJECT_KIND,
    Object,
    Patch,
    Property,
    Tree,
    Untyped,
)
from rigform.schemas.core.codes import MISSING_FIELD, OUT_OF_RANGE, REPEATED_KEY, TOO_DEEP, WRONG_LENGTH, WRONG_TYPE
from rigform.schemas.core.document import Document, Origin, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, UsageError, quote
from rigform.schemas.core.floats import float32_fault
from rigform.schemas.core.integers import refuse_long_integers
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue, PropertyHistory
from rigform.schemas.league.dynamics import BUILT_IN
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.strings import MAX_STRING_BYTES, string_bytes
from rigform.schemas.league.value_shapes import bin_shape, plain_checker
from rigform.schemas.league.wire_types import (
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    OBJECTS,
    WireType,
    spell_integer,
    wire_type,
)
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes.checker import Checker

_MOST_PROPERTIES = 2**16 - 1
RESERVED_KEYS = ("$class", "$name", "$types", "$fields")
_COPYABLE_CODES = (OUT_OF_RANGE.code, WRONG_LENGTH.code, codes.UNTYPED_PROPERTY.code)
"""Faults that JSON, YAML and msgpack can hold, though a bin cannot. The rest are faults of structure."""


class Unpacked(NamedTuple):
    tree: Tree
    findings: list[Finding]
    is_tidy: bool
    """Every key and hash already has its usual spelling, and nothing is left to the class history."""

    @property
    def structure_faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.code not in _COPYABLE_CODES]


def unpack(document: Document, catalogue: Catalogue = BUILT_IN) -> Unpacked:
    """The catalogue gives the types and classes that the document leaves out."""
    unpacker = _Unpacker(catalogue, build_of(document, catalogue), origin_of(document))
    tree = unpacker.bin(document.data) if document.kind == BIN_KIND else unpacker.fragment(document)
    if unpacker.findings:  # No type holds such a number, so sound data needs no search.
        refuse_long_integers(document)
    return Unpacked(tree, unpacker.findings, unpacker.is_tidy)


def sound_tree(document: Document, catalogue: Catalogue = BUILT_IN, *, for_native_form: bool = False) -> Tree:
    """The tree of a document whose structure is sound. Raises DataError."""
    unpacked = unpack(document, catalogue)
    if faults := unpacked.findings if for_native_form else unpacked.structure_faults:
        raise DataError(locate(document, faults))
    return unpacked.tree


def build_of(document: Document, catalogue: Catalogue = BUILT_IN) -> int | None:
    """The build whose types a document implies. None is the newest."""
    try:
        return catalogue.timeline.resolve(document.version).build if document.version else None
    except UsageError:
        return None


def misplaced_sections(data: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each section that has content although a bin of this type and version has no place for it, and the reason."""
    is_patch = data["type"] == "PTCH"
    sections = (
        ("linked", data["version"] >= 2, "version 2 and up"),
        ("deleted", is_patch, "a PTCH"),
        ("patches", is_patch and data["version"] >= 3, "a PTCH of version 3"),
    )
    return [(key, f"only {holder} can hold {key}") for key, fits, holder in sections if data.get(key) and not fits]


def _may_hold(value_type: WireType, value: Any) -> bool:
    """Judged by a container's first item, and without looking into objects."""
    if value_type.container == "option":
        return value is None or _may_hold(WireType(value_type.item), value)
    if value_type.container:
        if not isinstance(value, list) or not value:
            return value == []
        if value_type.key is None:
            return _may_hold(WireType(value_type.item), value[0])
        pair = value[0] if isinstance(value[0], dict) else {}
        return _may_hold(WireType(value_type.key), pair.get("key")) and _may_hold(
            WireType(value_type.item), pair.get("value")
        )
    if value_type.item in OBJECTS:
        return isinstance(value, dict) or (value is None and value_type.item == "pointer")
    return not plain_checker(value_type.item).check(value)


@cache
def _header_checker() -> Checker:
    return Checker(bin_shape(shapes.Anything()))


@lru_cache(maxsize=2**16)
def _step(key: str) -> str:
    return to_pointer([key])


class _Unpacker:
    def __init__(self, catalogue: Catalogue, build: int | None, origin: Origin) -> None:
        self._catalogue, self._source = catalogue, None if origin.is_derived else origin.source
        self.findings: list[Finding] = []
        self.is_tidy = True
        self._build = build
        self._table: dict[int, dict[int, WireType]] = {}
        self._keys: dict[tuple[int, str], str | None] = {}

    def fragment(self, document: Document) -> Tree:
        implied = None if document.kind == OBJECT_KIND else NAME.tidy(document.kind)
        root = self._object(document.data, "/data", implied, 0, needs_class=False)
        if implied and isinstance(root, Object) and root.class_hash != name_hash(implied):
            self._fault(codes.WRONG_CLASS, f"the document's kind is {implied}, not {root.class_name}", "/data/$class")
        return Tree(root if isinstance(root, Object) else Object(implied))

    def bin(self, data: Mapping[str, Any]) -> Tree:
        faults = _header_checker().check(data, at=("data",))
        self.findings += [
            codes.BAD_HEADER.finding(fault.message, fault.path) if fault.code in _COPYABLE_CODES else fault
            for fault in faults
        ]
        if faults:
            return Tree()
        for key, reason in misplaced_sections(data):
            self._fault(codes.BAD_HEADER, reason, f"/data/{key}")
        for class_name, types in data.get("types", {}).items():
            table = self._table.setdefault(NAME.number(class_name), {})
            table.update(self._types(types, "/data/types" + _step(class_name)))
        tree = Tree(header={key: value for key, value in data.items() if key not in ("entries", "patches", "types")})
        if "deleted" in data:
            tree.header["deleted"] = [
                self._plain("link", name, f"/data/deleted/{index}") for index, name in enumerate(data["deleted"])
            ]
        for index, name in enumerate(data.get("linked", ())):
            self._plain("string", name, f"/data/linked/{index}")
        for index, entry in enumerate(data.get("entries", ())):
            found = self._object(entry, f"/data/entries/{index}", None, 0, is_entry=True)
            tree.entries += [found] if isinstance(found, Object) else []
        for index, record in enumerate(data.get("patches", ())):
            path = f"/data/patches/{index}"
            change = self._typed_field("value", record, path, None, 0)
            tree.patches.append(
                Patch(
                    self._plain("link", record["entry"], f"{path}/entry"),
                    self._plain("string", record["path"], f"{path}/path"),
                    change,
                )
            )
        return tree

    def _fault(self, rule: Rule, message: str, path: str) -> None:
        self.findings.append(rule.finding(message, path))

    def _misfit(self, expected: str, value: Any, path: str) -> Untyped:
        self._fault(WRONG_TYPE, f"expected {expected}, found {quote(value)}", path)
        return Untyped(value)

    def _type(self, spelling: Any, path: str) -> WireType | None:
        try:
            return wire_type(spelling if isinstance(spelling, str) else quote(spelling))
        except ValueError as error:
            self._fault(codes.BAD_TYPE, str(error), path)
            return None

    def _types(self, spellings: Any, path: str) -> dict[int, WireType]:
        if not isinstance(spellings, dict):
            self._misfit("an object of types", spellings, path)
            return {}
        types: dict[int, WireType] = {}
        for key, spelling in spellings.items():
            parsed = self._type(spelling, path + _step(key))
            if parsed and types.setdefault(name_hash(key), parsed) != parsed:
                self._fault(REPEATED_KEY, f"{quote(key)} has two types under two spellings", path + _step(key))
        return types

    def _object(
        self, data: Any, path: str, implied: str | None, depth: int, *, is_entry: bool = False, needs_class: bool = True
    ) -> Object | Untyped:
        if not isinstance(data, dict):
            return self._misfit("an object", data, path)
        if depth >= MAX_OBJECT_DEPTH:
            self._fault(TOO_DEEP, f"objects are nested more than {MAX_OBJECT_DEPTH} levels deep", path)
            return Untyped(data)
        class_name = self._plain("hash", data["$class"], path + "/$class") if "$class" in data else implied
        name = self._plain("link", data["$name"], path + "/$name") if "$name" in data and is_entry else None
        for key, value, is_needed in (("$class", class_name, needs_class), ("$name", name, is_entry)):
            if value is None and is_needed:
                self._fault(MISSING_FIELD, f"{key} is missing", path)
            if isinstance(value, Untyped) or (value is None and is_needed):
                return Untyped(data)
        found = Object(class_name, name=name, path=path)
        if found.class_hash in BUILT_IN.classes and class_name != BUILT_IN.class_name(found.class_hash):
            self.is_tidy = False
        self._add_properties(found, data, depth)
        if len(found.properties) > _MOST_PROPERTIES:
            self._fault(OUT_OF_RANGE, f"a bin allows an object {_MOST_PROPERTIES} properties", path)
        return found

    def _add_properties(self, found: Object, data: dict[str, Any], depth: int) -> None:
        class_hash, path = found.class_hash, found.path
        table = self._table.get(class_hash, {})
        if "$types" in data:
            table = table | self._types(data["$types"], path + "/$types")
        declared = self._declared(class_hash)
        seen: dict[int, str] = {}
        for key, value in data.items():
            if key[:1] == "$" and key in RESERVED_KEYS and (key != "$name" or found.name is not None):
                continue
            key_path = path + _step(key)
            if not self._check_key(class_hash, key, key_path):
                continue
            number = name_hash(key)
            if seen.setdefault(number, key) != key:
                self._fault(REPEATED_KEY, f"{quote(seen[number])} and {quote(key)} are the same property", key_path)
            revision = declared[number].nearest(self._build) if number in declared else None
            value_type = table.get(number) or (revision.type if revision else None)
            has_any_type = number not in table
            if has_any_type and revision and self._build is None and len(declared[number].revisions) > 1:
                # A value that only an older type can hold tells the type, and with it the version.
                fitting = [old.type for old in declared[number].revisions if _may_hold(old.type, value)]
                if fitting and value_type not in fitting:
                    value_type, has_any_type = fitting[-1], False
            if number not in table and revision and self._catalogue is not BUILT_IN:
                self.is_tidy &= self._is_built_in(class_hash, number, revision.type)
            if value_type is None:
                where = "data.types or the object's $types" if self._table else "the object's $types"
                self._fault(
                    codes.UNTYPED_PROPERTY, f"the type of {quote(key)} is unknown; give it in {where}", key_path
                )
                found.properties.append(Property(key, None, Untyped(value), key_path))
            else:
                checked = self._value(value_type, value, key_path, revision.holds if revision else None, depth)
                found.properties.append(Property(key, value_type, checked, key_path, has_any_type=has_any_type))
        if "$fields" in data:
            self._add_listed_fields(found, data["$fields"], depth)

    def _declared(self, class_hash: int) -> Mapping[int, PropertyHistory]:
        """What a document without a version says of a built-in class must not depend on a history."""
        is_built_in = self._build is None and class_hash in BUILT_IN.classes
        return (BUILT_IN if is_built_in else self._catalogue).properties(class_hash, self._build)

    def _is_built_in(self, class_hash: int, number: int, value_type: WireType) -> bool:
        history = BUILT_IN.properties(class_hash, None).get(number)
        return history is not None and history.nearest(self._build).type == value_type

    def _add_listed_fields(self, found: Object, fields: Any, depth: int) -> None:
        if not isinstance(fields, list):
            self._misfit("a list", fields, found.path + "/$fields")
            return
        declared = self._declared(found.class_hash)
        for index, field in enumerate(fields):
            path = f"{found.path}/$fields/{index}"
            if not isinstance(field, dict) or field.keys() != {"key", "type", "value"}:
                self._misfit("an object of key, type and value", field, path)
            elif isinstance(key := self._plain("hash", field["key"], path + "/key"), str):
                held = declared[name_hash(key)].nearest(self._build).holds if name_hash(key) in declared else None
                found.properties.append(self._typed_field(key, field, path, held, depth))

    def _typed_field(self, key: str, field: Mapping[str, Any], path: str, held: int | None, depth: int) -> Property:
        value_type, value = self._type(field["type"], path + "/type"), field["value"]
        path += "/value"
        return Property(
            key, value_type, self._value(value_type, value, path, held, depth) if value_type else Untyped(value), path
        )

    def _check_key(self, class_hash: int, key: str, path: str) -> bool:
        if (class_hash, key) not in self._keys:
            declared = BUILT_IN.properties(class_hash, None).get(name_hash(key))
            self.is_tidy &= key == (declared.spelling if declared else NAME.tidy(key))
            problem = "does not fit 32 bits" if name_hash(key) >> 32 else None
            self._keys[class_hash, key] = "is not a key that this object can have" if key[:1] == "$" else problem
        if problem := self._keys[class_hash, key]:
            self._fault(codes.BAD_KEY, f"{quote(key)} {problem}", path)
        return not problem

    def _value(self, value_type: WireType, value: Any, path: str, held: int | None, depth: int) -> Any:
        item = value_type.item
        if value_type.container is None:
            return self._item(item, value, path, held, depth)
        if value_type.container == "option":
            if value == [None] and item in ("pointer", "none"):
                return [None]
            return [] if value is None else [self._item(item, value, path, held, depth)]
        if not isinstance(value, list | tuple):
            return self._misfit("a list of {key, value}" if value_type.key else "a list", value, path)
        if value_type.key is None:
            return [self._item(item, each, f"{path}/{index}", held, depth) for index, each in enumerate(value)]
        pairs = []
        for index, pair in enumerate(value):
            if not isinstance(pair, dict) or pair.keys() != {"key", "value"}:
                self._misfit("an object of key and value", pair, f"{path}/{index}")
                return Untyped(value)
            key = self._plain(value_type.key, pair["key"], f"{path}/{index}/key")
            pairs.append((key, self._item(item, pair["value"], f"{path}/{index}/value", held, depth)))
        return pairs

    def _item(self, item: str, value: Any, path: str, held: int | None, depth: int) -> Any:
        if item not in OBJECTS:
            return self._plain(item, value, path)
        if value is None and item == "pointer":
            return None
        if self._catalogue is not BUILT_IN and isinstance(value, dict) and "$class" not in value:
            self.is_tidy = False
        found = self._object(value, path, self._catalogue.class_name(held) if held else None, depth + 1)
        if item == "pointer" and isinstance(found, Object) and found.class_hash == 0:
            self._fault(OUT_OF_RANGE, "a pointer of class 0 is a null pointer; write null", path)
        return found

    def _plain(self, item: str, value: Any, path: str) -> Any:
        if item in HASHERS and isinstance(value, int | float):
            # In YAML, an unquoted 010 or 1e3 is a name. Hex is a hash, and so is a number as any writer spells it.
            typed, self.is_tidy = self._source.unquoted_text(path, value) if self._source else None, False
            if typed and not (typed == repr(value) and value % 1 == 0):
                value = typed
            if not isinstance(value, str) and not 0 <= value < 256 ** HASHERS[item].width:
                return self._misfit("a name or a hash", value, path)  # Copied to YAML, it would become a name.
        if faults := plain_checker(item).check(value):
            self.findings += [
                replace(fault, message=f"{item}: {fault.message}", path=path + fault.path) for fault in faults
            ]
            return Untyped(value)
        if item in HASHERS:
            spelling = HASHERS[item].tidy(value if isinstance(value, str) else int(value))
            self.is_tidy &= spelling == value
            return spelling
        if item in INTEGER_RANGES:
            if int(value) not in INTEGER_RANGES[item]:
                self._fault(OUT_OF_RANGE, f"{quote(value)} does not fit {item}", path)
                return Untyped(value)
            self.is_tidy &= spell_integer(int(value)) == value
            return spell_integer(int(value))
        if item == "f32":
            self._check_float(value, path)
        elif item in FLOAT_COUNTS:
            for index, part in enumerate(value):
                self._check_float(part, f"{path}/{index}")
        elif item == "string" and (size := len(string_bytes(value))) > MAX_STRING_BYTES:
            self._fault(OUT_OF_RANGE, f"the string has {size} bytes, and a bin allows {MAX_STRING_BYTES}", path)
        return list(map(int, value)) if item == "rgba" else value

    def _check_float(self, value: float | str, path: str) -> None:
        if reason := float32_fault(value):
            self._fault(OUT_OF_RANGE, f"{quote(value)} {reason}", path)
