"""Where each value of a document stands in its file, and how to change one there."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Finding

if TYPE_CHECKING:
    from rigform.schemas.core.document import Document


class Span(NamedTuple):
    """Offsets in characters, or in a binary form in bytes. The end is the first that is left out."""

    start: int
    end: int


class TextEdit(NamedTuple):
    span: Span
    text: str


class Source(ABC):
    """Paths are those of the document as it was read, such as `/data/body/3`. Nothing is scanned until it is asked for."""

    @abstractmethod
    def span(self, path: str) -> Span | None:
        """What a finding about the value underlines. None if the file does not have the value."""

    @abstractmethod
    def path_at(self, offset: int) -> str | None:
        """The innermost value that stands there."""

    def nearest_span(self, path: str) -> Span | None:
        """That of the value, or else of the nearest one that holds it."""
        while (span := self.span(path)) is None and path:
            path = path.rpartition("/")[0]
        return span

    def paths_as_read(self, document: "Document") -> Callable[[str], str]:
        """For a source that can tell where the items of a document have moved since."""
        return lambda path: path

    def stored_path(self, path: str) -> str:
        """With its keys as the file spells them."""
        return path

    def unquoted_text(self, path: str, value: Any) -> str | None:
        """How the value was typed, if it is still the file's, in forms where `010` may have been meant as text."""
        return None

    def place(self, span: Span) -> dict[str, Any]:
        """The fields of a finding that say where it is."""
        return {"offset": span.start}

    def __deepcopy__(self, memo: object) -> Self:
        """It never changes, so a copy of a document shares it."""
        return self


class TextSource(Source):
    line_break = "\n"
    """A pattern."""
    has_decimal_commas = True
    """A number that is typed as `0,5` reads as two, and nothing but a later fault shows it."""
    is_tidied_on_load = False
    """The file may spell its data in other ways than the document does. Setting `/data` then gives it the usual way."""
    is_kept_by_convert = False
    """It has comments that writing its form afresh would drop."""

    def __init__(self, text: str, encoding: str = "utf-8", mark: bytes = b"") -> None:
        self.text, self.encoding, self.mark = text, encoding, mark

    def patchable(self, document: "Document") -> "Document | None":
        """The document as the form would store it, or None if it must be written afresh. Raises DataError."""
        return document

    @abstractmethod
    def patch(self, edits: Sequence[Edit], edited: "Document") -> tuple[list[TextEdit], list[Finding]]:
        """The least changes to the text that make the edits, and what there is to say of them. Raises DataError."""

    def can_patch(self, edits: Sequence[Edit]) -> bool:
        """False if they call for a new file, as another encoding does."""
        return True

    def content(self, changes: Iterable[TextEdit] = ()) -> bytes:
        """The file's bytes after some changes, which must not overlap. Those at one place keep their order."""
        parts, position = [], 0
        for (start, end), text in sorted(changes, key=lambda change: change.span):
            parts += [self.text[position:start], text]
            position = end
        return self.mark + "".join([*parts, self.text[position:]]).encode(self.encoding, "surrogateescape")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(self.line_break, self.text))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line_text(self, line: int) -> str:
        start, end, *_ = *self.line_starts[line - 1 : line + 1], len(self.text), len(self.text)
        return self.text[start:end].rstrip("\r\n")

    def place(self, span: Span) -> dict[str, Any]:
        line, end_line = self.line_at(span.start), self.line_at(span.end)
        return {
            "line": line,
            "column": span.start - self.line_starts[line - 1] + 1,
            "end_line": end_line,
            "end_column": span.end - self.line_starts[end_line - 1] + 1,
        }
