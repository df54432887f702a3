"""The types of a JSON Schema: the root, by its title, and each of `$defs`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pairing import fingerprint
from rigform.schemas.model.changelog import show
from rigform.schemas.model.fields import ABSENT, Contradiction, Field, PathOf, Types
from rigform.schemas.model.json_schema.keywords import (
    SAME_VALUE,
    Schema,
    all_schemas,
    inner_schemas,
    name_in,
    reference_to,
)
from rigform.schemas.model.json_schema.table import Table

_OPAQUE = ("not", "if", "contains", "unevaluatedProperties", "unevaluatedItems")
_BOUNDS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}


@dataclass(frozen=True, kw_only=True, eq=False)
class SchemaField(Field):
    schema: Any
    table: Table

    def takes(self, value: Any) -> bool:
        return self.table.takes(value, self.schema)

    def is_default(self, value: Any) -> bool:
        if self.default is ABSENT and value in (None, "", []):
            return True
        default = {} if self.default is ABSENT else self.default
        return self.is_same(*(self.table.with_defaults(one, self.schema) for one in (value, default)))

    def blank(self) -> Any:
        if found := self.table.keyword(self.schema, "default", "const"):
            return found[1]
        if self.table.json_types(self.schema) == {"object"}:
            required = (field for field in fields_of(self.table, self.schema).values() if field.is_required)
            return {field.name: field.default for field in required if field.default is not ABSENT}
        return [] if self.table.json_types(self.schema) == {"array"} and self.takes([]) else ABSENT

    def describe(self) -> str:
        if found := self.table.keyword(self.schema, "const", "enum"):
            return show(found[1]) if found[0] == "const" else "one of " + ", ".join(map(show, found[1]))
        parts = self.table.parts(self.schema)
        types = next((name or part["type"] for name, part in parts if "type" in part), "value of its schema")
        noun = " or ".join(types) if isinstance(types, list) else types
        bounds = (f"{word} {part[key]}" for _, part in parts for key, word in _BOUNDS.items() if key in part)
        pattern = (f"that fits {part['pattern']}" for _, part in parts if "pattern" in part)
        return " ".join(["an" if noun[0].lower() in "aeiou" else "a", noun, *bounds, *pattern])


def fields_of(table: Table, schema: Any, value: Any = ABSENT) -> dict[str, SchemaField]:
    required = {name for _, part in table.parts(schema, value) for name in part.get("required", ())}
    return {
        name: _field(table, name, inner, name in required) for name, inner in table.properties(schema, value).items()
    }


def _field(table: Table, name: str, schema: Any, is_required: bool) -> SchemaField:
    description = (table.keyword(schema, "description") or ("", ""))[1]
    default = table.default(schema)
    return SchemaField(
        name=name, default=default, is_required=is_required, description=description, schema=schema, table=table
    )


class SchemaTypes(Types):
    def __init__(self, schemas: dict[str, Schema], root: str, adopt: Callable[[Any], Schema]) -> None:
        """`adopt` gives a schema from outside the names that the newest table has."""
        self.table, self.root, self._adopt = Table(schemas), root, adopt
        self._renamed: dict[str, str] = {}
        """By a reference of the newest table, what it is here."""

    @property
    def root_schema(self) -> Schema:
        return {"$ref": reference_to(self.root)}

    def copy(self) -> Self:
        copy = type(self)(deepcopy(self.table.schemas), self.root, self._adopt)
        copy._renamed = dict(self._renamed)
        return copy

    def names(self) -> Sequence[str]:
        return list(self.table.schemas)

    def fields(self, type_name: str, parents: Sequence[str] = ()) -> Mapping[str, SchemaField]:
        return fields_of(self.table, self._holder(type_name, parents)[1])

    def _holder(self, type_name: str, parents: Sequence[str]) -> tuple[str | None, Schema]:
        """The schema that declares the fields of a type or of a child, and its name if it has one."""
        name: str | None = type_name
        schema = self.table.schemas[type_name]
        for parent in parents:
            parts = self.table.parts(self.table.properties(schema)[parent])
            objects = [part for part in parts if "properties" in part[1]] or [
                part for part in parts if "object" in part[1].get("type", ())
            ]
            if not objects:
                raise Contradiction(f"{parent} is not one object, so a move cannot reach into it")
            name, schema = objects[0]
        return name, schema

    def field_from(self, name: str, definition: Any, *, is_required: bool) -> Field:
        if isinstance(definition, dict) and isinstance(definition.get("required"), bool):
            definition = dict(definition)
            is_required = definition.pop("required")
        schema = self._adopt(definition)
        for part in all_schemas(schema):
            part.update({"$ref": self._renamed[part["$ref"]]} if part.get("$ref") in self._renamed else {})
        return _field(self.table, name, schema, is_required)

    def put(self, type_name: str, parents: Sequence[str], field: Field) -> None:
        assert isinstance(field, SchemaField)
        holder = self._holder(type_name, parents)[1]
        owner = self._declaring(holder, field.name) or holder
        owner.setdefault("properties", {})[field.name] = deepcopy(field.schema)
        if field.is_required != fields_of(self.table, holder)[field.name].is_required:
            self._drop_requirement(holder, field.name)
            owner.update({"required": [*owner.get("required", ()), field.name]} if field.is_required else {})

    def _declaring(self, holder: Schema, name: str) -> Schema | None:
        """A field that comes from another type must be changed there."""
        for part in _own_parts(holder):
            if name in part.get("properties", ()):
                return part
        for base, part in self.table.parts(holder):
            if base and any(name in inner.get("properties", ()) for inner in _own_parts(part)):
                raise Contradiction(f"{name} is a field of {base}, so that is the type to name", "type")
        return None

    def _drop_requirement(self, holder: Schema, name: str) -> None:
        for part in _own_parts(holder):
            if name in part.get("required", ()):
                part["required"].remove(name)

    def remove(self, type_name: str, parents: Sequence[str], name: str) -> None:
        holder = self._holder(type_name, parents)[1]
        self._declaring(holder, name)
        self._drop_requirement(holder, name)
        for part in _own_parts(holder):
            for keyword in ("properties", "dependentRequired", "dependentSchemas"):
                part.get(keyword, {}).pop(name, None)
            for needed in part.get("dependentRequired", {}).values():
                needed[:] = [other for other in needed if other != name]
        for keyword, _, inner in inner_schemas(holder):
            if keyword in SAME_VALUE and any(name in part.get("required", ()) for part in _same_value_parts(inner)):
                raise Contradiction(f"rigform cannot see through the `{keyword}` of {type_name}, which requires {name}")

    def rename(self, type_name: str, old: Field, new: Field) -> None:
        holder = self.table.schemas[type_name]
        self._declaring(holder, old.name)
        heirs = (part for part in self._all_schemas() if any(name == type_name for name, _ in self.table.parts(part)))
        for part in {id(part): part for heir in (holder, *heirs) for part in _same_value_parts(heir)}.values():
            for keyword in {"properties", "dependentRequired", "dependentSchemas"} & part.keys():
                part[keyword] = {new.name if key == old.name else key: inner for key, inner in part[keyword].items()}
            for names in (part.get("required", []), *part.get("dependentRequired", {}).values()):
                names[:] = [new.name if name == old.name else name for name in names]

    def rename_type(self, old: str, new: str) -> str | None:
        schemas = self.table.schemas
        schemas[new], self.root = schemas.pop(old), new if self.root == old else self.root
        schemas[new].update({"title": new} if schemas[new].get("title") == old else {})
        before, after = reference_to(old), reference_to(new)
        self._renamed = {key: after if now == before else now for key, now in self._renamed.items()} | {before: after}
        for part in self._all_schemas():
            part.update({"$ref": after} if part.get("$ref") == before else {})
        for key, inner in (item for part in _own_parts(schemas[new]) for item in part.get("properties", {}).items()):
            if isinstance(inner, dict) and fingerprint(inner.get("enum", [inner.get("const")])) == (old,):
                inner.update(
                    {word: [new] if word == "enum" else new for word in {"const", "enum", "default"} & inner.keys()}
                )
                return str(key)
        return None

    def _all_schemas(self) -> list[Schema]:
        return [part for schema in self.table.schemas.values() for part in all_schemas(schema)]

    def is_shared(self, type_name: str, parents: Sequence[str]) -> bool:
        name = self._holder(type_name, parents)[0] if parents else None
        uses = [part for part in self._all_schemas() if name and part.get("$ref") == reference_to(name)]
        return len(uses) + (name == self.root) > 1

    def reachable(self, schema: Schema) -> list[str]:
        """The types that a schema leads to."""
        names, pending = [], [schema]
        while pending:
            for part in all_schemas(pending.pop()):
                if "$ref" in part and (name := name_in(part["$ref"])) not in names:
                    names.append(name)
                    pending.append(self.table.schemas[name])
        return names

    def leads_to_itself(self, type_name: str) -> bool:
        """Without going into a field or an item, so that checking a value would never end."""
        names, seen = [type_name], set[str]()
        while names:
            parts = _same_value_parts(self.table.schemas[names.pop()])
            names += (found := {name_in(part["$ref"]) for part in parts if "$ref" in part} - seen)
            seen |= found
        return type_name in seen

    def check_reach(self, type_name: str) -> None:
        for name in self.reachable(self.root_schema):
            for part in all_schemas(self.table.schemas[name]):
                for keyword, _, inner in inner_schemas(part):
                    is_union = keyword in ("anyOf", "oneOf") and not self.table.is_tagged(part[keyword])
                    if (is_union or keyword in _OPAQUE) and type_name in self.reachable(inner):
                        advice = "; give each of its objects a field with a `const` of its own" * is_union
                        message = f"{type_name} stands in the `{keyword}` of {name}, which rigform cannot see through"
                        raise Contradiction(message + advice, "type")

    def objects(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        return self.objects_in(data, self.root_schema, "/data", path_of)

    def objects_in(self, value: Any, schema: Schema, path: str, path_of: PathOf) -> Iterator[TypedObject]:
        parts = self.table.parts(schema, value)
        if isinstance(value, dict):
            yield from (TypedObject(name, value, path) for name, _ in parts if name)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, dict | list) and (inner := self.table.inner(parts, key)):
                at = path_of(TypedObject("", value, path), key) if isinstance(key, str) else f"{path}/{key}"
                yield from self.objects_in(item, inner, at, path_of)


def _own_parts(schema: Schema) -> Iterator[Schema]:
    yield schema
    for inner in schema.get("allOf", ()):
        yield from _own_parts(inner) if isinstance(inner, dict) else ()


def _same_value_parts(schema: Schema) -> Iterator[Schema]:
    yield schema
    for keyword, _, inner in inner_schemas(schema):
        yield from _same_value_parts(inner) if keyword in SAME_VALUE else ()
