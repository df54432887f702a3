"""An omitted property had the source's default, so a step writes that out where the target's is another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple, cast

from rigform.converters.league.migration.due_check import too_new_for_source
from rigform.converters.league.migration.editor import LeagueEditor
from rigform.converters.league.migration.group_plan import PlannedSteps
from rigform.schemas.core.codes import VERSION_NEEDED
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue, PropertyHistory, PropertyRevision
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.steps import WireField, way_of
from rigform.schemas.league.document.inference import describe_versions
from rigform.schemas.league.document.walk import Object
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import OBJECTS
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.changes.remove import Remove
from rigform.schemas.model.fields import ABSENT, NotConvertible, show

_Outcome = Convert | tuple[Rule, str]
"""A step, or else what is to be said."""


class _Difference(NamedTuple):
    hashes: set[int]
    """The property's, in the source and in the target."""
    outcome: _Outcome


class ChangedDefaults:
    def __init__(self, editor: LeagueEditor, planned: PlannedSteps) -> None:
        self._editor, self._planned, self._catalogue = editor, planned, planned.catalogue
        self._sources, self._target = editor.plan.sources, editor.plan.target
        self._steps = [(name_hash(step.type), step) for step in planned.steps if not step.is_repair]
        self.between = cache(lambda old_class, new_class: list(self._compare(old_class, new_class)))

    def write_out(self, found: Object, old_class: int) -> None:
        editor, present = self._editor, {held.hash for held in found.properties()}
        for hashes, outcome in self.between(old_class, found.class_hash):
            if any(number in present or (id(found.values), number) in editor.departed for number in hashes):
                continue
            if isinstance(outcome, Convert):
                editor.apply(outcome, found)
                present |= hashes
            else:
                editor.say_of(found, *outcome)

    def _compare(self, old_class: int, new_class: int) -> Iterator[_Difference]:
        build, declared = self._sources[-1].build, self._catalogue.properties(new_class, self._target.build)
        family = self._planned.lineage(old_class)
        related = [step for number, step in self._steps if number in family]
        steps = [step for step in related if self._planned.concerns(step, old_class)]
        if (
            not steps
            and old_class == new_class
            and _is_unchanged(self._catalogue, old_class, build, self._target.build)
        ):
            return
        olds = {number: one for number, one in self._catalogue.properties(old_class, build).items() if one.at(build)}
        # By a property's hash after the steps so far, that in the source. By that, its default if they changed it.
        places, changed = {number: number for number in olds}, dict[int, WireField]()
        for step in steps:
            if (number := name_hash((way_of(step) or ["0x0"])[0])) not in places or way_of(step)[1:]:
                continue
            if isinstance(step, Convert):
                old = changed.get(places[number]) or self._field(olds[places[number]], build)
                changed[places[number]] = self._converted(old, step)
            elif isinstance(step, Move) and not step.target[1:]:
                if (new_number := name_hash(step.target[0].name)) not in places:
                    places[new_number] = places.pop(number)
            elif isinstance(step, Move | Remove):
                del places[number]
        successors = {number: new_number for new_number, number in places.items()}
        for number, new_number in ((number, successors[number]) for number in olds if number in successors):
            successor, before = declared.get(new_number), cast(PropertyRevision, olds[number].at(build))
            after = successor.at(self._target.build) if successor else None
            if not successor or not after or {before.type.item, after.type.item} & {*OBJECTS}:
                continue
            if before is after and number not in changed and not successor.is_built_in:
                continue
            old = changed.get(number) or self._field(olds[number], build)
            new = self._field(successor, self._target.build)
            if outcome := self._outcome(old_class, number, successor, old, new):
                yield _Difference({number, new_number}, outcome)

    def _field(self, history: PropertyHistory, build: int) -> WireField:
        return WireField.of(self._catalogue, history.spelling, history.at(build))

    def _converted(self, old: WireField, step: Convert) -> WireField:
        """The field after a conversion, with what its default becomes."""
        new = cast(WireField, step.new)
        new = old if new.type in (None, cast(WireField, step.old).type) else new
        with suppress(NotConvertible):
            if old.default is not ABSENT and self._editor.plan.source:
                return replace(new, default=self._editor.convert_value(old.default, replace(step, old=old, new=new)))
        return old

    def _outcome(
        self, old_class: int, number: int, history: PropertyHistory, old: WireField, new: WireField
    ) -> _Outcome | None:
        def default_in(version: Version) -> str:
            then = self._catalogue.find_property(old_class, number, version.build)
            return show(((then and then.at(version.build)) or cast(PropertyRevision, new.revision)).default)

        sources_by_default: dict[str, list[Version]] = {}
        for source in self._sources:
            sources_by_default.setdefault(default_in(source), []).append(source)
        if len(sources_by_default) > 1:
            options = "; ".join(
                f"{value} in {describe_versions(self._catalogue, versions)}"
                for value, versions in sources_by_default.items()
                if history.is_built_in
            )
            message = f"{new.name} is left out, and its default is {options}. Say which with --from-version"
            return (VERSION_NEEDED, message) if history.is_built_in else None
        if ABSENT in (old.default, new.default) or _is_alike(old, new):
            return None
        label = self._target.label
        step = Convert(
            version=label,
            type=self._catalogue.class_name(old_class),
            old=replace(old, name=new.name),
            new=new,
            is_derived=True,
        )
        try:
            if new.is_default(self._editor.convert_value(old.default, step)):
                return None
        except NotConvertible:
            message = f"the default of {new.name} is {show(new.default)} in {label}, and was {show(old.default)}"
            return codes.DEFAULT_CHANGED, message
        plan = self._editor.plan
        if plan.later_fits and sources_by_default.keys().isdisjoint(map(default_in, plan.later_fits)):
            reason = too_new_for_source(self._catalogue, plan)
            return VERSION_NEEDED, f"{new.name} would get its old default, {show(old.default)}, {reason}"
        return step


@lru_cache(2**12)
def _is_unchanged(catalogue: Catalogue, class_hash: int, source: int, target: int) -> bool:
    """Whether each property that a class has in both builds has one revision in both. The files of a job share most classes."""
    news = catalogue.properties(class_hash, target)
    pairs = (
        (old.at(source), news[number])
        for number, old in catalogue.properties(class_hash, source).items()
        if number in news
    )
    return all(
        before is None or (not new.is_built_in and (new.at(target) or before) is before) for before, new in pairs
    )


def _is_alike(old: WireField, new: WireField) -> bool:
    """An empty option is as good as an empty list."""
    return bool(old.default == new.default or all(field.default in (None, []) for field in (old, new)))
