"""What the games' own forms share."""

from rigform.converters.forms import FORMS
from rigform.schemas.document import Document, locate, origin_of
from rigform.schemas.findings import Finding, quote


def envelope_notes(document: Document, form: str) -> list[Finding]:
    """A native form has no envelope. Say so if the file that was read had something in its own."""
    source = origin_of(document).form
    if source is not None and FORMS[source].is_native:
        return []
    notes = [
        Finding("envelope-dropped", "note", f"{form} has no place for the envelope's {key}, {quote(value)}", f"/{key}")
        for key, value in (("version", document.version), ("$schema", document.schema_link))
        if value
    ]
    return locate(document, notes)
