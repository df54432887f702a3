"""The types of a JSON Schema: the root, by its title, and each of `$defs`."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cache, partial
from typing import Any, Self, cast

from jsonschema_rs import Validator

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import ABSENT, Change, Field, InvalidChange, PathOf, plain_path
from rigform.schemas.model.json_schema.faults import Explanation, findings_of
from rigform.schemas.model.json_schema.field import SchemaField, fields_of, schema_field
from rigform.schemas.model.json_schema.keywords import (
    UNIONS,
    WORDING,
    Schema,
    all_schemas,
    inner_schemas,
    own_parts,
    reference_to,
    repoint,
    same_value_parts,
)
from rigform.schemas.model.json_schema.mentions import Mention, mentions_of
from rigform.schemas.model.json_schema.older_rules import Inexpressible, OlderRules, relocate, settle
from rigform.schemas.model.json_schema.table import Table, is_valid
from rigform.schemas.model.json_schema.walk import CHOICES, walk
from rigform.schemas.model.type_table import TypeTable, Undecided

_OPAQUE = frozenset({"not", "if", "contains", "unevaluatedProperties", "unevaluatedItems"})
_formula_of = lazy("rigform.schemas.model.changes.step:formula_of")  # A plain schema has no changes.


class SchemaTypes(TypeTable):
    def __init__(
        self, schemas: dict[str, Schema], root: str, adopt: Callable[[Any], Schema], validator: Validator | None = None
    ) -> None:
        """Hold a table of types. `adopt` gives a schema from outside the names that the newest table has."""
        self.table, self.root, self._adopt = Table(schemas), root, adopt
        self._renamed: dict[str, str] = {}
        """By a reference of the newest table, what it is here."""
        self._hidden: dict[str, str] = {}
        """The types that a later version has under a rule which this one cannot state, each with the field at fault."""
        self._validator = validator
        """That of the schema as its author wrote it, if these are its types unchanged."""
        self._has_own_defaults = cache(self._find_own_defaults)

    @property
    def root_schema(self) -> Schema:
        return {"$ref": reference_to(self.root)}

    def findings(self, data: Any, explain: Explanation | None = None) -> list[Finding]:
        return findings_of(self.table, data, self.root_schema, explain, self._validator)

    def takes(self, data: Any) -> bool:
        return is_valid(self._validator or self.table.validator(self.root_schema), data)

    def copy(self) -> Self:
        schemas = pickle.loads(pickle.dumps(self.table.schemas))  # Each change makes a copy, and this is the quickest.
        copy = type(self)(schemas, self.root, self._adopt)
        copy._renamed, copy._hidden = dict(self._renamed), dict(self._hidden)
        return copy

    def settle(self) -> None:
        self.table.forget()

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
            objects = [part for part in parts if "properties" in part[1]]
            objects += [part for part in parts if "object" in part[1].get("type", ())]
            if not objects:
                raise InvalidChange(f"{parent} is not one object, so a move cannot reach into it")
            name, schema = objects[0]
        return name, schema

    def _field_from(self, name: str, definition: Any, *, is_required: bool) -> Field:
        if isinstance(definition, dict) and isinstance(definition.get("required"), bool):
            definition = dict(definition)
            is_required = definition.pop("required")
        return schema_field(self.table, name, self._adopted(definition), is_required)

    def _adopted(self, definition: Any) -> Schema:
        repoint([schema := self._adopt(definition)], self._renamed)
        return schema

    def replace_rules(self, type_name: str, rules: Any) -> None:
        now, older = self.table.schemas[type_name], self._adopted(rules)
        if "properties" not in older and "properties" in now:
            kept = (name for name in now.get("required", ()) if name in now["properties"])
            required = dict.fromkeys([*older.get("required", ()), *kept])
            older |= {"properties": now["properties"], "required": list(required)}
        self.table.schemas[type_name] = {key: now[key] for key in WORDING if key in now} | older
        if self.table.leads_to_itself(type_name):
            raise InvalidChange(f"{type_name} would be nothing but a reference that leads back to it")

    def _put(self, type_name: str, parents: Sequence[str], field: Field) -> None:
        assert isinstance(field, SchemaField)
        holder = self._holder(type_name, parents)[1]
        owner = self._declaring(holder, field.name) or holder
        owner.setdefault("properties", {})[field.name] = deepcopy(field.schema)
        for part, _, is_shared in self._mentions(holder):
            if part.get("additionalProperties") is False and not is_shared:
                part.setdefault("properties", {}).setdefault(field.name, True)
        if field.is_required != fields_of(self.table, holder)[field.name].is_required:
            for part in own_parts(self._holder(type_name, parents)[1]):
                if field.name in part.get("required", ()):
                    part["required"].remove(field.name)
            owner.update({"required": [*owner.get("required", ()), field.name]} if field.is_required else {})

    def _declaring(self, holder: Schema, name: str) -> Schema | None:
        """A field that comes from another type must be changed there."""
        for part in own_parts(holder):
            if name in part.get("properties", ()):
                return part
        for base, part in self.table.parts(holder):
            if base and any(name in inner.get("properties", ()) for inner in own_parts(part)):
                raise InvalidChange(f"{name} is a field of {base}, so that is the type to name", "type")
        return None

    def _steps_to(self, place: str) -> list[str]:
        return [place] if place in self.fields(self.root) else place.split(".")

    def version_place(self, place: str) -> tuple[str | None, str] | None:
        """The type that lists a version field, and its name there."""
        *parents, name = self._steps_to(place)
        return (self._holder(self.root, parents)[0], name) if name in self.readable_fields(self.root, parents) else None

    def take_version_field(self, place: str) -> type | None:
        """Take the version out of a schema that lists it, as it is taken out of the data. Give its sort, if it has one."""
        *parents, name = self._steps_to(place)
        if (field := self.readable_fields(self.root, parents).get(name)) is None:
            return None
        self._validator, holder = None, self._holder(self.root, parents)[1]
        for _, part in self.table.parts(holder):
            if "required" in part:
                part["required"] = [other for other in part["required"] if other != name]
            if name in part.get("properties", ()) and not self._is_shared(self.root, parents):
                part["properties"][name] = True  # An envelope's data may still have it.
        self.table.forget()
        return {"string": str, "number": float}.get("".join(self.table.json_types(cast(SchemaField, field).schema)))

    def _remove(self, type_name: str, parents: Sequence[str], name: str) -> None:
        holder = self._holder(type_name, parents)[1]
        self._declaring(holder, name)
        for keyword, _, inner in inner_schemas(holder):
            if keyword in UNIONS and any(name in part.get("required", ()) for part in same_value_parts(inner)):
                raise InvalidChange(f"rigform cannot see through the `{keyword}` of {type_name}, which requires {name}")
        field = fields_of(self.table, holder)[name]
        filled = field.blank() if field.is_required else ABSENT

        def without_field(mention: Mention) -> None:
            if mention.test and field.is_required and filled is ABSENT:
                raise Inexpressible
            settle(self.table, mention, name, filled)

        self._restate(type_name, holder, name, without_field)

    def _rename(self, type_name: str, name: str, field: Field) -> None:
        def with_new_name(mention: Mention) -> None:
            part = mention.part
            for keyword in {"properties", "dependentRequired", "dependentSchemas"} & part.keys():
                part[keyword] = {field.name if key == name else key: inner for key, inner in part[keyword].items()}
            for names in (part.get("required", []), *part.get("dependentRequired", {}).values()):
                names[:] = [field.name if other == name else other for other in names]

        self._declaring(holder := self.table.schemas[type_name], name)
        self._restate(type_name, holder, name, with_new_name)

    def _convert(self, type_name: str, conversion: Conversion, change: Change) -> None:
        holder, name = self.table.schemas[type_name], conversion.new.name
        old, new = (cast(SchemaField, field).schema for field in (conversion.old, conversion.new))
        formulas = {key: _of_value_alone(change, key, self) for key in change.keys() & {"up", "down"}}
        older, done = OlderRules(self.table, conversion, old, new, formulas), {id(self._declaring(holder, name))}

        def with_older_rule(mention: Mention) -> None:
            if name in (rules := mention.part.get("properties", {})) and id(mention.part) not in done:
                rules[name] = older.restate(rules[name])
                done.add(id(mention.part))

        self._restate(type_name, holder, name, with_older_rule)

    def _move(self, type_name: str, source: Sequence[str], target: Sequence[str], field: Field) -> None:
        def refuse_test(mention: Mention) -> None:
            if mention.test:
                raise Inexpressible

        own, holder = self.table.schemas[type_name], self._holder(type_name, source[:-1])[1]
        declaring = self._declaring(own, source[0])
        is_child_required = all(child.is_required for child in self.way(type_name, source[:-1]))
        for part, _, is_shared in self._mentions(own):
            if part is not declaring and not is_shared:
                relocate(part, source, target, is_child_required=is_child_required)
        self._restate(type_name, holder, source[-1], refuse_test)
        super()._move(type_name, source, target, field)

    def _mentions(self, holder: Schema) -> list[Mention]:
        reached = self.table.reachable(self.root_schema)
        others = (schema for name, schema in self.table.schemas.items() if name not in reached)
        return mentions_of(self.table.schemas, [self.root_schema, *others], holder)

    def _restate(self, type_name: str, holder: Schema, name: str, restate: Callable[[Mention], None]) -> None:
        """Restate each rule and test that names a field. One that this version cannot state is left out of it."""
        for mention in self._mentions(holder):
            if not mention.names(name) or (mention.is_shared and not mention.test):
                continue
            try:
                if mention.is_shared:
                    raise Inexpressible
                restate(mention)
            except Inexpressible:
                self._leave_out(mention, type_name, name)

    def _leave_out(self, mention: Mention, type_name: str, name: str) -> None:
        if mention.test:
            owner, keyword = mention.test
            gone = [owner.pop(key, True) for key in (("if", "then", "else") if keyword == "if" else (keyword,))]
        else:
            gone, mention.part["properties"][name] = [mention.part["properties"][name]], True
        self._hidden |= dict.fromkeys(self.table.reachable({"allOf": gone}), f"{type_name}.{name}")
        self._refuse_hidden(type_name)

    def _refuse_hidden(self, type_name: str) -> None:
        if field := self._hidden.get(type_name):
            message = (
                f"which objects are a {type_name} depends on a rule for {field}, and no schema can state that rule for"
                " the versions before that field changed; test it with `const` or `enum`, in its own type"
            )
            raise InvalidChange(message, "type")

    def rename_type(self, old: str, new: str) -> None:
        schemas, tag = self.table.schemas, self.tag_of(old)
        if new in schemas:
            raise InvalidChange(f"the type {new} still exists after this change, so the name is taken")
        schemas[new], self.root = schemas.pop(old), new if self.root == old else self.root
        schemas[new].update({"title": new} if schemas[new].get("title") == old else {})
        before, after = reference_to(old), reference_to(new)
        self._renamed = {key: after if now == before else now for key, now in self._renamed.items()} | {before: after}
        self._hidden = {new if name == old else name: field for name, field in self._hidden.items()}
        repoint(schemas.values(), {before: after})
        for mention in self._mentions(schemas[new]) if tag else ():
            _retag(mention.part.get("properties", {}).get(tag and tag.name), old, new)

    def tag_of(self, type_name: str) -> Field | None:
        for part in own_parts(self.table.schemas[type_name]):
            for key, inner in part.get("properties", {}).items():
                if isinstance(inner, dict) and fingerprint(inner.get("enum", [inner.get("const")])) == (type_name,):
                    return self.field(type_name, key)
        return None

    def all_parts(self) -> list[Schema]:
        return [part for schema in self.table.schemas.values() for part in all_schemas(schema)]

    def _is_shared(self, type_name: str, parents: Sequence[str]) -> bool:
        name = self._holder(type_name, parents)[0] if parents else None
        uses = [part for part in self.all_parts() if name and part.get("$ref") == reference_to(name)]
        return len(uses) + (name == self.root) > 1

    def check_reach(self, type_name: str) -> None:
        self._refuse_hidden(type_name)
        if all(map(_OPAQUE.isdisjoint, self.all_parts())):
            return
        for name in self.table.reachable(self.root_schema):
            for part in all_schemas(self.table.schemas[name]):
                for keyword, _, inner in inner_schemas(part):
                    if keyword in _OPAQUE and type_name in self.table.reachable(inner):
                        message = f"{type_name} stands in the `{keyword}` of {name}, which rigform cannot see through"
                        raise InvalidChange(message, "type")

    def way_to(self, type_name: str, names: Sequence[str], held_type: str) -> list[Field] | None:
        way: list[Field] = []
        schema: Any = self.table.schemas[type_name]
        for name in names:
            if (field := fields_of(self.table, schema).get(name)) is None or field.default not in (ABSENT, {}):
                return None
            way, schema = [*way, field], field.schema
        return way if any(name == held_type for name, _ in self.table.parts(schema)) else None

    def _find_own_defaults(self, type_name: str, name: str) -> bool:
        rules = (one.part.get("properties", {}).get(name) for one in self._mentions(self.table.schemas[type_name]))
        usual = self.fields(type_name)[name].default
        return bool(set(map(fingerprint, map(self.table.default, rules))) - {ABSENT, fingerprint(usual)})

    def own_defaults(self, data: dict[str, Any], type_name: str, name: str) -> Mapping[int, Any]:
        has_any = self._has_own_defaults(type_name, name)
        places = walk(self.table, data, self.root_schema, "", plain_path) if has_any else ()
        return {id(value): self.table.default(self.table.inner(rules.parts, name)) for value, rules, _ in places}

    def objects_in(self, value: Any, path: str = "/data", schema: Schema | None = None) -> Iterator[TypedObject]:
        """List the objects whose types are certain. The value is a root, unless `schema` says otherwise."""
        for inner, rules, at in walk(self.table, value, schema or self.root_schema, path, plain_path):
            for name in rules.types if isinstance(inner, dict) else ():
                yield TypedObject(name, inner, at)

    def has_choices(self) -> bool:
        return not all(map(CHOICES.isdisjoint, self.all_parts()))

    def objects(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        for value, rules, path in walk(self.table, data, self.root_schema, "/data", path_of):
            for name in rules.types if isinstance(value, dict) else ():
                yield TypedObject(name, value, path)
            if rules.has_choices and (branches := self.table.undecided_branches(rules.parts, value)):
                yield from (Undecided(name, value, path) for name in self.table.reachable({"allOf": branches}))


def _of_value_alone(change: Change, key: str, types: SchemaTypes) -> Callable[[Any], Any] | None:
    """One of a change's expressions as a function, unless it reads other fields too."""
    formula = _formula_of(change, key, types, has_value=True)
    return partial(formula.value_for, {}) if formula and not formula.reads else None


def _retag(rule: Any, old: str, new: str) -> None:
    for part in all_schemas(rule) if isinstance(rule, dict) else ():
        part.update({word: new for word in ("const", "default") if part.get(word) == old})
        part.update({"enum": [new if one == old else one for one in part["enum"]]} if "enum" in part else {})
