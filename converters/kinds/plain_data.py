"""The kind `data`: any tree, with no version. Only a schema of the user's says what it must be."""

from collections.abc import Sequence
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import DATA, HistoryEntry, Kind, Summary


class DataKind(Kind):
    name = family = DATA
    title = "Plain data"
    is_versioned = False
    takes_any_tree = True

    def resolve_version(self, version: str) -> str:
        return "latest"

    def versions(self) -> list[str]:
        return ["latest"]

    def data_schema(self, version: str, definitions: dict[str, Any]) -> dict[str, Any]:
        return {}

    def check_structure(self, document: Document) -> list[Finding]:
        return []

    def validate(self, document: Document, version: str) -> list[Finding]:
        return []

    def with_defaults(self, document: Document) -> Any:
        return document.data

    def normalise(self, documents: Sequence[Document]) -> list[Any]:
        return [document.data for document in documents]

    def summarise(self, document: Document) -> Summary:
        return Summary({}, [])

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return []

    def starter(self, version: str) -> dict[str, Any]:
        return {}
