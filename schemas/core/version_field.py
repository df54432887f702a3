"""The place where data without an envelope says its version."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from rigform.schemas.core.pointer import to_pointer, values_along


class VersionField(NamedTuple):
    steps: tuple[str, ...]
    sort: type | None = None
    """`str` or `float`, if the file or the schema has the version as text or as a number."""

    @classmethod
    def named(cls, name: str, tree: dict[str, Any], sort: type | None = None) -> Self:
        """Find the field in a tree. Dots in the name lead into children, unless the tree has a key of that very name."""
        field = cls((name,) if name in tree else tuple(name.split(".")), sort)
        holder = field.holder_in(tree)
        return (
            field if holder is None else field._replace(sort=str if isinstance(holder[field.steps[-1]], str) else float)
        )

    def spell(self, version: str) -> str | float:
        """Keep the field's sort where that can spell the version. With none, only a whole number is a number."""
        number = spellings_of(version)[-1]
        return number if self.sort is float or (self.sort is None and isinstance(number, int)) else version

    def __str__(self) -> str:
        return ".".join(self.steps)

    @property
    def path(self) -> str:
        return to_pointer(["data", *self.steps])

    def holder_in(self, tree: dict[str, Any]) -> dict[str, Any] | None:
        """The object that has the field, if the tree has it."""
        way = values_along(tree, to_pointer(self.steps))
        return way[-2] if len(way) > len(self.steps) and isinstance(way[-2], dict) else None

    def is_free_in(self, tree: dict[str, Any], version: str | None) -> bool:
        """Whether the version can be written without replacing another value."""
        *way, last = values_along(tree, to_pointer(self.steps))
        return str(last) == version if len(way) == len(self.steps) else isinstance(last, dict)

    def taken_from(
        self, tree: dict[str, Any], is_declared: Callable[[Sequence[str]], bool], depth: int = 0
    ) -> dict[str, Any]:
        """A copy of a tree that has the field, without it. A child that only held it goes too, unless it is declared."""
        key, copy = self.steps[depth], dict(tree)
        is_child = depth + 1 < len(self.steps)
        copy[key] = self.taken_from(tree[key], is_declared, depth + 1) if is_child else None
        if not (is_child and (copy[key] or is_declared(self.steps[: depth + 1]))):
            del copy[key]
        return copy

    def put(self, tree: dict[str, Any], version: str) -> dict[str, Any]:
        """A copy of the tree, with the version first in its object."""
        key, *rest = self.steps
        if not rest:
            return {key: None, **tree} | {key: self.spell(version)}
        child = self._replace(steps=tuple(rest)).put(tree.get(key, {}), version)
        return tree | {key: child} if key in tree else {key: child} | tree


def spellings_of(version: str) -> list[str | float]:
    """List a version as text, and as a number if one is written just so, which `1.10` is not."""
    if re.fullmatch("0|[1-9][0-9]{0,14}", version):
        return [version, int(version)]
    return (
        [version, float(version)]
        if re.fullmatch(r"[0-9]+\.[0-9]+", version) and repr(float(version)) == version
        else [version]
    )
