"""What valid data is: documents, findings and the versioned schemas of each kind."""

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding, RigformError
from rigform.schemas.validation import json_schema, validate

__all__ = ["Document", "Finding", "RigformError", "json_schema", "validate"]
