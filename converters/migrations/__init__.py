"""Move a document from one version to another. Each family of kinds has a package with `migrate_document`."""

from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from rigform.schemas.document import Document, locate
from rigform.schemas.findings import DataError, Finding, fold, has_errors
from rigform.schemas.kinds import kind_of
from rigform.schemas.published import relinked

LOSS = "loss"
"""The code of a finding about a value that the target version cannot hold."""


class Migration(NamedTuple):
    document: Document
    findings: list[Finding]
    """Every change and every loss, placed in the document as it was."""


def migrate(
    document: Document, to_version: str, *, from_version: str | None = None, allow_loss: bool = False
) -> Migration:
    """A copy of `document` for another version.

    Raises RigformError if a value cannot be carried over, unless `allow_loss` makes that a warning.
    """
    kind = kind_of(document.kind)
    target = kind.resolve_version(to_version)
    try:
        source = kind.resolve_version(from_version) if from_version else kind.own_version(document)
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None
    migrated, found = import_module(f"{__name__}.{kind.family}").migrate_document(kind, document, source, target)
    located = locate(document, found)
    losses = [replace(loss, severity="warning" if allow_loss else "error") for loss in located if loss.code == LOSS]
    findings = [*fold(finding for finding in located if finding.code != LOSS), *losses]
    findings.sort(key=lambda finding: finding.line or 0)
    if has_errors(findings):
        raise DataError(finding for finding in findings if finding.severity != "note")
    migrated.schema_link = relinked(document.schema_link, kind.name, target)
    return Migration(migrated, findings)
