"""The shape of a League document at one version, built from a catalogue."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.league.catalogue.classes import Catalogue, ClassHistory, PropertyHistory
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.league.wire.shapes import bin_shape, container_shape, plain_shape
from rigform.schemas.league.wire.types import OBJECTS, WireType
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes import Described, Named, Shape
from rigform.schemas.model.shapes.variants import AllOf, AnyOf, Holding, Variants


class UsedClass(NamedTuple):
    """A class as some files have it."""

    spelling: str
    types: dict[str, list[WireType]]
    """By each spelling of a property."""


def _any_case(text: str) -> str:
    return "".join(f"[{char.lower()}{char.upper()}]" if char.isalpha() else char for char in text)


def _spellings(history: ClassHistory | PropertyHistory) -> str:
    """A pattern for its name in any letter case, and for its hash with or without padding."""
    return "|".join([*([_any_case(history.name)] if history.name else []), f"0[xX]0*{_any_case(f'{history.hash:x}')}"])


def _reserved_keys() -> dict[str, Shape]:
    field = shapes.Record(
        {"key": plain_shape("hash"), "type": shapes.Text(), "value": shapes.Anything()}, ["key", "type", "value"]
    )
    return {
        "$class": Described(plain_shape("hash"), description="The object's class, where nothing else implies it."),
        "$types": Described(shapes.MapOf(shapes.Text()), description="The types that nothing else gives."),
        "$fields": Described(shapes.ListOf(field), description="The properties of an object that repeats one."),
    }


def object_shape() -> Shape:
    """An object of any class."""
    return shapes.OpenRecord(_reserved_keys(), {})


class ClassShapes:
    """The shapes of classes. With `used`, only those are told apart, and their files give the types that the catalogue lacks."""

    def __init__(self, catalogue: Catalogue, build: int, used: Mapping[int, UsedClass] | None = None) -> None:
        self._catalogue, self._build, self._used = catalogue, build, used

    def of_bin(self) -> Shape:
        name = Described(plain_shape("link"), description="The entry's name.")
        heading = shapes.OpenRecord({"$name": name, **_reserved_keys()}, {}, ["$name", "$class"])
        return bin_shape(AllOf(heading, self._any_object()))

    def _any_object(self) -> Shape:
        """The shape of any object. One of an unknown class may still hold objects of known ones."""

        def build() -> Shape:
            value: Shape = Named("any-value", lambda: Holding(self._any_object(), value))
            known = self._used or [number for number in BUILT_IN.classes if self._exists(number)]
            return self._variants(known, shapes.OpenRecord(_reserved_keys(), {}, others=value))

        return Named("any-object", build)

    def _exists(self, class_hash: int) -> bool:
        return class_hash in self._catalogue.classes and bool(self._catalogue.classes[class_hash].at(self._build))

    def _name(self, class_hash: int) -> str:
        used = (self._used or {}).get(class_hash)
        is_known = class_hash in self._catalogue.classes
        return used.spelling if used and not is_known else self._catalogue.class_name(class_hash)

    def _variants(self, classes: Iterable[int], otherwise: Shape) -> Shape:
        def spellings(number: int) -> list[str]:
            used = [self._used[number].spelling] if self._used else []
            return list(dict.fromkeys([self._name(number), *used, NAME.hex(number)]))

        return Variants("$class", [(spellings(number), self.of_class(number)) for number in classes], otherwise)

    @cached_property
    def _subclasses(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for number in filter(self._exists, self._used or self._catalogue.classes):
            for base in self._catalogue.lineage(number, self._build)[1:]:
                found.setdefault(base, []).append(number)
        return found

    def _object(self, holds: int | None, *, is_pointer: bool) -> Shape:
        if holds is None:
            return self._any_object()
        if self._used and holds not in self._used and holds not in self._subclasses:
            return object_shape()
        if not (is_pointer and holds in self._subclasses):
            return self.of_class(holds)
        return Named(f"any-{self._name(holds)}", lambda: self._variants(self._subclasses[holds], self.of_class(holds)))

    def of_class(self, class_hash: int, *, is_root: bool = False) -> Shape:
        history = self._catalogue.classes.get(class_hash)
        if history is None and class_hash not in (self._used or ()):
            return object_shape()
        if history and history.at(self._build) is None:
            return _absent(self._catalogue, history, self._build)

        def record() -> Shape:
            properties = self._catalogue.properties(class_hash, self._build).values()
            fields = {found.spelling: self._property(found) for found in properties}
            spellings = {found.spelling: _spellings(found) for found in properties}
            if self._used:  # A validator tries each pattern on each key, which takes minutes on a real skin.
                fields, spellings = self._by_used_spelling(class_hash, fields), {}
            built = shapes.OpenRecord(fields | _reserved_keys(), spellings, needs_known_field=is_root and bool(fields))
            return Described(built, description=(history.meaning if history else None) or None)

        return record() if is_root else Named(self._name(class_hash), record)

    def _by_used_spelling(self, class_hash: int, declared: dict[str, Shape]) -> dict[str, Shape]:
        by_hash = {name_hash(key): shape for key, shape in declared.items()}
        used = self._used[class_hash].types if self._used and class_hash in self._used else {}
        for key, types in used.items():
            choices = [self._value(one, None, None) for one in types]
            declared[key] = by_hash.setdefault(name_hash(key), choices[0] if len(choices) == 1 else AnyOf(choices))
        return declared | {NAME.hex(number): shape for number, shape in by_hash.items()}

    def _property(self, history: PropertyHistory) -> Shape:
        if (revision := history.at(self._build)) is None:
            return _absent(self._catalogue, history, self._build)
        facts = f"Type: {revision.type}. Hash: 0x{history.hash:08x}."
        description = f"{describe_property(self._catalogue, history)} {facts}".strip()
        shape = self._value(revision.type, revision.holds, revision.length)
        return Described(shape, description=description, default=revision.default)

    def _value(self, value_type: WireType, holds: int | None, length: int | None) -> Shape:
        is_pointer = value_type.item == "pointer"
        item = (
            self._object(holds, is_pointer=is_pointer) if value_type.item in OBJECTS else plain_shape(value_type.item)
        )
        return container_shape(value_type, shapes.ByType(item, null=shapes.Null()) if is_pointer else item, length)


def _absent(catalogue: Catalogue, history: ClassHistory | PropertyHistory, build: int) -> Shape:
    """Outside the built-in classes, `validate` only warns of a leftover."""
    reason = catalogue.explain_absence(history, build)
    if history.is_built_in:
        return shapes.Refused(NOT_IN_VERSION, reason)
    return Described(shapes.Anything(), description=reason, deprecated=True)


def describe_property(catalogue: Catalogue, history: PropertyHistory) -> str:
    parts = [history.meaning, f"Unit: {history.unit}." if history.unit else ""]
    if history.sensible:
        low, high = history.sensible
        parts.append(f"From {low} to {high}." if high is not None else f"{low} or more.")
    return " ".join(filter(None, parts))
