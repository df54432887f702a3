"""Write a changed document into the text that it was read from, and leave every other byte alone."""

from contextlib import suppress
from dataclasses import replace

from rigform.converters.core.documents import as_stored, read_document, write_afresh
from rigform.converters.core.form import Form
from rigform.converters.core.scope import context_of
from rigform.converters.core.system.collector import collector_paused
from rigform.schemas.core.codes import COMMENTS_DROPPED, NOT_KEPT, NOT_READ_BACK
from rigform.schemas.core.document import Document, bare_tree, envelope_of, origin_of
from rigform.schemas.core.edits import Edit, Traced, edits_between
from rigform.schemas.core.findings import DataError, Finding, data_error
from rigform.schemas.core.source import TextSource


def write_document(document: Document, form: Form, *, respell: bool = False) -> tuple[bytes, list[Finding]]:
    """Patched into its own text where the form stays, and otherwise afresh. Raises DataError.

    With `respell`, keys and values that loading tidied are written as the document has them.
    """
    origin = origin_of(document)
    with collector_paused():
        if (
            form.name == origin.form
            and isinstance(origin.source, TextSource)
            and (stored := origin.source.patchable(document))
        ):
            return _Patching(stored, form).result(respell=respell)
    return write_afresh(document, form)


def unknown_losses(document: Document, old: bytes, new: bytes) -> list[Finding]:
    """Warn before `new` replaces the document's text, if its form cannot patch text and so cannot say what is lost."""
    is_patched = isinstance(origin_of(document).source, TextSource)
    return [] if is_patched or old == new else _rewriting_losses(document, old)


def _rewriting_losses(document: Document, raw: bytes) -> list[Finding]:
    """Warn if a text would not come back byte for byte even unedited, since it then has more than its data."""
    origin, context = origin_of(document), context_of(document)
    form = context.scope.find_form(origin.form or "")
    if form is None or form.is_binary:
        return []
    with suppress(DataError):
        unedited = read_document(raw, replace(context, form=form.name))
        if write_afresh(as_stored(unedited, form, context.scope, None, replaces=True), form)[0] == raw:
            return []
    message = "the text is written afresh, which does not keep its comments, layout or spelling"
    return [NOT_KEPT.finding(message, file=origin.file)]


class _Patching:
    def __init__(self, document: Document, form: Form) -> None:
        source = origin_of(document).source
        assert isinstance(source, TextSource)
        self._document, self._form, self._source, self._origin = document, form, source, origin_of(document)
        self._context = replace(context_of(document), form=form.name)

    def result(self, *, respell: bool) -> tuple[bytes, list[Finding]]:
        content = self._source.content()
        # Reading again costs nothing until now, where keeping a copy of the data would cost every job.
        original = read_document(content, self._context)
        if original.kind != self._document.kind:
            return self._afresh()
        removed = frozenset(f"{path}/{index}" for path, indexes in self._origin.removed.items() for index in indexes)
        if not (edits := self._edits_from(original, removed, self._origin.traced)) and not respell:
            return content, list(self._origin.doubts)
        if not self._source.can_patch(edits):
            return self._afresh()

        if self._source.is_tidied_on_load:
            with suppress(DataError):  # What the file spells its own way may not suit the new data.
                if not respell:
                    return self._patched(edits)
            edits = [edit for edit in edits if not f"{edit.path}/".startswith("/data/")]
            edits.append(Edit("set", "/data", self._document.data, "/data"))
        return self._patched(edits)

    def _afresh(self) -> tuple[bytes, list[Finding]]:
        content, findings = write_afresh(self._document, self._form)
        is_said = any(finding.code == COMMENTS_DROPPED.code for finding in findings)
        return content, findings + ([] if is_said else _rewriting_losses(self._document, self._source.content()))

    def _patched(self, edits: list[Edit]) -> tuple[bytes, list[Finding]]:
        changes, findings = self._source.patch(edits, self._document)
        try:
            content = self._source.content(changes)
        except UnicodeEncodeError:
            write_afresh(self._document, self._form)  # Which says where.
            raise
        self._read_back(content)
        return content, self._origin.doubts + findings

    def _edits_from(
        self, other: Document, removed: frozenset[str] = frozenset(), traced: Traced | None = None
    ) -> list[Edit]:
        keys = self._context.scope.kind_of(other.kind).identifying_keys
        has_envelope = not (self._form.is_native or self._origin.bare)
        old, new = (envelope_of(one) if has_envelope else {"data": bare_tree(one)} for one in (other, self._document))
        return edits_between(old, new, keys, removed, traced)

    def _read_back(self, content: bytes) -> None:
        """The text must give the edited data, or what that data becomes when it is written afresh and read."""
        self._context = replace(self._context, version=self._document.version)
        result = None
        with suppress(DataError):
            result = read_document(content, self._context)
            if not self._edits_from(result):
                return
        # If the data is at fault, these say why.
        fresh = read_document(write_afresh(self._document, self._form)[0], self._context)
        differences = edits_between({"data": result.data}, {"data": fresh.data}) if result else None
        if differences is None or differences:
            message = "the edited text would not read back as the edited data, so nothing is written"
            raise data_error(
                NOT_READ_BACK, message, path=differences[0].new_path if differences else "", file=self._origin.file
            )
