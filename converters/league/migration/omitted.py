"""An omitted property had the source's default, so that is written out where the target's is another."""

from collections.abc import Iterator, Sequence, Set
from copy import deepcopy
from typing import NamedTuple

from rigform.converters.league.migration.old_tree.defaults import UNKNOWN, are_equal, default_value
from rigform.converters.league.migration.old_tree.inference import describe_versions
from rigform.converters.league.migration.old_tree.tree import Object, Property
from rigform.converters.league.migration.report import Report, show
from rigform.converters.league.migration.retyping import NameFinder, Retyping, Unconvertible
from rigform.converters.league.migration.rules import RuleBook
from rigform.converters.support.memo import Memo
from rigform.schemas.core.codes import DEFAULT_WRITTEN, VERSION_NEEDED
from rigform.schemas.core.findings import Severity
from rigform.schemas.core.rules import Rule
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue, PropertyHistory, PropertyRevision
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.wire_types import OBJECTS


class _Difference(NamedTuple):
    hashes: set[int]
    """The property's, in the source and in the target."""
    rule: Rule
    severity: Severity
    message: str
    written: tuple[Property, Retyping] | None = None


class OmittedDefaults:
    def __init__(
        self, catalogue: Catalogue, sources: Sequence[Version], target: Version, rules: RuleBook, find_names: NameFinder
    ) -> None:
        self._catalogue, self._sources, self._target = catalogue, sources, target
        self._rules, self._find_names = rules, find_names
        self._differences: Memo[tuple[int, int], list[_Difference]] = Memo(
            lambda classes: list(self._compare(*classes))
        )

    def write_out(self, found: Object, old_class: int, given: Set[int], report: Report) -> None:
        """`given` has the properties that the object came with."""
        for difference in self._differences[old_class, found.class_hash]:
            if difference.hashes.isdisjoint([*given, *(held.hash for held in found.properties)]):
                report.say(found, difference.rule, difference.message, difference.severity)
                if difference.written:
                    held, retyping = difference.written
                    found.properties.append(Property(held.key, held.type, deepcopy(retyping.value), found.path))
                    report.note_hashed(retyping.hashed)

    def _revision(self, class_hash: int, number: int, version: Version) -> PropertyRevision | None:
        history = self._catalogue.find_property(class_hash, number, version.build)
        return history.at(version.build) if history else None

    def _compare(self, old_class: int, new_class: int) -> Iterator[_Difference]:
        """An object with every old default goes through the rules, which shows what each one becomes."""
        source, numbers = self._sources[-1], {}
        blank = Object(self._catalogue.class_name(old_class))
        for number, history in self._catalogue.properties(old_class, source.build).items():
            if (old := history.at(source.build)) and old.type.item not in OBJECTS:
                blank.properties.append(
                    held := Property(history.spelling, old.type, default_value(self._catalogue, old))
                )
                numbers[id(held)] = number
        self._rules.apply(blank, Report())
        declared = self._catalogue.properties(new_class, self._target.build)
        for held in blank.properties:
            number, successor = numbers[id(held)], declared.get(held.hash)
            new = successor.at(self._target.build) if successor else None
            if not successor or not new or new.type.item in OBJECTS:
                continue
            if successor.is_built_in or held.value != default_value(self._catalogue, new):
                olds = {version: self._revision(old_class, number, version) or new for version in self._sources}
                yield from self._difference({number, held.hash}, held, successor, new, olds)

    def _difference(
        self,
        hashes: set[int],
        held: Property,
        history: PropertyHistory,
        new: PropertyRevision,
        olds: dict[Version, PropertyRevision],
    ) -> Iterator[_Difference]:
        sources_by_default: dict[str, list[Version]] = {}
        for source, old in olds.items():
            sources_by_default.setdefault(show(old.default), []).append(source)
        if len(sources_by_default) > 1:
            if history.is_built_in:
                options = "; ".join(
                    f"{value} in {describe_versions(self._catalogue, versions)}"
                    for value, versions in sources_by_default.items()
                )
                message = f"{history.spelling} is left out, and its default is {options}. Say which with --from-version"
                yield _Difference(hashes, VERSION_NEEDED, "error", message)
            return
        after = default_value(self._catalogue, new)
        if held.value is UNKNOWN or after is UNKNOWN or held.value == after:
            return
        change = f"the default of {history.spelling} is {show(new.default)} in {self._target.label}"
        try:
            retyping = Retyping(held, olds[self._sources[-1]].hasher, new, self._find_names)
        except Unconvertible:
            yield _Difference(hashes, codes.DEFAULT_CHANGED, "warning", f"{change}, and was {show(held.value)}")
            return
        if not are_equal(new.type.item, retyping.value, after):
            message = f"{change}, so the old {show(held.value)} is written out"
            yield _Difference(
                hashes, DEFAULT_WRITTEN, "note", message, (Property(history.spelling, new.type, None), retyping)
            )
