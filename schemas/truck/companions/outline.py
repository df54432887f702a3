"""A companion as objects. As in a truck, a line's keyword, or else its block's, is its type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.outline import Outline, TypedObject, dotted
from rigform.schemas.core.pointer import to_pointer, values_along
from rigform.schemas.truck.companions.grammar import SPELLING_KEYS, Grammar
from rigform.schemas.truck.companions.shape import checker


class CompanionOutline(Outline):
    hidden_keys = ("body", "layout", "keyword", "rows", *SPELLING_KEYS)

    def __init__(self, kind: Kind, grammar: Grammar) -> None:
        super().__init__(kind)
        self._grammar = grammar

    def type_names(self) -> Iterable[str]:
        return [*super().type_names(), *self._grammar.keywords]

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        keyword = self._grammar.keywords.get(type_name)
        return dict.fromkeys(one.name for one in (*keyword.fields, *keyword.row_fields)) if keyword else {}

    def objects(self, document: Document) -> Iterator[TypedObject]:
        yield from super().objects(document)
        for slot in self._grammar.slots(document.data):
            if str(slot.type) in self._grammar.keywords and self._grammar.fields_of(slot):
                yield TypedObject(str(slot.type), slot.entry, slot.path)

    def label(self, data: Mapping[str, Any], steps: Sequence[str]) -> str | None:
        depth = 4 if list(steps[2:3]) == ["rows"] else 2
        way = values_along(data, to_pointer(steps[:depth]))
        entries = [one for one in reversed(way[1:]) if isinstance(one, dict)]
        keyword = next((one["keyword"] for one in entries if isinstance(one.get("keyword"), str)), None)
        if keyword is None or "text" in entries[0] or "comment" in entries[0]:
            return None
        return ", ".join(filter(None, [keyword, dotted(steps[depth:])]))

    def type_faults(self, document: Document) -> list[Finding]:
        return checker(self._grammar).check(document.data, at=("data",))
