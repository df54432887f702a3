"""The League kinds: a whole bin, an object of one class, and an object that names no class."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rigform.schemas.core.codes import BAD_CALL, UNKNOWN_VERSION, VERSION_NEEDED
from rigform.schemas.core.document import Document, with_origin
from rigform.schemas.core.findings import Finding, data_error, has_errors, usage_error
from rigform.schemas.core.kinds import HistoryEntry, Summary
from rigform.schemas.league.catalogue.classes import Catalogue, ClassHistory
from rigform.schemas.league.catalogue.names import Names
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.history import league_history
from rigform.schemas.league.document.defaults import fill_defaults
from rigform.schemas.league.document.inference import best_fits, misfit_counts
from rigform.schemas.league.document.inspection import summarise
from rigform.schemas.league.document.normal_form import normalise_league
from rigform.schemas.league.document.outline import LeagueOutline
from rigform.schemas.league.document.packing import repacked
from rigform.schemas.league.document.shape import ClassShapes, UsedClass, object_shape
from rigform.schemas.league.document.starter import starter_comments, starter_object
from rigform.schemas.league.document.structure import Checked, pass_over, sound, structure_faults
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.rules.objects import FurtherChecks, league_findings
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND
from rigform.schemas.model.shaped_kinds import ShapedKind
from rigform.schemas.model.shapes import Shape

NameFinder = Callable[[Document], Names | None]
"""Gives the names to respell a document with, or None to leave it as it was typed."""


class LeagueKind(ShapedKind):
    family = "league"
    identifying_keys = ("$name", "$class", "key")

    def __init__(self, name: str, catalogue: Catalogue, find_names: NameFinder, further_checks: FurtherChecks) -> None:
        self.name, self.catalogue, self._find_names, self._further_checks = name, catalogue, find_names, further_checks
        self.title = f"League of Legends {name.removeprefix('league-')}"
        self.native_form = "bin" if name == BIN_KIND else "ritobin"
        self.find_used_classes: Callable[[], Mapping[int, UsedClass]] = dict
        """Those that a bin's schema is to have, beside the built-in ones."""
        self.summarise_models: Callable[[Checked], Summary] = lambda checked: Summary({}, [])

    def resolve_version(self, version: str) -> str:
        return self.catalogue.timeline.resolve_pair(version).label

    def versions(self) -> list[str]:
        return [version.label for version in self.catalogue.versions()]

    def position_of(self, version: str) -> int:
        return self.catalogue.timeline.resolve(version).build

    def version_schema(self) -> dict[str, Any]:
        one = r"(pbe-)?[0-9]+\.[0-9]+(\.[0-9]+)?"
        return {"type": "string", "pattern": rf"^(latest|{one}(\+{one})?)$"}

    def shape(self, version: str) -> Shape:
        if self.name != BIN_KIND:
            return object_shape()
        resolved = self.catalogue.timeline.resolve(version)
        return ClassShapes(self.catalogue.covering(resolved), resolved.build, self.find_used_classes() or None).of_bin()

    def check_structure(self, document: Document) -> list[Finding]:
        done = pass_over(document, self.catalogue)
        if not (faults := structure_faults(done.findings)) and not done.is_tidy:
            document.data = repacked(done.walker)
        return faults

    def respell(self, document: Document, context: Any) -> None:
        if names := self._find_names(with_origin(document, context=context)):
            document.data = repacked(sound(document).walker, names.respell, use_names=bool(names.sources))

    def validate(self, document: Document, version: str) -> list[Finding]:
        return league_findings(
            self.catalogue, document, self.catalogue.timeline.resolve_pair(version).built_in, self._further_checks
        )

    def validate_for_newest(self, document: Document) -> list[Finding]:
        return league_findings(self.catalogue, document, None, self._further_checks)

    def with_defaults(self, document: Document) -> dict[str, Any]:
        checked, own, timeline = sound(document, self.catalogue), self.own_version(document), self.catalogue.timeline
        others, version = (
            timeline.resolve_pair(own) if own else best_fits(misfit_counts(self.catalogue, checked.census))[-1:] * 2
        )
        if others != version and self.catalogue.has_every_class:
            message = (
                f"the defaults differ by version, and this document is part-way between two, {own}; migrate it first"
            )
            raise data_error(VERSION_NEEDED, message, path="/version")
        filled = Walker(replace(document, data=repacked(checked.walker)))
        fill_defaults(self.catalogue, filled, version.build)
        if (names := self._find_names(document)) and not names.sources:  # The defaults came with their names.
            return repacked(filled, names.respell, use_names=False)
        return repacked(filled)

    def normalise(self, documents: Sequence[Document]) -> list[dict[str, Any]]:
        return normalise_league(documents)

    def outline(self) -> LeagueOutline:
        return LeagueOutline(self, self.catalogue)

    def summarise(self, document: Document) -> Summary:
        def is_valid(version: Version) -> bool:
            return not has_errors(league_findings(self.catalogue, document, version))

        checked = sound(document, self.catalogue)
        models, own = self.summarise_models(checked), summarise(self.catalogue, checked, is_valid)
        return Summary({**own.facts, **models.facts}, [*own.lines, *models.lines])

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        return league_history(
            self.catalogue, self._classes(), self.position_of(after) if after else None, self.position_of(until)
        )

    def _classes(self) -> Iterable[ClassHistory]:
        return self.catalogue.classes.values()

    def starter(self, version: str) -> dict[str, Any]:
        if self.name != BIN_KIND:
            raise usage_error(BAD_CALL, "name a class to start from, such as DynamicsJointTreeGroupData")
        return {"type": "PROP", "version": 3, "linked": [], "entries": [], "types": {}}


class ClassKind(LeagueKind):
    def __init__(
        self, spelling: str, catalogue: Catalogue, find_names: NameFinder, further_checks: FurtherChecks
    ) -> None:
        self.hash = name_hash(spelling)
        name = catalogue.class_name(self.hash) if self.hash in catalogue.classes else NAME.tidy(spelling)
        super().__init__(name, catalogue, find_names, further_checks)

    def resolve_version(self, version: str) -> str:
        is_uncovered = (
            version == "latest" and self.hash not in self.catalogue.covering(self.catalogue.timeline.latest).classes
        )
        return self.catalogue.newest_complete().label if is_uncovered else super().resolve_version(version)

    def _covered_build(self, spelling: str) -> int:
        version = self.catalogue.timeline.resolve(spelling)
        if self.hash not in self.catalogue.covering(version).classes:
            raise usage_error(
                UNKNOWN_VERSION, f"there is no data for {self.name}: {self.catalogue.explain_gap(version)}"
            )
        return version.build

    def _classes(self) -> Iterable[ClassHistory]:
        """What other classes hold leads to much of the game, so they come with their bases only."""
        if self.catalogue.classes[self.hash].is_built_in:
            return self.catalogue.nested_classes(self.hash)
        return filter(None, map(self.catalogue.classes.get, self.catalogue.lineage(self.hash, None)))

    def history(self, after: str | None, until: str) -> list[HistoryEntry]:
        self._covered_build(until)
        return super().history(after, until)

    def shape(self, version: str) -> Shape:
        return ClassShapes(self.catalogue, self._covered_build(version)).of_class(self.hash, is_root=True)

    def starter(self, version: str) -> dict[str, Any]:
        return starter_object(self.catalogue, self.hash, self._covered_build(version))

    def starter_comments(self) -> Mapping[str, str]:
        return starter_comments(self.catalogue, self.hash)
