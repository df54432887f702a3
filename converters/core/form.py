"""A form is one way to store a document in a file."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from rigform.converters.core.system.files import suffix_of
from rigform.converters.core.system.text import sniffable_text, split_byte_order_mark
from rigform.schemas.core.document import Bare, Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.values import Holds


class Confidence(IntEnum):
    """How sure a form is that a file is in it."""

    NO = 0
    GUESS = 1
    """Worth a try, if the user named the file and nothing else fits."""
    SYNTAX = 2
    """It has the form's syntax, and may be another program's file."""
    LIKELY = 3
    """It holds a document. A folder run takes it, if its name has the extension of some form."""
    CERTAIN = 4
    """A folder run takes it under any name."""


@dataclass(eq=False, repr=False)
class Sample:
    """What a form may look at to recognise a file."""

    name: str
    head: bytes
    read_all: Callable[[], bytes]
    context: Any
    """The `Context`, which is built on the forms."""
    is_named: bool = False
    """The user named this very file."""

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @cached_property
    def text(self) -> str:
        return sniffable_text(self.head)

    @cached_property
    def whole_text(self) -> str:
        encoding, _, content = split_byte_order_mark(self.read_all())
        return content.decode(encoding, errors="replace")


@dataclass(eq=False, repr=False)
class Form:
    """A way to store documents in files."""

    name: str
    extensions: tuple[str, ...]
    """In lower case, with the dot. New files get the first."""
    _: KW_ONLY
    sniff: Callable[[Sample], Confidence]
    read: Callable[[bytes, Any], Document]
    """Gets the bytes and the `Context`. Raises DataError."""
    write: Callable[[Document], tuple[bytes, list[Finding]]]
    """The bytes, and what there is to say about them. Raises DataError if the form cannot hold the document."""
    write_bare: Callable[[Document, Bare], tuple[bytes, list[Finding]]] | None = None
    """Like `write`, for a form that can leave out the envelope."""
    title: str = ""
    """What messages call it, if not by its name."""
    aliases: tuple[str, ...] = ()
    holds: Holds = Holds.NULL
    """The values that it has beyond those of every form. `write` gets no others."""
    is_binary: bool = False
    is_native: bool = False
    """It is a game's own, so it has no envelope and holds only some kinds."""
    is_companion: bool = False
    """Its files go with those of another native form, and a job that is for those alone passes over them."""
    family: str | None = None
    """The only one whose kinds it holds."""
    commented_extensions: tuple[str, ...] = ()
    """If its other names promise text without comments: those under which `convert` keeps them."""
    shared_extensions: tuple[str, ...] = ()
    """Those of `extensions` that say nothing, because all sorts of programs use them."""
    may_be_empty: bool = False
    """A file with nothing in it is valid."""
    is_always_stream: bool = False
    """It holds the items of a list, and never an envelope."""
    name_suffices: bool = False
    """A folder run takes a file for its extension alone."""
    near_miss: Callable[[Sample], str | None] = lambda sample: None
    """For a file that has its extension and holds no document: why it may have been meant to."""
    journal: Callable[[Document], dict[str, list[str]]] | None = None
    """What of a changed document would not be read back from this form, as lines for each option's journal."""
    extension_for: Callable[[Document], str] | None = None
    """For a form whose extension depends on the document."""
    assistant: Callable[..., Any] | None = None
    """Makes an `Assistant` for an editor, where there is more to offer than what a field means."""
    lay_out: Callable[[Document], bytes] | None = None
    """For `fmt`: the text that the document was read from, in the form's usual layout and with its comments."""

    def extension_of(self, document: Document) -> str:
        return self.extension_for(document) if self.extension_for else self.extensions[0]
