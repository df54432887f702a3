"""Renames and moves. Where the old name may have a new meaning by now, or the new place is taken, they hold back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import cast

from rigform.converters.league.migration.due_check import DueCheck, along
from rigform.converters.league.migration.editor import LeagueEditor, LeagueView, child_of
from rigform.converters.league.migration.group_plan import PlannedSteps
from rigform.schemas.core.codes import COMES_INTO_EFFECT, DROPPED
from rigform.schemas.league.changes.steps import WireField, way_of
from rigform.schemas.league.document.walk import Object, Property
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import WireType
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.fields import ABSENT, Field, show

_EMBED = WireType("embed")


class Moves(DueCheck):
    def __init__(self, editor: LeagueEditor, planned: PlannedSteps) -> None:
        super().__init__(editor, planned)
        self._given_keys = set(self._index.slots_of)
        self.changes_default = cache(self._changes_default)

    def _changes_default(self, step: Move) -> bool:
        """Whether leaving the property out will mean something else, in a way that the catalogue cannot show."""
        old, new = step.source[-1], step.target[-1]
        are_known = ABSENT not in (old.default, new.default) and len(step.source) + len(step.target) > 2
        return are_known and not old.is_same(old.default, new.default) and self._verdicts(step) == {True}

    def keep_default(self, step: Move, found: Object) -> None:
        is_there = along(found, [field.name for field in step.target])
        if is_there or self._obstacle(step.source, found) or self._obstacle(step.target, found):
            return
        if not self._refuse_if_past(found, step):
            self._editor.write_moved_default(step, found)

    def make(self, step: Move, found: Object, held: Property) -> None:
        if not self._is_meant(step, held):
            return
        place, is_nesting = step.places_spelt[1], name_hash(step.source[0].name) == name_hash(step.target[0].name)
        if is_nesting and len(step.source) + len(step.target) == 3:
            if obstacle := self._obstacle(step.target, None):
                self._decline(held, step, obstacle)
            else:
                (self._editor.nest if step.target[1:] else self._editor.unnest)(
                    replace(step, why=_why(step, held)), held
                )
        elif self._is_needless(step, held, present := along(found, place.split("."))):
            message = f"{held.key} {show(held.value)} adds nothing to {place}, and is left out"
            self._editor.say_of(held, DROPPED, message + f" ({step.why})" * bool(step.why))
            self._editor.remove(held)
        elif present:
            if self._is_source_given:
                self._decline(held, step, f"{place} is there already")
        elif self._verdicts(step) != {False} or not self._reusers(step, found):
            self._make_unless_in_doubt(step, found, held)

    def _is_meant(self, step: Move, held: Property) -> bool:
        """A child of another class has its own meanings for the same names."""
        *children, leaf = cast(Sequence[WireField], step.source)
        if children and children[-1].holds and not self._is_a(cast(Object, held.owner), children[-1].holds):
            return False
        if not step.is_guarded:
            return True
        if leaf.holds:
            return any(inner.class_hash == name_hash(leaf.holds) for inner in held.objects())
        return held.type == leaf.type

    def _is_needless(self, step: Move, held: Property, present: Sequence[Property]) -> bool:
        """Other fixers leave an emptied embed behind, or a copy of what they moved."""
        if not (step.is_repair and held.type == _EMBED):
            return False
        is_emptied = bool(present or step.source[1:]) and not any(inner.has_properties() for inner in held.objects())
        return is_emptied or any(other.value == held.value for other in present)

    def _make_unless_in_doubt(self, step: Move, found: Object, held: Property) -> None:
        place, new_key = step.places_spelt[1], name_hash(step.target[0].name)
        is_in_doubt, verdicts = self._is_in_doubt(step, found), self._verdicts(step)
        if is_in_doubt and any((number, new_key) in self._given_keys for number in self._classes_of(step)):
            self._decline(held, step, f"other objects here have {place} already, so it has its new meaning")
        elif is_in_doubt and verdicts != {True}:
            self._ask_for_source(held, step, f"it should become {place}")
        elif obstacle := self._obstacle(step.target, found):
            self._decline(held, step, obstacle)
        elif not (is_in_doubt and self._refuse_if_past(held, step)):
            if verdicts == {False} and not step.is_repair:
                message = f"{way_of(step)[0]} had no effect in the patches that the rest fits, and has one as {place}"
                self._editor.say_of(held, COMES_INTO_EFFECT, message)
            why = _why(step, held, "that is wrong if it was converted before" * is_in_doubt)
            step.apply(LeagueView(self._editor, found, held if held.owner is found else None), self._editor, why)
            if is_in_doubt:
                self._editor.findings[-1] = replace(self._editor.findings[-1], severity="warning")

    def _obstacle(self, way: Sequence[Field], found: Object | None) -> str | None:
        """Why a way cannot be made. A null pointer on it is as good as none, and is taken out."""
        for field in cast(Sequence[WireField], way[:-1]):
            held = found.find(field.name) if found else None
            if held and held.value is None and field.holds:
                self._editor.remove(held)
                held = None
            found = child_of(held) if held else None
            if held and (found is None or (field.holds and not self._is_a(found, field.holds))):
                return f"{held.key} holds no {field.holds or 'object'}"
            if held is None and not (field.holds and field.type and field.type.container is None):
                return f"nothing says which class {field.name} holds; an `add` of it can"
        return None

    def _is_a(self, found: Object, class_name: str) -> bool:
        """Whether an object is of a class or its heir. One of an unknown class may derive from any known one."""
        is_unknown = found.class_hash not in self._catalogue.classes
        return name_hash(class_name) in self._planned.lineage(found.class_hash) or (
            is_unknown and name_hash(class_name) in self._catalogue.classes
        )


def _why(step: Move, held: Property, doubt: str = "") -> str:
    value = "" if held.slot.holds_objects else f"with its value {show(held.value)}"
    return "; ".join(filter(None, [value, f"by a rule for {step.version}", step.why, doubt]))
