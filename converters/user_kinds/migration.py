"""Migrate a document of a user's kind, and hold the result against the target's schema."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.converters.migration.engine import Engine, StepFunction
from rigform.schemas.core.codes import LOSS, NOT_EXAMINED, RENAMED, VERSION_INFERRED, VERSION_NEEDED
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.pairing import fingerprint, is_same
from rigform.schemas.core.pointer import values_along
from rigform.schemas.model.json_schema.kind import UserKind


def migrate_document(kind: UserKind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    if route.source:
        return migrate_between(kind, document, route.source, route.target, scope.registry.steps)
    fitting = kind.fitting_versions(document)
    results = [migrate_between(kind, document, source, route.target, scope.registry.steps) for source in fitting]
    if len({fingerprint(migrated.data) for migrated, _ in results}) != 1:
        cause = f"it fits {', '.join(fitting)}, where it means different things" if fitting else "it fits none"
        message = f"the document does not give its version, and {cause}. Say which with --from-version"
        return document, [VERSION_NEEDED.finding(message, "/data")]
    migrated, findings = results[-1]
    note = VERSION_INFERRED.finding(f"no version was given, and the data fits {', '.join(fitting)}", "/data")
    return migrated, [note, *findings] if findings else []


def _came_back(finding: Finding, old: Document, new: Document) -> bool:
    """A field that was renamed, and then renamed back, has not changed."""
    if finding.code != RENAMED.code:
        return False
    before, after = (values_along({"data": one.data}, finding.path) for one in (old, new))
    return len(before) == len(after) > finding.path.count("/") and is_same(before[-1], after[-1])


def migrate_between(
    kind: UserKind, document: Document, source: str, target: str, functions: Mapping[str, StepFunction]
) -> tuple[Document, list[Finding]]:
    migrated = replace(document, version=target, data=deepcopy(document.data), _origin=origin_of(document).derived())
    engine = Engine(migrated.data, functions)
    engine.run(steps := kind.model.steps_between(source, target))
    engine.findings = [one for one in engine.findings if not _came_back(one, document, migrated)]
    if not (steps and (faults := kind.validate(migrated, target))):
        return migrated, engine.findings
    old_faults = kind.validate(document, source)
    kept = (
        NOT_EXAMINED.finding(f"{fault.message}; that is not valid in {source}, and is carried along", fault.path)
        for fault in old_faults
    )
    # An old fault may have moved, or be worded otherwise now, so only a count tells that there are new ones.
    grown = Counter(fault.code for fault in faults) - Counter(fault.code for fault in old_faults)
    known = {(fault.path, fault.message) for fault in old_faults}
    rule = LOSS if len(faults) > len(old_faults) else NOT_EXAMINED
    new = (
        rule.finding(f"the result is not valid in {target}: {fault.message}", fault.path)
        for fault in faults
        if fault.code in grown and (fault.path, fault.message) not in known
    )
    return migrated, [*kept, *engine.findings, *new]
