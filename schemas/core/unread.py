"""Data that stays in its file's bytes until something asks for it."""

from collections.abc import Callable, Iterator
from typing import Any

from rigform.schemas.core.copying import copied


class Unread:
    """An object whose bulk is one list. Its file is known to be sound, so reading that cannot fail.

    Nobody can have changed it, so it needs no check and no copy. And a writer can take one item at a time, which then stays
    in the processor's cache.
    """

    def __init__(self, summary: dict[str, Any], key: str, read_items: Callable[[], Iterator[Any]]) -> None:
        self.summary = summary
        """The data, in which each item of the list has only what names it. It must not be changed."""
        self._key, self._read_items = key, read_items

    def read(self) -> dict[str, Any]:
        """A new tree."""
        return {
            key: [*self._read_items()] if key == self._key else copied(value) for key, value in self.summary.items()
        }

    def stream(self) -> tuple[dict[str, Any], Iterator[Any]]:
        """A tree that is only to be looked at, and the iterator that it has in place of the list."""
        items = self._read_items()
        return self.summary | {self._key: items}, items


class Deferred:
    """The data of the documents that share it, which is read once."""

    def __init__(self, unread: Unread) -> None:
        self.unread: Unread | None = unread
        self._trees: list[Any] = []

    @property
    def data(self) -> Any:
        if unread := self.unread:
            self._trees.append(unread.read())
            self.unread = None
        return self._trees[0]  # Two threads that both read it still get the same.
