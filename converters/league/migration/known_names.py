"""The names from which a hash may get its text back: those of the hash lists, and all text in the data itself."""

from collections.abc import Iterator
from functools import cached_property

from rigform.converters.league.migration.old_tree.tree import Tree
from rigform.converters.support.memo import Memo
from rigform.schemas.league.hashing import HEX, DeclaredHasher
from rigform.schemas.league.names import Names, Role
from rigform.schemas.league.wire_types import HASHERS


class KnownNames:
    def __init__(self, tree: Tree, listed: Names) -> None:
        self._tree, self._listed = tree, listed
        self._by_hasher: Memo[DeclaredHasher, dict[int | None, str]] = Memo(
            lambda hasher: {hasher.of_bytes(text.encode()): text for text in reversed(self._own_texts)}
        )

    @cached_property
    def _own_texts(self) -> list[str]:
        typed = (held for held in self._tree.properties() if held.type and held.type.item in ("string", *HASHERS))
        texts = [*(entry.name for entry in self._tree.entries), *(item for held in typed for item in held.items())]
        return [text for text in texts if isinstance(text, str) and not HEX.fullmatch(text)]

    def __call__(self, number: int, hasher: DeclaredHasher) -> Iterator[str]:
        yield from (name for source in self._listed.sources for name in source(Role.VALUE, number))
        if number in self._by_hasher[hasher]:
            yield self._by_hasher[hasher][number]
