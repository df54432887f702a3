"""Fill in the values that the game takes for omitted properties."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rigform.schemas.league.catalogue import Catalogue, PropertyRevision
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.tree import Object, Property, Tree


def default_value(catalogue: Catalogue, revision: PropertyRevision) -> Any:
    """As a tree holds it. An embed's is an empty object, which stands for its defaults."""
    if revision.type.container == "option":
        return [] if revision.default is None else [deepcopy(revision.default)]
    if revision.type.container is None and revision.type.item == "embed":
        return Object(catalogue.class_name(revision.holds or 0))
    return deepcopy(revision.default)


def overrides_of(revision: PropertyRevision) -> dict[int, Any]:
    """The defaults that an embed's holder gives it, in place of its class's own."""
    is_embed = revision.type.container is None and revision.type.item == "embed"
    return {name_hash(key): value for key, value in (revision.default or {}).items()} if is_embed else {}


def fill_defaults(catalogue: Catalogue, tree: Tree, build: int) -> None:
    for found in tree.top_objects():
        _fill(catalogue, found, build, {})


def _fill(catalogue: Catalogue, found: Object, build: int, overrides: Mapping[int, Any]) -> None:
    revisions = {
        number: (history, history.at(build))
        for number, history in catalogue.properties(found.class_hash, build).items()
    }
    present = {held.hash for held in found.properties}
    for number, (history, revision) in revisions.items():
        if revision and number not in present:
            value = overrides[number] if number in overrides else default_value(catalogue, revision)
            found.properties.append(Property(history.spelling, revision.type, value))
    for held in found.properties:
        revision = revisions[held.hash][1] if held.hash in revisions else None
        for inner in held.objects():
            _fill(catalogue, inner, build, overrides_of(revision) if revision else {})
