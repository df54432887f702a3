"""How a merge tells a truck's lines apart. Rows are merged by the nodes that they mean, and not by their numbers."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rigform.converters.core.scope import Scope
from rigform.converters.operations.merge.rules import Identity, ItemRules, Sides, by_field
from rigform.converters.truck.editing.row_following import RowFollowing
from rigform.converters.truck.merging.defaults import corrections
from rigform.converters.truck.merging.numbering import MergedTruck
from rigform.converters.truck.merging.symbols import ID, InRange, SymbolicTruck
from rigform.schemas.core.codes import CONFLICT
from rigform.schemas.core.copying import copied
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.truck import codes
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import body_lines, values_of
from rigform.schemas.truck.links import Choice, Neighbours
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.state import State

_Fault = tuple[ReplayedLine, Finding]


def item_rules(documents: Sides[Document], scope: Scope) -> ItemRules:
    rules = (TruckRules if documents.ours.kind == "truck" else ItemRules)(documents, scope)
    layout = {key: value for key, value in documents.ours.data.items() if key == "layout"}  # Ours stays.
    rules.trees = rules.trees.map(lambda tree: {key: tree[key] for key in tree if key != "layout" or layout} | layout)
    return rules


class TruckRules(ItemRules):
    def __init__(self, documents: Sides[Document], scope: Scope) -> None:
        super().__init__(documents, scope)
        new_ids: dict[Hashable, int] = {}
        base = SymbolicTruck(documents.base, new_ids)
        self._sides = Sides(base, *(SymbolicTruck(document, new_ids, base) for document in documents[1:]))
        self.trees = self._sides.map(lambda side: side.tree)

    def identities(self, path: str) -> list[Identity]:
        return [by_field(ID), lambda item: item if isinstance(item, InRange) else None]

    def is_one_value(self, values: Sequence[Any]) -> bool:
        """An argument that is a list is taken whole, but for ranges of nodes."""
        return any(
            not isinstance(item, dict | InRange) for value in values if isinstance(value, list) for item in value
        )

    def turn(self, items: Sequence[Any]) -> int:
        """Lines that act on the row before them go first, and those that set defaults for later rows go last."""
        entries = [item for item in items if isinstance(item, dict) and not item.keys() & {"comment", "text"}]
        if entries and "keyword" in entries[0] and KEYWORDS[entries[0]["keyword"]].target:
            return -1
        return int(any(State().after(entry) != State() for entry in entries))

    def finish(self, tree: Any) -> tuple[Any, list[Finding]]:
        data = copied(tree)
        merged = MergedTruck(list(body_lines(data)), self._sides)
        merged.number()
        gone = CONFLICT.finding("this row names a node or a row that the other side deleted")
        too_far = CONFLICT.finding("this row's count would take in a row that the other side added")
        faults = [
            *((line, gone) for line in dict.fromkeys(merged.bereft)),
            *((line, too_far) for line in dict.fromkeys(merged.overreaching)),
            *self._strays(merged),
            *self._rivals(merged),
        ]
        before: dict[int, list[Any]] = {}
        for line, directives, finding in corrections(merged, self._sides):
            before.setdefault(id(line.row), []).extend(directives)
            faults.append((line, finding))
        for block in (block for block in data["body"] if before and "rows" in block):
            block["rows"] = [entry for row in block["rows"] for entry in (*before.get(id(row), ()), row)]
        paths = {id(line.entry): line.path for line in body_lines(data)}
        return data, [replace(finding, path=paths[id(line.row)]) for line, finding in faults]

    def _strays(self, merged: MergedTruck) -> Iterator[_Fault]:
        """Find the lines that their place ties to other rows than on any side that has them."""
        lines = {id: line for line, id in merged.ids.items()}
        holders = Counter(id for side in self._sides[1:] for id in side.ids.values())
        found: Counter[_Fault] = Counter()
        for side in self._sides[1:]:
            successors = {line: lines.get(id) for line, id in side.ids.items()}
            following = RowFollowing(side.counting, merged.counting, successors.get)
            reasons = dict(following.strays())
            found.update(
                (line, CONFLICT.finding(f"with the other side's change, {why}")) for line, why in reasons.items()
            )
            for link, ones in following.rearranged().items():
                if isinstance(link, Neighbours):
                    found.update((line, codes.REARRANGED.finding(link.news, severity=link.severity)) for line in ones)
        return (fault for fault, count in found.items() if count == holders[merged.ids[fault[0]]])

    def _rivals(self, merged: MergedTruck) -> Iterator[_Fault]:
        """Find where each side adds a row of which the game uses only one."""
        ours, theirs = (set(side.ids.values()) for side in self._sides[1:])
        rows = [line for line in merged.counting.lines if any(map(_is_alone, KEYWORDS[line.name].links))]
        own = {(line.module, line.name): line for line in rows if merged.ids[line] not in theirs}
        for line in (line for line in rows if merged.ids[line] not in ours):
            if (rival := own.get((line.module, line.name))) and values_of(rival.row) != values_of(line.row):
                yield line, CONFLICT.finding(f"both sides add {line.name}, and the game uses only one")


def _is_alone(link: object) -> bool:
    return isinstance(link, Choice) and link.fields is None
