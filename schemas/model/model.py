"""The versioned model: the newest types and the changes that led to them. Every older version is derived."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.changelog import entry_for
from rigform.schemas.model.changes import Change, action_of, conversion_of, single_changes
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import Contradiction, Field
from rigform.schemas.model.implied_children import mark_implied_children
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step
from rigform.schemas.model.types import Types
from rigform.schemas.model.versions import Versions


class FaultyChange(ValueError):
    def __init__(self, index: int, contradiction: Contradiction) -> None:
        super().__init__(str(contradiction))
        self.path = f"/{index}" + (f"/{contradiction.key}" if contradiction.key else "")
        """Within the list of changes."""


class Model:
    def __init__(
        self,
        versions: Versions,
        newest: Types,
        changes: Sequence[Change],
        prepare: Callable[[Step], Types | None] = lambda step: None,
    ) -> None:
        """Raises FaultyChange. `prepare` gets each inverse step, and may give other types to derive the older ones from."""
        self.versions, self._newest = versions, newest
        self.steps: list[Step] = []
        """Oldest first."""
        types, later_names = newest, dict[str, str]()
        for index in range(len(changes)):
            try:
                self._check_order(changes[index], changes[index - 1] if index else None)
            except Contradiction as contradiction:
                raise FaultyChange(index, contradiction) from None
        singles = [(index, one) for index, change in enumerate(changes) for one in single_changes(change)]
        for index, change in reversed(singles):
            try:
                step = _Undoing(change, types, later_names).step()
                if prepared := prepare(step.inverse()):
                    step = replace(_Undoing(change, prepared, later_names).step(), after=types)
            except Contradiction as contradiction:
                raise FaultyChange(index, contradiction) from None
            if isinstance(step, RenameType):
                later_names = {name: step.type if then == step.to else then for name, then in later_names.items()}
                later_names[step.to] = step.type
            self.steps.insert(0, step)
            types = step.before or types
        mark_implied_children(self.steps)

    def _check_order(self, change: Change, previous: Change | None) -> None:
        version, names = change["version"], self.versions.names
        if version not in names:
            raise Contradiction(f"{quote(version)} is not among the versions, {', '.join(names)}", "version")
        if version == names[0]:
            raise Contradiction(f"{quote(version)} is the first version, so nothing can have changed in it", "version")
        if previous and self.versions.is_before(version, previous["version"]):
            message = f"changes run in the order written, and this one follows one of {quote(previous['version'])}"
            raise Contradiction(message, "version")

    def at(self, version: str) -> Types:
        later = (step.before for step in self.steps if self.versions.is_before(version, step.version))
        return next(later, None) or self._newest

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return [entry_for(step) for step in self.steps if self.versions.lies_between(step.version, after, until)]

    def steps_between(self, source: str, target: str) -> list[Step]:
        if self.versions.is_before(target, source):
            return [step.inverse() for step in reversed(self.steps_between(target, source))]
        return [step for step in self.steps if self.versions.lies_between(step.version, source, target)]


class _Undoing:
    """One change, checked against the types after it. They are copied, and the copy becomes the types before it."""

    def __init__(self, change: Change, after: Types, later_names: dict[str, str]) -> None:
        self._change, self._after, self._before = change, after, after.copy()
        self._action = action_of(change)
        key = "to" if self._action == "rename-type" else "type"
        name = str(change[key])
        self._type = name if name in after.names() else later_names.get(name, name)
        if self._type not in after.names():
            hint = did_you_mean(self._type, after.names()) or f"; the types are {', '.join(after.names()[:12])}"
            raise Contradiction(f"version {change['version']} has no type {quote(self._type)}{hint}", key)

    def step(self) -> Step:
        self._after.check_reach(self._type)
        undo: dict[str, Callable[[str], tuple[type[Step], dict[str, Any]]]] = {
            "add": self._add,
            "remove": self._remove,
            "rename": self._move,
            "move": self._move,
            "change": self._convert,
            "rename-type": self._rename_type,
            "call": lambda name: (Call, {"name": name, "back": self._change.get("back")}),
        }
        make, own = undo[self._action](self._change[self._action])
        common = {"version": self._change["version"], "type": self._type, "why": self._change.get("why", "")}
        return make(**common | own, before=self._before, after=self._after)

    def _existing(self, types: Types, path: Sequence[str], key: str) -> list[Field]:
        """The field, after the children on the way to it."""
        way = []
        for depth, name in enumerate(path):
            try:
                fields = types.fields(self._type, path[:depth])
            except Contradiction as contradiction:
                raise Contradiction(str(contradiction), key) from None
            if name not in fields:
                holder = ".".join([self._type, *path[:depth]])
                hint = did_you_mean(name, fields) or ". If a later change renames or removes it, write that change too"
                raise Contradiction(f"{holder} has no field {quote(name)} after this change{hint}", key)
            way.append(fields[name])
        return way

    def _refuse_taken(self, parents: Sequence[str], name: str) -> None:
        if name in self._before.fields(self._type, parents) and not self._before.is_shared(self._type, parents):
            path = ".".join([self._type, *parents, name])
            message = (
                f"{path} still exists after this change, so the name is taken. If it came back, write an `add` for that"
            )
            raise Contradiction(message, self._action)

    def _old_field(self, name: str, *, is_required: bool) -> Field:
        if "was" not in self._change:
            raise Contradiction(f"`{self._action}` needs `was`, which says what the field was before")
        return self._before.field_from(name, self._change["was"], is_required=self._change.get("required", is_required))

    def _add(self, name: str) -> tuple[type[Step], dict[str, Any]]:
        (field,) = self._existing(self._after, [name], "add")
        self._before.remove(self._type, (), name)
        return Add, {"field": field}

    def _remove(self, name: str) -> tuple[type[Step], dict[str, Any]]:
        self._refuse_taken((), name)
        self._before.put(self._type, (), self._old_field(name, is_required=False))
        (field,) = self._existing(self._before, [name], "remove")
        return Remove, {"field": field, "is_unused": self._change.get("unused", False)}

    def _convert(self, name: str) -> tuple[type[Step], dict[str, Any]]:
        (new,) = self._existing(self._after, [name], "change")
        self._before.put(self._type, (), self._old_field(name, is_required=new.is_required))
        (old,) = self._existing(self._before, [name], "change")
        conversion = conversion_of(self._change)
        for index, pair in enumerate(conversion["values"]):
            for value, field in zip(pair, (old, new), strict=True):
                if not (field.takes(value) or field.takes([value])):
                    raise Contradiction(f"{quote(value)} is not {field.describe()}", f"values/{index}")
        self._before.convert(self._type, Conversion(old=old, new=new, **conversion))
        return Convert, {"old": old, "new": new, **conversion}

    def _move(self, place: str) -> tuple[type[Step], dict[str, Any]]:
        is_dotted = self._action == "move"
        source, target = (text.split(".") if is_dotted else [text] for text in (place, self._change["to"]))
        for key, names in ((self._action, source), ("to", target)):
            if is_dotted and "" in names:
                raise Contradiction(f"{quote(self._change[key])} has an empty name; a dot stands between two", key)
        if source[: len(target)] == target or target[: len(source)] == source:
            raise Contradiction("a field cannot move onto itself or into itself; rename it first", "to")
        new = self._existing(self._after, target, "to")
        self._existing(self._after, source[:-1], self._action)
        self._refuse_taken(source[:-1], source[-1])
        old = replace(new[-1], name=source[-1], is_required=all(field.is_required for field in new))
        if len(source) == len(target) == 1:
            self._before.rename(self._type, new[-1], old)
        else:
            self._before.move(self._type, source, target, old)
        return Move, {"source": self._existing(self._before, source, self._action), "target": new}

    def _rename_type(self, old: str) -> tuple[type[Step], dict[str, Any]]:
        if old in self._after.names():
            raise Contradiction(f"the type {old} still exists after this change, so the name is taken", "rename-type")
        return RenameType, {"type": old, "to": self._type, "tag": self._before.rename_type(self._type, old)}
