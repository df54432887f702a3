"""Migrate a Jolt vehicle between the library's two dialects."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.converters.migration.engine import Engine
from rigform.schemas.core.codes import CONVERTED, DEFAULT_WRITTEN, NOT_EXAMINED, RENAMED, VERSION_NEEDED
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.jolt.changes import MODEL, ROOT, by_any_name
from rigform.schemas.jolt.data import all_groups, apparent_version, tidied
from rigform.schemas.jolt.declare import NEW, OLD
from rigform.schemas.model.steps import Move, Step


class _JoltEngine(Engine):
    def apply(self, step: Step, owner: TypedObject) -> None:
        """Documents mix the two dialects' names, so one that has the new name already needs no word."""
        old, new = (step.source[0].name, step.target[0].name) if isinstance(step, Move) else (None, None)
        if old in owner.values and new in owner.values:
            self.lose(owner, old, f"it stands beside {new}")
        elif old is None or old in owner.values:
            super().apply(step, owner)


def migrate_document(kind: Kind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    if faults := kind.check_structure(replace(document)):
        raise DataError(locate(document, faults))
    data, target = tidied(document.data), route.target
    unknown = [
        NOT_EXAMINED.finding(f"{quote(key)} is not a known option, and is kept as it is", path + to_pointer([key]))
        for group, values, path in all_groups(data, OLD)
        for key in values
        if key not in by_any_name(group)
    ]
    apparent = apparent_version(data)
    source = route.source or apparent
    engine = _run(data, source, target, scope)
    is_belied = document.version is None and source != apparent and {"wheels", "wheelsSettings"} & {*data["vehicle"]}
    if is_belied and engine.data != _run(data, apparent, target, scope).data:
        message = (
            f"the options have the names of {apparent}, and mean something else in {source}. "
            "Leave out --from-version, or state the version in the document"
        )
        return document, [VERSION_NEEDED.finding(message, "/data/vehicle")]
    migrated = replace(document, version=target, data=engine.data, _origin=origin_of(document).derived())
    return migrated, unknown + [_as_released(finding, target) for finding in engine.findings]


def _run(data: dict[str, Any], source: str, target: str, scope: Scope) -> Engine:
    """Make the steps on a copy of the data."""
    steps = MODEL.steps_between(NEW if target == OLD else OLD, target)
    if source == target:  # Then only names and places are put right.
        steps = [step for step in steps if isinstance(step, Move) or step.type == ROOT]
    engine = _JoltEngine(deepcopy(data), scope.registry.steps)
    engine.run(steps)
    return engine


def _as_released(finding: Finding, target: str) -> Finding:
    """Programs may go by these codes and severities."""
    if finding.code == DEFAULT_WRITTEN.code and target == NEW:
        return replace(finding, severity="warning")
    return replace(finding, code=CONVERTED.code) if finding.code == RENAMED.code else finding
