"""The children that, when they are left out, stand for an object with only defaults.

A move takes any child on its way for one, as does the default `{}`. A change of a default must reach those too.
"""

from collections.abc import Iterator, Sequence

from rigform.schemas.model.fields import Field
from rigform.schemas.model.steps import Convert, Move, Remove, RenameType, Step

_Place = tuple[str, tuple[str, ...]]
"""A type, and the names that lead from it to a child."""


def mark_implied_children(steps: Sequence[Step]) -> None:
    """Give each conversion the implied children of its type. The steps are those of a whole history."""
    places: list[set[_Place]] = [set() for _ in steps]
    for start, move in ((index, step) for index, step in enumerate(steps) if isinstance(step, Move)):
        for way in (end[:depth] for end in (move.source, move.target) for depth in range(1, len(end))):
            for indexes in (range(start + 1, len(steps)), range(start - 1, -1, -1)):
                place: _Place | None = move.type, tuple(field.name for field in way)
                for index in indexes:
                    if place := place and _after(steps[index] if index > start else steps[index].inverse(), place):
                        places[index].add(place)
    for step, moved in zip(steps, places, strict=True):
        if isinstance(step, Convert) and step.before:
            step.implied_in = list(_ways(step, sorted(moved | set(step.before.children_with_empty_default()))))


def _after(step: Step, place: _Place) -> _Place | None:
    type_name, names = place
    match step:
        case RenameType() if step.type == type_name:
            return step.to, names
        case Remove() if (step.type, step.field.name) == (type_name, names[0]):
            return None
        case Move() if step.type == type_name and names[: len(step.source)] == tuple(one.name for one in step.source):
            return type_name, (*(one.name for one in step.target), *names[len(step.source) :])
    return place


def _ways(step: Convert, places: list[_Place]) -> Iterator[tuple[str, list[Field]]]:
    for type_name, names in places:
        if step.before and (way := step.before.way_to(type_name, names, step.type)):
            yield type_name, way
