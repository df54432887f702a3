"""Kinds whose schema is a shape."""

from abc import abstractmethod
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rigform.schemas.core.codes import UNKNOWN_VERSION
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, quote, usage_error
from rigform.schemas.core.kinds import HistoryEntry, Kind
from rigform.schemas.core.lazy import lazy

if TYPE_CHECKING:
    from rigform.schemas.model.shapes import Shape

_checker = lru_cache(8)(lazy("rigform.schemas.model.shapes.checker:Checker"))


class ShapedKind(Kind):
    @abstractmethod
    def shape(self, version: str) -> "Shape":
        """The shape of a document's data."""

    def data_schema(self, version: str, definitions: dict[str, Any]) -> dict[str, Any]:
        return self.shape(version).json_schema(definitions)


class PlainKind(ShapedKind):
    """A kind that has one version, and is no more than its shape."""

    version: str
    is_versioned = False

    def resolve_version(self, version: str) -> str:
        if version not in ("latest", self.version):
            message = f"the only version of {self.name} is {self.version}, not {quote(version)}"
            raise usage_error(UNKNOWN_VERSION, message)
        return self.version

    def versions(self) -> list[str]:
        return [self.version]

    def validate(self, document: Document, version: str) -> list[Finding]:
        return list(_checker(self.shape(version)).check(document.data, at=("data",)))

    def with_defaults(self, document: Document) -> Any:
        return document.data

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return []
