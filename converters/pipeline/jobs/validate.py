"""Check a file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rigform.converters.core.family import FileOutcome
from rigform.converters.core.scope import Context, context_of
from rigform.converters.core.versions import check_versions, version_named
from rigform.converters.operations.validate import validate
from rigform.converters.packages.contents import file_on_disk
from rigform.converters.pipeline.jobs.base import Job, Outcome
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.lazy import lazy

if TYPE_CHECKING:
    from rigform.converters.kinds.user_schema import UserSchema


@dataclass(frozen=True, kw_only=True)
class ValidateJob(Job):
    version: str | None = None
    schemas: tuple[Path, ...] = ()

    gives_verdicts = True

    def prepare(self) -> None:
        super().prepare()
        check_versions(self.version, self.scope)
        _user_schemas.cache_clear()
        _user_schemas(self.schemas)

    def reading_context(self) -> Context:
        return replace(self.context, version=self.version, check_structure=False)

    def process(self, document: Document) -> Outcome:
        findings = validate(document, self.scope, self.version, _user_schemas(self.schemas))
        return Outcome(findings, files_read=context_of(document).log.files_read)

    def process_files(self, contents: Contents) -> Iterable[FileOutcome]:
        for layout in self.scope.registry.mod_layouts:
            if layout.is_own(contents):
                yield from layout.check_files(contents, self.scope, version_named(self.version, layout.family))
            else:
                checked = ((file, list(layout.check_stray(file))) for file in contents.files)
                yield from (FileOutcome(file, file.name, findings) for file, findings in checked if findings)

    def stray_findings(self, path: Path) -> list[Finding]:
        files = [file_on_disk(path, path.name)] if os.path.isfile(path) else []  # noqa: PTH113
        found = (
            one for file in files for layout in self.scope.registry.mod_layouts for one in layout.check_stray(file)
        )
        return [replace(one, file=str(path)) for one in found]

    def files_read(self) -> Iterable[Path]:
        return [*super().files_read(), *(file for schema in _user_schemas(self.schemas) for file in schema.files)]


@lru_cache(maxsize=1)
def _user_schemas(paths: tuple[Path, ...]) -> "list[UserSchema]":
    return list(map(lazy("rigform.converters.kinds.user_schema:load_schema"), paths))
