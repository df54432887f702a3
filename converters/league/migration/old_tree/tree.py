"""League data with every class and type spelt out.

A document keeps its values plain and its types elsewhere. Whatever needs both works on this tree instead.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.wire_types import OBJECTS, WireType

BIN_KIND, OBJECT_KIND = "league-bin", "league-object"
MAX_OBJECT_DEPTH = 100


@dataclass(slots=True)
class Untyped:
    """A value that has no type, or does not fit its type. It is carried along as it is."""

    value: Any


@dataclass(slots=True)
class Property:
    key: str
    type: WireType | None
    value: Any
    """A list, option or map is a Python list: of items, of at most one item, or of (key, item) pairs."""
    path: str = ""
    line: int | None = None
    has_any_type: bool = False
    """The document left its type to the catalogue, so it has whichever a version declares."""

    @property
    def hash(self) -> int:
        return name_hash(self.key)

    def items(self) -> list[Any]:
        """The value, or each value in the container."""
        if self.type is None or isinstance(self.value, Untyped):
            return []
        if self.type.container == "map":
            return [item for _, item in self.value]
        return self.value if self.type.container else [self.value]

    def objects(self) -> list["Object"]:
        if self.type is None or self.type.item not in OBJECTS:
            return []
        return [item for item in self.items() if isinstance(item, Object)]


@dataclass(slots=True)
class Object:
    class_name: str | None
    properties: list[Property] = field(default_factory=list)
    name: str | None = None
    """An entry's name."""
    path: str = ""
    line: int | None = None

    @property
    def class_hash(self) -> int:
        return 0 if self.class_name is None else name_hash(self.class_name)

    def find(self, key: str) -> Property | None:
        number = name_hash(key)
        return next((found for found in self.properties if found.hash == number), None)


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
    """A bin's `type`, `version`, `tags`, `linked` and `deleted`."""
    entries: list[Object] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    def top_objects(self) -> list[Object]:
        patched = [found for patch in self.patches for found in patch.change.objects()]
        return [*([self.root] if self.root else []), *self.entries, *patched]

    def objects(self) -> Iterator[Object]:
        """Every object, each before those that it holds."""
        pending = self.top_objects()[::-1]
        while pending:
            found = pending.pop()
            yield found
            for held in reversed(found.properties):
                pending += held.objects()[::-1]

    def properties(self) -> Iterator[Property]:
        yield from (patch.change for patch in self.patches)
        yield from (held for found in self.objects() for held in found.properties)


def looks_like_class(kind: str, data: Mapping[str, Any]) -> bool:
    """Whether a document's data shows that its unknown kind is a class, and not a mere misspelling."""
    return not data.keys().isdisjoint(["$types", "$fields", "$class"]) if data else kind[:1].isupper()
