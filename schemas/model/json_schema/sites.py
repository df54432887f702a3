"""The values that some fields of the newest version have, in data of any version."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, cast

from rigform.schemas.core.copying import deep_copy
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.core.references import Id, Place, Site
from rigform.schemas.core.values import untagged
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.json_schema.schema_types import SchemaTypes
from rigform.schemas.model.model import Model
from rigform.schemas.model.plain_tree import PlainTree
from rigform.schemas.model.view import Report, StepFunction


def sites_in(
    data: Any, model: Model, version: str, places: Collection[Place], functions: Mapping[str, StepFunction]
) -> Iterator[Site]:
    """List the values, each with its path in the data as given. Where a later change touches one, a copy is migrated."""
    tree = None
    steps = model.steps_between(version, model.versions.latest)
    if any(_may_touch(step, places) for step in steps):
        tree, version = PlainTree(data := deep_copy(data), Report(functions)), model.versions.latest
        tree.run(steps)
    types = cast(SchemaTypes, model.at(version))
    for found in types.objects_in(data):
        for _, name, field in (place for place in places if place.type == found.type):
            value = found.values[field] if field in found.values else types.fields(name)[field].default
            for one, path in _ids_in(value, found.path + to_pointer([field])):
                yield Site(name, field, one, tree.first_path(path) if tree else path)


def _may_touch(step: Step, places: Collection[Place]) -> bool:
    names = {field.name for field in (*step.takes, *step.gives)}
    return not names or any(place.field in names for place in places)


def _ids_in(value: Any, path: str) -> Iterator[tuple[Id, str]]:
    """Null and empty text refer to nothing."""
    if isinstance(value := untagged(value), list):
        for index, item in enumerate(value):
            yield from _ids_in(item, f"{path}/{index}")
    elif type(value) in (str, int, float) and value != "":
        yield value, path
