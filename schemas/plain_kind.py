"""A kind that has one version, and is no more than its shape."""

from collections.abc import Sequence
from typing import Any

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding, quote, usage_error
from rigform.schemas.kinds import HistoryEntry, Kind


class PlainKind(Kind):
    version: str

    def resolve_version(self, version: str) -> str:
        if version not in ("latest", self.version):
            raise usage_error(
                "unknown-version", f"the only version of {self.name} is {self.version}, not {quote(version)}"
            )
        return self.version

    def versions(self) -> list[str]:
        return [self.version]

    def check_structure(self, document: Document) -> list[Finding]:
        return self.validate(document, self.version)

    def validate(self, document: Document, version: str) -> list[Finding]:
        from rigform.schemas.shapes.checker import Checker

        return Checker(self.shape(version)).check(document.data, at=("data",))

    def with_defaults(self, document: Document) -> dict[str, Any]:
        return document.data

    def meanings(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        return [document.data for document in documents]

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return []
