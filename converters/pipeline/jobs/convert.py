"""Change a file's form, and nothing else."""

from dataclasses import dataclass, replace

from rigform.converters.core.documents import write_afresh
from rigform.converters.core.form import Form
from rigform.converters.core.writing import write_document
from rigform.converters.pipeline.jobs.base import Outcome
from rigform.converters.pipeline.jobs.writing import WritingJob
from rigform.schemas.core.codes import OUTPUT_COLLISION
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding, usage_error
from rigform.schemas.core.source import TextSource


@dataclass(frozen=True, kw_only=True)
class Convert(WritingJob):
    defaults: bool = False

    in_packages = "extracts"

    def replace_source(self, document: Document, raw: bytes) -> Outcome:
        if self.defaults:
            raise usage_error(OUTPUT_COLLISION, "--defaults is one-way, so it does not replace its own source")
        return super().replace_source(document, raw)

    def change(self, document: Document) -> tuple[Document, Outcome]:
        if self.defaults:
            document = replace(document, data=self.scope.kind_of(document.kind).with_defaults(document))
        return document, Outcome()

    def write(self, document: Document, form: Form) -> tuple[bytes, list[Finding]]:
        """The same form gives the spelling that options ask for, and rigform's layout if that costs no comments."""
        source = origin_of(document).source
        if isinstance(source, TextSource) and source.is_kept_by_convert:
            return write_document(document, form, respell=True)
        return write_afresh(document, form)
