"""Hand a bin's entries to the compiled reader, which takes those that are sound and suit one table of types."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rigform.converters.league.bin.tags import Numbering
from rigform.schemas import compiled
from rigform.schemas.core.floats import float32_from_bits
from rigform.schemas.core.memo import Memo
from rigform.schemas.league.catalogue.names import Names, Role
from rigform.schemas.league.wire.types import packed_type


class CompiledReader:
    def __init__(self, raw: bytes, numbering: Numbering, names: Names, enter: Callable[[int, str, str], str]) -> None:
        """`enter` takes a class, a key and a type for the table, and gives the type that the table then has."""

        def plan(class_hash: int, name_and_tags: int) -> tuple[str, int] | None:
            spelling, packed = types[name_and_tags >> 32]
            key = names.spell_property(class_hash, name_and_tags & 0xFFFFFFFF)
            return (key, packed) if packed and enter(class_hash, key, spelling) == spelling else None

        def parse_type(tags: int) -> tuple[str, int | None]:
            value_type = numbering.parse(tags.to_bytes(numbering.tag_counts[tags & 255], "little"))
            return str(value_type), packed_type(value_type)

        types = Memo(parse_type)
        classes = Memo[int, Any](lambda number: (names.spell_class(number), None, Memo(partial(plan, number))))
        hashes = (Memo(partial(names.spell, role)) for role in (Role.VALUE, Role.ENTRY, Role.FILE))
        self._memos = classes, *hashes, Memo(float32_from_bits)
        self._codecs, self._raw, self._tag_counts = compiled.codecs, raw, numbering.tag_counts
        self.start_pass()

    def start_pass(self) -> None:
        """A cache only grows, so each pass over the file has its own."""
        self._cache = self._codecs.new_cache()

    def skim(self, class_hash: int, position: int) -> bool:
        """Check an entry's sizes, enter its types and name its hashes. After True, reading it cannot fail."""
        return bool(self._run(self._codecs.skim_bin_entry, class_hash, position))

    def read(self, class_hash: int, position: int) -> dict[str, Any] | None:
        entry: dict[str, Any] | None = self._run(self._codecs.read_bin_entry, class_hash, position)
        return entry

    def _run(self, function: Callable[..., Any], class_hash: int, position: int) -> Any:
        return function(self._raw, position, class_hash, self._tag_counts, self._cache, *self._memos)
