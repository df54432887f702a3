"""Change a file's form, and nothing else."""

from dataclasses import dataclass, replace

from rigform.converters.core.writing import own_form
from rigform.converters.pipeline.jobs.base import Outcome
from rigform.converters.pipeline.jobs.writing import WritingJob
from rigform.schemas.core.codes import OUTPUT_COLLISION
from rigform.schemas.core.document import Document, origin_of, with_origin
from rigform.schemas.core.findings import usage_error


@dataclass(frozen=True, kw_only=True)
class ConvertJob(WritingJob):
    defaults: bool = False

    in_packages = "extracts"
    respells = True

    def process_for(self, document: Document, target: str | None, replaced: bytes | None) -> Outcome:
        if self.defaults and replaced is not None:
            raise usage_error(OUTPUT_COLLISION, "--defaults is one-way, so it does not replace its own source")
        form = own_form(document)
        names, has_comments = (
            form.commented_extensions,
            getattr(origin_of(document).source, "is_kept_by_convert", False),
        )
        if (
            names
            and has_comments
            and self.to_form == form.name
            and replaced is None
            and not (target or "").lower().endswith(names)
        ):
            document = with_origin(document, form=None)  # So it is written afresh.
        return super().process_for(document, target, replaced)

    def change(self, document: Document) -> tuple[Document, Outcome]:
        if self.defaults:
            document = replace(document, data=self.scope.kind_of(document.kind).with_defaults(document))
        return document, Outcome()
