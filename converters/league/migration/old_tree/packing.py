"""From a tree to a document's data. Each object and property of the tree learns its new path."""

from typing import Any

from rigform.converters.league.migration.old_tree.tree import (
    OBJECT_KIND,
    Object,
    Property,
    Tree,
    Untyped,
    looks_like_class,
)
from rigform.converters.league.migration.old_tree.unpacking import build_of
from rigform.schemas.core.document import Document
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.league.catalogue import PropertyHistory
from rigform.schemas.league.dynamics import BUILT_IN
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.wire_types import OBJECTS

_HEADER_ORDER = ("type", "version", "tags", "linked", "deleted")


def pack(tree: Tree, kind: str, build: int | None = None, *, use_names: bool = True) -> dict[str, Any]:
    """`use_names` gives the built-in classes and their properties their usual spelling."""
    packer = _Packer(build, use_names, has_table=tree.root is None)
    if tree.root is not None:
        data = packer.object(tree.root, "/data", None if kind == OBJECT_KIND else kind)
        is_known = kind == OBJECT_KIND or name_hash(kind) in BUILT_IN.classes or looks_like_class(kind, data)
        return data if is_known else {"$class": kind, **data}
    data = {key: tree.header[key] for key in _HEADER_ORDER if key in tree.header}
    data["entries"] = [packer.object(entry, f"/data/entries/{index}", None) for index, entry in enumerate(tree.entries)]
    if tree.patches or (data["type"] == "PTCH" and data["version"] >= 3):
        data["patches"] = [
            {"entry": patch.entry, "path": patch.target, **packer.typed(patch.change, f"/data/patches/{index}", None)}
            for index, patch in enumerate(tree.patches)
        ]
    return data | {"types": {name: dict(types.values()) for name, types in packer.table.values()}}


def repack(document: Document, tree: Tree, *, use_names: bool = True) -> None:
    """Replace a document's data with its own tree, respelt."""
    document.data = pack(tree, document.kind, build_of(document), use_names=use_names)


class _Packer:
    def __init__(self, build: int | None, use_names: bool, *, has_table: bool) -> None:
        self._build, self._use_names, self._has_table = build, use_names, has_table
        self.table: dict[int, tuple[str, dict[int, tuple[str, str]]]] = {}
        """By class, its spelling, and by property, its spelling and type."""

    def object(self, found: Object, path: str, implied: str | None) -> dict[str, Any]:
        found.path = path
        declared = BUILT_IN.properties(found.class_hash, None)
        if self._use_names and found.class_hash in BUILT_IN.classes:
            found.class_name = BUILT_IN.class_name(found.class_hash)
        data: dict[str, Any] = {} if found.name is None else {"$name": found.name}
        if found.class_name is not None and (self._has_table or found.class_name != implied):
            data["$class"] = found.class_name
        repeats = len({held.hash for held in found.properties}) < len(found.properties)
        own_types = {}
        for index, held in enumerate(found.properties):
            history = declared.get(held.hash)
            held.key = history.spelling if history and self._use_names else NAME.tidy(held.key)
            revision = history.nearest(self._build) if history else None
            holds = BUILT_IN.class_name(revision.holds) if revision and revision.holds else None
            is_implied = self._is_in_table(found, held) if self._has_table else self._is_declared(held, history)
            if repeats:
                data.setdefault("$fields", []).append(
                    {"key": held.key, **self.typed(held, f"{path}/$fields/{index}", holds)}
                )
                continue
            if held.type and not is_implied:
                own_types[held.key] = str(held.type)
            data[held.key] = self._value(held, path + to_pointer([held.key]), holds)
        if own_types:
            data["$types"] = own_types
        return data

    def typed(self, held: Property, path: str, holds: str | None) -> dict[str, Any]:
        return {"type": str(held.type), "value": self._value(held, path + "/value", holds)}

    def _is_declared(self, held: Property, history: PropertyHistory | None) -> bool:
        """Without a version, the catalogue cannot give a type that has changed."""
        if history is None:
            return False
        revisions = (
            history.revisions if self._build is None and not held.has_any_type else [history.nearest(self._build)]
        )
        return all(revision.type == held.type for revision in revisions)

    def _is_in_table(self, owner: Object, held: Property) -> bool:
        """The first type that a class's property is seen with goes into the table."""
        if held.type is None:
            return False
        _, types = self.table.setdefault(owner.class_hash, (str(owner.class_name), {}))
        return types.setdefault(held.hash, (held.key, str(held.type)))[1] == str(held.type)

    def _value(self, held: Property, path: str, holds: str | None) -> Any:
        held.path, value = path, held.value
        if held.type is None or isinstance(value, Untyped) or held.type.container is None:
            return self._item(value, path, holds)
        if held.type.container == "option":
            return None if not value else [None] if value[0] is None else self._item(value[0], path, holds)
        if held.type.key:
            return [
                {"key": self._item(key, "", None), "value": self._item(item, f"{path}/{index}/value", holds)}
                for index, (key, item) in enumerate(value)
            ]
        if held.type.item not in OBJECTS:
            return [self._item(item, "", None) for item in value]
        return [self._item(item, f"{path}/{index}", holds) for index, item in enumerate(value)]

    def _item(self, value: Any, path: str, holds: str | None) -> Any:
        if isinstance(value, Object):
            return self.object(value, path, holds)
        return value.value if isinstance(value, Untyped) else value
