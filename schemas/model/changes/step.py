"""What every verb has: its syntax, its effect on the types, its effect on data, and its words in the history."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rigform.schemas.core.codes import COMES_INTO_EFFECT, DEFAULT_WRITTEN, LOSS
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.core.lazy import lazy
from rigform.schemas.model import shapes
from rigform.schemas.model.fields import ABSENT, Change, Field, blaming, show
from rigform.schemas.model.shapes import Described, Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report

if TYPE_CHECKING:
    from rigform.schemas.model.formula import Formula

_formula = lazy("rigform.schemas.model.formula:Formula")

Objects = Callable[[str], Iterable[ObjectView]]
"""Gives a document's objects of a type."""


@dataclass(kw_only=True, eq=False, repr=False)
class Step(ABC):
    """One change of one type, in one direction. The way down is the way up of its `inverse`."""

    word: ClassVar[str]
    """The key that a change of this verb has."""
    type_key: ClassVar[str] = "type"
    """The key that names the type as it is before the change."""
    reaches_objects: ClassVar[bool] = True
    """It must find every object of its type. One that need not may change which objects have a type."""

    version: str
    """The first that has the change, whichever way the step goes."""
    type: str
    why: str = ""
    is_undoing: bool = False
    is_derived: bool = False
    """Nobody wrote it: it is what differs between the source and the target, and `version` is the target."""
    is_repair: bool = False
    """The shape of the data shows that it is due, whatever the data's version, and it is never undone."""
    formula: "Formula | None" = None
    """The expression that computes a field's value, or gives back that of one which is removed."""
    is_lossy: bool = False
    """Its author accepts that an expression does not give every value back."""
    before: Types | None = None
    after: Types | None = None
    """The types that the data has on either side of it."""

    @classmethod
    @abstractmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        """The verb's own keys. `definition` is how the family describes a field."""

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        """Turn the types after a change into those before it. Raises InvalidChange."""

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        """Turn the types before a change into those after it. Raises InvalidChange."""

    @classmethod
    def parse(cls, change: Change, before: Types, after: Types, **more: Any) -> Self:
        """The step that makes a change. Raises InvalidChange."""
        common = {
            "version": change["version"],
            "type": before.type_name(change[cls.type_key]),
            "why": change.get("why", ""),
            "is_lossy": change.get("lossy", False),
        }
        return cls(**common | cls._arguments(change, before, after) | more, before=before, after=after)

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        return {}

    @abstractmethod
    def up(self, view: ObjectView, report: Report) -> None:
        """Change one object."""

    def inverse(self) -> "Step":
        return replace(self, **self._turned())

    @abstractmethod
    def history(self) -> HistoryEntry: ...

    @abstractmethod
    def effect(self) -> dict[str, Any]:
        """The facts that decide what the step does to data, by the key that says each."""

    @property
    def takes(self) -> Sequence[Field]:
        """The field that it needs the data to have, after the children on the way to it."""
        return ()

    @property
    def gives(self) -> Sequence[Field]:
        """The field that the data has afterwards, after the children on the way to it."""
        return ()

    @property
    def formulas(self) -> Sequence["Formula"]:
        return [self.formula] if self.formula else []

    def run(self, objects: Objects, report: Report) -> None:
        for view in objects(self.type):
            self.apply(view, report)

    def apply(self, view: ObjectView, report: Report, why: str | None = None) -> None:
        """`why` takes the place of the step's own."""
        outer, report.reason = report.reason, self.why if why is None else why
        self.up(view, report)
        report.reason = outer

    def _turned(self) -> dict[str, Any]:
        """The arguments that every inverse has."""
        turned = {"is_undoing": not self.is_undoing, "before": self.after, "after": self.before}
        return {"version": self.version, "type": self.type, "why": self.why, "is_lossy": self.is_lossy, **turned}

    def _entry(self, change: str, name: str = "", detail: str = "", to: str | None = None) -> HistoryEntry:
        sentences = filter(None, (detail.strip().removesuffix("."), self.why))
        subject = f"{self.type}.{name}" if name else self.type
        return HistoryEntry(self.version, change, subject, ". ".join(sentences), to)

    @property
    def _there(self) -> str:
        return f"{'in' if self.is_derived else 'before' if self.is_undoing else 'from'} {self.version}"

    def _settle_unknown(self, view: ObjectView, field: Field, report: Report) -> None:
        """Deal with an unknown field that has the name which a known one is to have."""
        if (key := view.key_of(field)) is None:
            return
        if field.takes(value := view.get(key)):
            message = f"{key} {show(value)} was unknown, and has an effect {self._there}"
            report.say(view, key, message, COMES_INTO_EFFECT)
        else:
            report.lose(view, key, f"it was unknown, and {self._there} the name is that of {field.describe()}")

    def _differs(self, view: ObjectView, key: str | None, message: str, report: Report) -> None:
        """Report that the way back would not give a value."""
        report.say(view, key, message, LOSS, "warning" if self.is_lossy else None)

    def _fill_required(self, view: ObjectView, field: Field, report: Report) -> None:
        if field.is_required and view.key_of(field) is None and (blank := field.blank()) is not ABSENT:
            view.put(field, deepcopy(blank))
            message = f"{field.name} is required {self._there}, so {show(blank)} is written out"
            report.say(view, None, message, DEFAULT_WRITTEN)


def text(description: str, *, may_be_list: bool = False) -> Shape:
    names = shapes.ByType(shapes.Text(), list=shapes.ListOf(shapes.Text(), 1))
    return Described(names if may_be_list else shapes.Text(), description=description)


def flag(description: str) -> Shape:
    return Described(shapes.Boolean(), description=description)


def old_field_keys(definition: Shape) -> dict[str, Shape]:
    return {
        "was": Described(definition, description="What the field was before."),
        "required": flag("It was required."),
    }


def formula_keys(**descriptions: str) -> dict[str, Shape]:
    lossy = flag("A value that the way back would not give is reported, and is no obstacle.")
    return {key: text(description) for key, description in descriptions.items()} | {"lossy": lossy}


def formula_of(change: Change, key: str, types: Types, *, has_value: bool = False) -> "Formula | None":
    with blaming(key):
        return _formula(change[key], types, change["type"], has_value=has_value) if key in change else None
