"""Where each part of a document lies in its bin. Every value has one encoding, so the sizes follow from the data."""

from dataclasses import dataclass
from typing import Any, ClassVar

from rigform.converters.league.bin.tags import FIXED_SIZES
from rigform.schemas.core.document import Document, Origin
from rigform.schemas.core.pointer import nearest_position
from rigform.schemas.league.strings import string_bytes
from rigform.schemas.league.tree import Object, Property, Tree
from rigform.schemas.league.unpacking import unpack


@dataclass
class BinOrigin(Origin):
    position_name: ClassVar[str] = "offset"

    def positions_of(self, document: Document, paths: list[str]) -> list[int | None]:
        unpacked = unpack(document)
        offsets = {} if unpacked.findings else _Measure(unpacked.tree).offsets
        return [nearest_position(offsets, path) for path in paths]


class _Measure:
    def __init__(self, tree: Tree) -> None:
        self.offsets: dict[str, int] = {}
        header = tree.header
        self._position = 12 + 4 * len(tree.entries)
        self._position += 12 + 4 * len(header.get("deleted", ())) if header["type"] == "PTCH" else 0
        self._position += 4 + sum(2 + len(string_bytes(name)) for name in header["linked"]) if "linked" in header else 0
        for entry in tree.entries:
            self._object(entry)
        self._position += 4
        for patch in tree.patches:
            self.offsets[patch.change.path.removesuffix("/value")] = self._position
            self._position += 11 + len(string_bytes(patch.target))
            self._value(patch.change)

    def _object(self, found: Object) -> None:
        self.offsets.setdefault(found.path, self._position)
        self._position += 10
        for held in found.properties:
            self.offsets[held.path] = self._position
            self._position += 5
            self._value(held)

    def _value(self, held: Property) -> None:
        assert held.type is not None
        self._position += {None: 0, "option": 2, "list": 9, "list2": 9, "map": 10}[held.type.container]
        for index, item in enumerate(held.items()):
            if held.type.key:
                self._item(held.type.key, held.value[index][0])
            self._item(held.type.item, item)

    def _item(self, item_type: str, item: Any) -> None:
        if isinstance(item, Object):
            self._object(item)
        else:
            self._position += 2 + len(string_bytes(item)) if item_type == "string" else FIXED_SIZES.get(item_type, 4)
