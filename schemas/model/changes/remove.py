"""`remove`: a type loses a field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rigform.schemas.core.codes import DROPPED
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changes.add import Add
from rigform.schemas.model.changes.step import Step, flag, old_field_keys, text
from rigform.schemas.model.fields import Change, Field, show
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report


@dataclass(kw_only=True, eq=False, repr=False)
class Remove(Step):
    word = "remove"

    field: Field
    is_unused: bool = False
    """No value of it had any effect."""
    is_one_way: bool = False
    """It takes any value, and says nothing of the way back."""

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        unused = flag("No value of it had any effect.")
        return {"remove": text("A field that is gone."), **old_field_keys(definition), "unused": unused}

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        types.add_field(change["type"], change["remove"], change.get("was"), is_required=change.get("required", False))

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        types.remove_field(change["type"], change["remove"], change.get("was"))

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        field = before.field(change["type"], change["remove"], change.get("was"))
        return {"field": field, "is_unused": change.get("unused", False)}

    @property
    def takes(self) -> Sequence[Field]:
        return [self.field]

    def up(self, view: ObjectView, report: Report) -> None:
        if (key := view.key_of(self.field)) is None:
            return
        reason = f"{key} was {'added' if self.is_undoing else 'removed'} in {self.version}"
        if self.is_derived:
            reason = f"{self.version} has no {key}"
        if self.is_unused or view.own(self.field, self.before).is_default(view.get(key)):
            excuse = "had no effect" if self.is_unused else "says no more than leaving it out"
            report.say(view, key, f"{reason}; {show(view.take(key))} {excuse}, and is left out", DROPPED)
        else:
            report.lose(view, key, reason)

    def inverse(self) -> Step:
        return Add(field=self.field, **self._turned())

    def history(self) -> HistoryEntry:
        return self._entry("removed", self.field.name, f"was {self.field.summary()}{', and unused' * self.is_unused}")

    def effect(self) -> dict[str, Any]:
        return {"unused": self.is_unused, "default": fingerprint(self.field.default)}


Add.opposite = Remove
