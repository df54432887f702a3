"""The data of a `jolt-vehicle`: its shape, its usual spelling and its defaults."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache
from typing import Any

from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.jolt.declare import NEW, OLD, VEHICLE_TYPES, WHEELED, Group, Many
from rigform.schemas.jolt.options import BODY, OLD_COMPONENT, OLD_TYPES, SHAPE, VEHICLE
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes.checker import Checker


def vehicle_group(version: str) -> Group:
    return OLD_COMPONENT if version == OLD else VEHICLE


def data_shape(version: str) -> shapes.Shape:
    group = vehicle_group(version)
    fields = group.fields(version)
    if version == NEW:
        fields["type"] = shapes.Refused(
            NOT_IN_VERSION, "type is an option of 0.2 that kills the simulation in 0.3; it is now data.type"
        )
        fields |= {
            option.name: shapes.Refused(NOT_IN_VERSION, f"{option.name} goes in body since 0.3")
            for option in BODY.options
        }
    return shapes.Record(
        {
            "type": shapes.Described(
                shapes.Choice(VEHICLE_TYPES), description="Which vehicle constraint this is.", default=WHEELED
            ),
            "vehicle": shapes.Described(shapes.Record(fields, group.required(version)), description=group.meaning),
            "body": shapes.Described(shapes.OpenRecord(BODY.fields(version), {}), description=BODY.meaning),
        },
        ["vehicle"],
    )


@cache
def checker(version: str) -> Checker:
    return Checker(data_shape(version))


def tidied(data: Mapping[str, Any]) -> dict[str, Any]:
    """With numbers for the names of constants, and objects for the arrays of vectors and curves."""
    groups = {"vehicle": OLD_COMPONENT, "body": BODY}
    return {key: groups[key].tidy(value) if key in groups else value for key, value in data.items()}


def apparent_version(data: Mapping[str, Any]) -> str:
    vehicle = data.get("vehicle")
    return OLD if isinstance(vehicle, dict) and "wheels" in vehicle and "wheelsSettings" not in vehicle else NEW


def vehicle_type(data: Mapping[str, Any]) -> str:
    number = data["vehicle"].get("type")
    return OLD_TYPES[number] if type(number) is int and 0 <= number < len(OLD_TYPES) else str(data.get("type", WHEELED))


def groups_in(group: Group, values: dict[str, Any], path: str) -> Iterator[tuple[Group, dict[str, Any], str]]:
    """An object of options, and then each inside it, with its path. Keys may be changed on the way."""
    yield group, values, path
    for key, value in values.items():
        held = group.by_any_name[key].type if key in group.by_any_name else None
        if isinstance(held, Group) and isinstance(value, dict):
            yield from groups_in(held, value, f"{path}/{key}")
        elif isinstance(held, Many) and isinstance(held.item, Group) and isinstance(value, list):
            for index, item in enumerate(value):
                yield from groups_in(held.item, item, f"{path}/{key}/{index}") if isinstance(item, dict) else ()


def all_groups(data: dict[str, Any], version: str) -> Iterator[tuple[Group, dict[str, Any], str]]:
    yield from groups_in(vehicle_group(version), data["vehicle"], "/data/vehicle")
    yield from groups_in(BODY, data["body"], "/data/body") if "body" in data else ()


def with_defaults(data: Mapping[str, Any], version: str) -> dict[str, Any]:
    filled = deepcopy(tidied(data))
    kind = vehicle_type(filled)
    if version == OLD and kind in OLD_TYPES:
        filled["vehicle"].setdefault("type", OLD_TYPES.index(kind))
    for group, values, _ in all_groups(filled, version):
        shape = SHAPE.name_of(values.get("shape", 0))
        for option in group.options:
            fits_shape = option.body_shapes is None or shape in option.body_shapes
            if option.default is not None and kind in option.vehicle_types and fits_shape:
                values.setdefault(option.name_in(version), deepcopy(option.default_in(version)))
    return {"type": kind, **filled}
