"""A truck document as the sequence of lines that it stands for."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.source import TextSource
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.syntax.arguments import Row
from rigform.schemas.truck.syntax.positional import WholeLine
from rigform.schemas.truck.syntax.tokens import MAX_LINE_BYTES

TITLE_PATH = "/data/title"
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


def _lines_in(entries: Any, path: str, block: Keyword | None = None) -> list[EntryLine]:
    """Faulty data can hold anything here."""
    listed = enumerate(entries if isinstance(entries, list) else ())
    return [_line(entry, f"{path}/{index}", block) for index, entry in listed if isinstance(entry, dict)]


def preamble_lines(data: Mapping[str, Any]) -> list[EntryLine]:
    return _lines_in(data.get("preamble"), "/data/preamble")


def body_lines(data: Mapping[str, Any]) -> Iterator[EntryLine]:
    """Every line after the title, in file order."""
    for header in _lines_in(data.get("body"), "/data/body"):
        yield header
        if header.keyword and "rows" in header.entry:
            yield from _lines_in(header.entry["rows"], f"{header.path}/rows", header.keyword)


def all_lines(data: Mapping[str, Any]) -> list[EntryLine]:
    """The entries, one for each line of the text. The title's entry is no part of the data."""
    title = EntryLine({"text": data.get("title")}, TITLE_PATH, None, False)
    return [*preamble_lines(data), title, *body_lines(data)]


def node_names(data: Mapping[str, Any]) -> frozenset[str]:
    blocks = (entry for entry in data["body"] if entry.get("keyword") == "nodes2")
    return frozenset(row["name"] for block in blocks for row in block.get("rows", ()) if "name" in row)


def values_of(entry: Mapping[str, Any]) -> Row:
    return {key: value for key, value in entry.items() if key != "rows" and key not in SPELLING_KEYS}


class TypedText(TextSource):
    """The text that a truck was read from."""

    @abstractmethod
    def is_unchanged(self, document: Document) -> bool:
        """Whether the data is still what this text says."""

    @abstractmethod
    def typed_lines(self, document: Document) -> Mapping[str, str]:
        """The line that each entry came from, by its path, however the document was edited or copied since."""


class TypedLines:
    """Finds each entry's line as it was typed: its `source`, or else the line that it was read from."""

    def __init__(self, document: Document) -> None:
        source = origin_of(document).source
        self.is_unchanged = isinstance(source, TypedText) and source.is_unchanged(document)
        self.in_file = source.typed_lines(document) if isinstance(source, TypedText) else {}

    def of(self, line: EntryLine) -> str | None:
        source: str | None = line.entry.get("source")
        return self.in_file.get(line.path) if source is None else source
