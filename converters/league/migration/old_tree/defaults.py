"""The values that the game takes for omitted properties."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rigform.converters.league.migration.old_tree.tree import MAX_OBJECT_DEPTH, Object, Property, Tree, Untyped
from rigform.schemas.core.floats import float32_bytes
from rigform.schemas.league.catalogue import Catalogue, PropertyRevision
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.value_shapes import plain_checker
from rigform.schemas.league.wire_types import FLOAT_COUNTS, HASHERS, OBJECTS, WireType

Overrides = Mapping[int, Any]
"""The defaults that an embed's holder gives it, in place of its class's own."""
UNKNOWN = Untyped(None)
"""The history has no default, or one that is made of objects whose classes it does not give."""

_NO_OVERRIDES: Overrides = {}
_SINGLE_EMBED = WireType("embed")


def default_value(
    catalogue: Catalogue, revision: PropertyRevision, number: int = 0, overrides: Overrides = _NO_OVERRIDES
) -> Any:
    """As a tree holds it, or UNKNOWN. An embed's is an empty object, which stands for its defaults."""
    value_type, value = revision.type, overrides.get(number, revision.default)
    if value_type == _SINGLE_EMBED:
        return Object(catalogue.class_name(revision.holds)) if revision.holds else UNKNOWN
    if value_type.container and (value in ([], {}) or (value is None and value_type.container == "option")):
        return []
    if value_type.item in OBJECTS or value_type.key:
        return None if value is None and value_type.container is None else UNKNOWN
    items = value if value_type.container not in (None, "option") else [value]
    if not isinstance(items, list) or any(map(plain_checker(value_type.item).check, items)):
        return UNKNOWN
    return deepcopy(items if value_type.container else value)


def overrides_of(revision: PropertyRevision, number: int, outer: Overrides) -> Overrides:
    layers = (revision.default, outer.get(number)) if revision.type == _SINGLE_EMBED else ()
    return {name_hash(key): value for layer in layers if isinstance(layer, dict) for key, value in layer.items()}


def is_default(
    catalogue: Catalogue, held: Property, revision: PropertyRevision, build: int, overrides: Overrides = _NO_OVERRIDES
) -> bool:
    if held.type != revision.type or isinstance(held.value, Untyped):
        return False
    if revision.type == _SINGLE_EMBED:
        declared, inner = (
            catalogue.properties(held.value.class_hash, build),
            overrides_of(revision, held.hash, overrides),
        )
        return all(
            part.hash in declared and is_default(catalogue, part, declared[part.hash].nearest(build), build, inner)
            for part in held.value.properties
        )
    default = default_value(catalogue, revision, held.hash, overrides)
    return default is not UNKNOWN and are_equal(revision.type.item, held.value, default)


def are_equal(item_type: str, one: Any, other: Any) -> bool:
    """As they would be stored."""

    def stored(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(stored, value))
        if isinstance(value, str) and item_type in HASHERS:
            return HASHERS[item_type].number(value)
        is_float = item_type in ("f32", *FLOAT_COUNTS) and isinstance(value, int | float | str)
        return float32_bytes(value or 0.0) if is_float else value

    return bool(stored(one) == stored(other))


def fill_defaults(catalogue: Catalogue, tree: Tree, build: int) -> None:
    for found in tree.top_objects():
        _fill(catalogue, found, build, {}, 1)


def _fill(catalogue: Catalogue, found: Object, build: int, overrides: Overrides, depth: int) -> None:
    if depth >= MAX_OBJECT_DEPTH:
        return
    declared, present = catalogue.properties(found.class_hash, build), {held.hash for held in found.properties}
    for number, history in declared.items():
        if number not in present and (revision := history.at(build)):
            value = default_value(catalogue, revision, number, overrides)
            found.properties += [] if value is UNKNOWN else [Property(history.spelling, revision.type, value)]
    for held in found.properties:
        revision = declared[held.hash].at(build) if held.hash in declared else None
        for inner in held.objects():
            _fill(catalogue, inner, build, overrides_of(revision, held.hash, overrides) if revision else {}, depth + 1)
