"""The steps of rules files. Their `changes` and their `rules` are two ways to write them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from rigform.schemas.league.catalogue import Catalogue, PropertyRevision
from rigform.schemas.league.changes import RuleFile, in_order, places_of, revision_after, revision_of
from rigform.schemas.league.defaults import overrides_of
from rigform.schemas.league.field import WireField
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.timeline import patch_order
from rigform.schemas.model.changes import Change, action_of, conversion_of
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step

OWN_STEPS = "league-"
"""How the names of rigform's own steps start. Each of those looks at the data to see if it is due."""


@dataclass(kw_only=True, eq=False, repr=False)
class Drop(Remove):
    """A rule's `drop`, which takes any value and says nothing of the way back."""


@dataclass(kw_only=True, eq=False, repr=False)
class Remap(Convert):
    """A renumbering that is known only in part: a value that its table does not have stays."""

    unchanged: Sequence[Any] | None = None
    """With this, a value that is in neither is warned of."""

    def inverse(self) -> Step:
        return replace(self, values=[(new, old) for old, new in self.values], **self._turned())


@dataclass(kw_only=True, eq=False, repr=False)
class GuardedMove(Move):
    """It takes only a property that has the type of its source field, or an object of that field's class."""


def written_steps(catalogue: Catalogue, files: Sequence[RuleFile]) -> list[Step]:
    """Oldest first. Of two for the same change, the later file's counts."""
    reader, by_file = StepReader(catalogue, files), []
    for file in files:
        rules = (reader.of_rule(rule) for rule in file.get("rules", ()) if rule.get("drop", True))
        changes = (reader.dated(reader.of(change)) for change in file.get("changes", ()))
        by_file.append([*{_subject(step): step for step in rules}.values(), *changes])
    steps: list[Step] = []
    for later in by_file:
        subjects = {_subject(step): step for step in later}
        # A replacement takes the place of what it replaces, since steps of one patch may depend on their order.
        steps = list(dict.fromkeys([*(subjects.get(_subject(step), step) for step in steps), *later]))
    return sorted(steps, key=lambda step: patch_order(step.version))


def way_of(step: Step) -> list[str]:
    """The property that a step takes, after the children on the way to it."""
    match step:
        case Add(field=field) | Remove(field=field) | Convert(old=field):
            return [field.name]
        case Move():
            return [field.name for field in step.source]
    return []


def is_retyping(step: Step) -> bool:
    """It changes how a value is stored, and not what it means."""
    return isinstance(step, Convert) and not (isinstance(step, Remap) or step.values or step.scale or step.wraps)


def _subject(step: Step) -> object:
    action = Convert if isinstance(step, Convert) else Move if isinstance(step, Move | Remove) else type(step)
    called = step.name if isinstance(step, Call) else None
    is_guarded = isinstance(step, GuardedMove) and cast(WireField, step.source[-1]).describe()
    return name_hash(step.type), step.version, action, called, is_guarded, *map(name_hash, way_of(step))


class StepReader:
    def __init__(self, catalogue: Catalogue, files: Sequence[RuleFile]) -> None:
        self._catalogue = catalogue
        self._stated: dict[tuple[int, int], PropertyRevision | None] = {}
        """What the changes say of properties, for those that the catalogue does not have."""
        self._class_names: dict[int, str] = {}
        for _, _, change in in_order(files):
            for definition in filter(None, map(change.get, ("was", "now"))):
                place = name_hash(change["type"]), name_hash(change[action_of(change)])
                if "to" not in change:
                    self._stated[place] = revision_of(definition, None)
                if "class" in definition:
                    self._class_names[name_hash(definition["class"])] = NAME.tidy(definition["class"])

    def of_rule(self, rule: Mapping[str, Any]) -> Step:
        patch, owner = rule["patch"], rule["class"]
        common = {"version": patch, "type": self._class_name(owner), "why": rule.get("why", "")}
        (old,) = self._way(owner, [rule["property"]], self._builds(patch)[0])
        if "rename" in rule:
            return Move(source=[old], target=self._way(owner, [rule["rename"]], self._builds(patch)[1]), **common)
        if "remap" in rule:
            values = [(pair["from"], pair["to"]) for pair in rule["remap"]]
            return Remap(old=old, new=old, values=values, unchanged=rule.get("unchanged"), **common)
        return Drop(field=old, is_unused=True, **common)

    def of(self, change: Change) -> Step:
        action, (before, after) = action_of(change), self._builds(change["version"])
        name = change[action]
        owner = name if action == "rename-type" else change["type"]
        why = ": ".join(filter(None, map(change.get, ("evidence", "why"))))
        common = {"version": change["version"], "type": self._class_name(owner), "why": why}
        common["is_repair"] = change.get("leftover", False)
        if action == "rename-type":
            return RenameType(to=self._class_name(change["to"]), tag="$class", **common)
        if action == "call":
            return Call(name=name, back=change.get("back"), **common)
        if "to" in change:
            source, target = (self._way(owner, *pair) for pair in zip(places_of(change), (before, after), strict=True))
            if "was" not in change:
                return Move(source=source, target=target, **common)
            source[-1] = self._field(source[-1].name, revision_of(change["was"], None))
            return GuardedMove(source=source, target=target, **common)
        known, later = (self._revision(name_hash(owner), name, build) for build in (before, after))
        if action == "add":
            return Add(field=self._field(name, revision_of(change["now"], later)), **common)
        old = self._field(name, revision_of(change.get("was"), known))
        if action == "remove":
            return Remove(field=old, is_unused=change.get("unused", False), **common)
        is_described = later and later is not known and "wrap" not in change
        new = revision_after(change, later if is_described else old.revision)
        if "unchanged" in change:
            return Remap(old=old, new=old, unchanged=change["unchanged"], **conversion_of(change), **common)
        return Convert(old=old, new=self._field(name, new), **conversion_of(change), **common)

    def dated(self, step: Step) -> Step:
        """No version from before the class history can be named, so the data's shape must tell if such a step is due."""
        start = next(iter(self._catalogue.timeline.live))
        is_older = self._catalogue.has_every_class and patch_order(step.version) <= patch_order(start)
        if isinstance(step, Convert):
            is_visible = cast(WireField, step.old).type != cast(WireField, step.new).type
        else:
            is_visible = not isinstance(step, Add | Call) or (
                isinstance(step, Call) and str(step.name).startswith(OWN_STEPS)
            )
        return replace(step, is_repair=True) if is_older and is_visible else step

    def _builds(self, patch: str) -> tuple[int, int]:
        """The last before a patch, and its first."""
        first = self._catalogue.timeline.start_of(patch)
        return self._catalogue.timeline.before(first), first

    def _class_name(self, name: str) -> str:
        found = self._catalogue.classes.get(name_hash(name))
        return (found and found.name) or NAME.tidy(name)

    def _revision(self, class_hash: int, name: str, build: int) -> PropertyRevision | None:
        history = self._catalogue.find_property(class_hash, name_hash(name), build)
        stated = self._stated.get((class_hash, name_hash(name)))
        if history is None:
            return stated
        known = history.nearest(build)
        # The history may give only the base of the class that a child is to have.
        is_closer = stated and stated.holds and known.holds in self._catalogue.lineage(stated.holds, build)
        return replace(known, holds=stated.holds) if stated and is_closer else known

    def _field(self, name: str, revision: PropertyRevision | None) -> WireField:
        holds = self._class_names.get(revision.holds or 0) if revision else None
        return WireField.of(self._catalogue, NAME.tidy(name), revision, **{"holds": holds} if holds else {})

    def _way(self, owner: str, names: Sequence[str], build: int) -> list[WireField]:
        """A child's holder may give its properties other defaults than its class does."""
        class_hash, way = name_hash(owner), []
        overrides: Mapping[int, Any] = {}
        for name in names:
            if revision := self._revision(class_hash, name, build):
                revision = replace(revision, default=overrides.get(name_hash(name), revision.default))
                overrides = overrides_of(revision, name_hash(name), {})
            class_hash = (revision and revision.holds) or 0
            way.append(self._field(name, revision))
        return way
