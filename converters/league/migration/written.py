"""Run the steps of rules files. A bin records no version, so each step must first be found to be due."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from rigform.converters.league.migration.engine import DoomedField, LeagueEngine, child_of, stored_field
from rigform.converters.league.migration.itinerary import Itinerary, is_due
from rigform.schemas.core.codes import VERSION_NEEDED
from rigform.schemas.league import codes
from rigform.schemas.league.field import WireField
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.steps import Drop, Remap, way_of
from rigform.schemas.league.values import UNREADABLE, read_value
from rigform.schemas.league.walk import Object, Property
from rigform.schemas.model.changelog import place_of, show
from rigform.schemas.model.fields import ABSENT, NoImage
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step


class WrittenSteps:
    def __init__(self, engine: LeagueEngine, itinerary: Itinerary) -> None:
        self._engine, self._census, self._leg, self._itinerary = engine, engine.census, engine.leg, itinerary
        self._catalogue, self._is_source_given = itinerary.catalogue, engine.leg.source is not None
        self._given_keys = set(self._census.keys)
        self.has_changed_data = False

    def run(self) -> None:
        for step in self._itinerary.steps:
            self._engine.has_changed_data, had_changed = False, self._engine.has_changed_data
            for found in list(self._objects_of(step)):
                self._apply(step, found)
            self.has_changed_data |= self._engine.has_changed_data and not step.is_derived
            self._engine.has_changed_data |= had_changed

    def _classes_of(self, step: Step) -> list[int]:
        return [number for number in self._census.by_class if self._itinerary.concerns(step, number)]

    def _objects_of(self, step: Step) -> Iterator[Object]:
        census, way = self._census, way_of(step)
        for number in self._classes_of(step):
            if not way or (number, name_hash(way[0])) in census.keys or self._needs_default(step, number):
                yield from (found for found in census.by_class[number] if id(found.values) not in census.gone)

    def _needs_default(self, step: Step, class_hash: int) -> bool:
        """Whether leaving the property out will mean something else, in a way that the catalogue cannot show."""
        if isinstance(step, Move) and len(step.source) + len(step.target) > 2:
            old, new = step.source[-1], step.target[-1]
            are_known = ABSENT not in (old.default, new.default)
            return are_known and not old.is_same(old.default, new.default) and self._verdicts(step) == {True}
        return isinstance(step, Convert) and self._is_source_given and class_hash not in self._catalogue.classes

    def _verdicts(self, step: Step) -> set[bool]:
        """Whether it is due, for each version that the data may have."""
        return {is_due(step, source) for source in self._leg.sources}

    def _apply(self, step: Step, found: Object) -> None:
        if isinstance(step, RenameType | Call):
            if isinstance(step, RenameType) or step.is_derived or self._is_source_given:
                self._engine.apply_to(step, found)
            elif True in self._verdicts(step):
                self._ask_for_source(found, step, f"it should go through the step {step.name or step.back}")
            return
        taken = _along(found, way_of(step))
        if not taken and self._needs_default(step, found.class_hash):
            self._keep_default(step, found)
        for held in taken:
            match step:
                case Move():
                    self._move(step, found, held)
                case Remove():
                    self._remove(step, found, held)
                case Convert():
                    self._convert(step, held)
                case Add() if self._is_source_given and found.class_hash not in self._catalogue.classes:
                    self._engine.apply_to(step, held)

    def _keep_default(self, step: Step, found: Object) -> None:
        if isinstance(step, Convert):
            if ABSENT not in (step.old.default, step.new.default):
                self._engine.apply_to(step, found)
        elif isinstance(step, Move) and not _along(found, [field.name for field in step.target]):
            is_blocked = self._obstacle(step.source, found) or self._obstacle(step.target, found)
            if not is_blocked:
                self._engine.write_moved_default(step, self._engine.place(found)[0])

    def _ask_for_source(self, part: Object | Property, step: Step, change: str) -> None:
        subject = f"{part.key} {show(part.value)}" if isinstance(part, Property) else part.class_name
        then = f"{step.version} or later" if step.is_undoing else f"before {step.version}"
        why = f" ({step.why})" if step.why else ""
        message = (
            f"{subject} is left as it is. If the data is from {then}, {change}{why}. Say which with --from-version"
        )
        self._engine.say_of(part, VERSION_NEEDED, message, "warning")

    def _decline(self, held: Property, step: Step, reason: str) -> None:
        message = f"the rule for {step.version} is not applied to {held.key}, since {reason}"
        self._engine.say_of(held, codes.RULE_NOT_APPLIED, message)

    def _reusers(self, step: Step, found: Object) -> list[Step]:
        """The later steps that give the old name of a step's property a new meaning."""
        steps, old = self._itinerary.steps, list(map(name_hash, way_of(step)))
        return [
            later
            for later in self._itinerary.arrivals.get(tuple(old), ())
            if steps.index(later) > steps.index(step) and self._itinerary.concerns(later, found.class_hash)
        ]

    def _is_in_doubt(self, step: Step, found: Object) -> bool:
        """A name that is reused may have its new meaning already. The reuser's old name shows that it has not."""
        reusers = self._reusers(step, found)
        return bool(reusers) and not any(isinstance(one, Move) and _along(found, way_of(one)) for one in reusers)

    def _move(self, step: Move, found: Object, held: Property) -> None:
        place, verdicts = place_of(step.target), self._verdicts(step)
        if _along(found, place.split(".")):
            if self._is_source_given:
                self._decline(held, step, f"{place} is there already")
            return
        if verdicts == {False} and self._reusers(step, found):
            return
        is_in_doubt, new_key = self._is_in_doubt(step, found), name_hash(step.target[0].name)
        if is_in_doubt and any((number, new_key) in self._given_keys for number in self._classes_of(step)):
            self._decline(held, step, f"other objects here have {place} already, so it has its new meaning")
        elif is_in_doubt and verdicts != {True}:
            self._ask_for_source(held, step, f"it should become {place}")
        elif obstacle := self._obstacle(step.target, found):
            self._decline(held, step, obstacle)
        else:
            doubt = "that is wrong if it was converted before" * is_in_doubt
            value = "" if held.slot.holds_objects else f"with its value {show(held.value)}"
            why = "; ".join(filter(None, [value, f"by a rule for {step.version}", step.why, doubt]))
            self._engine.place(held)
            self._engine.apply(replace(step, why=why), self._engine.owner(found))
            if is_in_doubt:
                self._engine.findings[-1] = replace(self._engine.findings[-1], severity="warning")

    def _obstacle(self, way: Sequence[Any], found: Object | None) -> str | None:
        """Why a way cannot be made. A null pointer on it is as good as none, and is taken out."""
        for field in cast(Sequence[WireField], way[:-1]):
            held = found.find(field.name) if found else None
            if held and held.value is None and field.holds:
                self._engine.remove(held)
                held = None
            found = child_of(held) if held else None
            if held and (found is None or (field.holds and not self._is_a(found, field.holds))):
                return f"{held.key} holds no {field.holds or 'object'}"
            if held is None and not (field.holds and field.type and field.type.container is None):
                return f"nothing says which class {field.name} holds; an `add` of it can"
        return None

    def _is_a(self, found: Object, class_name: str) -> bool:
        lineage = self._itinerary.lineage(found.class_hash)
        return name_hash(class_name) in lineage or found.class_hash not in self._catalogue.classes

    def _remove(self, step: Remove, found: Object, held: Property) -> None:
        if isinstance(step, Drop):
            why = f" ({step.why})" if step.why else ""
            message = f"a rule for {step.version} drops {held.key} {show(held.value)}{why}"
            self._engine.say_of(held, codes.DROPPED_BY_RULE, message)
            self._engine.remove(held)
        elif not self._is_in_doubt(step, found) or self._verdicts(step) == {True}:
            revision, build = cast(WireField, step.field).revision, self._leg.sources[-1].build
            field = DoomedField(name=held.key, revision=revision, held=held, catalogue=self._catalogue, build=build)
            self._engine.apply_to(replace(step, field=field), held)
        elif True in self._verdicts(step):
            self._ask_for_source(held, step, "it should go")

    def _convert(self, step: Convert, held: Property) -> None:
        if held.type is None:
            return
        old, new = cast(WireField, step.old), cast(WireField, step.new)
        shows_its_age = old.type != new.type and None not in (old.type, new.type) and not held.has_any_type
        if shows_its_age and held.type == new.type:
            return
        stored = stored_field(held, old.revision.hasher if old.revision and old.type == held.type else None)
        if isinstance(step, Remap):
            step = replace(step, old=stored, new=stored, values=self._known_pairs(step, held))
            if not step.values:
                return
        elif not (step.values or step.scale or step.wraps) and held.type != old.type:
            return
        elif any(read_value(held.type.item, value) is UNREADABLE for value, _ in step.values):
            self._decline(held, step, f"its table is not for {held.type}")
            return
        else:
            # A change that keeps the type leaves any retyping to the catalogue.
            step = replace(step, old=stored, new=stored if old.type == new.type or new.type is None else new)
        if (
            self._is_source_given
            or (shows_its_age and held.type == old.type)
            or not (step.values or step.scale or step.wraps)
        ):
            self._engine.apply_to(step, held)
        elif (change := self._describe_image(step, held)) and (isinstance(step, Remap) or True in self._verdicts(step)):
            self._ask_for_source(held, step, change)

    def _describe_image(self, step: Convert, held: Property) -> str | None:
        """None if the value stays as it is."""
        try:
            image = self._engine.image_of(held.value, step)
        except NoImage:
            return "it cannot stay"
        return None if step.new.is_same(held.value, image) else f"it should become {show(image)}"

    def _known_pairs(self, step: Remap, held: Property) -> list[tuple[Any, Any]]:
        """Each item with what it becomes, unless all stay. What the table cannot settle is warned of."""
        field, item_type, pairs = stored_field(held), held.type.item if held.type else "", []
        if held.slot.holds_objects:
            return []
        for item in held.items():
            results = list(dict.fromkeys(new for old, new in step.values if field.is_same(item, old)))
            image = read_value(item_type, results[0]) if len(results) == 1 else UNREADABLE
            pairs.append((item, item if image is UNREADABLE else image))
            if results and image is UNREADABLE:
                options = " or ".join(map(show, results))
                self._decline(held, step, f"it turns {show(item)} into {options}, which is not one {item_type}")
            elif not results and step.unchanged is not None and not _is_among(field, item, step.unchanged):
                self._doubt_value(step, held, item)
        return pairs if any(old != new for old, new in pairs) else []

    def _doubt_value(self, step: Remap, held: Property, item: Any) -> None:
        subject = step.type, way_of(step)
        last = [one for one in self._itinerary.steps if (one.type, way_of(one)) == subject][-1]
        current = [*(step.unchanged or ()), *(new for _, new in step.values)]
        if self._verdicts(step) == {True}:
            self._decline(held, step, f"it does not know {show(item)}" + (f" ({step.why})" if step.why else ""))
        elif True in self._verdicts(step) and step is last and not _is_among(stored_field(held), item, current):
            self._ask_for_source(held, step, "its meaning may have changed")


def _is_among(field: WireField, item: Any, values: Sequence[Any]) -> bool:
    return any(field.is_same(item, value) for value in values)


def _along(found: Object, way: Sequence[str]) -> list[Property]:
    """The properties at the end of a way. Only `$fields` can have more than one."""
    number = name_hash(way[0])
    present = found.properties(lambda slot: slot.hash == number)
    if not way[1:]:
        return present
    child = child_of(present[0]) if present else None
    return _along(child, way[1:]) if child else []
