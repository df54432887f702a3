"""What valid data is: documents, findings, rules and the versioned schemas of each kind."""

from rigform.schemas.api import json_schema, validate
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, RigformError
from rigform.schemas.core.rules import Rule

__all__ = ["Document", "Finding", "RigformError", "Rule", "json_schema", "validate"]
