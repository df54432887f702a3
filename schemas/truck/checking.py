"""Check a truck's data against the schema of a release."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rigform.schemas.core.codes import FIELD_CONFLICT, MISSING_FIELD, MISSPELT_FIELD, UNKNOWN_FIELD, WRONG_TYPE
from rigform.schemas.core.findings import Finding
from rigform.schemas.model.shapes.checker import Checker
from rigform.schemas.truck import codes
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.shape import truck_shape

STRUCTURE_CODES = frozenset({WRONG_TYPE.code, MISSING_FIELD.code, MISSPELT_FIELD.code})
"""The codes that mean that a tree is not a truck at all."""
UNWRITABLE_CODES = STRUCTURE_CODES | {
    UNKNOWN_FIELD.code,
    codes.UNKNOWN_KEYWORD.code,
    codes.MISPLACED_KEYWORD.code,
    codes.MISPLACED_ROW.code,
    FIELD_CONFLICT.code,
    codes.UNWRITABLE_TEXT.code,
}
"""The codes that mean that a truck has no text."""


@cache
def _checker(release: str) -> Checker:
    return Checker(truck_shape(release))


def schema_findings(data: Mapping[str, Any], release: str = LATEST) -> list[Finding]:
    return _checker(release).check(data, at=("data",))


def blocks_text(finding: Finding) -> bool:
    """Whether a schema finding keeps the document from being taken as lines of text."""
    return (
        finding.code in UNWRITABLE_CODES
        or finding.path.startswith("/data/layout/")
        or finding.path.endswith("/newline")
    )
