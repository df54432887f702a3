"""Lay a file out in its form's usual way."""

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import context_of
from rigform.converters.core.writing import write_document
from rigform.schemas.core.codes import NOT_READ_BACK
from rigform.schemas.core.document import Document, origin_of, with_origin
from rigform.schemas.core.findings import data_error


def formatted(document: Document) -> bytes:
    """A form that has no layout of its own stays as it is. Raises DataError."""
    context, origin = context_of(document), origin_of(document)
    form = context.scope.form_named(origin.form or "json")
    if form.lay_out is None:
        return write_document(with_origin(document, write_bare=origin.bare), form)[0]
    content = form.lay_out(document)
    old, new = context.scope.kind_of(document.kind).normalise([document, read_document(content, context)])
    if old != new:
        raise data_error(NOT_READ_BACK, "the new layout would change the data, so nothing is written", file=origin.file)
    return content
