"""The one way to write a document: into the text that it was read from if that can be, and then read back."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rigform.converters.core.documents import read_document, write_afresh
from rigform.converters.core.fitting import fitted, keeps_values
from rigform.converters.core.form import Form
from rigform.converters.core.scope import context_of
from rigform.converters.core.system.collector import collector_paused
from rigform.schemas.core.codes import COMMENTS_DROPPED, NOT_KEPT, NOT_READ_BACK
from rigform.schemas.core.document import Bare, Document, edit_log_of, envelope_of, origin_of, stored_tree, with_origin
from rigform.schemas.core.edits import Edit, EditLog, edits_between
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.patching import MergedText, Patch, SplicedText
from rigform.schemas.core.source import Span, TextEdit, TextSource

_Written = tuple[bytes, list[Finding]]


def write_document(
    document: Document,
    form: Form,
    bare: Bare | None = None,
    *,
    replaced: bytes | None = None,
    respell: bool = False,
    allow_loss: bool = False,
) -> _Written:
    """Patch a document's own text where its form stays, and otherwise write it afresh. Raises DataError.

    `replaced` is the content of its file, if the result takes that file's place.
    `respell` gives the spelling that options ask for, and rigform's layout if that costs no comments.
    `allow_loss` goes ahead with values that the form lacks.
    """
    origin = origin_of(document)
    source = origin.source if form.name == origin.form else None
    with collector_paused():
        if isinstance(source, SplicedText) and (source.is_kept_by_convert or not respell):
            if stored := source.spliceable(document, bare):
                return _Patching(stored, form, bare, allow_loss).result(respell=respell and not keeps_values(stored))
        elif isinstance(source, MergedText) and not respell:
            return _Patching(document, form, bare, allow_loss).result(respell=False)
    content, findings = write_afresh(document, form, bare, allow_loss=allow_loss)
    if replaced is None or replaced == content or isinstance(origin.source, TextSource):
        return content, findings
    return content, findings + _rewriting_losses(document, replaced)  # Its form cannot say what the text had.


def as_named(document: Document, to_form: str | None, target: str | None) -> Document:
    """Have a commented text written afresh, where its own form is asked for under a name that promises no comments."""
    form, source = own_form(document), origin_of(document).source
    has_comments = isinstance(source, SplicedText) and source.is_kept_by_convert
    is_strict = form.commented_extensions and not (target or "").lower().endswith(form.commented_extensions)
    return with_origin(document, form=None) if has_comments and is_strict and to_form == form.name else document


def own_form(document: Document) -> Form:
    return context_of(document).scope.form_named(origin_of(document).form or "json")


def rewritten(document: Document) -> bytes:
    """Write a document as its file had it, in the same form and with or without an envelope. Raises DataError."""
    return write_document(document, own_form(document), origin_of(document).bare)[0]


def reread(document: Document, *, allow_loss: bool = False) -> Document:
    """Give a changed document the text that it would be written as. Raises DataError.

    What there is to say of that writing is said whenever the result is written.
    """
    form = own_form(document)
    content, findings = write_document(document, form, origin_of(document).bare, allow_loss=allow_loss)
    read = read_document(content, replace(context_of(document), form=form.name, version=document.version))
    return with_origin(replace(read, version=document.version), read_warnings=tuple(findings))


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


def check_read_back(wanted: Any, read: Any, refusal: Finding, *, by_meaning: bool = False) -> None:
    """Raise the refusal, at the first place that differs, unless the tree that was read back is the wanted one."""
    for edit in edits_between(wanted, read, by_meaning=by_meaning):
        raise DataError([replace(refusal, path=edit.path)])


def _rewriting_losses(document: Document, raw: bytes) -> list[Finding]:
    """Warn if a text would not come back byte for byte even unedited, since it then has more than its data."""
    origin, context = origin_of(document), context_of(document)
    form = context.scope.find_form(origin.form or "")
    if form is None or form.is_binary:
        return []
    with suppress(DataError):
        unedited = read_document(raw, replace(context, form=form.name))
        if write_afresh(unedited, form, origin_of(unedited).bare)[0] == raw:
            return []
    message = "the text is written afresh, which does not keep its comments, layout or spelling"
    return [NOT_KEPT.finding(message, file=origin.file)]


class _Patching:
    def __init__(self, document: Document, form: Form, bare: Bare | None, allow_loss: bool) -> None:
        self._allow_loss = allow_loss
        self._document, self._form, self._bare, self._origin = document, form, bare, origin_of(document)
        assert isinstance(self._origin.source, SplicedText | MergedText)
        self._source, self._context = self._origin.source, replace(context_of(document), form=form.name)

    def result(self, *, respell: bool) -> _Written:
        source, document, content = self._source, self._document, self._source.content()
        # Reading again costs nothing until now, where keeping a copy of the data would cost every job.
        original = read_document(content, self._context)
        if original.kind != document.kind:
            return self._afresh()
        if not respell and (text := self._rewritten(original)):
            return self._checked(([TextEdit(Span(0, len(source.text)), text)], []))
        if not (edits := self._edits_from(original, edit_log_of(document))) and not respell:
            return content, list(self._origin.read_warnings)
        if isinstance(source, MergedText):
            return self._checked(source.merge(document)) if source.can_merge(edits) else self._afresh()
        new_paths = {edit.new_path for edit in edits if edit.action in ("set", "insert")}
        self._document, changes = fitted(document, self._form, allow_loss=self._allow_loss, within=new_paths)
        edits = self._edits_from(original, edit_log_of(document)) if self._document is not document else edits
        content, findings = self._spliced(source, edits, respell=respell)
        return content, changes + findings

    def _rewritten(self, original: Document) -> str | None:
        """A migration may change every object, and finding and splicing so many edits is slow."""
        if not (self._origin.is_derived and isinstance(self._source, SplicedText)):
            return None
        return self._source.rewritten(*(stored_tree(one, self._origin.bare) for one in (original, self._document)))

    def _spliced(self, source: SplicedText, edits: list[Edit], *, respell: bool) -> _Written:
        document = self._document
        with suppress(DataError):  # What the file spells its own way may not suit the new data.
            if not respell:
                return self._checked(source.splice(edits, document))
        edits = [edit for edit in edits if not f"{edit.path}/".startswith("/data/")]
        return self._checked(source.splice([*edits, Edit("set", "/data", document.data, "/data")], document))

    def _afresh(self) -> _Written:
        content, findings = write_afresh(self._document, self._form, self._bare, allow_loss=self._allow_loss)
        is_said = any(finding.code == COMMENTS_DROPPED.code for finding in findings)
        return content, findings + ([] if is_said else _rewriting_losses(self._document, self._source.content()))

    def _checked(self, patch: Patch) -> _Written:
        changes, findings = patch
        try:
            content = self._source.content(changes)
        except UnicodeEncodeError:
            write_afresh(self._document, self._form, self._bare)  # Which says where.
            raise
        self._read_back(content)
        return content, [*self._origin.read_warnings, *findings]

    def _edits_from(self, other: Document, log: EditLog | None = None) -> list[Edit]:
        bare = Bare() if self._form.is_native else self._origin.bare
        old, new = ({"data": stored_tree(one, bare)} if bare else envelope_of(one) for one in (other, self._document))
        return edits_between(old, new, self._context.scope.kind_of(other.kind).identifying_keys, log)

    def _read_back(self, content: bytes) -> None:
        """The text must give the edited data, or what that data becomes when it is written afresh and read."""
        context, result = replace(self._context, version=self._document.version), None
        with suppress(DataError):
            result = read_document(content, context)
            if not self._edits_from(result):
                return
        # If the data is at fault, these say why.
        fresh = read_document(write_afresh(self._document, self._form, self._bare, allow_loss=True)[0], context)
        message = "the edited text would not read back as the edited data, so nothing is written"
        refusal = NOT_READ_BACK.finding(message, file=self._origin.file)
        check_read_back({"data": fresh.data}, result and {"data": result.data}, refusal)
