"""Migrate one group of classes: first by the steps of rules files, then by those that lead straight to the target."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from rigform.converters.league.data.rule_files import shipped_rules
from rigform.converters.league.migration.derived import DerivedSteps
from rigform.converters.league.migration.editor import LeagueEditor
from rigform.converters.league.migration.group_plan import GroupPlan, PlannedSteps
from rigform.converters.league.migration.written import WrittenSteps
from rigform.schemas.core.codes import NOT_EXAMINED, NOT_IN_VERSION
from rigform.schemas.core.findings import Finding
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.changes.steps import way_of, written_steps
from rigform.schemas.league.document.fit import describe_objects
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.model.changes.step import Step


@lru_cache(maxsize=8)
def _steps(catalogue: Catalogue, *, with_shipped: bool) -> list[Step]:
    """The shipped ones are steps among others that only the class history knows."""
    return written_steps(catalogue, [*(shipped_rules() if with_shipped else ()), *catalogue.rule_files])


@lru_cache(maxsize=16)
def _planned(catalogue: Catalogue, plan: GroupPlan) -> PlannedSteps:
    """The files of a job share their way, though each fits other sources."""
    covered = catalogue.covering(plan.target)
    return PlannedSteps(covered, plan, _steps(catalogue, with_shipped=covered.has_every_class), catalogue.is_built_in)


class GroupMigration:
    """Migrates one group of classes, built-in or not, to its target patch."""

    def __init__(self, catalogue: Catalogue, editor: LeagueEditor) -> None:
        self.editor, self.plan, self._covered = editor, editor.plan, catalogue.covering(editor.plan.target)
        self._planned = _planned(catalogue, self.plan._replace(sources=(), later_fits=()))
        self._written, self._derived = WrittenSteps(editor, self._planned), DerivedSteps(editor, self._planned)
        self._leap = None if self.plan.of_built_in else catalogue.explain_leap(self.plan.target)
        self._own_steps = _steps(catalogue, with_shipped=False)

    def go(self) -> None:
        root = self.editor.index.walker.root
        self._warn_of_unknown_classes()
        is_own = root and self._planned.is_in_group(root.class_hash)
        if root and is_own and (reason := self._derived.absence_of(self._planned.final_class(root.class_hash))):
            self.editor.say_of(root, NOT_IN_VERSION, f"{reason}, so this document has no form there")
            return
        self._written.run()
        self._derived.run()

    def _warn_of_unknown_classes(self) -> None:
        """Warn of the user's steps whose class is likely to be misspelt."""
        own = {(step.type, step.version) for step in self._own_steps}
        for step in self._planned.steps if self._covered.has_every_class else ():
            if (step.type, step.version) in own and self._covered.classes.keys().isdisjoint(
                self._planned.lineage(name_hash(step.type))
            ):
                message = f"a rule for {'.'.join(way_of(step)) or step.version} names the class {step.type}, which the class history does not have"
                self.editor.findings.append(codes.UNKNOWN_CLASS.finding(message, "/data"))

    @property
    def reached(self) -> Version | None:
        """The version that the plan's classes have afterwards. None if it is unknown, or they have no single one."""
        plan = self.plan
        if not plan.is_examined:
            return None if self._written.has_changed_data else plan.source
        is_newer = self._derived.has_newer_parts or (plan.stops_short and plan.sources[0].build > plan.target.build)
        return None if is_newer else plan.target

    def unexamined(self, gap: str, fix: str) -> Iterator[Finding]:
        def about(*, are_known: bool, ending: str, fix: str | None = None) -> Iterator[Finding]:
            chosen = (
                numbers
                for one, numbers in census.by_class.items()
                if self._planned.is_in_group(one)
                and (self._planned.final_class(one) in self._covered.classes) == are_known
            )
            left = (number for number in chain.from_iterable(chosen) if census.identities[number] not in gone)
            if counts := Counter(map(census.class_name, left)):
                message = f"{describe_objects(counts, of_built_in=plan.of_built_in)} {ending}"
                yield NOT_EXAMINED.finding(message, "/data", fix=fix)

        plan, reached, gone, census = self.plan, self.reached, self.editor.index.gone, self.editor.index.as_given
        if plan.is_examined:
            yield from about(are_known=False, ending="not examined: the class history does not have them")
        if self._leap and not (plan.source and plan.source.build >= plan.target.build):
            yield from about(are_known=True, ending=f"not examined in full: {self._leap}")
        if plan.is_examined and not plan.stops_short:
            return
        extent = (
            f" past {plan.target.label}" if plan.stops_short else f", and stayed at {reached.label}" if reached else ""
        )
        ending = f"not examined{extent}: {gap}"
        yield from about(are_known=plan.stops_short, ending=ending, fix=fix)
        if not plan.of_built_in and (records := self.editor.index.walker.records()):
            message = f"the paths and types of {len(records)} patch records were {ending}"
            yield NOT_EXAMINED.finding(message, "/data/patches", fix=fix)
