"""The changes that follow from the catalogue: properties that come, go, or change their type, class or default."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rigform.converters.league.migration.legs import Leg
from rigform.converters.league.migration.old_tree.checks import repeated_keys
from rigform.converters.league.migration.old_tree.defaults import is_default
from rigform.converters.league.migration.old_tree.fit import belongs
from rigform.converters.league.migration.old_tree.records import added_classes, describe_types, record_targets, steps_of
from rigform.converters.league.migration.old_tree.tree import Object, Patch, Property, Tree, Untyped
from rigform.converters.league.migration.omitted import OmittedDefaults
from rigform.converters.league.migration.parameters import move_parameters
from rigform.converters.league.migration.report import Report, show, show_held
from rigform.converters.league.migration.retyping import NameFinder, Retyping, Unconvertible
from rigform.converters.league.migration.rules import Rule, RuleBook
from rigform.schemas.core.codes import COMES_INTO_EFFECT, DROPPED, NOT_EXAMINED, NOT_IN_VERSION, VERSION_NEEDED
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue, History, PropertyHistory, PropertyRevision
from rigform.schemas.league.dynamics import CHAIN_PROPERTIES
from rigform.schemas.league.hashing import DeclaredHasher, name_hash
from rigform.schemas.league.timeline import Version


class Mover(Report):
    def __init__(
        self,
        catalogue: Catalogue,
        leg: Leg,
        is_built_in: Callable[[int], bool],
        rules: Iterable[Rule],
        find_names: NameFinder,
    ) -> None:
        """`catalogue` has the classes that are covered at the leg's target."""
        super().__init__()
        self.catalogue, self.leg, self.sources, self.target = catalogue, leg, leg.sources, leg.target
        self._is_source_given, self._find_names = leg.source is not None, find_names
        self._is_built_in, self._has_newer_parts = is_built_in, False
        # Stopping short must not undo the rules of later patches.
        rules = [rule for rule in rules if not (leg.stops_short and rule.is_due_from(leg.target))]
        self._rules = RuleBook(rules, catalogue, leg.sources, leg.target, is_source_given=self._is_source_given)
        self._omitted = OmittedDefaults(catalogue, leg.sources, leg.target, self._rules, find_names)
        self._old_classes: dict[int, tuple[int, set[int]]] = {}
        """By the identity of an object that took a new class: its old one, and the properties that it had."""

    @property
    def reached(self) -> Version | None:
        """The version that the leg's classes have after the move. None if it is unknown, or they have no single one."""
        if not self.leg.is_examined:
            return None if self._rules.has_changed_data else self.leg.source
        is_newer = self._has_newer_parts or (self.leg.stops_short and self.sources[0].build > self.target.build)
        return None if is_newer else self.target

    def _is_on_leg(self, found: Object) -> bool:
        return self._is_built_in(found.class_hash) == self.leg.of_built_in

    def move_tree(self, tree: Tree) -> None:
        self._rules.survey(tree, self)
        if tree.root is not None and self._is_on_leg(tree.root) and (reason := self._class_absence(tree.root)):
            self.say(tree.root, NOT_IN_VERSION, f"{reason}, so this document has no form there")
        elif tree.root is not None:
            self._move_object(tree.root)
        tree.entries = [entry for entry in tree.entries if self._move_object(entry)]
        added = added_classes(tree)
        tree.patches = [patch for patch in tree.patches if self._move_record(patch, added)]

    def _class_absence(self, found: Object) -> str | None:
        history = self.catalogue.classes.get(found.class_hash)
        if history is None or history.at(self.target.build):
            return None
        return self.catalogue.explain_absence(history, self.target.build)

    def _was_dead(self, history: History[Any]) -> bool:
        """The source ignored it as well, as it does the leftovers in Riot's own files."""
        return self._is_source_given and not history.is_built_in and not history.at(self.sources[0].build)

    def _keep_unexamined(self, part: Object | Property, reason: str) -> bool:
        self.say(part, NOT_EXAMINED, f"{reason}, and is kept as it is")
        return True

    def _keep_newer(self, part: Object | Property, reason: str) -> bool:
        self._has_newer_parts = True
        message = f"{reason}, so it may be from a later patch, and is kept as it is. Say which with --from-version"
        self.say(part, VERSION_NEEDED, message, "warning")
        return True

    def _move_object(self, found: Object) -> bool:
        """Returns whether it can stay."""
        if not self._is_on_leg(found):
            found.properties = [held for held in found.properties if self._move_objects(held, None, None)]
            return True
        owner = self.catalogue.classes.get(found.class_hash)
        self._has_newer_parts |= owner is None and self.leg.may_be_past_target
        if owner and (reason := self._class_absence(found)):
            if self._was_dead(owner):
                return self._keep_unexamined(found, reason)
            self.loss(found, f"{show(found)} cannot stay: {reason}")
            return False
        old_class, given = self._old_classes.pop(
            id(found), (found.class_hash, {held.hash for held in found.properties})
        )
        renamed = self._rules.apply(found, self)
        declared = self.catalogue.properties(found.class_hash, self.target.build)
        self._warn_of_awakenings(found, declared, renamed)
        if owner and owner.is_built_in and owner.hash == CHAIN_PROPERTIES:
            move_parameters(found, self.sources, self.target, self)
        found.properties = [
            held for held in found.properties if self._move_property(found, held, declared.get(held.hash))
        ]
        self._omitted.write_out(found, old_class, given, self)
        return True

    def _warn_of_awakenings(
        self, found: Object, declared: Mapping[int, PropertyHistory], renamed: list[Property]
    ) -> None:
        source, owner = self.sources[0], self.catalogue.classes.get(found.class_hash)
        for held in found.properties if len(self.sources) == 1 and owner and owner.at(source.build) else ():
            history = declared.get(held.hash)
            if history and history.at(self.target.build) and not history.at(source.build) and held not in renamed:
                before = self.catalogue.find_property(found.class_hash, held.hash, source.build)
                if not (before and before.at(source.build)):
                    message = f"{held.key} had no effect in {source.label}, and has one in {self.target.label}"
                    self.say(held, COMES_INTO_EFFECT, message)

    def _move_property(self, owner: Object, held: Property, history: PropertyHistory | None) -> bool:
        revision = history.at(self.target.build) if history else None
        if history and revision:
            return self._fit(held, history, revision)
        # It may have belonged to a base that the class has since lost.
        history = self.catalogue.find_property(owner.class_hash, held.hash, self.sources[-1].build) or history
        if history is None:
            if owner.class_hash in self.catalogue.classes:
                self._keep_unexamined(held, f"{held.key} is not a property of {owner.class_name}")
            return self._move_objects(held, None, None)
        reason = (
            f"{owner.class_name} no longer inherits {held.key}"
            if history.at(self.target.build)
            else self.catalogue.explain_absence(history, self.target.build)
        )
        if self._was_dead(history):
            return self._keep_unexamined(held, reason)
        if is_default(self.catalogue, held, history.nearest(self.sources[-1].build), self.sources[-1].build):
            self.say(held, DROPPED, f"{reason}; it was at its default, {show_held(held)}, and is left out")
        else:
            self.loss(held, f"{held.key} {show_held(held)} cannot stay: {reason}")
        return False

    def _fit(self, held: Property, history: PropertyHistory, revision: PropertyRevision) -> bool:
        if self.leg.may_be_past_target and held.type and all(held.type != old.type for old in history.revisions):
            return self._keep_newer(held, f"{held.key} is never {held.type} up to {self.target.label}")
        old_hasher = self._hasher_of(held, history, revision)
        if (held.type != revision.type or old_hasher != revision.hasher) and not self._retype(
            held, old_hasher, revision
        ):
            return False
        if revision.length and not isinstance(held.value, Untyped) and len(held.value) != revision.length:
            reason = f"{held.key} is a list of exactly {revision.length} in {self.target.label}"
            if surplus := held.value[revision.length :]:
                self.loss(held, f"{reason}, so {show(surplus)} cannot stay")
                del held.value[revision.length :]
            else:
                self.say(held, codes.FIXED_LENGTH, f"{reason}, and this has {len(held.value)}", "warning")
        return self._move_objects(held, history, revision)

    def _hasher_of(self, held: Property, history: PropertyHistory, target: PropertyRevision) -> DeclaredHasher | None:
        """A hash does not show how it was made, so it is taken to be the target's unless the source says otherwise."""
        source = history.at(self.sources[0].build) if self._is_source_given else None
        candidates = (source, target, *reversed(history.revisions))
        return next((found.hasher for found in candidates if found and found.type == held.type), None)

    def _retype(self, held: Property, old_hasher: DeclaredHasher | None, revision: PropertyRevision) -> bool:
        try:
            result = Retyping(held, old_hasher, revision, self._find_names)
        except Unconvertible as reason:
            self.loss(
                held,
                f"{held.key} is {revision.type} in {self.target.label}, and {show_held(held)} cannot stay: {reason}",
            )
            return False
        if held.type == revision.type and not result.hashed:
            return True
        after = f" {show(result.value)}" if "string" in str(revision.type) else f" {', '.join(result.hashed)}".rstrip()
        before = "" if held.objects() else f" {show_held(held)}"
        self.say(held, codes.RETYPED, f"{held.key} went from {held.type}{before} to {revision.type}{after}")
        if result.has_empty_text:
            message = f"an empty string in {held.key} became 0, which means unset; no source says what the game's own data does"
            self.say(held, codes.EMPTY_TEXT, message)
        self.note_hashed(result.hashed)
        has_new_keys = held.type is not None and held.type.key != revision.type.key
        held.type, held.value, held.has_any_type = revision.type, result.value, False
        self.findings += repeated_keys(held) if has_new_keys else ()
        return True

    def _move_objects(self, held: Property, history: PropertyHistory | None, revision: PropertyRevision | None) -> bool:
        def stays(item: Any) -> bool:
            if not isinstance(item, Object):
                return True
            if history and revision and not self._settle_class(item, held, history, revision):
                return False
            return self._move_object(item)

        if not held.objects():
            return True
        if held.type is None or held.type.container is None:
            return stays(held.value)
        held.value = [item for item in held.value if stays(item[1] if held.type.key else item)]
        return True

    def _settle_class(
        self, found: Object, held: Property, history: PropertyHistory, revision: PropertyRevision
    ) -> bool:
        """An embed's class is not a choice, so it follows its property. A pointer's is, and must still belong."""
        if belongs(self.catalogue, found.class_hash, revision, self.target.build):
            return True
        wanted = self.catalogue.classes.get(revision.holds or 0)
        reason = f"{held.key} holds {self.catalogue.class_name(revision.holds or 0)} in {self.target.label}"
        was_declared = any(
            old.holds == found.class_hash and "embed" in (old.type.item, revision.type.item)
            for old in history.revisions
        )
        if self.leg.may_be_past_target and not any(
            belongs(self.catalogue, found.class_hash, old, old.first) for old in history.revisions
        ):
            return self._keep_newer(found, f"{reason}, and this is {found.class_name}")
        if not was_declared or wanted is None or wanted.nearest(self.target.build).is_interface:
            self.loss(found, f"{reason}, so {found.class_name} {show(found)} cannot stay")
            return False
        self.say(found, codes.CLASS_CHANGED, f"{reason}, so this {found.class_name} became one")
        self._old_classes[id(found)] = found.class_hash, {part.hash for part in found.properties}
        self._rules.apply(found, self)
        declared = self.catalogue.properties(wanted.hash, self.target.build)
        for part in [
            part
            for part in found.properties
            if not (part.hash in declared and declared[part.hash].at(self.target.build))
        ]:
            self.loss(part, f"{reason}, which has no {part.key}, so {show_held(part)} cannot stay")
            found.properties.remove(part)
        found.class_name = wanted.spelling
        return True

    def _move_record(self, patch: Patch, added: dict[int, int]) -> bool:
        change = patch.change
        if self.leg.of_built_in or not self.catalogue.has_every_class:
            return self._move_objects(change, None, None)
        change.key, path = show(patch.target), {step.property_hash for step in steps_of(patch)}
        if any(name_hash(rule.key) in path for rule in self._rules.steps):
            self.say(
                change,
                codes.RULE_NOT_APPLIED,
                f"a rule may apply to {change.key}, and rules do not reach patch records",
            )
        targets = record_targets(self.catalogue, patch, added, self.target.build)
        if not targets:
            self._keep_unexamined(change, f"the path {change.key} leads nowhere in {self.target.label}")
            return self._move_objects(change, None, None)
        # The record's type tells which of the properties that its path may mean it was made for.
        meant = [
            found
            for found in targets
            if any(change.type and old.type.item == change.type.item for old in found.history.revisions)
        ]
        meant = meant or targets
        if len({(found.revision.type, found.revision.holds, found.revision.hasher) for found in meant}) == 1:
            return self._fit(change, *meant[0])
        if all(found.revision.type != change.type for found in meant):
            self.loss(
                change,
                f"{change.key} is {describe_types(meant)} in {self.target.label}, by the class of an entry in another file, so {show_held(change)} cannot stay",
            )
            return False
        if any(found.revision.type != change.type for found in meant):
            self._keep_unexamined(
                change, f"{change.key} is {describe_types(meant)}, by the class of an entry in another file"
            )
        return self._move_objects(change, None, None)
