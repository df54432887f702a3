"""The kinds of asset, and what each must be able to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import DataError, Finding, UsageError, did_you_mean, quote, usage_error

if TYPE_CHECKING:
    from rigform.schemas.shapes.base import Shape

# Families are imported on first use, so that a job pays only for its own. Each has a module `kind` with its KINDS.
_FAMILIES = ("truck", "league", "jolt")
NO_DATA = "none"
"""In place of the path of League's class history or hash lists: use none, not even a downloaded one."""


class Summary(NamedTuple):
    facts: dict[str, Any]
    lines: list[str]
    """The same, for people."""


@dataclass(frozen=True)
class HistoryEntry:
    version: str
    change: str
    """A word such as added, retired or changed."""
    subject: str
    detail: str = ""


class Kind(ABC):
    name: str
    family: str
    title: str
    is_league_data: bool = False
    """Its documents have hashes, and classes that a history may describe."""

    def with_history(self, meta_db: str | None) -> "Kind":
        """The same kind, as League's class history describes it. None is the default history."""
        return self

    @abstractmethod
    def resolve_version(self, version: str) -> str:
        """The version's usual spelling. Raises UsageError if there is no such version."""

    def own_version(self, document: Document) -> str | None:
        """The version that a document claims. An unknown one is the data's fault."""
        try:
            return None if document.version is None else self.resolve_version(document.version)
        except UsageError as error:
            raise DataError(replace(finding, path="/version") for finding in error.findings) from None

    @abstractmethod
    def versions(self) -> list[str]:
        """Every version, oldest first."""

    def position_of(self, version: str) -> int:
        """Orders resolved versions."""
        return self.versions().index(version)

    def version_schema(self) -> dict[str, Any]:
        """The JSON Schema of an envelope's version."""
        return {"enum": [*self.versions(), "latest"]}

    @abstractmethod
    def shape(self, version: str) -> "Shape":
        """The shape of a document's data."""

    @abstractmethod
    def check_structure(self, document: Document) -> list[Finding]:
        """The faults that keep a tree from being this kind's data at all. Sound data gets its usual spelling."""

    @abstractmethod
    def validate(self, document: Document, version: str) -> list[Finding]: ...

    def validate_for_newest(self, document: Document) -> list[Finding]:
        """For a document that has no version, where none was asked for."""
        return self.validate(document, self.resolve_version("latest"))

    @abstractmethod
    def with_defaults(self, document: Document) -> dict[str, Any]:
        """The data with every omitted value that has a fixed default filled in."""

    @abstractmethod
    def meanings(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        """Each one's data without what only records its spelling, so that equal assets give equal trees."""

    def is_filler(self, value: Any) -> bool:
        """Whether adding or removing this item changes nothing."""
        return False

    @abstractmethod
    def summarise(self, document: Document, configuration: str | None = None) -> Summary: ...

    @abstractmethod
    def history(self, after: str | None, until: str) -> list[HistoryEntry]: ...

    @abstractmethod
    def starter(self, version: str) -> dict[str, Any]:
        """The data of a small valid asset."""

    def starter_comments(self) -> Mapping[str, str]:
        """What to say above each key of a starter."""
        return {}


def _kinds_of(family: str) -> list[Kind]:
    kinds: list[Kind] = import_module(f"rigform.schemas.{family}.kind").KINDS
    return kinds


def all_kinds() -> list[Kind]:
    return [kind for family in _FAMILIES for kind in _kinds_of(family)]


def _listed_kind(name: str) -> Kind | None:
    likely_first = sorted(_FAMILIES, key=lambda family: not name.lower().startswith(family))
    return next(
        (kind for family in likely_first for kind in _kinds_of(family) if kind.name.lower() == name.lower()), None
    )


def _known_kind(name: str, meta_db: str | None) -> Kind | None:
    if kind := _listed_kind(name):
        return kind.with_history(meta_db)
    kind_in_history: Kind | None = import_module("rigform.schemas.league.kind").kind_in_history(name, meta_db)
    return kind_in_history


def find_kind(name: str, meta_db: str | None = NO_DATA) -> Kind:
    """A kind that rigform has schemas for. Raises UsageError."""
    if kind := _known_kind(name, meta_db):
        return kind
    names = [kind.name for kind in all_kinds()]
    hint = (
        did_you_mean(name, names)
        or f"; the kinds are {', '.join(names)}, and the classes of League's history (--meta-db)"
    )
    raise usage_error("unknown-kind", f"unknown kind {quote(name)}{hint}")


def kind_of(name: str, data: Mapping[str, Any] | None = None, meta_db: str | None = NO_DATA) -> Kind:
    """The kind of a document, which may also be a League class that has no schema. Raises UsageError.

    Pass the data where the name could be a mere misspelling.
    """
    return (
        _known_kind(name, meta_db)
        or import_module("rigform.schemas.league.kind").unlisted_kind(name, data, meta_db)
        or find_kind(name)
    )


def kind_for(document: Document) -> Kind:
    """With the class history that the document was read with."""
    return kind_of(document.kind, meta_db=origin_of(document).meta_db)
