"""Lay a file out in its form's usual way."""

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import context_of
from rigform.converters.core.writing import check_read_back, own_form, rewritten
from rigform.schemas.core.codes import NOT_READ_BACK
from rigform.schemas.core.document import Document


def formatted(document: Document) -> bytes:
    """Lay out the text of a document. A form that has no layout of its own stays as it is. Raises DataError."""
    context, form = context_of(document), own_form(document)
    if form.lay_out is None:
        return rewritten(document)
    content = form.lay_out(document)
    old, new = context.scope.kind_of(document.kind).normalise([document, read_document(content, context)])
    refusal = NOT_READ_BACK.finding("the new layout would change the data, so nothing is written", file=context.file)
    check_read_back({"data": old}, {"data": new}, refusal, by_meaning=True)
    return content
