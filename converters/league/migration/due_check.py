"""What every sort of written step needs, to tell whether it is due and to say why it was not made."""

from collections.abc import Sequence
from functools import cache

from rigform.converters.league.migration.editor import LeagueEditor, child_of
from rigform.converters.league.migration.group_plan import GroupPlan, PlannedSteps, is_due
from rigform.schemas.core.codes import VERSION_NEEDED
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.changes.steps import way_of
from rigform.schemas.league.document.inference import describe_versions
from rigform.schemas.league.document.walk import Object, Property
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.fields import show


class DueCheck:
    def __init__(self, editor: LeagueEditor, planned: PlannedSteps) -> None:
        self._editor, self._index, self._plan, self._planned = editor, editor.index, editor.plan, planned
        self._catalogue, self._is_source_given = planned.catalogue, editor.plan.source is not None
        sources = editor.plan.sources
        self._verdicts = cache(lambda step: {is_due(step, source) for source in sources})
        """Whether a step is due, for each version that the data may have."""
        self._reusers_in, self._heirs = cache(self._find_reusers), cache(self._find_heirs)

    def _classes_of(self, step: Step) -> list[int]:
        related = self._heirs(len(self._index.newcomers)).get(name_hash(step.type), ())
        return [number for number in related if self._planned.concerns(step, number)]

    def _find_heirs(self, class_count: int) -> dict[int, list[int]]:
        """The document's classes, by each of their bases and by themselves. Steps only ever add to them."""
        heirs: dict[int, list[int]] = {}
        for number in self._index.newcomers:
            for base in self._planned.lineage(number):
                heirs.setdefault(base, []).append(number)
        return heirs

    def _ask_for_source(self, part: Object | Property, step: Step, change: str) -> None:
        subject = f"{part.key} {show(part.value)}" if isinstance(part, Property) else part.class_name
        then = f"{step.version} or later" if step.is_undoing else f"before {step.version}"
        why = f" ({step.why})" if step.why else ""
        message = (
            f"{subject} is left as it is. If the data is from {then}, {change}{why}. Say which with --from-version"
        )
        self._editor.say_of(part, VERSION_NEEDED, message, "warning")

    def _refuse_if_past(self, part: Object | Property, step: Step) -> bool:
        """Refuse a step that rests on the source alone, if the data is from after it. It might be made twice."""
        later = self._plan.later_fits
        if not later or any(is_due(step, version) for version in later):
            return False
        subject = f"{part.key} {show(part.value)}" if isinstance(part, Property) else part.class_name
        message = (
            f"{subject} would change by the rule for {step.version}, {too_new_for_source(self._catalogue, self._plan)}"
        )
        self._editor.say_of(part, VERSION_NEEDED, message)
        return True

    def _decline(self, held: Property, step: Step, reason: str) -> None:
        message = f"the rule for {step.version} is not applied to {held.key}, since {reason}"
        self._editor.say_of(held, codes.RULE_NOT_APPLIED, message)

    def _reusers(self, step: Step, found: Object) -> list[Step]:
        """The later steps that give the old name of a step's property a new meaning."""
        return self._reusers_in(step, found.class_hash)

    def _find_reusers(self, step: Step, class_hash: int) -> list[Step]:
        steps, old = self._planned.steps, list(map(name_hash, way_of(step)))
        return [
            later
            for later in self._planned.arrivals.get(tuple(old), ())
            if steps.index(later) > steps.index(step) and self._planned.concerns(later, class_hash)
        ]

    def _is_in_doubt(self, step: Step, found: Object) -> bool:
        """A name that is reused may have its new meaning already. The reuser's old name shows that it has not."""
        reusers = self._reusers(step, found)
        return bool(reusers) and not any(isinstance(one, Move) and along(found, way_of(one)) for one in reusers)


def too_new_for_source(catalogue: Catalogue, plan: GroupPlan) -> str:
    """The end of the message for a change that the data's own age speaks against."""
    return (
        f"but the data fits {describe_versions(catalogue, list(plan.later_fits))} and not {plan.sources[0].label}. "
        "Leave out --from-version, or state the version in the document"
    )


def along(found: Object, way: Sequence[str]) -> list[Property]:
    """The properties at the end of a way."""
    if not way[1:] and "$fields" in found.values:
        return found.find_all(way[0])
    if not (held := found.find(way[0])):
        return []
    if not way[1:]:
        return [held]
    child = child_of(held)
    return along(child, way[1:]) if child else []
