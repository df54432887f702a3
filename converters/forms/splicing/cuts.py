"""Replace, insert and remove the text of values. A line goes with the break before it, so the file's end stays."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

from rigform.converters.forms.nodes import Node
from rigform.converters.forms.source import BREAK, TreeText
from rigform.converters.forms.splicing.lines import Lines
from rigform.converters.forms.splicing.moves import Moves
from rigform.converters.forms.splicing.style import Entry, Style, entries_of, with_commas
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.source import Span, TextEdit, past
from rigform.schemas.core.values import SCALARS, Tagged

_DOCUMENT_END = re.compile(r"(?:\s|#[^\r\n]*+)*+\.\.\.(?!\S)[^\r\n]*+\r?\n?")
_WHITE_SPACE = re.compile(r"\s*")
Added = dict[Node | None, list[Entry]]
"""New entries, by the value that they go before, which stays."""


class _Cut(NamedTuple):
    start: int
    end: int
    text: str = ""
    lines_of: Node | None = None
    """The value whose whole lines these are."""


class _Gap(NamedTuple):
    """What changes between two values that stay."""

    previous: Node | None
    removed: list[Node]
    added: list[Entry]
    following: Node | None

    @property
    def neighbour(self) -> Node | None:
        return self.removed[0] if self.removed else self.previous or self.following


class Cuts:
    """Edits YAML's syntax, which includes JSON's. Another form has a subclass."""

    style_type = Style

    def __init__(self, source: TreeText, edits: Sequence[Edit], *, is_migrated: bool) -> None:
        self._source, self._text, self._lines = source, source.text, Lines(source)
        self._moves = Moves(source, self._lines, edits, finds_renames=is_migrated)
        self.style = self.style_type(source, self._lines, self._moves)
        self._cuts: list[_Cut] = []

    def _cut(self, start: int, end: int, text: str = "", lines_of: Node | None = None) -> None:
        if text or start < end:
            self._cuts.append(_Cut(start, end, text, lines_of))

    def _below(self, lines: list[str], indent: str) -> str:
        return "".join(self._lines.newline + (line and indent + line) for line in lines)

    def _joined(self, lines: list[str], indent: str) -> str:
        return lines[0] + self._below(lines[1:], indent)

    def has_room_for(self, node: Node, value: Any) -> bool:
        """Whether a list or an object can become the value by changes to its entries."""
        return not node.is_flow or self._text[node.start : node.start + 1] in ("[", "{")

    def rename(self, node: Node, key: str) -> None:
        assert node.key_span
        self._cut(*node.key_span, self.style.key(key, node))

    def replace(self, node: Node, value: Any, holder: Node | None) -> None:
        """The key and the anchor stay."""
        style, lines, model = self.style, self._lines, node.target or node
        if node.is_stream:
            records = value if value and isinstance(value, list) else [value]
            self._cut(node.start, len(self._text), f"---{lines.newline}".join(map(self._source.spell_record, records)))
            return
        if type(value) in SCALARS and node.is_flow and not (node.container or node.has_tag) and node.start < node.end:
            self._cut(node.start, node.end, style.flow(value, model)[0])
            return
        anchor = f" &{node.anchor}" if node.anchor else ""
        indent = lines.indent(node.lead) if node.is_in_block else lines.margin(node.lead)
        if node.is_in_block and (not node.is_flow or style.is_block(value, model)):
            first, *rest = style.block_value(value, model, is_item=node.key is None, is_compact=not anchor)
            self._replace_lines(node, anchor + first, self._below(rest, indent))
            return
        if type(value) is node.container and self._refill(node, value):
            return
        may_spread = holder is None or node.is_in_block or lines.is_spread(holder) or lines.is_spread(node)
        text = self._joined(style.flow(value, model, may_spread=may_spread), indent)
        if node.start == node.end:
            lacks_colon = node.key_span is not None and node.opening == node.key_span.end
            self._cut(node.opening, node.end, f"{':' * lacks_colon}{anchor} {text}")
        elif node.has_tag and (type(value) is not type(node.value) or isinstance(value, Tagged | bytes)):
            self._cut(node.outer, node.end, f"{anchor} {text}".lstrip())
        else:
            self._cut(node.start, node.end, text)

    def _refill(self, node: Node, value: Any) -> bool:
        """Fill or empty a pair of brackets that holds comments, which stay. False for any other change."""
        lines, closing = self._lines, node.end - 1
        if not lines.comments_in(node.start, node.end) or not self.has_room_for(node, value):
            return False
        if node.children:
            if value or not lines.is_spread(node):
                return False
            for child in node.children:
                self._remove_lines(child)
        elif lines.has_own_line(closing):
            entries = [self.style.flow_entry(entry, None, None, may_spread=True) for entry in entries_of(value)]
            indent = lines.margin(lines.end_before(closing))
            indent += self.style.step(None) * (len(indent) <= len(lines.margin(closing)))
            self._cut(lines.end_before(closing), lines.end_before(closing), self._below(with_commas(entries), indent))
        else:
            self._cut(closing, closing, self.style.flow(value, None, may_spread=False)[0][1:-1])
        return True

    def _replace_lines(self, node: Node, head: str, below: str) -> None:
        lines = self._lines
        if node.is_flow or not lines.has_own_line(node.start):
            self._cut(node.opening, node.end, head)
            self._cut(lines.end(node.end), lines.end(node.end), below)
            return
        has_properties = node.outer < node.start and lines.start(node.outer) < lines.start(node.start)
        properties = re.compile(r"(?:\s*[&!]\S*)*").match(self._text, node.opening, lines.start(node.start))
        self._cut(node.opening, properties.end() if properties and has_properties else node.opening, head)
        for child in node.children:
            self._remove_lines(child, below)
            below = ""

    def _remove_lines(self, node: Node, text: str = "") -> None:
        self._cut(self._lines.end_before(node.lead), self._lines.end(node.end), text, node)

    def change_entries(self, holder: Node, removed: Set[Node], added: Added) -> None:
        """The holder must not become empty."""
        for gap in _gaps(holder, removed, added):
            if holder.is_stream:
                self._change_records(gap)
            elif not holder.is_flow:
                entries = (self.style.block_entry(entry, holder, gap.neighbour) for entry in gap.added)
                self._change_lines(gap, [line for entry in entries for line in entry])
            elif self._lines.is_spread(holder):
                self._change_spread(holder, gap)
            else:
                self._change_inline(holder, gap)

    def _change_records(self, gap: _Gap) -> None:
        lines, marker = self._lines, f"---{self._lines.newline}"
        for node in gap.removed:
            end = past(BREAK, self._text, lines.end(node.end))
            # A record that stays before it may need its `...`, but a file cannot start with one.
            self._cut(node.lead, end if gap.previous else past(_DOCUMENT_END, self._text, end))
        records = [self._source.spell_record(entry.value) for entry in gap.added]
        start = gap.following.lead if gap.following else len(self._text)
        if gap.following and start == gap.following.outer:  # It has no `---` yet.
            self._cut(start, start, "".join(record + marker for record in records))
        elif records:
            is_open = start > lines.start(start) and not gap.removed
            self._cut(start, start, lines.newline * is_open + "".join(marker + record for record in records))

    def _change_lines(self, gap: _Gap, added: list[str]) -> None:
        lines, first = self._lines, gap.neighbour
        assert first
        indent = lines.indent(first.lead)
        if not gap.removed and gap.previous:
            self._cut(lines.end(first.end), lines.end(first.end), self._below(added, indent))
        elif not gap.removed:
            start = lines.with_comments_above(first.lead) if indent else first.lead
            self._cut(start, start, self._joined(added, indent) + lines.newline + indent)
        elif not (added or lines.has_own_line(first.lead)):  # What follows takes its place after the dash.
            self._cut(first.lead, past(_WHITE_SPACE, self._text, lines.end(gap.removed[-1].end)))
        else:
            if lines.has_own_line(first.lead):
                self._remove_lines(first, self._below(added, indent))
            else:
                self._cut(first.lead, lines.end(first.end), self._joined(added, indent))
            for node in gap.removed[1:]:
                self._remove_lines(node)

    def _change_spread(self, holder: Node, gap: _Gap) -> None:
        ends_open = gap.following is None and not self._lines.comma_after(holder.children[-1])
        if ends_open and gap.previous:
            comma = self._lines.comma_after(gap.previous)
            if comma and not gap.added:
                self._cut(*comma)
            elif not comma:
                self._cut(gap.previous.end, gap.previous.end, ",")
        entries = [self.style.flow_entry(entry, holder, gap.neighbour, may_spread=True) for entry in gap.added]
        self._change_lines(gap, with_commas(entries, after_last=not ends_open))

    def _change_inline(self, holder: Node, gap: _Gap) -> None:
        texts = [self.style.flow_entry(entry, holder, gap.neighbour, may_spread=False)[0] for entry in gap.added]
        comma, (previous, removed, _, following) = self.style.spacing(holder).comma, gap
        if len(holder.children) > 1 and all(self._lines.has_own_line(child.lead) for child in holder.children[1:3]):
            comma = f",{self._lines.newline}{self._lines.margin(holder.children[1].lead)}"
        if removed and texts:
            self._cut(removed[0].lead, removed[-1].end, comma.join(texts))
        elif previous and (not following or not removed or not self._lines.has_own_line(removed[0].lead)):
            self._cut(previous.end, (removed or [previous])[-1].end, "".join(comma + text for text in texts))
        elif following:
            self._cut((removed or [following])[0].lead, following.lead, "".join(text + comma for text in texts))

    def finish(self, *, keeps_comments: bool) -> tuple[list[TextEdit], list[Span]]:
        """The changes, and the comments that go with what is cut out."""
        lines, taken = self._lines, self._moves.taken
        moved = {comment for span in taken.values() for comment in lines.comments_in(*span)}
        edits, lost = [], []
        for start, end, text, node in self._cuts:
            start = lines.end_before(taken[node].start) if node in taken else start
            comments = [comment for comment in lines.comments_in(start, end) if comment not in moved]
            kept = [self._text[slice(*comment)] for comment in comments] if keeps_comments else []
            lost += [] if keeps_comments else comments
            edits.append(TextEdit(Span(start, end), self._kept_comments(kept, start, node) + text if kept else text))
        return edits, lost

    def _kept_comments(self, comments: list[str], start: int, lines_of: Node | None) -> str:
        if lines_of:
            return self._below(comments, self._lines.indent(lines_of.lead))
        space = " " * bool(self._text[start - 1 : start].strip())
        indent = self._lines.indent(start) + space
        return space + self._joined(comments, indent) + self._lines.newline + indent


def _gaps(holder: Node, removed: Set[Node], added: Added) -> Iterator[_Gap]:
    previous, run = None, []
    for child in (*holder.children, None):
        if child and child in removed:
            run.append(child)
            continue
        if run or added.get(child):
            yield _Gap(previous, run, added.get(child, []), child)
        previous, run = child, []
