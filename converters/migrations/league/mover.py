"""The changes that follow from the catalogue alone: properties that come, go, or change their type or default."""

from collections.abc import Mapping, Sequence
from typing import Any

from rigform.converters.migrations.league.parameters import move_parameters
from rigform.converters.migrations.league.report import Report, show
from rigform.converters.migrations.league.retyping import Unconvertible, retype
from rigform.schemas.floats import float32_bytes
from rigform.schemas.league.catalogue import Catalogue, PropertyHistory, PropertyRevision
from rigform.schemas.league.defaults import default_value, overrides_of
from rigform.schemas.league.dynamics import CHAIN_PROPERTIES
from rigform.schemas.league.fit import belongs, describe_versions
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.tree import Object, Property, Tree, Untyped
from rigform.schemas.league.wire_types import FLOAT_COUNTS, HASHERS


class Mover(Report):
    def __init__(self, catalogue: Catalogue, sources: Sequence[Version], target: Version) -> None:
        """`sources` has the version that the data was made for, or each that it may have been."""
        super().__init__()
        self.catalogue, self.sources, self.target = catalogue, sources, target

    def move_tree(self, tree: Tree) -> None:
        if tree.root is not None and (reason := self._class_absence(tree.root)):
            self.say(tree.root, "not-in-version", f"{reason}, so this document has no form there", "error")
        elif tree.root is not None:
            self._move_object(tree.root)
        tree.entries = [entry for entry in tree.entries if self._move_object(entry)]
        tree.patches = [patch for patch in tree.patches if self._move_content(patch.change, None)]

    def _class_absence(self, found: Object) -> str | None:
        history = self.catalogue.classes.get(found.class_hash)
        return (
            self.catalogue.explain_absence(history, self.target.build)
            if history and not history.at(self.target.build)
            else None
        )

    def _move_object(self, found: Object) -> bool:
        """Returns whether it can stay."""
        if reason := self._class_absence(found):
            self.loss(found, f"{show(found)} cannot stay: {reason}")
            return False
        declared = self.catalogue.properties(found.class_hash, self.target.build)
        self._warn_of_awakenings(found, declared)
        if found.class_hash == CHAIN_PROPERTIES:
            move_parameters(found, self.sources, self.target, self)
        omitted = declared.keys() - {held.hash for held in found.properties}
        found.properties = [
            held for held in found.properties if self._move_property(found, held, declared.get(held.hash))
        ]
        for number in (number for number in declared if number in omitted):
            self._keep_default(found, declared[number])
        return True

    def _warn_of_awakenings(self, found: Object, declared: Mapping[int, PropertyHistory]) -> None:
        source, owner = self.sources[0], self.catalogue.classes.get(found.class_hash)
        for held in found.properties if len(self.sources) == 1 and owner and owner.at(source.build) else ():
            history = declared.get(held.hash)
            if history and history.at(self.target.build) and not history.at(source.build):
                message = f"{held.key} had no effect in {source.label}, and has one in {self.target.label}"
                self.say(held, "comes-into-effect", message, "warning")

    def _move_property(self, owner: Object, held: Property, history: PropertyHistory | None) -> bool:
        if history is None:
            if owner.class_hash in self.catalogue.classes:
                self.say(
                    held,
                    "not-examined",
                    f"{held.key} is not a property of {owner.class_name}, and is kept as it is",
                    "warning",
                )
            return self._move_content(held, None)
        revision = history.at(self.target.build)
        if revision is None:
            reason = self.catalogue.explain_absence(history, self.target.build)
            if self._is_default(held, history.nearest(self.sources[-1].build), {}):
                self.say(held, "dropped", f"{reason}; it was at its default, and is left out")
            else:
                self.loss(held, f"{held.key} {show(held.value)} cannot stay: {reason}")
            return False
        if held.type != revision.type and not self._retype(held, revision):
            return False
        return self._move_content(held, revision)

    def _retype(self, held: Property, revision: PropertyRevision) -> bool:
        old_type, old_value = held.type, show(held.value)
        try:
            held.type, held.value = revision.type, retype(held, revision.type)
        except Unconvertible as reason:
            self.loss(
                held, f"{held.key} is {revision.type} in {self.target.label}, and {old_value} cannot stay: {reason}"
            )
            return False
        self.say(held, "retyped", f"{held.key} went from {old_type} {old_value} to {revision.type}")
        return True

    def _move_content(self, held: Property, revision: PropertyRevision | None) -> bool:
        def stays(item: Any) -> bool:
            if not isinstance(item, Object):
                return True
            if revision and not belongs(self.catalogue, item.class_hash, revision, self.target.build):
                wanted = self.catalogue.class_name(revision.holds or 0)
                self.loss(
                    item,
                    f"{held.key} holds {wanted} in {self.target.label}, so {item.class_name} {show(item)} cannot stay",
                )
                return False
            return self._move_object(item)

        if not held.objects():
            return True
        if held.type is None or held.type.container is None:
            return stays(held.value)
        held.value = [item for item in held.value if stays(item[1] if held.type.key else item)]
        return True

    def _is_default(self, held: Property, revision: PropertyRevision, overrides: Mapping[int, Any]) -> bool:
        if held.type != revision.type or isinstance(held.value, Untyped):
            return False
        if revision.type.item == "embed" and revision.type.container is None:
            declared, inner = self.catalogue.properties(held.value.class_hash, None), overrides_of(revision)
            return all(
                part.hash in declared
                and self._is_default(part, declared[part.hash].nearest(self.sources[-1].build), inner)
                for part in held.value.properties
            )
        default = overrides[held.hash] if held.hash in overrides else default_value(self.catalogue, revision)
        return bool(_comparable(revision.type.item, held.value) == _comparable(revision.type.item, default))

    def _keep_default(self, owner: Object, history: PropertyHistory) -> None:
        """An omitted property had the source's default, so that is written out if the target's is another."""
        new = history.at(self.target.build)
        if new is None or new.type.item == "embed":
            return
        sources_by_default: dict[str, list[Version]] = {}
        for source in self.sources:
            sources_by_default.setdefault(show((history.at(source.build) or new).default), []).append(source)
        if len(sources_by_default) > 1:
            options = "; ".join(
                f"{value} in {describe_versions(self.catalogue, versions)}"
                for value, versions in sources_by_default.items()
            )
            message = f"{history.spelling} is left out, and its default is {options}. Say which with --from-version"
            self.say(owner, "version-needed", message, "error")
        elif (old := history.at(self.sources[-1].build)) and old.default != new.default:
            held = Property(history.spelling, old.type, default_value(self.catalogue, old), owner.path)
            if old.type == new.type or self._retype(held, new):
                owner.properties.append(held)
                message = f"the default of {history.spelling} is {show(new.default)} in {self.target.label}, so the old {show(old.default)} is written out"
                self.say(owner, "default-written", message)


def _comparable(item_type: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_comparable(item_type, item) for item in value]
    if isinstance(value, str) and item_type in HASHERS:
        return HASHERS[item_type].number(value)
    is_float = item_type in ("f32", *FLOAT_COUNTS) and isinstance(value, int | float | str)
    return float32_bytes(value or 0.0) if is_float else value
