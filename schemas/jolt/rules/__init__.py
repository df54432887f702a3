"""The rules that a schema cannot state: Jolt's assertions across options, and the library's traps."""

from collections.abc import Iterator
from typing import Any

from rigform.schemas.core.findings import Finding
from rigform.schemas.core.rules import RuleSet
from rigform.schemas.jolt.rules import body, vehicle
from rigform.schemas.jolt.rules.context import JoltContext

RULES = RuleSet().joined(vehicle.RULES, body.RULES)


def jolt_findings(data: dict[str, Any], version: str) -> Iterator[Finding]:
    """Check data that is tidy and meets its schema."""
    jolt = JoltContext(data, version)
    for on in ("vehicle", "body", "solver") if jolt.body else ("vehicle", "solver"):
        yield from (problem.finding() for problem in RULES.problems(jolt, on))
