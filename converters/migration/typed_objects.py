"""The objects that each step of a migration is for, found by the schema that the data has at that step."""

from collections.abc import Iterator
from typing import Any

from rigform.schemas.core.codes import LOSS
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.model.fields import PathOf
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step
from rigform.schemas.model.types import Types, Undecided


class TypedObjects:
    """An object that a change would miss, or would turn into another type, is a loss."""

    def __init__(self, data: dict[str, Any], path_of: PathOf, findings: list[Finding]) -> None:
        self._data, self._path_of, self._findings = data, path_of, findings
        self._found: list[TypedObject] = []
        self._last: Step | None = None
        self._reported: set[str] = set()

    def of(self, step: Step) -> list[TypedObject]:
        self._list(step.before)
        self._last = step
        own = {(id(found.values), type(found)): found for found in self._found if found.type == step.type}.values()
        for found in own:
            if isinstance(found, Undecided) and _concerns(step, found.values):
                self._lose(
                    found,
                    f"it does not tell which branch of its union it is, and {step.type} changed in {step.version}",
                )
        return [found for found in own if not isinstance(found, Undecided)]

    def of_type(self, name: str) -> list[TypedObject]:
        return [found for found in self._found if found.type == name and not isinstance(found, Undecided)]

    def finish(self) -> None:
        self._list(self._last.after if self._last else None)

    def _list(self, types: Types | None) -> None:
        earlier, step = self._found, self._last
        self._found = list(types.objects_to_migrate(self._data, self._path_of)) if types else []
        if step is None or isinstance(step, Call):
            return
        olds, news = _names_by_object(earlier), _names_by_object(self._found)
        converted = (
            (
                found.values.get(step.new.name)
                for found in earlier
                if found.type == step.type and isinstance(found.values, dict)
            )
            if isinstance(step, Convert)
            else ()
        )
        retyped = {id(inner) for value in converted for inner in _containers(value)}
        for found in self._found:
            old = {
                step.to if isinstance(step, RenameType) and name == step.type else name
                for name in olds.get(id(found.values), ())
            }
            new = news.get(id(found.values), set())
            if old - new and new - old and id(found.values) not in retyped:
                was, would_be = (", ".join(sorted(names)) for names in (old - new, new - old))
                self._lose(found, f"it is a {was}, and would be read as a {would_be} after a change of {step.version}")

    def _lose(self, found: TypedObject, reason: str) -> None:
        if found.path not in self._reported:
            self._reported.add(found.path)
            self._findings.append(LOSS.finding(f"this cannot be migrated: {reason}", found.path))


def _names_by_object(objects: list[TypedObject]) -> dict[int, set[str]]:
    names: dict[int, set[str]] = {}
    for found in objects:
        if not isinstance(found, Undecided):
            names.setdefault(id(found.values), set()).add(found.type)
    return names


def _concerns(step: Step, value: Any) -> bool:
    match step:
        case Add() | RenameType():
            return False
        case Remove(field=field) | Move(source=[field, *_]):
            return any(isinstance(inner, dict) and field.name in inner for inner in _containers(value))
    return True


def _containers(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from _containers(item)
