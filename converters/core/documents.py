"""Bytes to a document, and back."""

import os
from dataclasses import replace
from pathlib import Path

from rigform.converters.core.form import Form
from rigform.converters.core.recognition import detect_form, refuse_mistaken_file
from rigform.converters.core.scope import Context, Scope, context_of
from rigform.converters.core.system.collector import collector_paused
from rigform.converters.core.system.files import StrPath
from rigform.schemas.core.codes import ENVELOPE_DROPPED, UNWRITABLE, WRONG_KIND
from rigform.schemas.core.document import Document, locate, origin_of, with_origin
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.version_field import VersionField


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
    origin.contents = context.contents
    return document


def as_stored(
    document: Document, form: Form, scope: Scope, target: StrPath | None, *, replaces: bool = False
) -> Document:
    """With or without its envelope: as the file had it that it `replaces`, or as the kind wants it for the target's name.

    Raises DataError.
    """
    origin = origin_of(document)
    if target is None and origin.file:
        target = origin.file if form.name == origin.form else Path(origin.file).with_suffix(form.extensions[0])
    kind = scope.kind_for_file(None if target is None else os.fspath(target))
    is_claimed = kind is not None and kind.name == document.kind
    is_bare = origin.bare if replaces and form.name == origin.form else is_claimed or origin.write_bare
    field = origin.version_field
    if kind and is_claimed and kind.version_field and not field:
        field = VersionField.named(kind.version_field, document.data)
    if is_bare and field and not field.is_free_in(document.data, document.version):
        message = f"{field} is where this file gives its version, so the data cannot have that field"
        fault = UNWRITABLE.finding(f"{message}; `migrate` changes the version", field.path)
        raise DataError(locate(document, [fault]))
    if is_bare and field and document.version == "latest" and not origin.bare:  # Only an envelope may say that.
        document = replace(document, version=scope.kind_of(document.kind).resolve_version("latest"))
    return with_origin(document, write_bare=is_bare, version_field=field)


def write_afresh(document: Document, form: Form) -> tuple[bytes, list[Finding]]:
    """The bytes in the form's own layout, and what there is to say about them. Raises DataError."""
    if form.family and context_of(document).scope.kind_of(document.kind).family != form.family:
        message = f"a {document.kind} cannot be written as {form.title or form.name}"
        raise DataError(locate(document, [WRONG_KIND.finding(message)]))
    with collector_paused():
        content, findings = form.write(document)
    origin = origin_of(document)
    return content, origin.doubts + origin.unkept + findings + _envelope_notes(document, form)


def _envelope_notes(document: Document, form: Form) -> list[Finding]:
    """Where the output has no envelope, say so if the file that was read had something in its own."""
    origin = origin_of(document)
    read_as = context_of(document).scope.find_form(origin.form or "")
    if not (form.is_native or (origin.write_bare and not origin.bare)) or (read_as and read_as.is_native):
        return []
    title = form.title or form.name if form.is_native else "a file of this name"
    version = None if origin.version_field and not form.is_native else document.version
    notes = [
        ENVELOPE_DROPPED.finding(f"{title} has no place for the envelope's {key}, {quote(value)}", f"/{key}")
        for key, value in (("version", version), ("$schema", document.schema_link))
        if value
    ]
    return locate(document, notes)
