"""`add`: a type gains a field."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changes.step import Step, text
from rigform.schemas.model.fields import Change, Field
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report


@dataclass(kw_only=True, eq=False, repr=False)
class Add(Step):
    word = "add"
    opposite: ClassVar[Callable[..., Step]]
    """`Remove`, which sets this, since each is the other's inverse."""

    field: Field

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        return {"add": text("A new field, or several.", may_be_list=True)}

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        types.remove_field(change["type"], change["add"])

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        types.add_field(change["type"], change["add"], change["now"])

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        return {"field": after.field(change["type"], change["add"], change.get("now"))}

    @property
    def gives(self) -> Sequence[Field]:
        return [self.field]

    def up(self, view: ObjectView, report: Report) -> None:
        self._settle_unknown(view, self.field, report)
        if self.field.is_required:
            self._fill_required(view, view.own(self.field, self.after), report)

    def inverse(self) -> Step:
        return Add.opposite(field=self.field, **self._turned())

    def history(self) -> HistoryEntry:
        return self._entry("added", self.field.name, f"{self.field.summary()}. {self.field.description}")

    def effect(self) -> dict[str, Any]:
        return {"add": self.field.name}
