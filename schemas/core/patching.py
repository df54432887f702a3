"""The two ways in which a text takes a change and keeps its other bytes."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from rigform.schemas.core.document import Bare, Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.source import TextEdit, TextSource

Patch = tuple[list[TextEdit], list[Finding]]
"""The least changes to a text, and what there is to say of them."""


class SplicedText(TextSource):
    """A text in which each value has a place of its own, so that each edit is spliced in there.

    The file may spell its data in other ways than the document does. Setting `/data` gives it the usual way.
    """

    is_kept_by_convert = False
    """The text has comments that writing its form afresh would drop."""

    @abstractmethod
    def spliceable(self, document: Document, bare: Bare | None) -> Document | None:
        """The document as the form would store it, or None if it must be written afresh. Raises DataError."""

    def rewritten(self, old: Any, new: Any) -> str | None:
        """The text of a new tree, if the old tree alone gives this text, so that there is nothing to keep."""
        return None

    @abstractmethod
    def splice(self, edits: Sequence[Edit], edited: Document) -> Patch:
        """Make each edit at its place. Raises DataError."""


class MergedText(TextSource):
    """A text in which one edit can change how other places are written, so that all is rendered and then merged in."""

    layout_path: str | None = None
    """Where the data has its encoding and line ends. An edit there calls for a new file."""

    def can_merge(self, edits: Sequence[Edit]) -> bool:
        paths = (path for edit in edits for path in (edit.path, edit.new_path))
        return not (self.layout_path and any(path.startswith(self.layout_path) for path in paths))

    @abstractmethod
    def merge(self, edited: Document) -> Patch:
        """Render the document, and carry over what differs from the text. Raises DataError."""
