"""`move` and `rename`: a field gets another place or name."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from rigform.schemas.core.codes import DEFAULT_WRITTEN, RENAMED
from rigform.schemas.core.findings import quote
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changes.step import Step, text
from rigform.schemas.model.fields import ABSENT, Change, Field, InvalidChange, place_of, show
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.types import EditableTypes, Types
from rigform.schemas.model.view import ObjectView, Report, children_along


@dataclass(kw_only=True, eq=False, repr=False)
class Move(Step):
    word = "move"

    source: Sequence[Field]
    target: Sequence[Field]
    """The children on the way, and then the field."""
    is_guarded: bool = False
    """It takes only a value that is as its source field says."""

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        return {"move": text("A field's old place. Dots lead into children."), "to": text("Its new place.")}

    @classmethod
    def places(cls, change: Change) -> tuple[list[str], list[str]]:
        """The names that lead to the old place, and to the new one."""
        for key in (key for key in ("move", "to") if "" in change[key].split(".")):
            raise InvalidChange(f"{quote(change[key])} has an empty name; a dot stands between two", key)
        return change["move"].split("."), change["to"].split(".")

    @classmethod
    def schema_before(cls, change: Change, types: EditableTypes) -> None:
        source, target = cls.places(change)
        types.move_field(change["type"], target, source, keys=("to", cls.word))

    @classmethod
    def schema_after(cls, change: Change, types: EditableTypes) -> None:
        types.move_field(change["type"], *cls.places(change), keys=(cls.word, "to"))

    @classmethod
    def _arguments(cls, change: Change, before: Types, after: Types) -> dict[str, Any]:
        source, target = cls.places(change)
        return {
            "source": before.way(change["type"], source, change.get("was")),
            "target": after.way(change["type"], target),
            "is_guarded": "was" in change,
        }

    @property
    def takes(self) -> Sequence[Field]:
        return self.source

    @property
    def gives(self) -> Sequence[Field]:
        return self.target

    @cached_property
    def is_rename(self) -> bool:
        return len(self.source) == len(self.target) == 1

    @cached_property
    def places_spelt(self) -> tuple[str, str]:
        return place_of(self.source), place_of(self.target)

    @cached_property
    def _defaults_hold(self) -> tuple[bool, bool]:
        return _default_holds(self.source), self.target[-1].default is not ABSENT and _default_holds(self.target)

    def up(self, view: ObjectView, report: Report) -> None:
        if self.is_rename and (key := view.key_of(self.source[0])):
            self._carry(view, key, view, report, is_made=False)
            return
        made: list[ObjectView] = []
        sources = children_along(view, self.source[:-1], made if self._defaults_hold[0] else None)
        source = sources[-1] if len(sources) == len(self.source) else None
        key = source.key_of(self.source[-1]) if source else None
        if key is None and self.is_repair:
            return
        # Without a value of its own, the child's default would speak for it.
        is_needed = key is not None or self._defaults_hold[1]
        *_, target = targets = children_along(view, self.target[:-1], made if is_needed else None)
        is_made = any(target.values is child.values for child in made)
        if len(targets) < len(self.target):
            if source and key:
                report.lose(source, key, f"its place is in {place_of(self.target[:-1])}, which is no object here")
        elif source and key:
            self._carry(source, key, target, report, is_made=is_made)
        else:
            self._settle_omitted(target, report, is_made=is_made)
        if not key or self.is_repair:  # A repair is not about the child, so that stays even if it is emptied.
            return
        for holder, field, child in reversed(list(zip(sources, self.source, sources[1:], strict=False))):
            if child.is_empty() and not field.is_required and field.default in (ABSENT, {}):
                holder.take(str(holder.key_of(field)))

    def _carry(self, source: ObjectView, key: str, target: ObjectView, report: Report, *, is_made: bool) -> None:
        leaf, (old, new) = self.target[-1], self.places_spelt
        if (taken := target.key_of(leaf)) and self.is_repair:
            report.lose(source, key, f"it stands beside {new}")
            return
        if taken and not is_made and not leaf.is_same(target.get(taken), source.get(key)):
            report.lose(target, taken, f"{old} takes its place {self._there}")
        report.say(source, key, f"{old} {'became' if self.is_rename else 'moved to'} {new}", RENAMED)
        source.move(key, target, leaf)

    def _settle_omitted(self, target: ObjectView, report: Report, *, is_made: bool) -> None:
        leaf = self.target[-1]
        if not is_made:
            self._settle_unknown(target, leaf, report)
        elif leaf.default is not ABSENT:
            target.put(leaf, deepcopy(leaf.default))
            message = f"{place_of(self.source)} is left out, so its default, {show(leaf.default)}, is written out"
            report.say(target, None, message, DEFAULT_WRITTEN)
        self._fill_required(target, leaf, report)

    def inverse(self) -> Step:
        return Move(source=self.target, target=self.source, **self._turned())

    def history(self) -> HistoryEntry:
        return self._entry("renamed" if self.is_rename else "moved", place_of(self.source), to=place_of(self.target))

    def effect(self) -> dict[str, Any]:
        return {"to": [[field.name for field in way] for way in (self.source, self.target)]}


class Rename(Move):
    """A move that stays in its object, and whose names may have dots."""

    word = "rename"

    @classmethod
    def syntax(cls, definition: Shape) -> Mapping[str, Shape]:
        return {"rename": text("A field's old name."), "to": text("Its new name.")}

    @classmethod
    def places(cls, change: Change) -> tuple[list[str], list[str]]:
        return [change["rename"]], [change["to"]]


def _default_holds(way: Sequence[Field]) -> bool:
    """Whether the default of a child on the way has a value for the field."""
    return any(isinstance(child.default, dict) and inner.name in child.default for child, inner in pairwise(way))
