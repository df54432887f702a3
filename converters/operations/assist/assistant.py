"""What an editor can ask about one text. A form registers its own subclass where it knows more."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from rigform.converters.operations.assist.notes import note_at, notes_of
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, usage_error
from rigform.schemas.core.outline import FieldNote
from rigform.schemas.core.source import Source, Span

PROBE = "rigform_probe"
"""It stands in for a half-typed word, so that the text reads and the word's place in the data can be found."""
TREE_WORD = r"""[\w$."'-]"""
"""A letter of a key or a scalar in JSON, YAML and TOML."""
COMMAS = ("{}", "{},", ",{}")
"""While a member is being typed, the comma on either side may still be missing."""


class Suggestion(NamedTuple):
    label: str
    span: Span
    text: str
    """What takes the place of the span."""
    detail: str = ""


class Signature(NamedTuple):
    name: str
    arguments: Sequence[FieldNote]
    active: int | None


class Symbol(NamedTuple):
    name: str
    detail: str
    span: Span
    children: list["Symbol"]


class Assistant:
    """Offsets count the characters of `text`. Where it cannot be read, a method may raise DataError."""

    def __init__(self, text: str, read: Callable[[str], Document]) -> None:
        self.text, self.read = text, read

    @cached_property
    def document(self) -> Document:
        return self.read(self.text)

    @property
    def source(self) -> Source | None:
        return origin_of(self.document).source

    def describe(self, offset: int) -> tuple[Span, str] | None:
        word = self.word_at(offset, r"[\w$.+/-]")
        path = self.source.path_at(offset) if self.source and offset < word.end else None
        note = note_at(self.document, path) if path else None
        return (word, str(note)) if note else None

    def suggest(self, offset: int) -> Iterable[Suggestion]:
        return ()

    def signature(self, offset: int) -> Signature | None:
        return None

    def definitions(self, offset: int) -> list[Span]:
        return []

    def references(self, offset: int) -> list[Span]:
        return []

    def name_at(self, offset: int) -> Span | None:
        """The name at an offset, if it can be renamed."""
        return None

    def renamed(self, offset: int, name: str) -> tuple[bytes, list[Finding]]:
        """The new content, and what there is to say of it. Raises RigformError."""
        raise usage_error(BAD_CALL, "nothing here can be renamed")

    def symbols(self) -> list[Symbol]:
        return []

    def word_at(self, offset: int, letter: str) -> Span:
        """The run of characters that fit a pattern. It is empty between two others."""
        start, run = offset, re.compile(f"{letter}*")
        while start and run.fullmatch(self.text, start - 1, start):
            start -= 1
        return Span(start, next(run.finditer(self.text, offset)).end())

    def probe(self, span: Span, stand_in: str) -> tuple[Document, str] | None:
        """The document with `stand_in` in place of the span, and the path of PROBE in it."""
        try:
            document = self.read(self.text[: span.start] + stand_in + self.text[span.end :])
        except DataError:
            return None
        source = origin_of(document).source
        path = source.path_at(span.start + stand_in.index(PROBE)) if source else None
        return (document, path) if path else None

    def probe_member(self, span: Span) -> tuple[Document, str] | None:
        """The same for a member of a tree, whichever comma it still lacks."""
        return next(filter(None, (self.probe(span, form.format(f'"{PROBE}"')) for form in COMMAS)), None)

    def missing_fields(self, span: Span, stand_in: str) -> list[FieldNote]:
        """The fields that could stand where `stand_in` has PROBE as a key."""
        if (found := self.probe(span, stand_in)) is None or not found[1].endswith(f"/{PROBE}"):
            return []
        notes = notes_of(found[0], found[1].rpartition("/")[0])
        return [note for note in notes if note.is_available and not note.is_present]
