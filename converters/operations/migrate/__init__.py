"""Move a document from one version to another, with the migrator that its family registered."""

from copy import deepcopy
from dataclasses import replace

from rigform.converters.core.family import Route
from rigform.converters.core.scope import Scope
from rigform.converters.core.system.collector import collector_paused
from rigform.converters.core.versions import version_for
from rigform.converters.operations.migrate.losses import judged
from rigform.schemas.core.codes import LOSS, NOT_EXAMINED, SCHEMA_LINK_DROPPED, VERSION_STATED
from rigform.schemas.core.document import Document, Revision, locate, without_repeats
from rigform.schemas.core.findings import DataError, fold, has_errors
from rigform.schemas.published import relinked


@collector_paused()
def migrate(
    document: Document, scope: Scope, to_version: str, from_version: str | None = None, *, allow_loss: bool = False
) -> Revision:
    kind = scope.kind_of(document.kind)
    if (wanted := version_for(to_version, kind)) is None:
        note = NOT_EXAMINED.finding(f"no version is given for {kind.family}, so this stays as it is", severity="note")
        return Revision(deepcopy(document), locate(document, [note]))
    target, from_version = kind.resolve_version(wanted), version_for(from_version, kind)
    fallback = kind.resolve_version(from_version) if from_version else None
    source = kind.own_version(document) or fallback
    family = scope.registry.families.get(kind.family)
    migrator = family.migrate if family and kind.is_versioned else None
    if migrator is None:
        return Revision(replace(document, version=target, data=deepcopy(document.data)), [])
    migrated, found = migrator(kind, document, Route(source, target, wanted == "latest"), scope)
    outline, losses = kind.outline(), [finding for finding in found if finding.code == LOSS.code]
    if allow_loss:
        losses = [loss.changed(severity="warning") for loss in losses]
    else:
        losses = list(judged(losses, document, outline, scope))
    others = without_repeats(document, [finding for finding in found if finding.code != LOSS.code])
    others, losses = (locate(document, outline.labelled(document, group)) for group in (others, losses))
    findings = [*fold(others), *losses]
    if fallback not in (None, source):
        message = f"this says that it is of version {source}, so --from-version {from_version} is not for it"
        findings += locate(document, [VERSION_STATED.finding(message)])
    findings.sort(key=lambda finding: finding.line or 0)
    if has_errors(findings):
        raise DataError(finding for finding in findings if finding.severity != "note")
    migrated.schema_link = relinked(document.schema_link, kind.name, target)
    if document.schema_link and not migrated.schema_link:
        message = "the link to the schema holds a path of one machine, and is left out"
        findings += locate(document, [SCHEMA_LINK_DROPPED.finding(message, "/$schema")])
    return Revision(migrated, findings)
