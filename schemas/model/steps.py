"""The changes between versions, with all that is needed to make them in data. Each has its inverse."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import Field
from rigform.schemas.model.types import Types


@dataclass(kw_only=True, eq=False, repr=False)
class Step:
    version: str
    """The first that has the change, whichever way the step goes."""
    type: str
    why: str = ""
    is_undoing: bool = False
    is_derived: bool = False
    """Nobody wrote it: it is what differs between the source and the target, and `version` is the target."""
    is_repair: bool = False
    """The shape of the data shows that it is due, whatever the data's version, and it is never undone."""
    before: Types | None = None
    after: Types | None = None
    """The types that the data has on either side of it."""

    def inverse(self) -> "Step":
        return replace(self, **self._turned())

    def _turned(self) -> dict[str, Any]:
        turned = {"is_undoing": not self.is_undoing, "before": self.after, "after": self.before}
        return {"version": self.version, "type": self.type, "why": self.why, **turned}


@dataclass(kw_only=True, eq=False, repr=False)
class Add(Step):
    field: Field

    def inverse(self) -> Step:
        return Remove(field=self.field, **self._turned())


@dataclass(kw_only=True, eq=False, repr=False)
class Remove(Step):
    field: Field
    is_unused: bool = False
    """No value of it had any effect."""

    def inverse(self) -> Step:
        return Add(field=self.field, **self._turned())


@dataclass(kw_only=True, eq=False, repr=False)
class Move(Step):
    """A rename is a move that stays in its object."""

    source: Sequence[Field]
    target: Sequence[Field]
    """The children on the way, and then the field."""

    def inverse(self) -> Step:
        return Move(source=self.target, target=self.source, **self._turned())


@dataclass(kw_only=True, eq=False, repr=False)
class Convert(Step, Conversion):
    implied_in: Sequence[tuple[str, Sequence[Field]]] = ()
    """Each type with the way to a child that stands for an object of this step's type even when it is left out."""

    def inverse(self) -> Step:
        return Convert(**vars(self.backwards()), implied_in=self.implied_in, **self._turned())


@dataclass(kw_only=True, eq=False, repr=False)
class RenameType(Step):
    to: str
    tag: str | None
    """The field in which data carries the type's name."""

    def inverse(self) -> Step:
        return replace(replace(self, **self._turned()), type=self.to, to=self.type)


@dataclass(kw_only=True, eq=False, repr=False)
class Call(Step):
    """Code that a plugin registered."""

    name: str | None
    back: str | None

    def inverse(self) -> Step:
        return Call(name=self.back, back=self.name, **self._turned())
