"""Renumberings that are known only in part. A number does not show its age, so none is made without a source."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rigform.converters.league.migration.due_check import DueCheck
from rigform.converters.league.migration.editor import stored_field
from rigform.schemas.league.changes.field import WireField
from rigform.schemas.league.changes.steps import way_of
from rigform.schemas.league.document.walk import Property
from rigform.schemas.league.wire.values import UNREADABLE, read_value
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.fields import show


class Renumberings(DueCheck):
    def make(self, step: Convert, held: Property) -> None:
        if held.slot.holds_objects or (held.owner and id(held.owner.values) in self._editor.settled):
            return
        field = stored_field(held)
        if self._is_source_given:
            pairs = [(item, self._image(step, held, item)) for item in held.items()]
            if any(old != new for old, new in pairs) and not self._refuse_if_past(held, step):
                self._editor.apply(replace(step, old=field, new=field, values=pairs), held)
            return
        subject = step.type, way_of(step), step.is_undoing
        remaps = (one for one in self._planned.steps if isinstance(one, Convert) and one.is_partial)
        chain = [one for one in remaps if (one.type, way_of(one), one.is_undoing) == subject]
        doubts = (self._doubt(chain, field, item) for item in held.items() if step is chain[-1])
        if doubt := next(filter(None, doubts), None):
            self._ask_for_source(held, *doubt)

    def _image(self, step: Convert, held: Property, item: Any) -> Any:
        """What the table cannot settle stays, and is warned of."""
        field, item_type = stored_field(held), held.type.item if held.type else ""
        results = _results(step, field, item)
        image = read_value(item_type, results[0]) if len(results) == 1 else UNREADABLE
        if results and image is UNREADABLE:
            options = " or ".join(map(show, results))
            self._decline(held, step, f"it turns {show(item)} into {options}, which is not one {item_type}")
        elif not results and step.unchanged is not None and not _is_among(field, item, step.unchanged):
            self._decline(held, step, f"it does not know {show(item)}" + (f" ({step.why})" if step.why else ""))
        return item if image is UNREADABLE else image

    def _doubt(self, chain: Sequence[Convert], field: WireField, item: Any) -> tuple[Convert, str] | None:
        """The last step that may be due for a value, and what would follow."""
        last, moving = chain[-1], [step for step in chain if _results(step, field, item)]
        if last not in moving and _is_among(field, item, [new for _, new in last.values]):
            return None
        is_current = last.unchanged is None or _is_among(field, item, last.unchanged)
        if moving and (last in moving or not is_current or True in self._verdicts(moving[-1])):
            images = [item]
            for step in chain[chain.index(moving[-1]) :]:
                images = [new for old in images for new in _results(step, field, old) or [old]]
            return (moving[-1], f"it should become {' or '.join(map(show, images))}") if images != [item] else None
        return (last, "its meaning may have changed") if not is_current and True in self._verdicts(last) else None


def _results(step: Convert, field: WireField, item: Any) -> list[Any]:
    return list(dict.fromkeys(new for old, new in step.values if field.is_same(item, old)))


def _is_among(field: WireField, item: Any, values: Sequence[Any]) -> bool:
    return any(field.is_same(item, value) for value in values)
