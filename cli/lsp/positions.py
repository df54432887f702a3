"""Convert between offsets in a text and the editor's positions."""

import re
from bisect import bisect_right
from functools import cached_property

from lsprotocol.types import Position, Range, TextEdit

from rigform.schemas.core.source import Span
from rigform.schemas.core.text_changes import changes_between
from rigform.schemas.core.values import SURROGATE

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
"""The protocol knows these three line ends. pygls would also cut at a form feed and others."""


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self.text = SURROGATE.sub("\ufffd", text.removeprefix("\ufeff"))
        """The text as a source has it: without a byte order mark, and without half a character."""
        self._codec, self._unit = _CODECS[encoding]
        self._mark = self._width(text[: len(text) - len(self.text)])

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec)) // self._unit

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.text))]

    def offset(self, position: Position) -> int:
        if position.line >= len(self._starts):
            return len(self.text)
        start = self._starts[position.line]
        line = next(_LINE.finditer(self.text, start))[0].rstrip("\r\n")
        units = max(position.character - self._mark * (position.line == 0), 0)
        return start + len(line.encode(self._codec)[: units * self._unit].decode(self._codec, "ignore"))

    def _position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        return Position(line, self._width(self.text[self._starts[line] : offset]) + self._mark * (line == 0))

    def range(self, span: Span) -> Range:
        return Range(self._position(span.start), self._position(span.end))

    def edits_to(self, content: bytes) -> list[TextEdit]:
        """Find the least edits that give the new content, so that the cursor and the marks stay where they are."""
        changes = changes_between(_LINE.findall(self.text), _LINE.findall(content.decode("utf-8-sig")))
        return [TextEdit(self.range(span), text) for span, text in changes]
