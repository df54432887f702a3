"""What valid data is: documents, findings, rules and the versioned schemas of each kind."""

from rigform.schemas.api import json_schema, validate
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix, Finding, RigformError
from rigform.schemas.core.rules import Problem, Rule, rule
from rigform.schemas.core.values import Extension, Tagged

__all__ = [
    "Autofix",
    "Document",
    "Edit",
    "Extension",
    "Finding",
    "Problem",
    "RigformError",
    "Rule",
    "Tagged",
    "json_schema",
    "rule",
    "validate",
]
