"""The objects of a document that is being migrated, and the properties that each class has in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count

from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.walk import Object, Property


class ObjectIndex:
    """A census, and what has come since. With it, a step that concerns nothing in the document costs nothing."""

    def __init__(self, census: Census) -> None:
        self.walker, self.as_given = census.walker, census
        self.gone: dict[int, Object] = {}
        """By the identity of their values, like all that is kept of objects here."""
        self.changes = 0
        """How many there have been."""
        self._field_paths: dict[int, tuple[object, str]] = {}
        self._start_from(census)

    def _start_from(self, census: Census) -> None:
        self._census, self._changes_at_census = census, self.changes
        # A new type in the table would reach the properties that have none there, and are still to be migrated.
        self.walker.slots.has_table &= all(slot.is_stated and slot.type for slot in census.by_slot)
        self.newcomers: dict[int, list[Object]] = {number: [] for number in census.by_class}
        """For each class in the document, the objects that have come to it since the census."""
        self.slots_of: defaultdict[tuple[int, int], set[Slot]] = defaultdict(set)
        """By the hashes of a class and a property."""
        self._arrivals: set[tuple[int, int]] = set()
        """By the same, the properties that have come to some object since the census."""
        for slot in census.by_slot:
            self.slots_of[slot.class_hash, slot.hash].add(slot)
        for held in (held for found in census.views(census.with_listed_fields) for held in found.properties()):
            self._field_paths.setdefault(id(held.values), (held.values, held.path))

    def census(self) -> Census:
        """A census of the document as it is now."""
        if self.changes != self._changes_at_census:
            self._start_from(Census(self.walker, self.as_given))
        return self._census

    def of_class(self, class_hash: int, with_property: int | None = None) -> list[Object]:
        """The objects of a class that are still there. `with_property` may leave out those that lack one."""
        census, numbers = self._census, self._census.by_class.get(class_hash, ())
        newcomers = self.newcomers[class_hash]
        if with_property is not None:
            slots = self.slots_of[class_hash, with_property]
            if (class_hash, with_property) not in self._arrivals:
                numbers = sorted(chain(*(census.by_slot[slot] for slot in slots)))
            lacks_it = {"$fields", *(slot.key for slot in slots)}.isdisjoint
            numbers = [number for number in numbers if not lacks_it(census.values[number])]
            newcomers = [found for found in newcomers if not lacks_it(found.values)]
        objects = dict.fromkeys(chain(map(census.view, numbers), newcomers))
        return [found for found in objects if found.class_hash == class_hash and id(found.values) not in self.gone]

    @property
    def has_listed_fields(self) -> bool:
        return bool(self._field_paths)

    def note(self, held: Property, *, is_new: bool) -> None:
        """A property came, or changed its name or type. `is_new` if its objects were not in the document."""
        self.slots_of[hashes := (held.slot.class_hash, held.slot.hash)].add(held.slot)
        self._arrivals.add(hashes)
        for found in held.objects() if is_new else ():
            self.note_class(found, is_new=True)

    def note_class(self, found: Object, *, is_new: bool) -> None:
        self.newcomers.setdefault(found.class_hash, []).append(found)
        for held in found.properties():
            self.note(held, is_new=is_new)

    @cached_property
    def _first_numbers(self) -> dict[int, int]:
        return dict(zip(self.as_given.identities, count()))

    def first_path(self, found: Object) -> str:
        """Find where an object stood in the document as it was given."""
        if (number := self._first_numbers.get(id(found.values))) is not None:
            return self.as_given.view(number).path
        holder = found.holder
        return self.first_path_of(holder) + holder.item_step(found.index) if holder else found.path

    def first_path_of(self, held: Property) -> str:
        if held.index is not None and id(held.values) in self._field_paths:
            return self._field_paths[id(held.values)][1]
        return self.first_path(held.owner) + held.step if held.owner else held.path


def with_contents(objects: Iterable[Object]) -> Iterator[tuple[int, Object]]:
    """List each object and all that it holds, by the identity of its values."""
    for found in objects:
        yield id(found.values), found
        yield from with_contents(inner for held in found.properties() for inner in held.objects())


def settle_types(census: Census) -> dict[str, dict[str, str]]:
    """Bring a bin's table of types up to date in place. Packing all the data anew would take longer than migrating it.

    As in a bin that is read, the table has the first type of each property, and `$types` have any other.
    """
    table: dict[int, tuple[str, dict[int, tuple[str, str]]]] = {}

    def own_types_of(found: Object) -> dict[str, str]:
        own_types = {}
        for slot in found.slots.of(found.class_hash, found.values):
            if slot.type:
                _, types = table.setdefault(found.class_hash, (str(found.class_name), {}))
                if types.setdefault(slot.hash, (slot.key, spelling := str(slot.type)))[1] != spelling:
                    own_types[slot.key] = spelling
        return own_types

    for number in sorted({numbers[0] for numbers in census.by_slot.values()}):
        own_types_of(census.view(number))
    first = {(owner, number): kept for owner, (_, types) in table.items() for number, (_, kept) in types.items()}
    odd = (numbers for one, numbers in census.by_slot.items() if first.get((one.class_hash, one.hash)) != str(one.type))
    exceptions = [(found, own_types_of(found)) for found in census.views(chain(*odd))]
    for number in census.with_own_types:
        census.values[number].pop("$types", None)
    for found, own_types in exceptions:
        found.values.update({"$types": own_types} if own_types else {})
    return {name: dict(types.values()) for name, types in table.values()}
