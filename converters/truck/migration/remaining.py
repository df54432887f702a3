"""Say what is still wrong with a migrated truck."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rigform.converters.truck.text.truck_lines import TruckLines
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Kind
from rigform.schemas.truck.lines import body_lines

_LINE_PATH = re.compile(r"/data/body/\d+(?:/rows/\d+)?")


def remaining_errors(kind: Kind, truck: TruckLines, migrated: Document) -> Iterator[Finding]:
    """Give the errors that are left as warnings, since the migration did not cause them."""
    if not truck.rows("nodes", "nodes2"):  # A fragment is no vehicle to judge.
        return
    old_paths = {new.path: old.path for new, old in zip(body_lines(migrated.data), truck.lines, strict=True)}

    def old_path(path: str) -> str:
        return old_paths[found[0]] if (found := _LINE_PATH.match(path)) else path

    for finding in kind.validate(migrated, truck.release):
        if finding.severity == "error":
            yield replace(
                finding,
                severity="warning",
                message=f"still an error in {truck.release}: {finding.message}",
                path=old_path(finding.path),
                related_paths=tuple(map(old_path, finding.related_paths)),
            )
