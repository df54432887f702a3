"""League data with every class and type spelt out, as ritobin's text and JSON have it. It checks nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.league import walk
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.names import Names
from rigform.schemas.league.notation import HEADER_KEYS
from rigform.schemas.league.packing import Packer
from rigform.schemas.league.structure import sound
from rigform.schemas.league.wire_types import OBJECTS, WireType


@dataclass(slots=True)
class Property:
    key: str
    type: WireType
    value: Any
    """A list, option or map is a Python list: of items, of at most one item, or of (key, item) pairs."""
    path: str = ""
    line: int | None = None
    has_any_type = False

    def contents(self) -> list[Any]:
        """The value, or each value in the container."""
        if self.type.key:
            return [item for _, item in self.value]
        return self.value if self.type.container else [self.value]

    def map_keys(self) -> list[Any]:
        return [key for key, _ in self.value] if self.type.key else []

    def objects(self) -> list["Object"]:
        return list(filter(None, self.contents())) if self.type.item in OBJECTS else []


@dataclass(slots=True)
class Object:
    class_name: str | None
    fields: list[Property] = field(default_factory=list)
    name: str | None = None
    """An entry's name."""
    path: str = ""
    line: int | None = None

    @property
    def class_hash(self) -> int:
        return 0 if self.class_name is None else name_hash(self.class_name)

    def properties(self) -> list[Property]:
        return self.fields

    def find(self, key: str) -> Property | None:
        return next((found for found in self.fields if name_hash(found.key) == name_hash(key)), None)


@dataclass(slots=True)
class Patch:
    entry: str
    target: Any
    """The path of the property that it sets."""
    change: Property


@dataclass
class Tree:
    """A whole bin, or else one object."""

    root: Object | None = None
    header: dict[str, Any] = field(default_factory=dict)
    entries: list[Object] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    def parts(self) -> Iterator[Object | Property]:
        """Every object and property, each before those that it holds."""
        pending: list[Object | Property] = [self.root] if self.root else [*self.entries]
        pending += (patch.change for patch in self.patches)
        while pending:
            yield (part := pending.pop())
            pending += part.fields if isinstance(part, Object) else part.objects()

    def data(self, kind: str, names: Names | None, *, use_names: bool) -> dict[str, Any]:
        packer = Packer(None, names.respell if names else None, use_names=use_names)
        if self.root:
            return packer.fragment(self.root, kind)
        return packer.bin(self.header, self.entries, [(one.entry, one.target, one.change) for one in self.patches])


def writable_tree(document: Document) -> Tree:
    """Raises DataError if ritobin cannot hold the data."""
    return tree_of(sound(document, for_native_form=True).walker)


def tree_of(walker: walk.Walker) -> Tree:
    """The data must be sound. Each part has its path in the document."""
    if walker.root:
        return Tree(_object(walker.root, "/data"))
    header = {key: value for key, value in walker.document.data.items() if key in HEADER_KEYS}
    patches = [Patch(one.values["entry"], one.values["path"], _property(one, one.path)) for one in walker.records()]
    return Tree(None, header, [_object(entry, entry.path) for entry in walker.entries()], patches)


def _object(found: walk.Object, path: str) -> Object:
    return Object(
        found.class_name, [_property(held, path + held.step) for held in found.properties()], found.name, path
    )


def _property(held: walk.Property, path: str) -> Property:
    value_type, items = held.type, held.contents()
    assert value_type is not None
    if held.slot.holds_objects:
        items = [item and _object(item, path + held.item_step(item.index)) for item in items]
    if value_type.key:
        items = list(zip(held.map_keys(), items, strict=True))
    return Property(held.key, value_type, list(items) if value_type.container else items[0], path)
