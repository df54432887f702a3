"""Splice edits into JSON Lines. A record is changed as any JSON is, but stays on its line."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

from rigform.converters.forms.nodes import Node
from rigform.converters.forms.source import TreeText
from rigform.converters.forms.splicing.changes import splice
from rigform.converters.forms.splicing.cuts import Cuts
from rigform.converters.forms.splicing.style import Entry, Spacing, Style, entries_of
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.patching import Patch


def splice_lines(source: TreeText, edits: Sequence[Edit], edited: Document) -> Patch:
    return splice(source, edits, edited, _OneLineStyle, _RecordCuts)


class _OneLineStyle(Style):
    def flow(self, value: Any, model: Node | None, *, may_spread: bool = True) -> list[str]:
        return super().flow(value, model, may_spread=False)

    def spacing(self, node: Node | None) -> Spacing:
        """The first record shows the file's habits."""
        first = next(iter(self._source.root.children), None)
        return self._spacing_in(node, self._spacing_in(first, Spacing()))


class _RecordCuts(Cuts):
    def replace(self, node: Node, value: Any, holder: Node | None) -> None:
        if holder:
            super().replace(node, value, holder)
        else:
            self.change_entries(node, set(node.children), {None: entries_of(value)})

    def change_entries(self, holder: Node, removed: Set[Node], added: Mapping[Node | None, list[Entry]]) -> None:
        if holder.is_flow:
            super().change_entries(holder, removed, added)
            return
        text, newline, last = self._text, self._lines.newline, holder.children[-1] if holder.children else None
        for record in removed:
            self._cut(text.rfind("\n", 0, record.start) + 1, text.find("\n", record.end) + 1 or len(text))
        for before, entries in added.items():
            lines = [self._style.flow(entry.value, before or last)[0] for entry in entries]
            start = text.rfind("\n", 0, before.start) + 1 if before else len(text)
            if before is None and last and last not in removed and "\n" not in text[last.end :]:
                self._cut(start, start, self._below(lines, ""))
            else:
                self._cut(start, start, "".join(line + newline for line in lines))
