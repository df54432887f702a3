"""Walk a tree along its schema. Most values share their schemas with many others, so each is looked into once."""

from collections.abc import Iterator
from typing import Any

from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.values import SCALARS, untagged, with_spelt_keys
from rigform.schemas.model.fields import PathOf, items_in
from rigform.schemas.model.json_schema.keywords import UNIONS, Schema
from rigform.schemas.model.json_schema.table import Part, Table

CHOICES = frozenset({*UNIONS, "if", "dependentSchemas"})


class Rules:
    """The parts of a schema that apply to one value together."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        self.types = [name for name, _ in parts if name]
        self.has_choices = not all(CHOICES.isdisjoint(part) for _, part in parts)
        """Another value of the same schema may have other parts."""
        self.prefix_length = max((len(part.get("prefixItems", ())) for _, part in parts), default=0)
        self.inner: dict[str | int, Schema] = {}


def walk(table: Table, value: Any, schema: Schema, path: str, path_of: PathOf) -> Iterator[tuple[Any, Rules, str]]:
    """List each object that the schema speaks of, and each list that may hold one or has a choice, with its path."""
    fixed: dict[int, Rules] = {}
    """By the identity of a schema that has no choices."""
    by_parts: dict[tuple[int, ...], Rules] = {}
    pending = [(untagged(value), schema, path)]
    while pending:
        value, schema, path = pending.pop()
        if (rules := fixed.get(id(schema))) is None:
            parts = table.parts(schema, value)
            identity = tuple(id(part) for _, part in parts)
            rules = by_parts.get(identity) or by_parts.setdefault(identity, Rules(parts))
            if not rules.has_choices:
                fixed[id(schema)] = rules
        yield value, rules, path
        if (is_object := isinstance(value, dict)) and SCALARS.issuperset(map(type, value.values())):
            continue
        owner, children = TypedObject("", value, path), []
        for key, item in items_in(with_spelt_keys(value) if is_object else value):
            if type(item) in SCALARS or not isinstance(item := untagged(item), (dict, list)):
                continue
            place = key if is_object else min(key, rules.prefix_length)
            if (inner := rules.inner.get(place)) is None:
                inner = rules.inner[place] = table.inner(rules.parts, place)
            is_row = type(item) is list and id(inner) in fixed and SCALARS.issuperset(map(type, item))
            if inner and not is_row:
                children.append((item, inner, path_of(owner, key) if is_object else f"{path}/{key}"))
        pending += reversed(children)
