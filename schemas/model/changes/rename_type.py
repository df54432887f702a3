"""`rename-type`: a type gets another name, and so does the tag that its objects carry."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rigform.schemas.core.codes import RENAMED
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changes.step import Step, text
from rigform.schemas.model.fields import Change, Field
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report


@dataclass(kw_only=True, eq=False, repr=False)
class RenameType(Step):
    word = type_key = "rename-type"

    to: str
    tag: Field | None
    """The field in which data carries the type's name."""

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        return {"rename-type": text("A type's old name."), "to": text("Its new name.")}

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        types.rename_type(change["to"], change["rename-type"])

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        types.rename_type(change["rename-type"], change["to"])

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        return {"to": after.type_name(change["to"]), "tag": after.tag_of(change["to"])}

    def up(self, view: ObjectView, report: Report) -> None:
        key = view.key_of(self.tag) if self.tag else None
        if view.retype(self.type, self.to, key):
            report.say(view, key, f"{self.type} became {self.to}", RENAMED)

    def inverse(self) -> Step:
        return replace(replace(self, **self._turned()), type=self.to, to=self.type)

    def history(self) -> HistoryEntry:
        return self._entry("renamed", to=self.to)

    def effect(self) -> dict[str, Any]:
        return {"tag": self.tag.name, "from": self.type, "to": self.to} if self.tag else {}
