"""The places where a document names a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from rigform.converters.league.paths.judge import Surroundings
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Property, is_list
from rigform.schemas.league.wire.hashing import HEX, NAME, PATH, name_hash
from rigform.schemas.league.wire.types import WireType

_HASHED_PATH = name_hash("oldAsset")
"""It had a path's four-byte hash, before it became a `file`."""


class Reference(NamedTuple):
    held: Property | None
    """None for an item of `linked`."""
    position: int
    item_type: str = "string"
    is_key: bool = False

    @property
    def pointer(self) -> str:
        if self.held is None:
            return f"/data/linked/{self.position}"
        return f"{self.held.path}/{self.position}/key" if self.is_key else self.held.item_path(self.position)


class References:
    def __init__(self, checked: Checked, around: Surroundings) -> None:
        self._data = checked.walker.document.data
        self.by_path: defaultdict[str, list[Reference]] = defaultdict(list)
        self.unknown: list[Reference] = []
        """Hashes of paths whose text is not known."""
        self.hashed: dict[str, str] = {}
        """The text behind each hash that `rewrite` made."""
        hidden = []
        for text, reference in _texts(checked):
            if reference.item_type != "string" and HEX.fullmatch(text):
                hidden.append((int(text, 16), reference))
            elif "/" in text or "\\" in text:
                self.by_path[text].append(reference)
        own = cache(lambda hasher: {hasher.of_name(path): path for path in self.by_path})
        for number, reference in hidden:
            is_file = reference.item_type == "file"
            if path := own(PATH if is_file else NAME).get(number) or (is_file and around.path_of(number)):
                self.by_path[path].append(reference)
            elif number:
                self.unknown.append(reference)

    def rewrite(self, old: str, new: str) -> None:
        for held, index, item_type, is_key in self.by_path[old]:
            if item_type != "string":
                hasher = PATH if item_type == "file" else NAME
                self.hashed[hasher.hex(hasher.of_name(new))] = new
            if held is None:
                self._data["linked"] = _with_item(self._data["linked"], index, new)
            elif held.type and held.type.key:
                pair = held.value[index] | {"key" if is_key else "value": new}
                held.set(_with_item(held.value, index, pair))
            else:
                held.set(_with_item(held.value, index, new) if is_list(held.value) else new)


def show(path: str) -> str:
    """Show a path in full, since it is to be copied."""
    return quote(path, 2**12)


def finding_at(references: list[Reference], rule: Rule, message: str, **fields: Any) -> Finding:
    first, *others = (reference.pointer for reference in references)
    return rule.finding(message, first, related_paths=tuple(others), **fields)


def _with_item(items: Sequence[Any], index: int, item: Any) -> list[Any]:
    return [*items[:index], item, *items[index + 1 :]]


def _names_files(key_hash: int, value_type: WireType | None) -> bool:
    if value_type is None:
        return False
    return not {value_type.item, value_type.key}.isdisjoint(("string", "file")) or key_hash == _HASHED_PATH


def _may_be_path(slot: Slot, value: Any) -> bool:
    return type(value) is not str or "/" in value or "\\" in value or value.startswith(("0x", "0X"))


def _texts(checked: Checked) -> Iterator[tuple[str, Reference]]:
    walker = checked.walker
    linked = None if walker.root else walker.document.data.get("linked")
    yield from ((text, Reference(None, at)) for at, text in enumerate(linked or ()) if isinstance(text, str))

    for held in checked.census.properties(lambda slot: _names_files(slot.hash, slot.type), _may_be_path):
        if (value_type := held.slot.type) is None:
            continue
        item, items = value_type.item, held.items()
        if item in ("string", "file") or (held.hash == _HASHED_PATH and item == "hash"):
            for at, text in enumerate(items):
                if isinstance(text, str):
                    yield text, Reference(held, at, item)
        for at, pair in enumerate(held.value) if items and value_type.key in ("string", "file") else ():
            if isinstance(pair, dict) and isinstance(pair.get("key"), str):
                yield pair["key"], Reference(held, at, str(value_type.key), is_key=True)
