"""Compare what two documents mean, whatever their forms and spellings."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rigform.converters.core.scope import context_of
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import printable
from rigform.schemas.core.integers import refuse_long_integers
from rigform.schemas.core.pairing import fingerprint, pair_items
from rigform.schemas.core.pointer import Steps, to_pointer


@dataclass(frozen=True)
class Difference:
    change: Literal["added", "removed", "changed"]
    path: str
    """A JSON pointer into the new document, or into the old one for what was removed."""
    old: Any = None
    new: Any = None

    def describe_values(self) -> str:
        old, new = (json.dumps(value, ensure_ascii=False) for value in (self.old, self.new))
        return {"added": new, "removed": old, "changed": f"{old} -> {new}"}[self.change]

    def __str__(self) -> str:
        return printable(f"{self.change} {self.path}: {self.describe_values()}")


def diff(old: Document, new: Document) -> list[Difference]:
    """What changed from `old` to `new`. One inserted row is one difference."""
    if old.kind.lower() != new.kind.lower():
        return [Difference("changed", "/kind", old.kind, new.kind)]
    refuse_long_integers(old)
    refuse_long_integers(new)
    kind = context_of(old).scope.kind_of(old.kind)
    old_tree, new_tree = kind.normalise([old, new])
    differences = [
        found
        for found in _compare(old_tree, new_tree, ("data",), ("data",), kind.identifying_keys)
        if found.change == "changed" or not kind.is_filler(found.new if found.change == "added" else found.old)
    ]
    if old.version and new.version and old.version != new.version:
        differences.insert(0, Difference("changed", "/version", old.version, new.version))
    return differences


def diff_trees(old: Any, new: Any) -> list[Difference]:
    """Of plain data that is no document."""
    return list(_compare(old, new, (), (), ()))


def _compare(old: Any, new: Any, old_at: Steps, new_at: Steps, keys: Sequence[str]) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if key not in new:
                yield Difference("removed", to_pointer((*old_at, key)), old=old[key])
            elif key not in old:
                yield Difference("added", to_pointer((*new_at, key)), new=new[key])
            else:
                yield from _compare(old[key], new[key], (*old_at, key), (*new_at, key), keys)
    elif isinstance(old, list) and isinstance(new, list):
        for before, after in pair_items(old, new, keys):
            if before is not None and after is not None:
                yield from _compare(old[before], new[after], (*old_at, before), (*new_at, after), keys)
            elif before is not None:
                yield Difference("removed", to_pointer((*old_at, before)), old=old[before])
            elif after is not None:
                yield Difference("added", to_pointer((*new_at, after)), new=new[after])
    elif fingerprint(old) != fingerprint(new):
        yield Difference("changed", to_pointer(new_at), old, new)
