"""A property of a JSON Schema as a field of the versioned model."""

from dataclasses import dataclass
from typing import Any

from rigform.schemas.model.fields import ABSENT, Field, show
from rigform.schemas.model.json_schema.table import Table

_BOUNDS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SchemaField(Field):
    """A field whose values a schema describes."""

    schema: Any
    table: Table

    def takes(self, value: Any) -> bool:
        return self.table.takes(value, self.schema)

    def is_default(self, value: Any) -> bool:
        if self.default is ABSENT and value in (None, "", []):
            return True
        default = {} if self.default is ABSENT else self.default
        return self.is_same(self.with_defaults(value), self.with_defaults(default))

    def with_defaults(self, value: Any) -> Any:
        return self.table.with_defaults(value, self.schema)

    def blank(self) -> Any:
        if self.default is not ABSENT:
            return self.default
        if found := self.table.keyword(self.schema, "const"):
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


def fields_of(table: Table, schema: Any) -> dict[str, SchemaField]:
    required, properties = table.required(schema), table.properties(schema)
    return {name: schema_field(table, name, inner, name in required) for name, inner in properties.items()}


def schema_field(table: Table, name: str, schema: Any, is_required: bool) -> SchemaField:
    description = (table.keyword(schema, "description") or ("", ""))[1]
    default = table.default(schema)
    return SchemaField(
        name=name, default=default, is_required=is_required, description=description, schema=schema, table=table
    )
