"""The engine, for objects whose keys are hashes and whose values have wire types."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from operator import is_
from typing import Any, cast

from rigform.converters.league.migration.census import Census, with_contents
from rigform.converters.league.migration.legs import Leg
from rigform.converters.league.migration.retyping import NameFinder, Retyping
from rigform.converters.migration.engine import Engine, StepFunction
from rigform.schemas.core.codes import CONVERTED, DEFAULT_WRITTEN, RENAMED
from rigform.schemas.core.findings import Severity
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue, PropertyRevision
from rigform.schemas.league.checks import repeated_keys
from rigform.schemas.league.defaults import is_default
from rigform.schemas.league.field import WireField
from rigform.schemas.league.hashing import DeclaredHasher, name_hash
from rigform.schemas.league.slots import Slot
from rigform.schemas.league.steps import OWN_STEPS
from rigform.schemas.league.walk import Object, Property, value_of
from rigform.schemas.league.wire_types import WireType
from rigform.schemas.model.changelog import place_of
from rigform.schemas.model.fields import Field, show
from rigform.schemas.model.steps import Call, Convert, Move, RenameType, Step


@dataclass(frozen=True, kw_only=True, eq=False)
class DoomedField(WireField):
    """Of one property that is to go. An embed is at its default if all that it holds is."""

    held: Property
    catalogue: Catalogue
    build: int

    def is_default(self, value: Any) -> bool:
        return self.revision is not None and is_default(self.catalogue, self.held, self.revision, self.build)


def stored_field(held: Property | Slot, hasher: DeclaredHasher | None = None) -> WireField:
    """With the type that the document has for it, whatever any version declares."""
    return WireField(name=held.key, revision=PropertyRevision(0, None, held.type, hasher=hasher) if held.type else None)


def name_of(held: Property) -> str:
    """Its key, or for a record of a PTCH, its path."""
    return held.key if held.owner else show(held.values["path"])


class LeagueEngine(Engine):
    """It makes the steps of one leg."""

    def __init__(self, census: Census, leg: Leg, functions: Mapping[str, StepFunction], find_names: NameFinder) -> None:
        super().__init__(census.walker.document.data, functions)
        self.census, self.leg, self.find_names = census, leg, find_names
        self.has_changed_data = False
        self.hashed: dict[str, str] = {}
        """The text behind each hash that was made."""
        self.arrived: set[tuple[int, int]] = set()
        self.departed: set[tuple[int, int]] = set()
        """The identity of an object's values, and the hash of a property that came or went."""
        self.old_classes: dict[int, int | None] = {}
        """By the same identity. None for an object that a step made."""
        self.settled: set[int] = set()
        """By the same identity, the objects whose numbers are the target's already."""
        self._views: dict[int, Object] = {}
        self._focus: Property | None = None
        """The property in hand. An object's `$fields` can have several of one key, and a record has none."""
        self._retyping: Retyping | None = None

    # From views to the engine's objects and keys.

    def owner(self, found: Object) -> TypedObject:
        self._views[id(found.values)] = found
        return TypedObject(found.class_name or "", found.values, self.census.first_path(found))

    def view(self, owner: TypedObject) -> Object:
        return self._views[id(owner.values)]

    def place(self, part: Object | Property) -> tuple[TypedObject, str | None]:
        if isinstance(part, Object):
            self._focus = None
            return self.owner(part), None
        self._focus = part
        return self.owner(part.owner) if part.owner else TypedObject("", part.values, part.path), name_of(part)

    def apply_to(self, step: Step, part: Object | Property) -> None:
        self.apply(step, self.place(part)[0])

    def say_of(self, part: Object | Property, rule: Rule, message: str, severity: Severity | None = None) -> None:
        self.say(*self.place(part), message, rule, severity)

    def lose_property(self, held: Property, reason: str) -> None:
        self.lose(self.place(held)[0], name_of(held), reason)

    def remove(self, part: Object | Property) -> None:
        """Without a word. An object takes its property along, unless that is a container."""
        if isinstance(part, Property):
            self.take(self.place(part)[0], name_of(part))
            return
        self.has_changed_data = True
        self.census.gone.update(with_contents([part]))
        if (stale := part.holder) is None:
            self.data["entries"] = [entry for entry in self.data["entries"] if entry is not part.values]
            return
        peers = stale.owner.properties() if stale.owner else self.census.walker.records()
        held = next(one for one in peers if one.values is stale.values and one.hash == stale.hash)
        if held.type is None or held.type.container is None:
            self.remove(held)
        elif held.type.key:
            held.set([pair for pair in held.value if pair["value"] is not part.values])
        else:
            held.set(value_of(held.type, [item for item in held.items() if item is not part.values]))

    def shorten(self, held: Property, length: int) -> None:
        self.has_changed_data = True
        self.census.gone.update(with_contents(found for found in held.objects() if (found.index or 0) >= length))
        held.set(held.value[:length])

    def substitute(self, found: Object, olds: list[Property], news: list[tuple[WireField, Any]]) -> None:
        """Without a word. The new properties stand where the first of the old ones stood."""
        places = [(id(held.values), held.key) for held in olds]
        others = list(dropwhile(lambda held: (id(held.values), held.key) != places[0], found.properties()))
        for held in olds:
            self.remove(held)
        owner, _ = self.place(found)
        for field, value in news:
            self.put(owner, field, value)
        for held in (held for held in others if (id(held.values), held.key) not in places):
            if held.index is None:
                found.values[held.key] = found.values.pop(held.key)
            else:
                found.values["$fields"].sort(key=partial(is_, held.values))

    def set_class(self, found: Object, class_name: str) -> None:
        old_class, self.has_changed_data = found.class_hash, True
        self.old_classes.setdefault(id(found.values), old_class)
        for held in found.properties():
            _state_classes(held)
        found.set_class(class_name)
        self.census.note_class(found, old_class)

    def write_moved_default(self, step: Move, owner: TypedObject) -> None:
        """Of a property that is left out, and has another default in its new place."""
        old, holder = step.source[-1], self._way(owner, step.target, makes=True)[-1]
        self.put(holder, replace(old, name=step.target[-1].name), deepcopy(old.default))
        message = f"{place_of(step.source)} is left out, so its default, {show(old.default)}, is written to {place_of(step.target)}"
        self.say(owner, None, message, DEFAULT_WRITTEN)

    def nest(self, step: Move, held: Property) -> None:
        """Into a child that takes its name."""
        owner, value_type, value = self.place(held)[0], cast(WireType, held.type), held.value
        self.say_of(held, RENAMED, f"{held.key} moved to {place_of(step.target)} ({step.why})")
        _state_classes(held)
        self.put(owner, step.target[0], step.target[0].blank())
        child = cast(Object, child_of(held))
        self.old_classes[id(child.values)] = None
        self._old_paths[id(child.values), step.target[1].name] = child.values, self.path_of(owner, held.key)
        child.add(step.target[1].name, value_type, value)
        self.census.note_class(child)

    def unnest(self, step: Move, held: Property) -> None:
        child = cast(Object, held.owner)
        holder = cast(Property, cast(Object, cast(Property, child.holder).owner).find(step.target[0].name))
        for other in child.properties(lambda slot: slot.hash != held.hash):
            self.lose_property(other, f"{held.key} takes the place of {child.class_name} before {step.version}")
        self.say_of(held, RENAMED, f"{place_of(step.source)} moved to {holder.key} ({step.why})")
        self.census.gone[id(child.values)], self.census.is_reshaped = child, True
        _state_classes(held)
        self.put(self.place(holder)[0], stored_field(replace(held.slot, key=holder.key)), held.value)

    def _call(self, step: Call, owner: TypedObject) -> None:
        """Our own steps report all that they do, so they need no copy to compare with."""
        if step.name and step.name.startswith(OWN_STEPS):
            self._functions[step.name](owner, self)
        else:
            super()._call(step, owner)

    def _held(self, owner: TypedObject, key: str) -> Property | None:
        focus = self._focus
        if (
            focus
            and (focus.owner or focus).values is owner.values
            and (not focus.owner or focus.hash == name_hash(key))
        ):
            return focus
        return self.view(owner).find(key)

    def _existing(self, owner: TypedObject, key: str) -> Property:
        return cast(Property, self._held(owner, key))

    # How objects hold their fields.

    def path_of(self, owner: TypedObject, key: str) -> str:
        held = self._held(owner, key)
        if held and held.index is not None and (id(owner.values), key) not in self._old_paths:
            return self.census.first_path_of(held)
        return super().path_of(owner, key)

    def key_of(self, owner: TypedObject, field: Field) -> str | None:
        held = self._held(owner, field.name)
        return name_of(held) if held else None

    def value_of(self, owner: TypedObject, key: str) -> Any:
        return self._existing(owner, key).value

    def take(self, owner: TypedObject, key: str) -> Any:
        held, self.has_changed_data = self._existing(owner, key), True
        self.census.gone.update(with_contents(held.objects()))
        self.departed.add((id(owner.values), held.hash))
        if held.owner:
            held.remove()
        else:
            self.data["patches"] = [record for record in self.data["patches"] if record is not held.values]
        return held.value

    def put(self, owner: TypedObject, field: Field, value: Any) -> str:
        value_type, self.has_changed_data = cast(WireType, cast(WireField, field).type), True
        if held := self._held(owner, field.name):
            held.set(value, value_type)
        else:
            held = self.view(owner).add(field.name, value_type, value)
            self.arrived.add((id(owner.values), held.hash))
            self.old_classes.update((identity, None) for identity, _ in with_contents(held.objects()))
        self.census.note(held, is_new=held is not self._focus)
        if self._retyping and self._retyping.value == value:
            self.hashed |= {number: text for number, text in self._retyping.hashed.items() if isinstance(text, str)}
        return name_of(held)

    def transfer(self, source: TypedObject, key: str, target: TypedObject, field: Field) -> str:
        """It keeps its wire type."""
        held, self.has_changed_data, self._focus = self._existing(source, key), True, None
        self.departed.add((id(source.values), held.hash))
        self.census.is_reshaped |= held.slot.holds_objects
        _state_classes(held)
        if source.values is target.values:
            held.rename(field.name)
        else:
            held.remove()
            held = self.view(target).add(field.name, cast(WireType, held.type), held.value)
        self.arrived.add((id(target.values), held.hash))
        self.census.note(held, is_new=False)
        return held.key

    def child(self, owner: TypedObject, key: str) -> TypedObject | None:
        found = child_of(self._existing(owner, key))
        return self.owner(found) if found else None

    def is_empty(self, found: TypedObject) -> bool:
        return not self.view(found).properties()

    def rename_type(self, step: RenameType, owner: TypedObject) -> None:
        self.say(owner, None, f"{step.type} became {step.to}", RENAMED)
        self.set_class(self.view(owner), step.to)

    def image_of(self, value: Any, step: Convert, path: str | None = None) -> Any:
        self._retyping = Retyping(value, step, self.find_names)
        return self._retyping.value

    def put_image(self, step: Convert, owner: TypedObject, key: str, image: Any) -> None:
        held, retyping = self._existing(owner, key), cast(Retyping, self._retyping)
        old, new, value = cast(WireType, held.type), cast(WireType, cast(WireField, step.new).type), held.value
        if old == new and not retyping.hashed and step.new.is_same(value, image):
            return
        if step.values or step.scale or step.wraps:
            types = f", and {old} became {new}" * (old != new)
            message = f"{key} {show(value)} became {show(image)}{types}, by a rule for {step.version}"
            self.say(owner, key, message, codes.REMAPPED if step.values else CONVERTED)
        else:
            before = "" if held.objects() else f" {show(value)}"
            after = show(image) if "string" in str(new) else ", ".join(retyping.hashed)
            self.say(owner, key, f"{key} went from {old}{before} to {new} {after}".rstrip(), codes.RETYPED)
        if retyping.has_empty_text:
            message = (
                f"an empty string in {key} became 0, which means unset; no source says what the game's own data does"
            )
            self.say(owner, key, message, codes.EMPTY_TEXT)
        self.put(owner, step.new, image)
        for finding in repeated_keys(held) if old.key != new.key else ():
            self.findings.append(replace(finding, path=self.path_of(owner, key) + finding.path.removeprefix(held.path)))


def child_of(held: Property) -> Object | None:
    """The object of an embed or a pointer."""
    return next(iter(held.objects()), None) if held.type and held.type.container is None else None


def _state_classes(held: Property) -> None:
    """Elsewhere, the place of its objects would imply another class, or none."""
    for found in held.objects():
        found.values.setdefault("$class", found.class_name)
