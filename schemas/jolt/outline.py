"""A Jolt vehicle as objects: each group of options is a type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.outline import Outline, TypedObject
from rigform.schemas.jolt.changes import options_of
from rigform.schemas.jolt.data import GROUPS_BY_NAME, all_groups, apparent_version, checker
from rigform.schemas.jolt.declare import NEW, Constant
from rigform.schemas.jolt.options import BODY, OLD_COMPONENT, VEHICLE

_CONSTANTS = [one.type for group in GROUPS_BY_NAME.values() for one in group.options if isinstance(one.type, Constant)]


class JoltOutline(Outline):
    hidden_keys = ("vehicle", "body")

    def _version(self, document: Document) -> str:
        return self.kind.own_version(document) or apparent_version(document.data)

    def spelt_like(self, value: Any, stored: Any) -> Any:
        if isinstance(stored, str) and type(value) is int:
            names = (constant.name_of(value) for constant in _CONSTANTS if stored in constant.names)
            return next(names, None) or value
        if not (isinstance(stored, list) and isinstance(value, dict)):
            return value
        if value.keys() == set("xyz"):
            return [value[axis] for axis in "xyz"]
        if value.keys() != {"keys"} or not isinstance(points := value["keys"], list):
            return value
        is_flat = stored and not isinstance(stored[0], list)
        can_be_flat = all(isinstance(point, list) and len(point) == 2 for point in points)
        return [part for point in points for part in point] if is_flat and can_be_flat else points

    def type_names(self) -> Iterable[str]:
        return [*super().type_names(), *GROUPS_BY_NAME]

    def lineage(self, type_name: str) -> Sequence[str]:
        is_both = type_name == OLD_COMPONENT.annotation
        return [type_name, VEHICLE.annotation, BODY.annotation] if is_both else [type_name]

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        if type_name not in GROUPS_BY_NAME:
            return {"type": None}
        version = self._version(document) if document else NEW
        return {name: option.default for name, option in options_of(GROUPS_BY_NAME[type_name], version).items()}

    def objects(self, document: Document) -> Iterator[TypedObject]:
        yield from super().objects(document)
        for group, values, path in all_groups(document.data, self._version(document)):
            yield TypedObject(group.annotation, values, path)

    def type_faults(self, document: Document) -> list[Finding]:
        return checker(self._version(document)).check(document.data, at=("data",))
