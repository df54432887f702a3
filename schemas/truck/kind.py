"""The kind `truck`: a Rigs of Rods vehicle."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding
from rigform.schemas.kinds import HistoryEntry, Kind, Summary
from rigform.schemas.truck.checking import STRUCTURE_CODES, blocks_text, schema_findings
from rigform.schemas.truck.history import truck_history
from rigform.schemas.truck.lines import SPELLING_KEYS, body_lines, preamble_lines
from rigform.schemas.truck.misreadings import misreadings
from rigform.schemas.truck.releases import LATEST, RELEASES, resolve_release
from rigform.schemas.truck.shape import truck_shape
from rigform.schemas.truck.starter import starter_truck

if TYPE_CHECKING:
    from rigform.schemas.shapes import Shape


class Truck(Kind):
    name = family = "truck"
    title = "Rigs of Rods truck"

    def resolve_version(self, version: str) -> str:
        return resolve_release(version)

    def versions(self) -> list[str]:
        return list(RELEASES)

    def shape(self, version: str) -> "Shape":
        return truck_shape(version)

    def check_structure(self, document: Document) -> list[Finding]:
        return [finding for finding in schema_findings(document.data) if finding.code in STRUCTURE_CODES]

    def validate(self, document: Document, version: str) -> list[Finding]:
        findings = schema_findings(document.data, version)
        # An older schema does not look inside the keywords that it lacks.
        if not any(map(blocks_text, findings if version == LATEST else schema_findings(document.data))):
            findings += misreadings(document, version)
        return findings

    def with_defaults(self, document: Document) -> dict[str, Any]:
        data = deepcopy(document.data)
        for line in body_lines(data):
            if line.keyword and (line.is_row or not line.keyword.is_block):
                for argument in line.keyword.arguments:
                    if argument.default is not None and argument.applies_to(line.entry):
                        line.entry.setdefault(argument.name, argument.default)
        return data

    def meanings(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        trees = [
            {key: deepcopy(value) for key, value in document.data.items() if key != "layout"} for document in documents
        ]
        for line in (line for data in trees for line in (*preamble_lines(data), *body_lines(data))):
            for key in SPELLING_KEYS:
                line.entry.pop(key, None)
        return trees

    def summarise(self, document: Document) -> Summary:
        lines = [line for line in body_lines(document.data) if line.is_row and line.keyword]
        rows = dict(Counter(line.keyword.name for line in lines if line.keyword))
        title = document.data["title"]
        return Summary(
            {"title": title, "rows": rows},
            [f"title: {title}", *(f"{name}: {count} rows" for name, count in rows.items())],
        )

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return truck_history(after, until)

    def starter(self, version: str) -> dict[str, Any]:
        return starter_truck()


KINDS = [Truck()]
