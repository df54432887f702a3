"""Migrate a Jolt vehicle between the library's two dialects."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.converters.core.family import Route
from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import NOT_EXAMINED, VERSION_NEEDED
from rigform.schemas.core.document import Document, derived, locate
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.jolt.changes import MODEL, ROOT, by_any_name
from rigform.schemas.jolt.data import all_groups, apparent_version, tidied
from rigform.schemas.jolt.declare import NEW, OLD
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.plain_tree import PlainTree
from rigform.schemas.model.view import Report


def migrate_document(kind: Kind, document: Document, route: Route, scope: Scope) -> tuple[Document, list[Finding]]:
    if faults := kind.check_structure(replace(document)):
        raise DataError(locate(document, faults))
    data, target = tidied(document.data), route.target
    apparent = apparent_version(data)
    source = route.source or apparent
    migrated, findings = _migrated(data, source, target, scope)
    is_belied = document.version is None and source != apparent and {"wheels", "wheelsSettings"} & {*data["vehicle"]}
    if is_belied and migrated != _migrated(data, apparent, target, scope)[0]:
        message = (
            f"the options have the names of {apparent}, and mean something else in {source}. "
            "Leave out --from-version, or state the version in the document"
        )
        return document, [VERSION_NEEDED.finding(message, "/data/vehicle")]
    unknown = [
        NOT_EXAMINED.finding(f"{quote(key)} is not a known option, and is kept as it is", path + to_pointer([key]))
        for group, values, path in all_groups(data, OLD)
        for key in values
        if key not in by_any_name(group)
    ]
    return derived(document, version=target, data=migrated), unknown + findings


def _migrated(data: dict[str, Any], source: str, target: str, scope: Scope) -> tuple[dict[str, Any], list[Finding]]:
    steps = MODEL.steps_between(NEW if target == OLD else OLD, target)
    if source == target:  # Then only names and places are put right.
        steps = [step for step in steps if isinstance(step, Move) or step.type == ROOT]
    tree = PlainTree(deepcopy(data), Report(scope.registry.steps))
    # Documents mix the two dialects' names, so each rename is made wherever the old name is.
    tree.run([replace(step, is_repair=True) if isinstance(step, Move) else step for step in steps])
    return tree.data, tree.report.findings
