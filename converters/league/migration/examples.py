"""Run the examples of a rules file. Only its changes of that patch are made, so any patch can be shown."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.league.data import catalogue_for
from rigform.converters.league.migration.editor import LeagueEditor
from rigform.converters.league.migration.group_plan import GroupPlan, PlannedSteps
from rigform.converters.league.migration.object_index import ObjectIndex
from rigform.converters.league.migration.retyping import name_finder
from rigform.converters.league.migration.written import WrittenSteps
from rigform.converters.operations.diff import diff
from rigform.schemas.core.codes import WRONG_EXAMPLE
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.names import Names
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.checks import RuleFile, in_order
from rigform.schemas.league.changes.steps import StepReader
from rigform.schemas.league.document.packing import Packer
from rigform.schemas.league.document.structure import sound
from rigform.schemas.league.wire.notation import OBJECT_KIND
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.step import Step


def example_faults(scope: Scope, file: RuleFile) -> Iterator[Finding]:
    catalogue = catalogue_for(scope)
    steps = [StepReader(catalogue, [file]).of(change) for _, _, change in in_order([file])]
    for index, example in enumerate(file["examples"]):
        own = [step for step in steps if step.version == example["version"]]
        for key, message in _faults(scope, catalogue, own, example):
            yield WRONG_EXAMPLE.finding(message, f"/data/examples/{index}/{key}")


def _faults(
    scope: Scope, catalogue: Catalogue, steps: Sequence[Step], example: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    called = {name for step in steps if isinstance(step, Call) for name in (step.name, step.back) if name}
    if unknown := sorted(called - scope.registry.steps.keys()):
        yield "version", f"no plugin registers the step {unknown[0]}"
        return
    texts: dict[str, Document] = {}
    for key in (key for key in ("before", "after", "back") if key in example):
        try:
            texts[key] = read_document(example[key].encode(), Context(scope, kind=OBJECT_KIND, form="ritobin"))
        except DataError as error:
            yield key, f"this is not an object in ritobin text: {error.findings[0].message}"
            return
    first = catalogue.timeline.start_of(example["version"])
    old, new = Version(catalogue.timeline.before(first), "0.0"), Version(first, example["version"])
    for start, end, source, target in (("before", "after", old, new), ("after", "back", new, old)):
        end = end if end in texts else "before"
        plan = GroupPlan(False, source, [source], target, stops_short=False, is_examined=False)
        for difference in diff(texts[end], _migrated(scope, catalogue, steps, texts[start], plan))[:1]:
            yield end, f"the changes make something else of `{start}`: {difference}"


def _migrated(
    scope: Scope, catalogue: Catalogue, steps: Sequence[Step], document: Document, plan: GroupPlan
) -> Document:
    checked = sound(deepcopy(document), catalogue)
    walker = checked.walker
    editor = LeagueEditor(ObjectIndex(checked.census), plan, scope.registry.steps, name_finder(walker, Names()))
    WrittenSteps(editor, PlannedSteps(catalogue, plan, steps, lambda class_hash: False)).run()
    assert walker.root is not None
    return replace(document, data=Packer(None, None, use_names=True).fragment(walker.root, OBJECT_KIND))
