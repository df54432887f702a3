"""Bytes to a document, and back."""

from dataclasses import replace

from rigform.converters.core.form import Form
from rigform.converters.core.recognition import detect_form, refuse_mistaken_file
from rigform.converters.core.scope import Context, context_of
from rigform.converters.support.collector import collector_paused
from rigform.schemas.core.codes import ENVELOPE_DROPPED
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote


def read_document(raw: bytes, context: Context) -> Document:
    try:
        refuse_mistaken_file(raw, context.scope)
        form = detect_form(raw, context)
        with collector_paused():
            document = form.read(raw, context)
    except DataError as error:
        raise DataError(replace(finding, file=context.file) for finding in error.findings) from None
    origin = origin_of(document)
    origin.file, origin.form, origin.context = context.file, form.name, context
    return document


def write_afresh(document: Document, form: Form) -> tuple[bytes, list[Finding]]:
    """The bytes in the form's own layout, and what there is to say about them. Raises DataError."""
    with collector_paused():
        content, findings = form.write(document)
    origin = origin_of(document)
    return content, origin.doubts + origin.unkept + findings + _envelope_notes(document, form)


def _envelope_notes(document: Document, form: Form) -> list[Finding]:
    """A native form has no envelope. Say so if the file that was read had something in its own."""
    read_as = context_of(document).scope.find_form(origin_of(document).form or "")
    if not form.is_native or (read_as and read_as.is_native):
        return []
    title = form.title or form.name
    notes = [
        ENVELOPE_DROPPED.finding(f"{title} has no place for the envelope's {key}, {quote(value)}", f"/{key}")
        for key, value in (("version", document.version), ("$schema", document.schema_link))
        if value
    ]
    return locate(document, notes)
