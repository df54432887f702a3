"""Run the steps of rules files. A bin records no version, so each step must first be found to be due."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from rigform.converters.league.migration.due_check import DueCheck, along
from rigform.converters.league.migration.editor import LeagueEditor, RemovedField, child_of, stored_field
from rigform.converters.league.migration.group_plan import PlannedSteps
from rigform.converters.league.migration.moves import Moves
from rigform.schemas.league import codes
from rigform.schemas.league.changes.steps import WireField, is_retyping, way_of
from rigform.schemas.league.document.walk import Object, Property
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.values import UNREADABLE, read_value
from rigform.schemas.model.changes.add import Add
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.changes.remove import Remove
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.fields import ABSENT, NotConvertible, show


class WrittenSteps(DueCheck):
    def __init__(self, editor: LeagueEditor, planned: PlannedSteps) -> None:
        super().__init__(editor, planned)
        self._moves = Moves(editor, planned)
        self.has_changed_data = False

    def run(self) -> None:
        for step in self._planned.steps:
            if not (classes := self._classes_of(step)):
                continue
            self._editor.has_changed_data = False
            way = way_of(step)
            for found in list(self._objects_of(step, way, classes)):
                if way:
                    self._apply_along(step, way, found)
                else:
                    self._apply_to_whole(step, found)
            self.has_changed_data |= self._editor.has_changed_data and not step.is_derived
            if self._editor.has_unnoted_changes:
                self._editor.has_unnoted_changes = False
                self._index.census()
                self._heirs.cache_clear()

    def _objects_of(self, step: Step, way: list[str], classes: list[int]) -> Iterator[Object]:
        for number in classes:
            if not way or self._needs_default(step, number):
                yield from self._index.of_class(number)
            elif self._may_concern(step, number, name_hash(way[0])):
                yield from self._index.of_class(number, name_hash(way[0]))

    def _may_concern(self, step: Step, class_hash: int, number: int) -> bool:
        if isinstance(step, Add) and (class_hash in self._catalogue.classes or not self._is_source_given):
            return False
        slots = self._index.slots_of.get((class_hash, number), ())
        if isinstance(step, Convert) and is_retyping(step):
            return any(slot.type == cast(WireField, step.old).type for slot in slots)
        return bool(slots)

    def _needs_default(self, step: Step, class_hash: int) -> bool:
        """Whether leaving the property out will mean something else, in a way that the catalogue cannot show."""
        if isinstance(step, Move):
            return self._moves.changes_default(step)
        return isinstance(step, Convert) and self._is_source_given and class_hash not in self._catalogue.classes

    def _apply_to_whole(self, step: Step, found: Object) -> None:
        if not isinstance(step, Call) or step.is_derived or step.is_repair:
            self._editor.apply(step, found)
        elif self._is_source_given:
            self._apply_by_source(step, found)
        elif True in self._verdicts(step):
            self._ask_for_source(found, step, f"it should go through the step {step.name or step.back}")

    def _apply_by_source(self, step: Step, part: Object | Property) -> None:
        if not self._refuse_if_past(part, step):
            self._editor.apply(step, part)

    def _apply_along(self, step: Step, way: list[str], found: Object) -> None:
        taken = along(found, way)
        if not taken and self._needs_default(step, found.class_hash):
            self._keep_default(step, found)
        for held in taken:
            match step:
                case Move():
                    self._moves.make(step, found, held)
                case Remove():
                    self._remove(step, found, held)
                case Convert(is_partial=True):
                    self._renumber(step, held)
                case Convert():
                    self._convert(step, held)
                case _:
                    self._editor.apply(step, held)

    def _keep_default(self, step: Step, found: Object) -> None:
        if isinstance(step, Move):
            self._moves.keep_default(step, found)
        elif isinstance(step, Convert) and ABSENT not in (step.old.default, step.new.default):
            self._apply_by_source(step, found)

    def _remove(self, step: Remove, found: Object, held: Property) -> None:
        declared = cast(WireField, step.field)
        if step.is_one_way:
            why = f" ({step.why})" if step.why else ""
            message = f"a rule for {step.version} drops {held.key} {show(held.value)}{why}"
            self._editor.say_of(held, codes.DROPPED_BY_RULE, message)
            self._editor.remove(held)
        elif step.is_undoing and declared.holds and held.type and not held.slot.holds_objects:
            return  # It is what had the name before the child came.
        elif self._is_in_doubt(step, found) and self._refuse_if_past(held, step):
            return
        elif not self._is_in_doubt(step, found) or self._verdicts(step) == {True}:
            child, build = child_of(held), self._plan.sources[-1].build
            is_blank = child and child.class_hash == name_hash(declared.holds or "") and not child.properties()
            if step.is_undoing and is_blank:
                step = replace(step, is_unused=True)
            field = RemovedField(
                name=held.key, revision=declared.revision, held=held, catalogue=self._catalogue, build=build
            )
            self._editor.apply(replace(step, field=field), held)
        elif True in self._verdicts(step):
            self._ask_for_source(held, step, "it should go")

    def _convert(self, step: Convert, held: Property) -> None:
        if held.type is None:
            return
        old, new = cast(WireField, step.old), cast(WireField, step.new)
        shows_its_age = old.type != new.type and None not in (old.type, new.type) and not held.slot.has_any_type
        if (shows_its_age and held.type == new.type) or (is_retyping(step) and held.type != old.type):
            return
        if any(read_value(held.type.item, value) is UNREADABLE for value, _ in step.values):
            self._decline(held, step, f"its table is not for {held.type}")
            return
        stored = stored_field(held, old.revision.hasher if old.revision and old.type == held.type else None)
        # A change that keeps the type leaves any retyping to the catalogue.
        step = replace(step, old=stored, new=stored if old.type == new.type or new.type is None else new)
        if is_retyping(step):
            # A later type may have room for it, and the catalogue judges by that.
            if self._image(step, held) is not ABSENT or held.slot.class_hash not in self._catalogue.classes:
                self._editor.apply(step, held)
        elif shows_its_age and held.type == old.type:
            self._editor.apply(step, held)
        elif self._is_source_given:
            if step.new.is_same(held.value, self._image(step, held)) or not self._refuse_if_past(held, step):
                self._editor.apply(step, held)
        elif True in self._verdicts(step) and not step.new.is_same(held.value, image := self._image(step, held)):
            self._ask_for_source(held, step, "it cannot stay" if image is ABSENT else f"it should become {show(image)}")

    def _image(self, step: Convert, held: Property) -> Any:
        try:
            return self._editor.convert_value(held.value, step)
        except NotConvertible:
            return ABSENT

    # Renumberings that are known only in part. A number does not show its age, so none is made without a source.

    def _renumber(self, step: Convert, held: Property) -> None:
        if held.slot.holds_objects or (held.owner and id(held.owner.values) in self._editor.settled):
            return
        field = stored_field(held)
        if self._is_source_given:
            pairs = [(item, self._renumbered(step, held, item)) for item in held.items()]
            if any(old != new for old, new in pairs) and not self._refuse_if_past(held, step):
                self._editor.apply(replace(step, old=field, new=field, values=pairs), held)
            return
        subject = step.type, way_of(step), step.is_undoing
        remaps = (one for one in self._planned.steps if isinstance(one, Convert) and one.is_partial)
        chain = [one for one in remaps if (one.type, way_of(one), one.is_undoing) == subject]
        doubts = (self._doubt(chain, field, item) for item in held.items() if step is chain[-1])
        if doubt := next(filter(None, doubts), None):
            self._ask_for_source(held, *doubt)

    def _renumbered(self, step: Convert, held: Property, item: Any) -> Any:
        """What the table cannot settle stays, and is warned of."""
        field, item_type = stored_field(held), held.type.item if held.type else ""
        results = _results(step, field, item)
        image = read_value(item_type, results[0]) if len(results) == 1 else UNREADABLE
        if results and image is UNREADABLE:
            options = " or ".join(map(show, results))
            self._decline(held, step, f"it turns {show(item)} into {options}, which is not one {item_type}")
        elif not results and step.unchanged is not None and not _is_among(field, item, step.unchanged):
            self._decline(held, step, f"it does not know {show(item)}" + (f" ({step.why})" if step.why else ""))
        return item if image is UNREADABLE else image

    def _doubt(self, chain: Sequence[Convert], field: WireField, item: Any) -> tuple[Convert, str] | None:
        """The last step that may be due for a value, and what would follow."""
        last, moving = chain[-1], [step for step in chain if _results(step, field, item)]
        if last not in moving and _is_among(field, item, [new for _, new in last.values]):
            return None
        is_current = last.unchanged is None or _is_among(field, item, last.unchanged)
        if moving and (last in moving or not is_current or True in self._verdicts(moving[-1])):
            images = [item]
            for step in chain[chain.index(moving[-1]) :]:
                images = [new for old in images for new in _results(step, field, old) or [old]]
            return (moving[-1], f"it should become {' or '.join(map(show, images))}") if images != [item] else None
        return (last, "its meaning may have changed") if not is_current and True in self._verdicts(last) else None


def _results(step: Convert, field: WireField, item: Any) -> list[Any]:
    return list(dict.fromkeys(new for old, new in step.values if field.is_same(item, old)))


def _is_among(field: WireField, item: Any, values: Sequence[Any]) -> bool:
    return any(field.is_same(item, value) for value in values)
