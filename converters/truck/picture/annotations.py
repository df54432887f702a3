"""What a picture says of its parts: each one's line, and the findings about it."""

from collections import defaultdict
from dataclasses import replace

from rigform.schemas.core.codes import NOT_CHECKED
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.silencing import silencer
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules import lint
from rigform.schemas.truck.vehicle.parts import Node


class Annotations:
    def __init__(self, document: Document, replay: Replay) -> None:
        lines = {line.path: line for line in replay.lines if line.keyword}
        places = locate(document, (NOT_CHECKED.finding("", path) for path in lines))
        self._numbers = {line: place.line for line, place in zip(lines.values(), places, strict=True)}
        findings = [finding for finding in lint(replay, LATEST, silencer(document)) if finding.severity != "note"]
        self.faults: dict[ReplayedLine, list[Finding]] = defaultdict(list)
        for finding in findings:
            for path in (finding.path, *finding.related_paths):
                if line := lines.get(path) or lines.get(path.rpartition("/")[0]):
                    self.faults[line].append(finding)
        located = sorted(locate(document, findings), key=lambda finding: finding.severity != "error")
        self.listed = [str(replace(finding, file=None, path="")) for finding in located]
        """Errors first."""

    def tooltip(self, subject: str, line: ReplayedLine) -> list[str]:
        place = f"line {number}" if (number := self._numbers[line]) else line.path
        return [f"{subject}, {place}: {line.text.strip()}", *self.complaints(line)]

    def complaints(self, line: ReplayedLine) -> list[str]:
        return [f"{fault.severity}[{fault.code}]: {fault.message}" for fault in self.faults.get(line, ())]


def name_of(node: Node, first_numbers: dict[ReplayedLine, int]) -> str:
    """A node's name or number, as the file refers to it."""
    return str(node.line.node_key if node.is_declared else first_numbers.get(node.line, node.index))
