"""Change a file's form, and nothing else."""

from dataclasses import dataclass, replace

from rigform.converters.core.documents import write_afresh
from rigform.converters.core.form import Form
from rigform.converters.jobs.base import Outcome
from rigform.converters.jobs.writing import WritingJob
from rigform.schemas.core.codes import OUTPUT_COLLISION
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, usage_error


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
        """Also into the same form, which is how a file gets rigform's layout, and the spelling that options ask for."""
        return write_afresh(document, form)
