"""A table of named schemas, and which of them apply to each part of a value."""

import json
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from itertools import combinations
from typing import Any

from jsonschema_rs import Registry, Validator, validator_for

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.json_values import is_json
from rigform.schemas.core.values import as_json
from rigform.schemas.model.fields import ABSENT
from rigform.schemas.model.json_schema.keywords import UNIONS, Schema, all_schemas, json_type, name_in, same_value_parts

Part = tuple[str | None, Schema]
"""A schema, with its name if it has one."""


_ADDRESS = "urn:rigform:types"


class Table:
    """After its schemas were edited, `forget` drops what was worked out from them."""

    def __init__(self, schemas: dict[str, Schema]) -> None:
        self.schemas = schemas
        self.forget()

    def forget(self) -> None:
        self._registry = cache(lambda: Registry([(_ADDRESS, {"$defs": self.schemas})]))
        self._validators: dict[str, Validator] = {}
        self._unions: dict[int, tuple[list[Any], list[set[str]]]] = {}
        """By the identity of a union: its branches, and the JSON types of each."""

    def _compile(self, schema: Any) -> Validator:
        schema = json.loads(json.dumps(schema))
        references = [part for part in all_schemas(schema) if "$ref" in part] if isinstance(schema, dict) else []
        for part in references:
            part["$ref"] = _ADDRESS + part["$ref"]
        return validator_for(schema, registry=self._registry() if references else None, offline=True)

    def validator(self, schema: Any) -> Validator:
        """The engine's validator for a schema that may refer to the table's."""
        if (text := repr(schema)) not in self._validators:
            self._validators[text] = self._compile(schema)
        return self._validators[text]

    def takes(self, value: Any, schema: Any) -> bool:
        return is_valid(self.validator(schema), value)

    def reachable(self, schema: Schema, parts_of: Callable[[Schema], Iterator[Schema]] = all_schemas) -> list[str]:
        """The types that a schema leads to."""
        names, pending = [], [schema]
        while pending:
            for part in parts_of(pending.pop()):
                if "$ref" in part and (name := name_in(part["$ref"])) not in names:
                    names.append(name)
                    pending.append(self.schemas[name])
        return names

    def leads_to_itself(self, type_name: str) -> bool:
        """Whether a type leads to itself without going into a field or an item, so that checking would never end."""
        return type_name in self.reachable(self.schemas[type_name], same_value_parts)

    def parts(self, schema: Any, value: Any = ABSENT) -> list[Part]:
        """The schemas that apply to a value. With no value, those that apply to any but null."""
        found: list[Part] = []
        pending: list[tuple[str | None, Any]] = [(None, schema)]
        while pending:
            name, schema = pending.pop(0)
            if isinstance(schema, dict) and not any(schema is seen for _, seen in found):
                found.append((name, schema))
                if "$ref" in schema:
                    pending.append((target := name_in(schema["$ref"]), self.schemas[target]))
                pending += ((None, inner) for inner in self._applying(schema, value))
        return found

    def _applying(self, schema: Schema, value: Any) -> Iterator[Any]:
        yield from schema.get("allOf", ())
        for keyword in UNIONS:
            if keyword in schema and len(branches := self.branches_for(schema[keyword], value)) == 1:
                yield branches[0]
        if value is not ABSENT and "if" in schema:
            yield schema.get("then" if self.takes(value, schema["if"]) else "else")
        if isinstance(value, dict):
            yield from (inner for key, inner in schema.get("dependentSchemas", {}).items() if key in value)

    def branches_for(self, branches: list[Any], value: Any) -> list[Any]:
        if value is ABSENT:
            return [branch for branch in branches if branch != {"type": "null"}]
        if id(branches) not in self._unions:
            self._unions[id(branches)] = branches, list(map(self.json_types, branches))
        sort = json_type(value)
        fitting = [branch for branch, types in zip(*self._unions[id(branches)], strict=True) if sort in types]
        if len(fitting) < 2 or not isinstance(value, dict | list):
            return fitting
        tagged = self._with_tags_of(fitting, value) if isinstance(value, dict) else fitting
        return ([branch for branch in tagged if self.takes(value, branch)] if tagged[1:] else None) or tagged

    def _with_tags_of(self, fitting: list[Any], value: dict[str, Any]) -> list[Any]:
        tags = [self._tags(branch) for branch in fitting]
        shared = self.tags_of(fitting)

        def has_tags(branch: Any, own: dict[str, set[Any]]) -> bool:
            required = self.required(branch)
            telling = (key for key in own if key in shared)
            return all(fingerprint(value[key]) in own[key] if key in value else key not in required for key in telling)

        return [branch for branch, own in zip(fitting, tags, strict=True) if has_tags(branch, own)]

    def undecided_branches(self, parts: list[Part], value: Any) -> list[Any]:
        """The branches that a value may be meant for, of each union in which it does not tell one."""
        unions = (part[keyword] for _, part in parts for keyword in UNIONS if keyword in part)
        return [
            branch
            for union in unions
            if len(fitting := self.branches_for(union, value)) != 1
            for branch in fitting or union
            if json_type(value) in self.json_types(branch)
        ]

    def tags_of(self, branches: list[Any]) -> dict[str, list[Any]]:
        """The fields that tell a union's objects apart, with their values."""
        tags = list(map(self._tags, branches))
        keys = (key for pair in combinations(tags, 2) for key in _telling_keys(*pair))
        return {key: sorted({value for own in tags for value in own.get(key, ())}, key=str) for key in keys}

    def _tags(self, branch: Any) -> dict[str, set[Any]]:
        """The fields that have a few fixed values."""
        listed = {key: self.listed(inner) for key, inner in self.properties(branch).items()}
        return {key: set(map(fingerprint, values)) for key, values in listed.items() if values is not None}

    def json_types(self, schema: Any) -> set[str]:
        possible = {"null", "boolean", "string", "array", "object", "number"} if schema is not False else set()
        for _, part in self.parts(schema, ABSENT):
            if "type" in part:
                names = part["type"] if isinstance(part["type"], list) else [part["type"]]
                possible &= {name.replace("integer", "number") for name in names}
            for values in ([part["const"]] if "const" in part else None, part.get("enum")):
                possible &= possible if values is None else set(map(json_type, values))
        return possible

    def keyword(self, schema: Any, *keywords: str) -> tuple[str, Any] | None:
        """The nearest of some keywords, with its value."""
        return next(((key, part[key]) for _, part in self.parts(schema) for key in keywords if key in part), None)

    def listed(self, schema: Any) -> list[Any] | None:
        """The values of the nearest `const` or `enum`."""
        found = self.keyword(schema, "const", "enum")
        return found and (found[1] if found[0] == "enum" else [found[1]])

    def required(self, schema: Any) -> set[str]:
        return {name for _, part in self.parts(schema) for name in part.get("required", ())}

    def default(self, schema: Any) -> Any:
        return (self.keyword(schema, "default") or (None, ABSENT))[1]

    def properties(self, schema: Any, value: Any = ABSENT) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for _, part in self.parts(schema, value):
            for key, inner in part.get("properties", {}).items():
                found[key] = {"allOf": [found[key], inner]} if key in found else inner
        return found

    def inner(self, parts: list[Part], key: str | int) -> Schema:
        """The schema of an object's field or a list's item."""
        found = []
        for _, part in parts:
            if isinstance(key, int):
                prefix = part.get("prefixItems", ())
                found.append(prefix[key] if key < len(prefix) else part.get("items"))
                continue
            patterns = part.get("patternProperties", {})
            own = [inner for pattern, inner in patterns.items() if self.takes(key, {"pattern": pattern})]
            own += [part["properties"][key]] if key in part.get("properties", ()) else []
            found += own or [part.get("additionalProperties")]
        schemas = [one for one in found if isinstance(one, dict)]
        return schemas[0] if len(schemas) == 1 else {"allOf": schemas} if schemas else {}

    def with_defaults(self, value: Any, schema: Any, depth: int = 0) -> Any:
        """`depth` counts the defaults around it, which a type that holds itself would add for ever."""
        if not isinstance(value, dict | list):
            return value
        parts = self.parts(schema, value)
        if isinstance(value, list):
            return [self.with_defaults(item, self.inner(parts, index), depth) for index, item in enumerate(value)]
        filled = {key: self.with_defaults(item, self.inner(parts, key), depth) for key, item in value.items()}
        for key, inner in self.properties(schema, value).items() if depth < 8 else ():
            if key not in filled and (default := self.default(inner)) is not ABSENT:
                filled[key] = self.with_defaults(deepcopy(default), inner, depth + 1)
        return filled


def is_valid(validator: Validator, value: Any) -> bool:
    try:  # The engine would take NaN for null, and refuses a key that is not text.
        return validator.is_valid(value if is_json(value) else as_json(value))
    except (TypeError, ValueError):
        return validator.is_valid(as_json(value))


def _telling_keys(one: dict[str, set[Any]], other: dict[str, set[Any]]) -> list[str]:
    """While a tag is being renamed type by type, each branch has its constant under a name of its own."""
    if disjoint := [key for key in one if key in other and one[key].isdisjoint(other[key])]:
        return disjoint
    own = [key for key in one if len(one[key]) == 1 and key not in other]
    others = [key for key in other if len(other[key]) == 1 and key not in one]
    return own + others if own and others else []
