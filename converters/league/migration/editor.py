"""Edit a League document for one group of its classes, and report each change where the value first stood."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from operator import is_
from typing import Any, Self, cast

from rigform.converters.league.migration.group_plan import GroupPlan
from rigform.converters.league.migration.object_index import ObjectIndex, with_contents
from rigform.converters.league.migration.retyping import NameFinder, Retyping
from rigform.schemas.core.codes import CONVERTED, DEFAULT_WRITTEN, RENAMED
from rigform.schemas.core.findings import Severity
from rigform.schemas.core.pointer import pointer_step
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue, PropertyRevision
from rigform.schemas.league.changes.steps import OWN_STEPS, WireField
from rigform.schemas.league.document.defaults import is_default
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.walk import Object, Property, value_of
from rigform.schemas.league.rules.repeats import repeated_keys
from rigform.schemas.league.wire.hashing import Hasher, name_hash
from rigform.schemas.league.wire.types import WireType
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.move import Move
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import Field, place_of, show
from rigform.schemas.model.view import ObjectView, Report, StepFunction, children_along


@dataclass(frozen=True, kw_only=True, eq=False)
class RemovedField(WireField):
    """One property that is to go. An embed is at its default if all that it holds is."""

    held: Property
    catalogue: Catalogue
    build: int

    def is_default(self, value: Any) -> bool:
        return self.revision is not None and is_default(self.catalogue, self.held, self.revision, self.build)


def stored_field(held: Property | Slot, hasher: Hasher | None = None) -> WireField:
    """A property with the type that the document has for it, whatever any version declares."""
    return WireField(name=held.key, revision=PropertyRevision(0, None, held.type, hasher=hasher) if held.type else None)


def name_of(held: Property) -> str:
    """A property's key, or for a record of a PTCH, its path."""
    return held.slot.key if held.owner else show(held.values["path"])


class LeagueEditor(Report):
    def __init__(
        self, index: ObjectIndex, plan: GroupPlan, functions: Mapping[str, StepFunction], find_names: NameFinder
    ) -> None:
        super().__init__(functions)
        self.index, self.plan, self.find_names = index, plan, find_names
        self.has_changed_data = False
        self.has_unnoted_changes = False
        """A plugin's step has run, which tells the index nothing."""
        self.hashed: dict[str, str] = {}
        """The text behind each hash that was made."""
        self.arrived: set[tuple[int, int]] = set()
        self.departed: set[tuple[int, int]] = set()
        """The identity of an object's values, and the hash of a property that came or went."""
        self.old_classes: dict[int, int | None] = {}
        """By the same identity. None for an object that a step made."""
        self.settled: set[int] = set()
        """By the same identity, the objects whose numbers are the target's already."""
        self.moved_paths: dict[tuple[int, str], tuple[object, str]] = {}
        """By the same identity and a key that came to it. The values are held, so that no others take their identity."""

    def note_change(self) -> None:
        self.has_changed_data = True
        self.index.changes += 1

    def view(self, part: Object | Property) -> "LeagueView":
        return LeagueView(self, part.owner, part) if isinstance(part, Property) else LeagueView(self, part, None)

    def apply(self, step: Step, part: Object | Property) -> None:
        step.apply(self.view(part), self)

    def call(self, name: str, view: ObjectView) -> None:
        """Our own steps report all that they do, so they need no copy to compare with."""
        if name.startswith(OWN_STEPS):
            self._functions[name](view, self)
        else:
            super().call(name, view)
            self.index.changes += 1
            self.has_unnoted_changes = True

    def say_of(self, part: Object | Property, rule: Rule, message: str, severity: Severity | None = None) -> None:
        self.say(self.view(part), name_of(part) if isinstance(part, Property) else None, message, rule, severity)

    def lose_property(self, held: Property, reason: str) -> None:
        self.lose(self.view(held), name_of(held), reason)

    def convert_value(self, value: Any, conversion: Conversion) -> Any:
        """Convert a value to another wire type. Raises NotConvertible."""
        return Retyping(value, conversion, self.find_names).value

    def remove(self, part: Object | Property) -> None:
        """Remove an object or a property, with no finding. An object takes its property along, unless that is a container."""
        if isinstance(part, Property):
            self.view(part).take(name_of(part))
            return
        self.note_change()
        self.index.gone.update(with_contents([part]))
        if (stale := part.holder) is None:
            data = self.index.walker.document.data
            data["entries"] = [entry for entry in data["entries"] if entry is not part.values]
            return
        peers = stale.owner.properties() if stale.owner else self.index.walker.records()
        held = next(one for one in peers if one.values is stale.values and one.hash == stale.hash)
        if held.type is None or held.type.container is None:
            self.remove(held)
        elif held.type.key:
            held.set([pair for pair in held.value if pair["value"] is not part.values])
        else:
            held.set(value_of(held.type, [item for item in held.items() if item is not part.values]))

    def shorten(self, held: Property, length: int) -> None:
        self.note_change()
        self.index.gone.update(with_contents(found for found in held.objects() if (found.index or 0) >= length))
        held.set(held.value[:length])

    def substitute(self, found: Object, olds: list[Property], news: list[tuple[WireField, Any]]) -> None:
        """Replace properties, with no finding. The new ones stand where the first of the old ones stood."""
        places = [(id(held.values), held.key) for held in olds]
        others = list(dropwhile(lambda held: (id(held.values), held.key) != places[0], found.properties()))
        for held in olds:
            self.remove(held)
        for field, value in news:
            self.view(found).put(field, value)
        for held in (held for held in others if (id(held.values), held.key) not in places):
            if held.index is None:
                found.values[held.key] = found.values.pop(held.key)
            else:
                found.values["$fields"].sort(key=partial(is_, held.values))

    def set_class(self, found: Object, class_name: str) -> None:
        self.note_change()
        self.old_classes.setdefault(id(found.values), found.class_hash)
        for held in found.properties():
            _state_classes(held)
        found.set_class(class_name)
        self.index.note_class(found, is_new=False)

    def write_moved_default(self, step: Move, found: Object) -> None:
        """Write out a property that is left out, and has another default in its new place."""
        old, holder = step.source[-1], children_along(self.view(found), step.target[:-1], [])[-1]
        holder.put(replace(old, name=step.target[-1].name), deepcopy(old.default))
        message = f"{place_of(step.source)} is left out, so its default, {show(old.default)}, is written to {place_of(step.target)}"
        self.say_of(found, DEFAULT_WRITTEN, message)

    def nest(self, step: Move, held: Property) -> None:
        """Move a property into a child that takes its name."""
        view, value_type, value = self.view(held), cast(WireType, held.type), held.value
        self.say_of(held, RENAMED, f"{held.key} moved to {place_of(step.target)} ({step.why})")
        _state_classes(held)
        view.put(step.target[0], step.target[0].blank())
        child = cast(Object, child_of(held))
        self.old_classes[id(child.values)] = None
        self.moved_paths[id(child.values), step.target[1].name] = child.values, view.path_of(held.key)
        child.add(step.target[1].name, value_type, value)
        self.index.note_class(child, is_new=True)

    def unnest(self, step: Move, held: Property) -> None:
        child = cast(Object, held.owner)
        holder = cast(Property, cast(Object, cast(Property, child.holder).owner).find(step.target[0].name))
        for other in child.properties(lambda slot: slot.hash != held.hash):
            self.lose_property(other, f"{held.key} takes the place of {child.class_name} before {step.version}")
        self.say_of(held, RENAMED, f"{place_of(step.source)} moved to {holder.key} ({step.why})")
        self.index.gone[id(child.values)] = child
        _state_classes(held)
        self.view(holder).put(stored_field(replace(held.slot, key=holder.key)), held.value)


class LeagueView(ObjectView):
    """An object whose keys are hashes and whose values have wire types, or a record of a PTCH."""

    def __init__(self, editor: LeagueEditor, found: Object | None, focus: Property | None) -> None:
        """View an object. `focus` is the property in hand: `$fields` can have a key twice, and a record has none."""
        self._editor, self._index, self.found, self._focus = editor, editor.index, cast(Object, found), focus
        self.type, self.values = (found.class_name or "", found.values) if found else ("", cast(Property, focus).values)
        self._path = ""
        self._retyping: Retyping | None = None
        self._last: tuple[str, int, Property | None] = "", -1, None
        """A step asks for one key several times. This has the key, the count of changes, and what was found."""

    @property
    def path(self) -> str:  # type: ignore[override]
        self._path = self._path or (
            self._index.first_path(self.found) if self.found else cast(Property, self._focus).path
        )
        return self._path

    def _find(self, key: str) -> Property | None:
        focus = self._focus
        if focus and (not focus.owner or focus.slot.hash == name_hash(key)):
            return focus
        if self._last[0] != key or self._last[1] != self._index.changes:
            self._last = key, self._index.changes, self.found.find(key)
        return self._last[2]

    def _held(self, key: str) -> Property:
        return cast(Property, self._find(key))

    def key_of(self, field: Field) -> str | None:
        return name_of(held) if (held := self._find(field.name)) else None

    def path_of(self, key: str) -> str:
        if moved := self._editor.moved_paths.get((id(self.values), key)):
            return moved[1]
        held = self._find(key) if self._focus or "$fields" in self.values else None
        return self._index.first_path_of(held) if held and held.index is not None else self.path + pointer_step(key)

    def get(self, key: str) -> Any:
        return self._held(key).value

    def take(self, key: str) -> Any:
        held = self._held(key)
        self._editor.note_change()
        self._index.gone.update(with_contents(held.objects()))
        self._editor.departed.add((id(self.values), held.hash))
        if held.owner:
            held.remove()
        else:
            data = self._index.walker.document.data
            data["patches"] = [record for record in data["patches"] if record is not held.values]
        return held.value

    def put(self, field: Field, value: Any) -> str:
        editor, value_type = self._editor, cast(WireType, cast(WireField, field).type)
        if held := self._find(field.name):
            held.set(value, value_type)
        else:
            held = self.found.add(field.name, value_type, value)
            editor.arrived.add((id(self.values), held.hash))
            editor.old_classes.update((identity, None) for identity, _ in with_contents(held.objects()))
        editor.note_change()
        self._index.note(held, is_new=held is not self._focus)
        if self._retyping and self._retyping.value == value:
            editor.hashed |= {number: text for number, text in self._retyping.hashed.items() if isinstance(text, str)}
        return name_of(held)

    def move(self, key: str, target: Self, field: Field) -> None:
        """The value keeps its wire type."""
        editor, held, path = self._editor, self._held(key), self.path_of(key)
        self._focus = None
        editor.note_change()
        editor.departed.add((id(self.values), held.hash))
        _state_classes(held)
        if self.values is target.values:
            held.rename(field.name)
        else:
            held.remove()
            held = target.found.add(field.name, cast(WireType, held.type), held.value)
        editor.arrived.add((id(target.values), held.hash))
        editor.moved_paths[id(target.values), held.key] = target.values, path
        self._index.note(held, is_new=False)

    def child(self, key: str) -> Self | None:
        return type(self)(self._editor, found, None) if (found := child_of(self._held(key))) else None

    def is_empty(self) -> bool:
        return not self.found.has_properties()

    def retype(self, old: str, new: str, tag: str | None) -> bool:
        self._editor.set_class(self.found, new)
        return True

    def convert_value(self, value: Any, conversion: Conversion) -> Any:
        self._retyping = Retyping(value, conversion, self._editor.find_names)
        return self._retyping.value

    def convert(self, key: str, conversion: Conversion, report: Report) -> None:
        held, step = self._held(key), cast(Convert, conversion)
        image, retyping = self.convert_value(held.value, step), cast(Retyping, self._retyping)
        old, new, value = cast(WireType, held.type), cast(WireType, cast(WireField, step.new).type), held.value
        if old == new and not retyping.hashed and step.new.is_same(value, image):
            return
        if step.values or step.scale or step.wraps:
            types = f", and {old} became {new}" * (old != new)
            message = f"{key} {show(value)} became {show(image)}{types}, by a rule for {step.version}"
            report.say(self, key, message, codes.REMAPPED if step.values else CONVERTED)
        else:
            before = "" if held.objects() else f" {show(value)}"
            after = show(image) if "string" in str(new) else ", ".join(retyping.hashed)
            report.say(self, key, f"{key} went from {old}{before} to {new} {after}".rstrip(), codes.RETYPED)
        if retyping.has_empty_text:
            message = (
                f"an empty string in {key} became 0, which means unset; no source says what the game's own data does"
            )
            report.say(self, key, message, codes.EMPTY_TEXT)
        self.put(step.new, image)
        for finding in (problem.finding() for problem in repeated_keys(held)) if old.key != new.key else ():
            report.findings.append(replace(finding, path=self.path_of(key) + finding.path.removeprefix(held.path)))


def child_of(held: Property) -> Object | None:
    """The object of an embed or a pointer."""
    return (
        held.object(held.value, 0)
        if (slot := held.slot).holds_objects and slot.type and not slot.type.container
        else None
    )


def _state_classes(held: Property) -> None:
    """Write out the classes of a property's objects. Elsewhere, their place would imply another class, or none."""
    for found in held.objects() if held.slot.holds else ():
        found.values.setdefault("$class", found.class_name)
