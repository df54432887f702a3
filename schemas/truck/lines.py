"""A truck document as the sequence of lines that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rigform.schemas.core.document import Document, Origin, origin_of
from rigform.schemas.core.pointer import values_along
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.syntax.arguments import Row
from rigform.schemas.truck.syntax.positional import WholeLine
from rigform.schemas.truck.syntax.tokens import MAX_LINE_BYTES

SPELLING_KEYS = ("source", "newline")
"""The keys of an entry that say how its line was typed, and not what it means."""


class EntryLine(NamedTuple):
    """An entry of the document, as the line that it stands for."""

    entry: Row
    path: str
    keyword: Keyword | None
    """The keyword of the line, or of the block that it is a row of. None for a comment or text."""
    is_row: bool

    def format(self) -> str:
        """The line in rigform's own spelling. Raises UnwritableRow."""
        if self.keyword is None:
            return ";" + self.entry["comment"] if "comment" in self.entry else str(self.entry["text"])
        text = self.keyword.syntax.format(self.entry) if self.is_row else self.keyword.format_line(self.entry)
        is_too_long = len(text) > MAX_LINE_BYTES and not isinstance(self.keyword.syntax, WholeLine)
        return text.replace(", ", ",") if is_too_long else text


def _line(entry: Row, path: str, block: Keyword | None) -> EntryLine:
    if "keyword" in entry:
        return EntryLine(entry, path, KEYWORDS.get(str(entry["keyword"])), False)
    if "comment" in entry or "text" in entry:
        return EntryLine(entry, path, None, False)
    return EntryLine(entry, path, block, True)


def preamble_lines(data: Mapping[str, Any]) -> list[EntryLine]:
    return [_line(entry, f"/data/preamble/{index}", None) for index, entry in enumerate(data.get("preamble", ()))]


def body_lines(data: Mapping[str, Any]) -> Iterator[EntryLine]:
    """Every line after the title, in file order. The data's structure must be sound."""
    for index, entry in enumerate(data["body"]):
        header = _line(entry, f"/data/body/{index}", None)
        yield header
        rows = entry.get("rows") if header.keyword else None
        # Loading does not look into what is in the wrong place, so that can be anything.
        for row_index, row in enumerate(rows if isinstance(rows, list) else ()):
            if isinstance(row, dict):
                yield _line(row, f"{header.path}/rows/{row_index}", header.keyword)


def node_names(data: Mapping[str, Any]) -> frozenset[str]:
    blocks = (entry for entry in data["body"] if entry.get("keyword") == "nodes2")
    return frozenset(row["name"] for block in blocks for row in block.get("rows", ()) if "name" in row)


def values_of(entry: Mapping[str, Any]) -> Row:
    return {key: value for key, value in entry.items() if key != "rows" and key not in SPELLING_KEYS}


@dataclass
class TextOrigin(Origin):
    """The lines of truck text as typed, each beside the entry that it became.

    Entries are matched by identity, so they keep their line however the document is edited or reordered.
    """

    texts: list[str] = field(default_factory=list)
    entries: list[Row | None] = field(default_factory=list)
    """None stands for the title."""

    def line_texts(self) -> list[str]:
        return self.texts

    def positions_of(self, document: Document, paths: list[str]) -> list[int | None]:
        numbers = {id(entry): number for number, entry in enumerate(self.entries, 1)}
        tree = {"data": document.data}
        lines: list[int | None] = []
        for path in paths:
            found = (numbers[id(value)] for value in reversed(values_along(tree, path)) if id(value) in numbers)
            lines.append(next(found, numbers[id(None)]))
        return lines


class TypedLines:
    """Finds each entry's line as it was typed: its `source`, or else the line that it was read from."""

    def __init__(self, document: Document) -> None:
        origin = origin_of(document)
        self._texts = (
            dict(zip(map(id, origin.entries), origin.texts, strict=True)) if isinstance(origin, TextOrigin) else {}
        )

    def of(self, entry: Mapping[str, Any]) -> str | None:
        source: str | None = entry.get("source")
        return self._texts.get(id(entry)) if source is None else source
