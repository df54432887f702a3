"""The lines of a JSON, YAML or TOML text, and the comments in them. No line ends inside a comment."""

import re
from bisect import bisect_left
from itertools import pairwise, starmap
from operator import itemgetter

from rigform.converters.forms.nodes import Node
from rigform.converters.forms.source import TreeText
from rigform.schemas.core.source import Span, past

_BLANKS = re.compile(r"[ \t]*")
_COMMA = re.compile(r"(?s)(?:[ \t]|/\*.*?\*/)*+,")


class Lines:
    def __init__(self, source: TreeText) -> None:
        self.text, self._comments = source.text, source.comments
        breaks = list(map(re.Match.span, source.breaks.finditer(self.text)))
        inner = {found.span() for comment in source.comments for found in source.breaks.finditer(self.text, *comment)}
        breaks = [span for span in breaks if span not in inner] if inner else breaks
        self._starts = [0, *map(itemgetter(1), breaks)]
        self._ends = [*map(itemgetter(0), breaks), len(self.text)]
        self.newline = source.newline
        self._spread: dict[Node, bool] = {}

    def start(self, offset: int) -> int:
        return self._starts[bisect_left(self._starts, offset + 1) - 1]

    def end(self, offset: int) -> int:
        return self._ends[bisect_left(self._ends, offset)]

    def end_before(self, offset: int) -> int:
        """The end of the line above."""
        start = self.start(offset)
        return start - 1 - (self.text[start - 2 : start] == "\r\n")

    def margin(self, offset: int) -> str:
        """The white space that the line starts with."""
        return self.text[(start := self.start(offset)) : past(_BLANKS, self.text, start)]

    def indent(self, offset: int) -> str:
        """What brings another line to the same column."""
        return self.margin(offset).ljust(offset - self.start(offset))

    def has_own_line(self, offset: int) -> bool:
        """Whether only white space comes before it, in a line that is not the first."""
        return (start := self.start(offset)) > 0 and past(_BLANKS, self.text, start) == offset

    def comma_after(self, node: Node) -> Span | None:
        found = _COMMA.match(self.text, node.end)
        return Span(found.end() - 1, found.end()) if found else None

    def is_spread(self, node: Node) -> bool:
        """Whether each value between the brackets has its own lines."""
        if node not in self._spread:
            self._spread[node] = (
                bool(node.children)
                and all(starmap(self._is_line_between, pairwise(node.children)))
                and self.has_own_line(node.children[0].lead)
                and self.has_own_line(node.end - 1)
            )
        return self._spread[node]

    def _is_line_between(self, node: Node, following: Node) -> bool:
        is_usual = self.text[node.end : following.lead].rstrip(" \t") in (",\n", ",\r\n")
        return is_usual or bool(self.has_own_line(following.lead) and self.comma_after(node))

    def comments_in(self, start: int, end: int) -> list[Span]:
        spans = self._comments
        return spans and spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]

    def with_comments_above(self, offset: int) -> int:
        """Where the comments start that stand right above a value, in its column."""
        while self.has_own_line(offset):
            above = self.end_before(offset)
            found = self.comments_in(self.start(above), above)
            if not (found and self.has_own_line(found[0].start) and self.margin(above) == self.margin(offset)):
                break
            offset = found[0].start
        return offset
