"""The steps that follow from the catalogue. They go straight to the target, and are derived once for each slot."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from rigform.converters.league.migration.defaults import ChangedDefaults
from rigform.converters.league.migration.editor import LeagueEditor, RemovedField, name_of, stored_field
from rigform.converters.league.migration.group_plan import PlannedSteps
from rigform.converters.league.migration.object_index import with_contents
from rigform.schemas.core.codes import COMES_INTO_EFFECT, LOSS, NOT_EXAMINED, VERSION_NEEDED
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import History, PropertyHistory, PropertyRevision
from rigform.schemas.league.catalogue.successors import advice_for_class, advice_for_property
from rigform.schemas.league.changes.steps import WireField, is_retyping, way_of
from rigform.schemas.league.document.census import Census, Wanted
from rigform.schemas.league.document.fit import belongs
from rigform.schemas.league.document.records import Target, added_classes, describe_types, record_targets, steps_of
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.walk import Object, Property, is_list
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.model.changes.add import Add
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.remove import Remove
from rigform.schemas.model.fields import show

_Action = Callable[[Property], object]


class DerivedSteps:
    def __init__(self, editor: LeagueEditor, planned: PlannedSteps) -> None:
        self._editor, self._index, self._plan, self._planned = editor, editor.index, editor.plan, planned
        self._catalogue, self._sources, self._target = planned.catalogue, editor.plan.sources, editor.plan.target
        self._defaults = ChangedDefaults(editor, planned)
        self._actions, self._misplacement = cache(self._derive), cache(self._judge_place)
        self._needs_work = cache(self._judge_class)
        self._advice_for_class = cache(partial(advice_for_class, self._catalogue, self._target))
        self._lengths: dict[Slot, int] = {}
        """Of the slots that have `_fit_length` among their actions."""
        self._passed_over: dict[int, Object] = {}
        self._record_targets: dict[int, Target] = {}
        self.has_newer_parts = False
        """Some of the data may be from after the target, where the plan stops short."""

    def run(self) -> None:
        index = self._index
        if self._catalogue.has_every_class and not self._plan.of_built_in:
            added = added_classes(index.walker)
            for record in index.walker.records():
                self._fit_record(record, added)
        census = index.census()
        for found in census.views(self._concerned(census)):
            if (identity := id(found.values)) in index.gone or identity in self._passed_over:
                continue
            place = self._misplaced(found, holder) if (holder := found.holder) else None
            if holder and place and not self._settle_class(found, holder, *place):
                continue
            if self._planned.is_in_group(found.class_hash):
                self._fit_object(found)

    def _concerned(self, census: Census) -> set[int]:
        """At least the objects that there is something to do for. One that is misplaced may change its class, and so its places."""

        def may_be_misplaced(holder: Slot | None, name: str) -> object:
            return holder and (
                not holder.class_hash or self._misplacement(holder.class_hash, holder.hash, name_hash(name))
            )

        def is_busy(holder: Slot | None, name: str) -> bool:
            return self._planned.is_in_group(name_hash(name)) and self._needs_work(name_hash(name))

        def length(slot: Slot) -> int | None:
            return self._lengths.get(slot) if len(self._actions(slot)) == 1 else None

        misplaced = census.numbers(Wanted(may_be_misplaced))
        found = census.numbers(Wanted(is_busy, self._actions, length)) | misplaced
        if renamed := {identity for identity, old in self._editor.old_classes.items() if old is not None}:
            found.update(number for number, identity in enumerate(census.identities) if identity in renamed)
        return found.union(census.directly_in(misplaced))

    def _judge_class(self, class_hash: int) -> bool:
        if class_hash not in self._catalogue.classes:
            return self._plan.may_be_past_target
        return bool(self.absence_of(class_hash) or self._defaults.between(class_hash, class_hash))

    def absence_of(self, class_hash: int) -> str | None:
        history = self._catalogue.classes.get(class_hash)
        if history is None or history.at(self._target.build):
            return None
        return self._catalogue.explain_absence(history, self._target.build)

    def _is_ignored_in_source(self, history: History[Any]) -> bool:
        """Whether the source's game ignored it too, as the leftovers in Riot's own files are."""
        return self._plan.source is not None and not history.is_built_in and not history.at(self._plan.source.build)

    def _warn_unexamined(self, reason: str, part: Object | Property) -> None:
        self._editor.say_of(part, NOT_EXAMINED, f"{reason}, and is kept as it is")

    def _pass_over(self, part: Object | Property) -> None:
        self._passed_over.update(with_contents([part] if isinstance(part, Object) else part.objects()))

    def _keep_leftover(self, reason: str, part: Object | Property) -> None:
        self._warn_unexamined(reason, part)
        self._pass_over(part)

    def _keep_newer(self, reason: str, part: Object | Property) -> None:
        self.has_newer_parts = True
        message = f"{reason}, so it may be from a later patch, and is kept as it is. Say which with --from-version"
        self._editor.say_of(part, VERSION_NEEDED, message, "warning")
        self._pass_over(part)

    def _lose_object(self, found: Object, reason: str) -> None:
        shown = show({key: value for key, value in found.values.items() if key != "$class"})
        self._editor.say_of(found, LOSS, f"{found.class_name} {shown} cannot stay: {reason}")
        self._editor.remove(found)

    def _fit_object(self, found: Object) -> None:
        owner = self._catalogue.classes.get(found.class_hash)
        self.has_newer_parts |= owner is None and self._plan.may_be_past_target
        if owner and (reason := self.absence_of(owner.hash)):
            if self._is_ignored_in_source(owner):
                self._keep_leftover(reason, found)
            else:
                self._lose_object(found, reason)
                self._advise(partial(self._advice_for_class, owner.hash))
            return
        for held in found.properties(self._actions):
            for action in self._actions(held.slot):
                action(held)
        old_class = self._editor.old_classes.get(id(found.values), found.class_hash)
        if old_class is not None and self._defaults.between(old_class, found.class_hash):
            self._defaults.write_out(found, old_class)

    # Properties.

    def _derive(self, slot: Slot) -> list[_Action]:
        catalogue, target = self._catalogue, self._target
        if slot.class_hash not in catalogue.classes or not self._planned.is_in_group(slot.class_hash):
            return []
        history = catalogue.properties(slot.class_hash, target.build).get(slot.hash)
        if history and (revision := history.at(target.build)):
            warnings: list[_Action] = [self._warn_newly_active] * self._is_newly_active(slot, history)
            return warnings + self._fitting(slot, slot.key, history, revision)
        # It may have belonged to a base that the class has since lost.
        history = catalogue.find_property(slot.class_hash, slot.hash, self._sources[-1].build) or history
        owner = catalogue.class_name(slot.class_hash)
        if history is None:
            return [partial(self._warn_unexamined, f"{slot.key} is not a property of {owner}")]
        is_disowned = history.at(target.build)
        reason = f"{owner} no longer inherits it" if is_disowned else catalogue.explain_absence(history, target.build)
        if self._is_ignored_in_source(history):
            return [partial(self._keep_leftover, reason)]
        advice = partial(advice_for_property, catalogue, slot.class_hash, history, target)
        return [partial(self._remove, history.nearest(self._sources[-1].build), reason, cache(advice))]

    def _is_newly_active(self, slot: Slot, history: PropertyHistory) -> bool:
        build = self._sources[0].build
        if self._sources[1:] or history.at(build) or not self._catalogue.classes[slot.class_hash].at(build):
            return False
        before = self._catalogue.find_property(slot.class_hash, slot.hash, build)
        return not (before and before.at(build))

    def _warn_newly_active(self, held: Property) -> None:
        if held.owner and (id(held.owner.values), held.hash) not in self._editor.arrived:
            message = f"{held.key} had no effect in {self._sources[0].label}, and has one in {self._target.label}"
            self._editor.say_of(held, COMES_INTO_EFFECT, message)

    def _remove(
        self, revision: PropertyRevision, reason: str, advice: Callable[[], str | None], held: Property
    ) -> None:
        build = self._sources[-1].build
        field = RemovedField(name=held.key, revision=revision, held=held, catalogue=self._catalogue, build=build)
        self._editor.apply(Remove(version=self._target.label, type="", why=reason, field=field, is_derived=True), held)
        self._advise(advice)

    def _advise(self, advice: Callable[[], str | None]) -> None:
        if (findings := self._editor.findings)[-1].code == LOSS.code:
            findings[-1] = replace(findings[-1], fix=advice())

    def _fitting(self, slot: Slot, name: str, history: PropertyHistory, revision: PropertyRevision) -> list[_Action]:
        label, source = self._target.label, self._plan.source
        if self._plan.may_be_past_target and slot.type and all(slot.type != old.type for old in history.revisions):
            return [partial(self._keep_newer, f"{name} is never {slot.type} up to {label}")]
        # A hash does not show how it was made, so it is taken to be the target's unless the source says otherwise.
        candidates = (source and history.at(source.build), revision, *reversed(history.revisions))
        hasher = next((found.hasher for found in candidates if found and found.type == slot.type), None)
        actions: list[_Action] = []
        if slot.type != revision.type or hasher != revision.hasher:
            old, new = stored_field(slot, hasher), WireField(name=slot.key, revision=revision)
            step = Convert(version=label, type="", old=old, new=new, is_derived=True)
            actions.append(partial(self._editor.apply, step))
        if revision.length:
            self._lengths[slot] = revision.length
            actions.append(partial(self._fit_length, revision))
        return actions

    def _fit_length(self, revision: PropertyRevision, held: Property) -> None:
        if held.type != revision.type or not is_list(held.value) or len(held.value) == revision.length:
            return
        reason = f"{name_of(held)} is a list of exactly {revision.length} in {self._target.label}"
        if surplus := held.value[revision.length :]:
            self._editor.say_of(held, LOSS, f"{reason}, so {show(surplus)} cannot stay")
            self._editor.shorten(held, len(held.value) - len(surplus))
        else:
            self._editor.say_of(held, codes.FIXED_LENGTH, f"{reason}, and this has {len(held.value)}", "warning")

    # Objects whose class is not one that their place holds.

    def _misplaced(self, found: Object, holder: Property) -> Target | None:
        if holder.owner:
            return self._misplacement(holder.owner.class_hash, holder.slot.hash, found.class_hash)
        place = self._record_targets.get(id(holder.values))
        is_in_place = place is None or belongs(self._catalogue, found.class_hash, place.revision, self._target.build)
        return None if is_in_place else place

    def _judge_place(self, owner: int, number: int, class_hash: int) -> Target | None:
        build = self._target.build
        history = self._catalogue.properties(owner, build).get(number) if self._planned.is_in_group(owner) else None
        if history and (revision := history.at(build)) and not belongs(self._catalogue, class_hash, revision, build):
            return Target(history, revision)
        return None

    def _settle_class(
        self, found: Object, held: Property, history: PropertyHistory, revision: PropertyRevision
    ) -> bool:
        """An embed's class is not a choice, so it follows its property. Returns whether it took the new class."""
        catalogue, build = self._catalogue, self._target.build
        wanted = catalogue.classes.get(revision.holds or 0)
        reason = f"{name_of(held)} holds {catalogue.class_name(revision.holds or 0)} in {self._target.label}"
        olds = history.revisions
        if self._plan.may_be_past_target and not any(
            belongs(catalogue, found.class_hash, old, old.first) for old in olds
        ):
            self._keep_newer(f"{reason}, and this is {found.class_name}", found)
            return False
        was_declared = any(
            old.holds == found.class_hash and "embed" in (old.type.item, revision.type.item) for old in olds
        )
        if not was_declared or wanted is None or wanted.nearest(build).is_interface:
            self._lose_object(found, reason)
            return False
        self._editor.say_of(found, codes.CLASS_CHANGED, f"{reason}, so this {found.class_name} became one")
        declared = catalogue.properties(wanted.hash, build)
        for part in found.properties(lambda slot: not (slot.hash in declared and declared[slot.hash].at(build))):
            self._editor.lose_property(part, f"{reason}, which has no {part.key}")
        self._editor.set_class(found, wanted.spelling)
        return True

    # The records of a PTCH.

    def _fit_record(self, record: Property, added: dict[int, int]) -> None:
        name, label, path = name_of(record), self._target.label, {step.property_hash for step in steps_of(record)}
        steps = (
            step for step in self._planned.steps if not (step.is_repair or isinstance(step, Add) or is_retyping(step))
        )
        if any(name_hash(key) in path for step in steps for key in way_of(step)[-1:]):
            message = f"a rule may apply to {name}, and rules do not reach patch records"
            self._editor.say_of(record, codes.RULE_NOT_APPLIED, message)
        if not (targets := record_targets(self._catalogue, record, added, self._target.build)):
            self._warn_unexamined(f"the path {name} leads nowhere in {label}", record)
            return
        # The record's type tells which of the properties that its path may mean it was made for.
        item = record.type and record.type.item
        meant = [found for found in targets if any(old.type.item == item for old in found.history.revisions)] or targets
        types = f"{describe_types(meant)}, by the class of an entry in another file"
        if len({(found.revision.type, found.revision.holds, found.revision.hasher) for found in meant}) == 1:
            self._record_targets[id(record.values)] = meant[0]
            for action in self._fitting(record.slot, name, *meant[0]):
                action(record)
        elif all(found.revision.type != record.type for found in meant):
            self._editor.lose_property(record, f"in {label}, it is {types}")
        elif any(found.revision.type != record.type for found in meant):
            self._warn_unexamined(f"{name} is {types}", record)
