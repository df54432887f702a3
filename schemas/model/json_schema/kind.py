"""A user's own kind: all that it says of itself is derived from its model."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property, partial
from typing import Any, Self, cast

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import HistoryEntry, Kind, Summary
from rigform.schemas.core.outline import Outline, TypedObject
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along
from rigform.schemas.model.fields import ABSENT, plain_path
from rigform.schemas.model.json_schema.schema_types import SchemaTypes
from rigform.schemas.model.json_schema.starter import starter_value
from rigform.schemas.model.model import Model

FAMILY = "user"
_OF_WHOLE_LISTS = {"minItems", "maxItems", "uniqueItems", "prefixItems", "contains"}


class UserKind(Kind):
    family = FAMILY
    takes_any_tree = True
    warnings: Sequence[Finding] = ()
    """What there is to say of its kind file."""

    def __init__(self, name: str, model: Model, files: Sequence[str], version_field: str | None) -> None:
        self.name, self.model, self.files, self.version_field = name, model, files, version_field
        self.title = self.types_at("latest").root

    def types_at(self, version: str) -> SchemaTypes:
        return cast(SchemaTypes, self.model.at(self.resolve_version(version)))

    def declares(self, steps: Sequence[str], version: str) -> bool:
        types = self.types_at(version if version in self.versions() else "latest")
        schema = types.root_schema
        for step in steps:
            schema = types.table.properties(schema).get(step, {"not": {}})
        return schema != {"not": {}}

    def version_of(self, document: Document) -> str:
        return self.resolve_version(self.own_version(document) or (self.fitting_versions(document) or ["latest"])[-1])

    def types_of(self, document: Document) -> SchemaTypes:
        return self.types_at(self.version_of(document))

    @cached_property
    def told_apart_by_case(self) -> set[str]:
        """The names that two types have, or two fields of one type, but for letter case."""
        tables = list(map(self.types_at, self.versions()))
        groups = (names for types in tables for names in (types.names(), *map(types.fields, types.names())))
        return {name for names in groups for name, count in Counter(map(str.casefold, names)).items() if count > 1}

    def fitting_versions(self, document: Document) -> list[str]:
        fits = ((version, self.types_at(version)) for version in self.versions())
        return [version for version, types in fits if types.takes(document.data)]

    def resolve_version(self, version: str) -> str:
        return self.model.versions.resolve(version)

    def versions(self) -> list[str]:
        return self.model.versions.names

    def data_schema(self, version: str, definitions: dict[str, Any]) -> dict[str, Any]:
        types = self.types_at(version)
        root = next(part for _, part in types.table.parts(types.root_schema) if part.keys() != {"$ref"})
        definitions.update({name: deepcopy(types.table.schemas[name]) for name in types.reachable(root)})
        return deepcopy(root)

    def check_structure(self, document: Document) -> list[Finding]:
        """Any tree can be copied and migrated, so judging it is left to `validate`."""
        return []

    def validate(self, document: Document, version: str) -> list[Finding]:
        return self.types_at(version).findings(document.data, partial(self._explain, document, version))

    def _explain(self, document: Document, version: str, path: str) -> str | None:
        holder, key = path.rpartition("/")[0], from_pointer(path)[-1]
        history = reversed(self.history(None, self.model.versions.latest))
        entries = [one for one in history if one.change != "changed" and key in (*one.fields, *one.new_fields)]
        objects = self.types_at(version).objects(document.data, plain_path) if entries else ()
        names = {found.type for found in objects if found.path == holder}
        for entry in (entry for entry in entries if entry.type in names):
            to = f" to {entry.to}" if entry.to else ""
            return f"{entry.fields[0]} was {entry.change}{to} in {entry.version}, and this is checked for {version}"
        return None

    def with_defaults(self, document: Document) -> Any:
        types = self.types_of(document)
        return types.table.with_defaults(document.data, types.root_schema)

    def normalise(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        return [document.data for document in documents]

    def outline(self) -> "UserOutline":
        return UserOutline(self)

    def summarise(self, document: Document) -> Summary:
        counts = Counter(found.type for found in self.outline().objects(document))
        fitting = self.fitting_versions(document)
        lines = [f"valid for: {', '.join(fitting) or 'none'}", *(f"{name}: {count}" for name, count in counts.items())]
        return Summary({"valid_for": fitting, "objects": dict(counts)}, lines)

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return self.model.history(after, until)

    def starter(self, version: str) -> dict[str, Any]:
        types = self.types_at(version)
        return dict(starter_value(types.table, types.root_schema, self.name) or {})

    def starter_comments(self) -> Mapping[str, str]:
        types = self.types_at("latest")
        fields = (field for name in reversed(types.names()) for field in types.fields(name).values())
        return {field.name: field.description for field in fields if field.description}


class UserOutline(Outline):
    kind: UserKind
    _version: str | None = None

    def for_editing(self, document: Document) -> Self:
        pinned = type(self)(self.kind)
        pinned._version = self.kind.version_of(document)
        return pinned

    def _version_of(self, document: Document) -> str:
        return self.kind.own_version(document) or self._version or self.kind.version_of(document)

    def identity(self, name: str) -> Hashable:
        return name if name.casefold() in self.kind.told_apart_by_case else name.casefold()

    def type_names(self) -> Iterable[str]:
        return dict.fromkeys(name for version in self.kind.versions() for name in self.kind.types_at(version).names())

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        chosen = map(self.kind.types_at, [self._version_of(document)] if document else self.kind.versions())
        fields = (field for types in chosen if type_name in types.names() for field in types.fields(type_name).values())
        return {field.name: None if field.default is ABSENT else field.default for field in fields}

    def objects(self, document: Document) -> Iterator[TypedObject]:
        return self.kind.types_at(self._version_of(document)).objects(document.data, plain_path)

    def judges_items_alone(self, document: Document, steps: Sequence[str]) -> bool:
        types = self.kind.types_at(self._version_of(document))
        schema, way = types.root_schema, values_along(document.data, to_pointer(steps))
        for step, holder, item in zip(steps, way, way[1:], strict=False):
            parts, is_list = types.table.parts(schema, holder), isinstance(holder, list)
            if is_list and isinstance(item, dict) and any(_OF_WHOLE_LISTS & part.keys() for _, part in parts):
                return False
            schema = types.table.inner(parts, int(step) if is_list else step)
        return True

    def type_faults(self, document: Document) -> list[Finding]:
        return self.kind.validate(document, self.kind.resolve_version(self._version_of(document)))
