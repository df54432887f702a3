"""`call`: code that a plugin registered changes each object."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rigform.schemas.core.codes import LOSS
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changes.step import Step, text
from rigform.schemas.model.fields import Change
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.types import Types
from rigform.schemas.model.view import ObjectView, Report


@dataclass(kw_only=True, eq=False, repr=False)
class Call(Step):
    word = "call"

    name: str | None
    back: str | None

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        return {"call": text("A step that a plugin registered."), "back": text("The step that undoes it.")}

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        return {"name": change["call"], "back": change.get("back")}

    def up(self, view: ObjectView, report: Report) -> None:
        if self.name is None:
            message = f"the step {self.back} of {self.version} has no `back`, so this stays as it made it"
            report.say(view, None, message, LOSS)
        else:
            report.call(self.name, view)

    def inverse(self) -> Step:
        return Call(name=self.back, back=self.name, **self._turned())

    def history(self) -> HistoryEntry:
        return self._entry("changed", detail="" if self.why else f"by the step {self.name}")

    def effect(self) -> dict[str, Any]:
        return {"call": self.name, "back": self.back}
