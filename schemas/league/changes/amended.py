"""A catalogue with what a user's rules files add to it."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from rigform.schemas.league.catalogue.classes import Catalogue, ClassHistory, LazyClasses
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.amending import CatalogueTypes
from rigform.schemas.league.changes.checks import FaultyRules, RuleFile, in_order
from rigform.schemas.model.fields import InvalidChange


class AmendedCatalogue(Catalogue):
    def __init__(self, base: Catalogue, files: Sequence[RuleFile]) -> None:
        """Apply the changes of the files. Raises FaultyRules."""
        self._base, self.rule_files = base, files
        self._declared = [patch for file in files for patch in file.get("versions", ())]
        types = CatalogueTypes(base, base.timeline.extended(self._declared), self._declared)
        for file, index, change in in_order(files):
            try:
                types.apply(change)
            except InvalidChange as fault:
                raise FaultyRules(file, f"changes/{index}", fault) from None
        self._edited, self._patches_with_others = types.edited, types.patches_with_others
        amended = types.catalogue()
        super().__init__(amended.timeline, amended.classes, has_every_class=base.has_every_class)
        self._limited_to = cache(self._limited)

    def amend(self, other: Catalogue) -> Catalogue:
        return self._limited_to(other)

    def covering(self, version: Version) -> Catalogue:
        return self._limited_to(self._base_covering(version))

    def _base_covering(self, version: Version) -> Catalogue:
        """A declared patch is known for the classes that the patch before is, and for all if it changes another."""
        own = None if version in self._added else self._base.covering(version)
        if own and (own.has_every_class or version.is_pbe or version.patch not in self._declared):
            return own
        if version.patch in self._patches_with_others:
            return self._base
        previous = self._previous(version)
        earlier = self._base_covering(previous) if previous else own or self._base
        return own if own and not earlier.has_every_class else earlier

    @cached_property
    def _added(self) -> list[Version]:
        return [version for version in self.timeline.patches() if version.patch not in self._base.timeline.live]

    def _previous(self, version: Version) -> Version | None:
        earlier = (one for one in reversed(self.timeline.patches()) if one.build < version.build)
        return next((one for one in earlier if one.patch != version.patch), None)

    def _limited(self, covered: Catalogue) -> Catalogue:
        def find(number: int) -> ClassHistory | None:
            own, amended = covered.classes.get(number), self.classes.get(number)
            if own and amended is self._base.classes.get(number):
                return own
            is_new = amended and number not in self._base.classes and (covered.has_every_class or amended.is_built_in)
            return amended if own or is_new else None

        if covered is self._base:
            return self
        classes = LazyClasses(find, lambda: filter(find, dict.fromkeys([*covered.classes, *self._edited])))
        return Catalogue(self.timeline, classes, has_every_class=covered.has_every_class)

    def explain_leap(self, version: Version) -> str | None:
        complete = self._base.newest_complete()
        between = (one for one in self.timeline.patches() if complete.build < one.build < version.build)
        if self.covering(version).has_every_class and any(one.patch not in self._declared for one in between):
            return f"the class history ends at {complete.label}, and your rules give only some of the patches since"
        return None

    def newest_complete(self) -> Version:
        complete = (one for one in reversed(self.timeline.patches()) if self.covering(one).has_every_class)
        return next(complete, self.timeline.latest)

    def newest_built_in(self) -> Version:
        own = self._base.newest_built_in()
        return self.timeline.latest if own.build == self._base.timeline.latest.build else own

    def explain_gap(self, version: Version) -> str:
        return self._base.explain_gap(version)

    def names(self, number: int) -> Iterable[str]:
        own = (part.name for found in self._edited.values() for part in found.parts if part.hash == number)
        return [*self._base.names(number), *filter(None, own)]

    def owners(self, property_hash: int) -> list[int]:
        own = (number for number, found in self._edited.items() if property_hash in found.properties)
        return list(dict.fromkeys([*self._base.owners(property_hash), *own]))

    def versions(self) -> list[Version]:
        return sorted([*self._base.versions(), *self._added], key=lambda version: version.is_pbe)
