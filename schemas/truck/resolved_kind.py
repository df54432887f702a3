"""The kind `resolved-truck`, which `export resolved` writes."""

from collections.abc import Sequence
from typing import Any

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding, quote, usage_error
from rigform.schemas.kinds import HistoryEntry, Kind, Summary
from rigform.schemas.shapes import Shape
from rigform.schemas.shapes.checker import Checker
from rigform.schemas.truck.checking import STRUCTURE_CODES
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.vehicle.resolved import RESOLVED_SHAPE


class ResolvedTruck(Kind):
    name, family, title = "resolved-truck", "truck", "Rigs of Rods truck, as the game builds it"

    def resolve_version(self, version: str) -> str:
        if version not in ("latest", LATEST):
            raise usage_error(
                "unknown-version", f"a truck is resolved as release {LATEST} does it, and not {quote(version)}"
            )
        return LATEST

    def versions(self) -> list[str]:
        return [LATEST]

    def shape(self, version: str) -> Shape:
        return RESOLVED_SHAPE

    def check_structure(self, document: Document) -> list[Finding]:
        return [finding for finding in self.validate(document, LATEST) if finding.code in STRUCTURE_CODES]

    def validate(self, document: Document, version: str) -> list[Finding]:
        return Checker(RESOLVED_SHAPE).check(document.data, at=("data",))

    def with_defaults(self, document: Document) -> dict[str, Any]:
        return document.data

    def meanings(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        return [document.data for document in documents]

    def summarise(self, document: Document, configuration: str | None = None) -> Summary:
        facts = {key: document.data[key] for key in ("title", "type", "total_mass")}
        facts |= {key: len(document.data[key]) for key in ("nodes", "beams", "wheels")}
        return Summary(facts, [f"{key.replace('_', ' ')}: {value}" for key, value in facts.items()])

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return []

    def starter(self, version: str) -> dict[str, Any]:
        raise usage_error("bad-call", "a resolved truck comes from `rigform export resolved`")
