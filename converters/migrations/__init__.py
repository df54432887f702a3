"""Move a document from one version to another. Each family of kinds has a package with `migrate_document`."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from rigform.converters.files import StrPath, as_paths
from rigform.schemas.document import Document, locate
from rigform.schemas.findings import DataError, Finding, fold, has_errors
from rigform.schemas.kinds import kind_for
from rigform.schemas.plain_kind import PlainKind
from rigform.schemas.published import relinked

LOSS = "loss"
"""The code of a finding about a value that the target version cannot hold."""


class Migration(NamedTuple):
    document: Document
    findings: list[Finding]
    """Every change and every loss, placed in the document as it was."""


def migrate(
    document: Document,
    to_version: str,
    *,
    from_version: str | None = None,
    allow_loss: bool = False,
    rules: StrPath | Iterable[StrPath] = (),
) -> Migration:
    """A copy of `document` for another version.

    Raises RigformError if a value cannot be carried over, unless `allow_loss` makes that a warning. `rules` are
    files of `league-rules`.
    """
    kind = kind_for(document)
    target = kind.resolve_version(to_version)
    try:
        source = kind.resolve_version(from_version) if from_version else kind.own_version(document)
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None
    if isinstance(kind, PlainKind):
        return Migration(replace(document, version=target, data=deepcopy(document.data)), [])
    steering = {"rules": as_paths(rules), "as_far_as_known": to_version == "latest"} if kind.is_league_data else {}
    family = import_module(f"{__name__}.{kind.family}")
    migrated, found = family.migrate_document(kind, document, source, target, **steering)
    located = locate(document, found)
    losses = [replace(loss, severity="warning" if allow_loss else "error") for loss in located if loss.code == LOSS]
    findings = [*fold(finding for finding in located if finding.code != LOSS), *losses]
    findings.sort(key=lambda finding: finding.line or 0)
    if has_errors(findings):
        raise DataError(finding for finding in findings if finding.severity != "note")
    migrated.schema_link = relinked(document.schema_link, kind.name, target)
    return Migration(migrated, findings)
