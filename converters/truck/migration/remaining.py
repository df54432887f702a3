"""Say what is still wrong with a migrated truck."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rigform.converters.truck.text.draft import Draft
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Kind
from rigform.schemas.truck.lines import body_lines

_LINE_PATH = re.compile(r"/data/body/\d+(?:/rows/\d+)?")


def remaining_errors(kind: Kind, draft: Draft, migrated: Document) -> Iterator[Finding]:
    """As warnings, since the migration did not cause them. A fragment without nodes is no vehicle to judge."""
    if not draft.rows("nodes", "nodes2"):
        return
    old_paths = {new.path: old.path for new, old in zip(body_lines(migrated.data), draft.lines, strict=True)}

    def old_path(path: str) -> str:
        return old_paths[found[0]] if (found := _LINE_PATH.match(path)) else path

    for finding in kind.validate(migrated, draft.release):
        if finding.severity == "error":
            yield replace(
                finding,
                severity="warning",
                message=f"still an error in {draft.release}: {finding.message}",
                path=old_path(finding.path),
                related_paths=tuple(map(old_path, finding.related_paths)),
            )
