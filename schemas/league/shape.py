"""The shape of a League document at one version, built from a catalogue."""

from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.league.catalogue import Catalogue, ClassHistory, PropertyHistory
from rigform.schemas.league.value_shapes import bin_shape, container_shape, plain_shape
from rigform.schemas.league.wire_types import OBJECTS
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes import Described, Named, Shape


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


def league_bin_shape() -> Shape:
    name = Described(plain_shape("link"), description="The entry's name.")
    return bin_shape(shapes.OpenRecord({"$name": name, **_reserved_keys()}, {}, ["$name", "$class"]))


def class_shape(catalogue: Catalogue, class_hash: int, build: int, *, is_root: bool = False) -> Shape:
    history = catalogue.classes.get(class_hash)
    if history is None:
        return object_shape()
    if history.at(build) is None:
        return _absent(catalogue, history, build)

    def record() -> Shape:
        properties = catalogue.properties(class_hash, build).values()
        fields = {found.spelling: _property_shape(catalogue, found, build) for found in properties}
        spellings = {found.spelling: _spellings(found) for found in properties}
        built = shapes.OpenRecord(fields | _reserved_keys(), spellings, needs_known_field=is_root and bool(fields))
        return Described(built, description=history.meaning or None)

    return record() if is_root else Named(history.spelling, record)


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


def _property_shape(catalogue: Catalogue, history: PropertyHistory, build: int) -> Shape:
    revision = history.at(build)
    if revision is None:
        return _absent(catalogue, history, build)
    if revision.type.item not in OBJECTS:
        item = plain_shape(revision.type.item)
    else:
        item = class_shape(catalogue, revision.holds or 0, build)
        if revision.type.item == "pointer":
            item = shapes.ByType(item, null=shapes.Null())
    description = f"{describe_property(catalogue, history)} Type: {revision.type}. Hash: 0x{history.hash:08x}.".strip()
    shape = container_shape(revision.type, item, revision.length)
    return Described(shape, description=description, default=revision.default)
