"""`change`: a field's type, default or meaning changes."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rigform.schemas.core.codes import COMES_INTO_EFFECT, DEFAULT_WRITTEN, LOSS
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model import shapes
from rigform.schemas.model.changes.step import Objects, Step, old_field_keys, text
from rigform.schemas.model.conversion import Conversion, conversion_of
from rigform.schemas.model.fields import ABSENT, Change, Field, NotConvertible, show
from rigform.schemas.model.shapes import Described, Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report, children_along


@dataclass(kw_only=True, eq=False, repr=False)
class Convert(Step, Conversion):
    word = "change"

    is_partial: bool = False
    """The table is known only in part, so a value that it does not have stays."""
    unchanged: Sequence[Any] | None = None
    """With a partial table, the values that are known to stay. Any other is warned of."""
    implied_in: Sequence[tuple[str, Sequence[Field]]] = ()
    """Each type with the way to a child that stands for an object of this step's type even when it is left out."""

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        pair = shapes.Record({"from": shapes.Anything(), "to": shapes.Anything()}, ["from", "to"])
        return {
            "change": text("A field whose type, default or meaning changed."),
            **old_field_keys(definition),
            "values": Described(shapes.ListOf(pair), description="Old values, and what each became."),
            "scale": Described(shapes.FiniteNumber(None, None), description="What numbers are multiplied by."),
            "wrap": Described(shapes.Choice(["list"]), description="The value became a list's only item."),
        }

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        types.redefine_field(change["type"], change["change"], change.get("was"), change)

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        types.redefine_field(change["type"], change["change"], change.get("now"), change)

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        old, is_partial = before.field(change["type"], change["change"], change.get("was")), "unchanged" in change
        new = old if is_partial else after.converted_field(change, old)
        return {
            "old": old,
            "new": new,
            "is_partial": is_partial,
            "unchanged": change.get("unchanged"),
            **conversion_of(change),
        }

    @property
    def takes(self) -> Sequence[Field]:
        return [self.old]

    @property
    def gives(self) -> Sequence[Field]:
        return [self.new]

    def run(self, objects: Objects, report: Report) -> None:
        super().run(objects, report)
        for holder, way in ((holder, way) for name, way in self.implied_in for holder in objects(name)):
            present = children_along(holder, way)
            if len(present) <= len(way) and present[-1].key_of(way[len(present) - 1]) is None:
                *made, child = children_along(holder, way, [])[len(present) - 1 :]
                blank = deepcopy(child.values)
                self._keep_default(child, report)
                if child.values == blank:
                    made[0].take(way[len(present) - 1].name)

    def up(self, view: ObjectView, report: Report) -> None:
        if (key := view.key_of(self.old)) is None:
            self._keep_default(view, report)
        else:
            try:
                view.convert(key, self, report)
            except NotConvertible as reason:
                report.lose(view, key, f"{self._there}, {reason}")
        self._fill_required(view, self.new, report)

    def _keep_default(self, view: ObjectView, report: Report) -> None:
        """Write out what leaving the field out meant, if it will mean something else."""
        name, old, new = self.new.name, view.own(self.old, self.before).default, view.own(self.new, self.after)
        if old is ABSENT:
            if new.default not in (ABSENT, None, [], {}) and not new.is_required:
                message = f"{name} is left out, which had no default, and means {show(new.default)} {self._there}"
                report.say(view, None, message, COMES_INTO_EFFECT)
            return
        try:
            image = view.convert_value(old, self)
        except NotConvertible as reason:
            message = f"{name} is left out, which meant {show(old)}, and that cannot stay: {self._there}, {reason}"
            report.say(view, None, message, LOSS)
            return
        if not new.is_default(image):
            view.put(new, deepcopy(image))
            message = f"leaving out {name} means something else {self._there}, so the old {show(image)} is written out"
            report.say(view, None, message, DEFAULT_WRITTEN)

    def inverse(self) -> Step:
        return replace(self, **vars(self.backwards()), **self._turned())

    def history(self) -> HistoryEntry:
        pairs = [f"{show(one)} became {show(other)}" for one, other in self.values]
        scale = [f"values are multiplied by {float(self.scale):g}"] if self.scale else []
        types = f"from {self.old.summary()} to {self.new.summary()}"
        return self._entry("changed", self.new.name, "; ".join([types, *pairs, *scale]))

    def effect(self) -> dict[str, Any]:
        return {"scale": self.scale, "values": {fingerprint(list(pair)) for pair in self.values}, "wrap": self.wraps}
