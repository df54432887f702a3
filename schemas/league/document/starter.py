"""The data that `rigform new` writes for a class: each of its properties, at its default or with an example."""

from copy import deepcopy
from typing import Any

from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.core.findings import usage_error
from rigform.schemas.league.catalogue.classes import Catalogue, PropertyRevision
from rigform.schemas.league.document.defaults import UNKNOWN, default_value
from rigform.schemas.league.document.shape import describe_property

_EXAMPLES: dict[str, Any] = {"RootJointName": "Hair_Root", "times": [0.0, 1.0], "values": [1.0, 0.5]}
_DEEPEST = 4


def starter_object(catalogue: Catalogue, class_hash: int, build: int, depth: int = 0) -> dict[str, Any]:
    if class_hash in catalogue.classes and catalogue.classes[class_hash].at(build) is None:
        raise usage_error(NOT_IN_VERSION, catalogue.explain_absence(catalogue.classes[class_hash], build))
    data: dict[str, Any] = {}
    for history in catalogue.properties(class_hash, build).values():
        if (revision := history.at(build)) and not catalogue.classes[class_hash].is_built_in:
            data |= _typed_default(catalogue, history.spelling, revision, data.setdefault("$types", {}))
        elif revision:
            value = _EXAMPLES.get(history.spelling, revision.default) if history.meaning else revision.default
            # A default that names values says all that there is to say.
            if revision.type.item == "embed" and revision.holds and not value and history.meaning and depth < _DEEPEST:
                inner = starter_object(catalogue, revision.holds, build, depth + 1)
                value = [inner] if revision.type.container else inner
            data[history.spelling] = deepcopy(value)
    return dict(sorted(data.items(), key=lambda item: item[0] == "$types"))


def _typed_default(catalogue: Catalogue, key: str, revision: PropertyRevision, types: dict[str, str]) -> dict[str, Any]:
    """A default with its type and class, so that the file needs no history to be read."""
    value = default_value(catalogue, revision)
    if value is UNKNOWN:
        return {}
    types[key] = str(revision.type)
    return {key: value}


def starter_comments(catalogue: Catalogue, class_hash: int) -> dict[str, str]:
    if not catalogue.classes[class_hash].is_built_in:
        return {}
    return {
        history.spelling: describe_property(catalogue, history)
        for owner in catalogue.nested_classes(class_hash)
        for history in owner.properties.values()
        if history.meaning and (owner.hash == class_hash or owner.name != "CurveScaledFloat")
    }
