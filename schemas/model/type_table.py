"""Types that are held in memory, and edited backwards from the newest: those of kind files and of Jolt."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.model.conversion import Conversion, conversion_of
from rigform.schemas.model.fields import Change, Field, InvalidChange, PathOf, blaming
from rigform.schemas.model.types import EditableTypes, Types


class Undecided(TypedObject):
    """A value that fits no branch of its union, or several. It may be or hold an object of its `type`."""


class TypeTable(Types, EditableTypes):
    """Types with named fields. `parents` are the names that lead from a type to a child."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def names(self) -> Sequence[str]: ...

    @abstractmethod
    def fields(self, type_name: str, parents: Sequence[str] = ()) -> Mapping[str, Field]: ...

    @abstractmethod
    def objects(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        """List the objects, each before those that it holds and once for each of its types, and what is `Undecided`."""

    def has_choices(self) -> bool:
        """Whether an object's values can have a say in its type."""
        return True

    def settle(self) -> None:
        """End the editing, so that what is worked out from the types can be kept."""

    def check_reach(self, type_name: str) -> None:
        """Refuse a type of which `objects` could miss some, with InvalidChange."""

    def way_to(self, type_name: str, names: Sequence[str], held_type: str) -> list[Field] | None:
        """The fields that lead to a child, if it is of a type and no default of its own speaks for it."""
        return None

    def readable_fields(self, type_name: str, parents: Sequence[str] = ()) -> Mapping[str, Field]:
        with suppress(InvalidChange, KeyError):
            return self.fields(type_name, parents)
        return {}

    def way(self, type_name: str, names: Sequence[str], definition: Any = None) -> list[Field]:
        way = []
        for depth, name in enumerate(names):
            if name not in (fields := self.fields(type_name, names[:depth])):
                holder = ".".join([type_name, *names[:depth]])
                hint = did_you_mean(name, fields) or ". If a later change renames or removes it, write that change too"
                raise InvalidChange(f"{holder} has no field {quote(name)} after this change{hint}")
            way.append(fields[name])
        return way

    def add_field(self, type_name: str, name: str, definition: Any, *, is_required: bool = False) -> None:
        self._refuse_taken(type_name, (), name)
        self._define(type_name, name, definition, is_required=is_required)

    def remove_field(self, type_name: str, name: str, definition: Any = None) -> None:
        self._remove(type_name, (), self.field(type_name, name).name)

    def redefine_field(self, type_name: str, name: str, definition: Any, change: Change) -> None:
        new = self.field(type_name, name)
        self._define(type_name, name, definition, is_required=change.get("required", new.is_required))
        conversion = Conversion(old=self.field(type_name, name), new=new, **conversion_of(change))
        for index, pair in enumerate(conversion.values):
            for value, field in zip(pair, (conversion.old, new), strict=True):
                if not (field.takes(value) or field.takes([value])):
                    raise InvalidChange(f"{quote(value)} is not {field.describe()}", f"values/{index}")
        self._convert(type_name, conversion, change)

    def move_field(self, type_name: str, source: Sequence[str], target: Sequence[str], keys: tuple[str, str]) -> None:
        with blaming(keys[0]):
            if source[: len(target)] == target or target[: len(source)] == source:
                raise InvalidChange("a field cannot move onto itself or into itself; rename it first")
            way = self.way(type_name, source)
        self.way(type_name, target[:-1])
        self._refuse_taken(type_name, target[:-1], target[-1])
        moved = replace(way[-1], name=target[-1], is_required=all(field.is_required for field in way))
        if len(source) == len(target) == 1:
            self._rename(type_name, source[0], moved)
        else:
            self._move(type_name, source, target, moved)

    def _define(self, type_name: str, name: str, definition: Any, *, is_required: bool) -> None:
        if definition is None:
            raise InvalidChange("this change needs `was`, which says what the field was before")
        self._put(type_name, (), self._field_from(name, definition, is_required=is_required))

    def _refuse_taken(self, type_name: str, parents: Sequence[str], name: str) -> None:
        if name in self.fields(type_name, parents) and not self._is_shared(type_name, parents):
            path = ".".join([type_name, *parents, name])
            advice = "If it came back, write an `add` for that"
            raise InvalidChange(f"{path} still exists after this change, so the name is taken. {advice}")

    def _move(self, type_name: str, source: Sequence[str], target: Sequence[str], field: Field) -> None:
        if not self._is_shared(type_name, source[:-1]):
            self._remove(type_name, source[:-1], source[-1])
        self._put(type_name, target[:-1], field)

    def _is_shared(self, type_name: str, parents: Sequence[str]) -> bool:
        """Whether other places hold the type of this child too."""
        return False

    def _convert(self, type_name: str, conversion: Conversion, change: Change) -> None:
        """Restate what else is said of a field, such as conditions on it, for its values before a change."""

    @abstractmethod
    def _field_from(self, name: str, definition: Any, *, is_required: bool) -> Field: ...

    @abstractmethod
    def _put(self, type_name: str, parents: Sequence[str], field: Field) -> None:
        """Add a field, or replace that of its name."""

    @abstractmethod
    def _remove(self, type_name: str, parents: Sequence[str], name: str) -> None: ...

    @abstractmethod
    def _rename(self, type_name: str, name: str, field: Field) -> None: ...
