"""`change`: a field's type, default or meaning changes."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from sys import float_info
from typing import TYPE_CHECKING, Any

from rigform.schemas.core.codes import COMES_INTO_EFFECT, DEFAULT_WRITTEN, LOSS, NOT_EXAMINED
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model import shapes
from rigform.schemas.model.changes.step import Objects, Step, formula_keys, formula_of, old_field_keys, text
from rigform.schemas.model.conversion import Conversion, conversion_of
from rigform.schemas.model.fields import ABSENT, Change, Field, NotConvertible, show
from rigform.schemas.model.shapes import Described, Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report, children_along

if TYPE_CHECKING:
    from rigform.schemas.model.formula import Formula


@dataclass(kw_only=True, eq=False, repr=False)
class Convert(Step, Conversion):
    word = "change"

    back: "Formula | None" = None
    """The `formula` of the other direction. The two stand in place of the conversion."""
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
            "scale": Described(
                shapes.FiniteNumber(-float_info.max, float_info.max), description="What numbers are multiplied by."
            ),
            "wrap": Described(shapes.Choice(["list"]), description="The value became a list's only item."),
            **formula_keys(up="An expression for the new value, from the old `value`.", down="One for the way back."),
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
            "formula": formula_of(change, "up", before, has_value=True),
            "back": formula_of(change, "down", after, has_value=True),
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

    @property
    def formulas(self) -> Sequence["Formula"]:
        return [one for one in (self.formula, self.back) if one]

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
                if not self.formulas:
                    view.convert(key, self, report)
                elif not self.new.is_same(value := view.get(key), image := self._computed(view, key, value, report)):
                    view.put(self.new, image)
                    report.say(view, key, f"{key} {show(value)} became {show(image)}")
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
            image = self._computed(view, None, old, report) if self.formulas else view.convert_value(old, self)
        except NotConvertible as reason:
            message = f"{name} is left out, which meant {show(old)}, and that cannot stay: {self._there}, {reason}"
            report.say(view, None, message, LOSS)
            return
        if not new.is_default(image):
            view.put(new, deepcopy(image))
            message = f"leaving out {name} means something else {self._there}, so the old {show(image)} is written out"
            report.say(view, None, message, DEFAULT_WRITTEN)

    def _computed(self, view: ObjectView, key: str | None, value: Any, report: Report) -> Any:
        """Evaluate this direction's expression, and hold the other against the result. Raises NotConvertible."""
        if self.formula is None:
            raise NotConvertible(f"the change has no `{'down' if self.is_undoing else 'up'}`")
        try:
            image = self.formula.value_for(view.values, value, view)
        except NotConvertible:
            if value is None and self.new.takes(None):  # Null stays, unless the expression knows better.
                return None
            raise
        if image is ABSENT:
            reason = "its expression reads a field that is left out"
            report.say(view, key, f"{self.old.name} stays as it is {self._there}, since {reason}", NOT_EXAMINED)
            return value
        if not self.new.takes(image):
            raise NotConvertible(f"it would be {show(image)}, which is not {self.new.describe()}")
        try:
            back = self.back.value_for(view.values | {self.new.name: image}, image, view) if self.back else ABSENT
            outcome = "has no way back" if back is ABSENT else f"would come back as {show(back)}"
        except NotConvertible as error:
            back, outcome = ABSENT, f"has no way back: {error}"
        if not self.old.is_same(self.old.with_defaults(back), self.old.with_defaults(value)):
            message = f"{self.old.name} {show(value)} is {show(image)} {self._there}, which {outcome}"
            self._differs(view, key, message, report)
        return image

    def inverse(self) -> Step:
        return replace(self, formula=self.back, back=self.formula, **vars(self.backwards()), **self._turned())

    def history(self) -> HistoryEntry:
        pairs = [f"{show(one)} became {show(other)}" for one, other in self.values]
        scale = [f"values are multiplied by {float(self.scale):g}"] if self.scale else []
        types = f"from {self.old.summary()} to {self.new.summary()}"
        computed = [f"computed as {self.formula.expression.text}"] if self.formula else []
        return self._entry("changed", self.new.name, "; ".join([types, *pairs, *scale, *computed]))

    def effect(self) -> dict[str, Any]:
        return {
            "scale": self.scale,
            "values": {fingerprint(list(pair)) for pair in self.values},
            "wrap": self.wraps,
            "up": self.formula and self.formula.expression.meaning,
            "down": self.back and self.back.expression.meaning,
        }
