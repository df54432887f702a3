"""A value that is removed in one place and inserted in another takes its spelling and its comments along."""

from collections.abc import Sequence
from typing import Any

from rigform.converters.forms.nodes import Node
from rigform.converters.forms.source import TreeText
from rigform.converters.forms.splicing.lines import Lines
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.source import Span


class Moves:
    def __init__(self, source: TreeText, lines: Lines, edits: Sequence[Edit]) -> None:
        self._lines = lines
        self._removed: dict[tuple[str | None, str], list[Node]] = {}
        self._keys: set[str | None] = set()
        self.taken: dict[Node, Span] = {}
        """The lines that went elsewhere."""
        for edit in reversed(edits) if any(edit.action != "remove" for edit in edits) else ():
            if edit.action == "remove" and (node := source.node_at(edit.path)):
                self._add(node, edit.value)

    def _add(self, node: Node, value: Any) -> None:
        self._removed.setdefault((node.key, repr(value)), []).append(node)
        self._keys.add(node.key)
        if node.container is dict and isinstance(value, dict):
            for key in value.keys() & node.own.keys():
                self._add(node.own[key], value[key])

    def find(self, key: str | None, value: Any) -> Node | None:
        found = self._removed.get((key, repr(value))) if key in self._keys else None
        return found[-1] if found else None

    def _is_whole_lines(self, node: Node) -> bool:
        return node.is_in_block and self._lines.has_own_line(node.lead) and not node.has_anchor_or_alias()

    def holds_moved_lines(self, value: Any) -> bool:
        found = (self.find(*pair) for pair in value.items()) if isinstance(value, dict) else ()
        return any(node and self._is_whole_lines(node) for node in found)

    def take_lines(self, key: str | None, value: Any) -> Span | None:
        node = self.find(key, value)
        if node is None or not self._is_whole_lines(node):
            return None
        self._removed[key, repr(value)].pop()
        self.taken[node] = Span(self._lines.with_comments_above(node.lead), self._lines.end(node.end))
        return self.taken[node]
