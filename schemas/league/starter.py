"""The data that `rigform new` writes for a class: each of its properties, at its default or with an example."""

from copy import deepcopy
from typing import Any

from rigform.schemas.findings import usage_error
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.shape import describe_property

_EXAMPLES: dict[str, Any] = {"RootJointName": "Hair_Root", "times": [0.0, 1.0], "values": [1.0, 0.5]}
_DEEPEST = 4


def starter_object(catalogue: Catalogue, class_hash: int, build: int, depth: int = 0) -> dict[str, Any]:
    if class_hash in catalogue.classes and catalogue.classes[class_hash].at(build) is None:
        raise usage_error("not-in-version", catalogue.explain_absence(catalogue.classes[class_hash], build))
    data = {}
    for history in catalogue.properties(class_hash, build).values():
        if revision := history.at(build):
            value = _EXAMPLES.get(history.spelling, revision.default) if history.meaning else revision.default
            # A default that names values says all that there is to say.
            if revision.type.item == "embed" and revision.holds and not value and history.meaning and depth < _DEEPEST:
                inner = starter_object(catalogue, revision.holds, build, depth + 1)
                value = [inner] if revision.type.container else inner
            data[history.spelling] = deepcopy(value)
    return data


def starter_comments(catalogue: Catalogue, class_hash: int) -> dict[str, str]:
    return {
        history.spelling: describe_property(catalogue, history)
        for owner in catalogue.nested_classes(class_hash)
        for history in owner.properties.values()
        if history.meaning and (owner.hash == class_hash or owner.name != "CurveScaledFloat")
    }
