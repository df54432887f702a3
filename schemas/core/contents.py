"""What a mod ships beside a document, whether it is a package or a folder. Nothing is listed or read until asked for."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

_T = TypeVar("_T")


class ShippedFile(NamedTuple):
    name: str
    """Its path in the outermost package, or below the mod's folder."""
    size: int
    read: Callable[[int], bytes | None]
    """Gives at most so many bytes of its start, or None if it is damaged."""
    inside: str = ""
    """The path of the package that holds it, if that is itself a member."""
    other_spellings: tuple[str, ...] = ()
    """Of a name whose encoding is not known."""
    view: Callable[[], memoryview | None] | None = None
    """Gives all of it without a copy in memory, where the package can."""

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, len(content), lambda most: content[:most])


class Contents:
    def __init__(self, list_files: Callable[[], Iterable[ShippedFile]]) -> None:
        self._list_files = list_files
        self._derived: dict[Hashable, Any] = {}

    @cached_property
    def files(self) -> list[ShippedFile]:
        """The mod's files. In place of a package among them stand its members."""
        return list(self._list_files())

    def derived(self, make: Callable[..., _T], *arguments: Hashable) -> _T:
        """`make(contents, *arguments)`, worked out once for all of the mod's documents."""
        if (key := (make, *arguments)) not in self._derived:
            self._derived[key] = make(self, *arguments)
        made: _T = self._derived[key]
        return made

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """A pickled document leaves its mod behind."""
        return type(None), ()
