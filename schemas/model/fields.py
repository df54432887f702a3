"""Types and their fields at one point of a history. Each family says in its own terms what values a field takes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self

from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pairing import fingerprint
from rigform.schemas.core.pointer import to_pointer


class Absent(Enum):
    """Not a value. None is one."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT
PathOf = Callable[[TypedObject, str], str]
"""Gives the path that findings about an object's field are to have."""


def plain_path(owner: TypedObject, key: str) -> str:
    return owner.path + to_pointer([key])


class NoImage(ValueError):
    """A value has no equal in another version. The message says why."""


class Contradiction(ValueError):
    """A change does not fit the types. `key` is the part of the change at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True, kw_only=True, eq=False)
class Field:
    name: str
    default: Any = ABSENT
    is_required: bool = False
    description: str = ""

    def takes(self, value: Any) -> bool:
        return True

    def is_same(self, one: Any, other: Any) -> bool:
        return fingerprint(one) == fingerprint(other)

    def is_default(self, value: Any) -> bool:
        """Whether leaving the field out means the same."""
        return value in ([], {}) if self.default is ABSENT else self.is_same(value, self.default)

    def blank(self) -> Any:
        """What it starts as when it has to be there. ABSENT if nothing says."""
        return self.default

    def retyped(self, value: Any, old: "Field") -> Any:
        """The same value in this field's type. Raises NoImage."""
        for candidate in _other_types(value):
            if self.takes(candidate):
                return candidate
        raise NoImage(f"it is not {self.describe()}")

    def describe(self) -> str:
        """The values that it takes, such as `a number`."""
        return "any value"


def _other_types(value: Any) -> Iterator[Any]:
    """Each turns back into the value."""
    yield value
    if isinstance(value, list):
        yield from map(list, zip(*(list(_retypings(item)) for item in value), strict=True))
    else:
        yield from (other for other in _retypings(value) if other is not ABSENT)


def _retypings(value: Any) -> tuple[Any, Any, Any]:
    """As a number, as true or false, and as text."""
    number = int(value) if isinstance(value, bool) else value if isinstance(value, int | float) else ABSENT
    flag = bool(number) if number in (0, 1) else {"true": True, "false": False}.get(str(value), ABSENT)
    for parse in (float, int) if isinstance(value, str) else ():
        with suppress(ValueError):
            number = parsed if str(parsed := parse(value)) == value and parsed - parsed == 0 else number
    text = str(value).lower() if isinstance(value, int | float) else value if isinstance(value, str) else ABSENT
    return number, flag, text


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

    def rename_type(self, old: str, new: str) -> str | None:
        """Gives the field in which data carries the type's name, if it does."""
        raise Contradiction("the types of this kind cannot be renamed")

    def is_shared(self, type_name: str, parents: Sequence[str]) -> bool:
        """Whether other places hold the type of this child too."""
        return False

    def check_reach(self, type_name: str) -> None:  # noqa: B027
        """Raises Contradiction if `objects` could miss an object of the type."""

    @abstractmethod
    def objects(self, data: dict[str, Any], path_of: PathOf) -> Iterator[TypedObject]:
        """Each before those that it holds, and once for each type that it has."""
