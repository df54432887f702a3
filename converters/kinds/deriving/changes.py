"""The changes between versions. Each is undone as soon as it is found, so what they leave unsaid shows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, cast

from rigform.converters.kinds.building import prepared
from rigform.converters.kinds.deriving.hints import hint_for
from rigform.converters.kinds.deriving.type_names import named_types, with_names_of
from rigform.schemas.model.changes.rules_were import RulesWere
from rigform.schemas.model.json_schema.breaks import Break, breaks_of_type
from rigform.schemas.model.json_schema.compiled import CompiledSchema
from rigform.schemas.model.json_schema.keywords import Schema, unworded
from rigform.schemas.model.json_schema.schema_types import SchemaTypes
from rigform.schemas.model.model import FaultyChange, Model
from rigform.schemas.model.versions import Versions

_ORDER = ("add", "change", "remove")
"""So that an expression can read the old fields on the way up, and the new ones on the way down."""


class DerivedChange(NamedTuple):
    change: dict[str, Any]
    hint: str | None
    """What a person should look at."""


class Derived(NamedTuple):
    root: str
    types: dict[str, Schema]
    """The newest version's, and those that only older ones use."""
    changes: list[DerivedChange]


def derive_changes(schemas: Mapping[str, CompiledSchema], version_field: str | None) -> Derived:
    """Find what leads from each schema to the next. They are given by version, oldest first."""
    versions = list(schemas)[::-1]
    tables = [named_types(schemas[versions[0]])]
    root, pool = tables[0].root, deepcopy(tables[0].table.schemas)
    for version in versions[1:]:
        tables.append(with_names_of(tables[-1], named_types(schemas[version]), pool))
        pool |= {name: unworded(schema) for name, schema in tables[-1].table.schemas.items() if name not in pool}
    undoing = _Undoing(SchemaTypes(deepcopy(pool), root, deepcopy), version_field)
    changes = [
        change
        for (version, older), wanted in zip(pairwise(versions), tables[1:], strict=True)
        for change in undoing.down_to(wanted, Versions("", [older, version]))
    ]
    return Derived(root, pool, changes[::-1])


class _Undoing:
    def __init__(self, newest: SchemaTypes, version_field: str | None) -> None:
        self._types, self._version_field = newest, version_field
        self._without_version(newest)

    def _without_version(self, types: SchemaTypes) -> None:
        if self._version_field:
            types.take_version_field(self._version_field)

    def down_to(self, wanted: SchemaTypes, versions: Versions) -> Iterator[DerivedChange]:
        """Turn the types into those of the version before, and list the changes from the last to the first."""
        self._without_version(wanted)
        newer, names, done = self._types, wanted.names()[::-1], []
        for name in names:
            of_fields = [one.change for one in self._breaks(wanted, name) if one.field and one.change]
            for change in sorted(of_fields, key=lambda one: _ORDER.index(next(iter(one))))[::-1]:
                with suppress(FaultyChange):  # Then the type's rules say it.
                    done.append(self._undo({"type": name, **change}, versions))
        for name in names:
            if breaks := self._breaks(wanted, name):
                rules = unworded(wanted.table.schemas[name])
                is_whole = any(one.field for one in breaks)
                rules = {"properties": {}} | rules if is_whole else _without_fields(rules)
                done.append(self._undo({"type": name, RulesWere.word: rules}, versions))
        return (DerivedChange(change, hint_for(change, done, wanted, newer)) for change in done)

    def _breaks(self, wanted: SchemaTypes, name: str) -> list[Break]:
        places = [types.version_place(self._version_field) for types in (wanted, self._types) if self._version_field]
        return [one for one in breaks_of_type(name, wanted, self._types) if (one.type, one.field) not in places]

    def _undo(self, change: dict[str, Any], versions: Versions) -> dict[str, Any]:
        change = {"version": versions.latest, **change}
        model = Model(versions, self._types, [change], partial(prepared, self._version_field, {}))
        self._types = cast(SchemaTypes, model.at(versions.names[0]))
        return change


def _without_fields(schema: Schema) -> Schema:
    fields = schema.pop("properties", ())
    required = [name for name in schema.pop("required", ()) if name not in fields]
    return schema | ({"required": required} if required else {})
