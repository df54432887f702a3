"""A field at one point of a history. Each family says in its own terms what values a field takes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Any

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pointer import pointer_step
from rigform.schemas.core.values import show as show


class Absent(Enum):
    """The lack of a value. None is a value."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT
Change = Mapping[str, Any]
"""One item of `changes`, as it is written."""
PathOf = Callable[[TypedObject, str], str]
"""Gives the path that findings about an object's field are to have."""


def plain_path(owner: TypedObject, key: str) -> str:
    return owner.path + pointer_step(key)


def items_in(value: Any) -> Iterable[tuple[Any, Any]]:
    """An object's values with their keys, or a list's with their indexes. Any other value has none."""
    return value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()


class NotConvertible(ValueError):
    """A value has no equal in another version. The message says why."""


class InvalidChange(ValueError):
    """A change does not fit the types. `key` is the part of the change at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Name the part of a change that is at fault, unless the fault names one."""
    try:
        yield
    except InvalidChange as fault:
        fault.key = fault.key or key
        raise


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Field:
    """A field of a type, in one version."""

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

    def with_defaults(self, value: Any) -> Any:
        """A value with the defaults of the objects in it."""
        return value

    def blank(self) -> Any:
        """What it starts as when it has to be there. ABSENT if nothing says."""
        return self.default

    def describe(self) -> str:
        """The values that it takes, such as `a number`."""
        return "any value"

    def summary(self) -> str:
        return self.describe() + ("" if self.default is ABSENT else f" (default {show(self.default)})")


def place_of(way: Sequence[Field]) -> str:
    return ".".join(field.name for field in way)
