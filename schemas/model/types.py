"""The types at one point of a history, which changes turn into those of the points before."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from rigform.schemas.core.outline import TypedObject
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import Contradiction, Field, PathOf


class Undecided(TypedObject):
    """A value that fits no branch of its union, or several. It may be or hold an object of its `type`."""


class Types(ABC):
    """A field's path is its name, or names that lead into children. Whatever edits raises Contradiction."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def names(self) -> Sequence[str]: ...

    @abstractmethod
    def fields(self, type_name: str, parents: Sequence[str] = ()) -> Mapping[str, Field]:
        """Those of a type, or of the child that `parents` lead to."""

    @abstractmethod
    def field_from(self, name: str, definition: Any, *, is_required: bool) -> Field:
        """`definition` is a change's `was`."""

    @abstractmethod
    def put(self, type_name: str, parents: Sequence[str], field: Field) -> None:
        """Add a field, or replace that of its name."""

    @abstractmethod
    def remove(self, type_name: str, parents: Sequence[str], name: str) -> None: ...

    def rename(self, type_name: str, old: Field, new: Field) -> None:
        self.remove(type_name, (), old.name)
        self.put(type_name, (), new)

    def convert(self, type_name: str, conversion: Conversion) -> None:  # noqa: B027
        """Restate what else is said of a field, such as conditions on it, for its values before a conversion."""

    def move(self, type_name: str, old_place: Sequence[str], new_place: Sequence[str], field: Field) -> None:
        """Put a field that stands in its new place back in its old one."""
        if not self.is_shared(type_name, new_place[:-1]):
            self.remove(type_name, new_place[:-1], new_place[-1])
        self.put(type_name, old_place[:-1], field)

    def rename_type(self, old: str, new: str) -> str | None:
        """Gives the field in which data carries the type's name, if it does."""
        raise Contradiction("the types of this kind cannot be renamed")

    def is_shared(self, type_name: str, parents: Sequence[str]) -> bool:
        """Whether other places hold the type of this child too."""
        return False

    def check_reach(self, type_name: str) -> None:  # noqa: B027
        """Raises Contradiction if `objects` could miss an object of the type."""

    def children_with_empty_default(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        for type_name in self.names():
            yield from ((type_name, (name,)) for name, field in self.fields(type_name).items() if field.default == {})

    def way_to(self, type_name: str, names: Sequence[str], held_type: str) -> list[Field] | None:
        """The fields that lead to a child, if it is of a type and no default of its own speaks for it."""
        return None

    def own_defaults(self, data: dict[str, Any], type_name: str, name: str) -> Mapping[int, Any]:
        """The defaults of a field where an heir or a condition gives its own, by the identity of the object's values."""
        return {}

    @abstractmethod
    def objects(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        """Each before those that it holds, and once for each type that it has."""

    def objects_to_migrate(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        """The objects, and the values that are `Undecided`."""
        return self.objects(data, path_of)
