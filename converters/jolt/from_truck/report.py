"""How each part of an export came about. What it does not mention is the same quantity on both sides."""

from rigform.converters.jolt.from_truck import codes
from rigform.schemas.core.findings import Finding


class ExportReport:
    def __init__(self) -> None:
        self.findings: list[Finding] = []

    def derived(self, path: str, how: str) -> None:
        """Calculated from the file, by an approximation or a change of model. The path is in the export."""
        self.findings.append(codes.DERIVED.finding(how, f"/data/{path}"))

    def assumed(self, path: str, what: str) -> None:
        """The file has nothing usable to say."""
        self.findings.append(codes.ASSUMED.finding(what, f"/data/{path}"))


def tidy(number: float) -> float:
    """Six digits are more than the mapping is good for. Unit vectors and torque shares must not come through here."""
    return float(f"{round(number, 9):.6g}") + 0.0
