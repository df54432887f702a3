"""The kind `resolved-truck`, which `export resolved` writes."""

from typing import Any

from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, usage_error
from rigform.schemas.core.kinds import Summary
from rigform.schemas.model.shaped_kinds import PlainKind
from rigform.schemas.model.shapes import Shape
from rigform.schemas.truck.checking import STRUCTURE_CODES
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.vehicle.resolved import RESOLVED_SHAPE


class ResolvedTruck(PlainKind):
    name, family, title, version = "resolved-truck", "truck", "Rigs of Rods truck, as the game builds it", LATEST

    def shape(self, version: str) -> Shape:
        return RESOLVED_SHAPE

    def check_structure(self, document: Document) -> list[Finding]:
        return [finding for finding in self.validate(document, LATEST) if finding.code in STRUCTURE_CODES]

    def summarise(self, document: Document) -> Summary:
        facts = {key: document.data[key] for key in ("title", "type", "total_mass")}
        facts |= {key: len(document.data[key]) for key in ("nodes", "beams", "wheels")}
        return Summary(facts, [f"{key.replace('_', ' ')}: {value}" for key, value in facts.items()])

    def starter(self, version: str) -> dict[str, Any]:
        raise usage_error(BAD_CALL, "a resolved truck comes from `rigform export resolved`")
