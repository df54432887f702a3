"""Where each class and each slot stands in a document. With that, a search makes views only of what it finds."""

import weakref
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

from rigform.schemas import compiled
from rigform.schemas.core.memo import Memo
from rigform.schemas.league.document.slots import OwnTypes, Slot, Slots, own_types_in
from rigform.schemas.league.document.walk import Object, Property, SlotTest, Walker, hash_text
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import WireType, packed_type

NO_CLASS = "no class"


class Wanted(NamedTuple):
    """The objects that pass any test."""

    objects: Callable[[Slot | None, str], object] = lambda holder, class_name: False
    """Takes the slot that an object stands in, and its class."""
    slots: SlotTest = lambda slot: False
    """Is asked of each of its properties."""
    length: Callable[[Slot], int | None] = lambda slot: None
    """For a slot that passes: the length of a list that is not wanted after all."""


class Group(bytearray):
    """The numbers of some objects, in order."""

    __slots__ = ("class_name", "slot")

    def __init__(self, slot: Slot | None, class_name: str | None = None) -> None:
        self.slot, self.class_name = slot, class_name

    def take(self) -> Sequence[int]:
        """Give the numbers, and start anew."""
        numbers = array("I", self)
        self.clear()
        return numbers


class Census:
    """It numbers the objects in the order of the document, and shows them where they stood when it was taken."""

    def __init__(self, walker: Walker, earlier: "Census | None" = None) -> None:
        """An `earlier` one of the same walker lends its plans, if no key has got another type in the table since."""
        self.walker, self._tops = walker, walker.top_objects()
        self._plans: _Plans = earlier._plans if earlier else _Plans(walker.slots)
        self._lender = earlier or weakref.finalize(self, self._plans.close)
        self.by_place: dict[tuple[Slot | None, str | None], Sequence[int]] = {}
        """By the slot that they stand in, and their class."""
        self.by_slot: dict[Slot, Sequence[int]] = {}
        self.with_own_types: Sequence[int] = ()
        self.with_listed_fields: Sequence[int] = ()
        self.values: list[dict[str, Any]] = []
        self.identities: Sequence[int] = ()
        """Of the values."""
        self._views: dict[int, Object] = {}
        self._owners: Sequence[int] = ()
        if not (compiled.codecs and not walker.records() and self._take_compiled()):
            self._take()

    def _take(self) -> None:
        self._views = dict(enumerate(self.walker.objects()))
        self.values = [found.values for found in self._views.values()]
        self.identities = array("Q", map(id, self.values))
        numbers = {found: number for number, found in self._views.items()}
        self._owners = [numbers.get(found.holder and found.holder.owner, -1) for found in numbers]  # type: ignore[arg-type]
        by_place: defaultdict[Any, list[int]] = defaultdict(list)
        by_slot: defaultdict[Slot, list[int]] = defaultdict(list)
        slots_of = self.walker.slots.of
        for found, number in numbers.items():
            by_place[found.holder and found.holder.slot, found.class_name].append(number)
            for slot in slots_of(found.class_hash, found.values):
                by_slot[slot].append(number)
        self.with_own_types, self.with_listed_fields = (
            [number for number, values in enumerate(self.values) if key in values] for key in ("$types", "$fields")
        )
        for number in self.with_listed_fields:
            for held in self._views[number].listed_fields():
                by_slot[held.slot].append(number)
        self.by_place, self.by_slot = dict(by_place), dict(by_slot)

    def _take_compiled(self) -> bool:
        plans, tops = self._plans, [top.values for top in self._tops]
        parts: tuple[list[Any], list[Any], list[Any]] = [], [], []
        links = compiled.codecs.take_census(tops, compiled.codecs.new_cache(), plans.top, plans.own_keys, *parts)
        places = sorted(((group.take(), group) for group in plans.places if group), key=lambda found: found[0][0])
        by_slot = {slot: group.take() for slot, group in plans.groups.items() if group}
        with_own_types = plans.with_own_types.take()
        if links is not None:
            self.values, self._groups, self._containers = parts
            self._owners, self._indexes, self.identities = (memoryview(links).cast("q")[start::3] for start in range(3))
            self.by_place = {(group.slot, group.class_name): numbers for numbers, group in places}
            self.by_slot, self.with_own_types = by_slot, with_own_types
        return links is not None

    def view(self, number: int) -> Object:
        """The one view of an object."""
        if (found := self._views.get(number)) is None:
            if (owner := self._owners[number]) < 0:
                found = self._tops[self._indexes[number]]
            else:
                group, slots, outer = self._groups[number], self.walker.slots, self.view(owner)
                # The property may have gone by now.
                holder = Property(slots, outer, group.slot, {group.slot.key: self._containers[number]}, None)
                holder.values = outer.values
                found = Object(slots, self.values[number], group.class_name, holder, self._indexes[number])
            self._views[number] = found
        return found

    def views(self, numbers: Iterable[int]) -> list[Object]:
        """In the order of the document, and each once."""
        return list(map(self.view, sorted({*numbers})))

    def class_name(self, number: int) -> str:
        """An object's class as its view has it now, without making one."""
        return (self._views[number] if number in self._views else self._groups[number]).class_name or NO_CLASS

    def numbers(self, wanted: Wanted) -> set[int]:
        found = set(self.with_listed_fields)
        for (holder, class_name), numbers in self.by_place.items():
            found.update(numbers if class_name is None or wanted.objects(holder, class_name) else ())
        for slot, numbers in self.by_slot.items():
            if not wanted.slots(slot):
                continue
            if length := wanted.length(slot):
                lists = ((number, self.values[number].get(slot.key)) for number in numbers)
                found.update(number for number, items in lists if type(items) is not list or len(items) != length)
            else:
                found.update(numbers)
        return found

    def objects(self, wanted: Wanted) -> list[Object]:
        """At least the wanted objects, and those that hold them."""
        found = latest = self.numbers(wanted)
        while latest := {self._owners[number] for number in latest} - found - {-1}:
            found |= latest
        return self.views(found)

    def directly_in(self, owners: Collection[int]) -> list[int]:
        return [number for number, owner in enumerate(self._owners) if owner in owners] if owners else []

    def properties(
        self, wanted: SlotTest, may_be_wanted: Callable[[Slot, Any], object] | None = None
    ) -> Iterator[Property]:
        """Those of the records, and then of the objects. `may_be_wanted` takes a value, and can spare it a view."""
        yield from (record for record in self.walker.records() if wanted(record.slot))
        slots_in: defaultdict[int, list[Slot]] = defaultdict(list, {number: [] for number in self.with_listed_fields})
        for slot in filter(wanted, self.by_slot):
            for number in self.by_slot[slot]:
                if may_be_wanted is None or may_be_wanted(slot, self.values[number].get(slot.key)):
                    slots_in[number].append(slot)
        for number, slots in sorted(slots_in.items()):
            found = self.view(number)
            if "$fields" in found.values:
                yield from found.properties(wanted)
            elif slots[1:]:
                yield from found.properties(slots.__contains__)
            else:
                yield Property(found.slots, found, slots[0], found.values, None)

    @cached_property
    def by_class(self) -> dict[int, Sequence[int]]:
        """By their hashes, in the order in which they first stand."""
        groups = defaultdict(list)
        for (_, class_name), numbers in self.by_place.items():
            groups[0 if class_name is None else name_hash(class_name)].append(numbers)
        return {
            number: array("I", sorted(chain(*parts))) if parts[1:] else parts[0] for number, parts in groups.items()
        }

    def of_classes(self, hashes: Iterable[int]) -> list[Object]:
        return self.views(chain.from_iterable(self.by_class.get(number, ()) for number in hashes))

    @cached_property
    def class_counts(self) -> Counter[str]:
        counts = Counter[str]()
        for (_, class_name), numbers in self.by_place.items():
            counts[class_name or NO_CLASS] += len(numbers)
        return counts


def objects_with(walker: Walker, wanted: Wanted) -> Iterable[Object]:
    """For a single search. Where a census would make a view of most objects, a walk that keeps none does better."""
    if not compiled.codecs or walker.records():
        return walker.objects()
    census = Census(walker)
    count = sum(
        len(numbers) for (holder, name), numbers in census.by_place.items() if name and wanted.objects(holder, name)
    )
    return census.objects(wanted) if 4 * count < len(census.values) else walker.objects()


class _Plans:
    """What the compiled census asks Python for. It takes the trees in which each object names its class, and has no `$fields`."""

    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self.places: list[Group] = []
        self.groups: Memo[Slot, Group] = Memo(Group)
        self.with_own_types = Group(None)
        self._classes: Memo[Slot | None, Memo[Any, Any]] = Memo(lambda slot: Memo(partial(self._plan_class, slot)))
        self._keys: Memo[tuple[int, OwnTypes], Memo[str, Any]] = Memo(lambda of: Memo(partial(self._plan_key, *of)))
        self.top = self._classes[None]

    def own_keys(self, group: Group, values: dict[str, Any]) -> Memo[str, Any]:
        return self._keys[name_hash(group.class_name), own_types_in(values["$types"])]

    def _plan_class(self, holder: Slot | None, name: Any) -> tuple[Group, None, Memo[str, Any]] | None:
        if type(name) is not str or hash_text(name) != name:
            return None
        self.places.append(Group(holder, name))
        return self.places[-1], None, self._keys[name_hash(name), ()]

    def _plan_key(self, class_hash: int, own_types: OwnTypes, key: str) -> Any:
        if key in ("$class", "$name", "$types"):
            return self.with_own_types if key == "$types" else None, None
        if (slot := self._slots.find(class_hash, own_types, key)) is None or slot.past_types:
            return None
        if slot.type and slot.holds_objects:
            any_of_its_shape = WireType("embed", slot.type.container, slot.type.key and "u8")
            return self.groups[slot], packed_type(any_of_its_shape), self._classes[slot]
        return self.groups[slot]

    def close(self) -> None:
        """The memos refer to each other, so only the collector would free them and the document."""
        for memo in (*self._classes.values(), *self._keys.values()):
            memo.clear()
        vars(self).clear()
