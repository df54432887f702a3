"""How far each group of classes goes, and by which written steps. Built-in classes and others are known for different patches."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rigform.converters.league.migration.object_index import ObjectIndex
from rigform.converters.league.signatures import PAIRS_AND_CURVES
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN, CHAIN_PROPERTIES
from rigform.schemas.league.catalogue.timeline import Version, VersionPair, patch_order
from rigform.schemas.league.document.inference import best_fits, later_fits, misfit_counts
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.remove import Remove
from rigform.schemas.model.changes.rename_type import RenameType
from rigform.schemas.model.changes.step import Step

_CURVES_CAME = patch_order("16.14")


class GroupPlan(NamedTuple):
    """The way that the built-in classes of a document go, or its others."""

    of_built_in: bool
    source: Version | None
    sources: Sequence[Version]
    """The source, or each version that it may have been."""
    target: Version
    stops_short: bool
    """A later version than `target` was asked for, and its classes are not known there."""
    is_examined: bool
    """Its classes are known at `target`. Otherwise only the user's rules apply."""
    later_fits: Sequence[Version] = ()
    """The versions that the data shows itself to be from, where the user named an earlier source."""

    @property
    def may_be_past_target(self) -> bool:
        return self.stops_short and self.source is None and self.sources[-1].build >= self.target.build


def plan_groups(
    catalogue: Catalogue, index: ObjectIndex, source: VersionPair | None, target: Version, *, is_source_stated: bool
) -> list[GroupPlan]:
    """The other classes come first, with the patch records. A source that the document itself states is trusted."""
    classes, count_misfits = set(index.as_given.by_class), partial(misfit_counts, catalogue, index.as_given)
    records = index.walker.records()
    built_in = set(filter(catalogue.is_built_in, classes))
    groups = [False] * bool(classes - built_in or records) + [True] * bool(built_in or not (classes or records))
    joint = [] if source else best_fits(count_misfits())

    def plan(of_built_in: bool) -> GroupPlan:
        def is_covered(version: Version) -> bool:
            covered = catalogue.covering(version)
            return all(number in covered.classes for number in built_in) if of_built_in else covered.has_every_class

        start = (source.built_in if of_built_in else source.others) if source else None
        sources = [start] if start else joint
        # An earlier migration may have moved one group only, and then the other's patch is no evidence.
        count_own = partial(count_misfits, lambda class_hash: (class_hash in built_in) == of_built_in)
        later = later_fits(count_own(), start) if start and not is_source_stated else []
        if not start and len(groups) > 1:
            own = best_fits(count_own())
            sources = [version for version in joint if version in own] or own
        end = catalogue.newest_built_in() if of_built_in else catalogue.newest_complete()
        is_on_the_way = (start or end).build <= end.build < target.build
        stops_short = not is_covered(target) and is_on_the_way and is_covered(end)
        goal = end if stops_short else target
        return GroupPlan(of_built_in, start, sources, goal, stops_short, is_covered(goal), later)

    return list(map(plan, groups))


def is_due(step: Step, source: Version) -> bool:
    return (patch_order(source.patch) < patch_order(step.version)) != step.is_undoing


class PlannedSteps:
    """The written steps that lie on a plan, in their order and direction, and the classes that each concerns."""

    def __init__(
        self, catalogue: Catalogue, plan: GroupPlan, steps: Sequence[Step], is_built_in: Callable[[int], bool]
    ) -> None:
        """Choose the steps. `catalogue` has the classes that are covered at the target. With no source, any may be due."""
        self.catalogue, self._plan, self._is_built_in = catalogue, plan, is_built_in
        ahead = [step for step in steps if not is_due(step, plan.target)]
        # Stopping short must not undo the rules of later patches.
        later = [] if plan.stops_short else [step for step in reversed(steps) if is_due(step, plan.target)]
        back = [
            step.inverse() for step in later if not ((isinstance(step, Remove) and step.is_one_way) or step.is_repair)
        ]
        self.steps = [
            step for step in (*ahead, *back) if plan.source is None or step.is_repair or is_due(step, plan.source)
        ]
        self.arrivals: dict[tuple[int, ...], list[Step]] = {}
        """By the hashes of a place, the steps that bring a property to it."""
        for step in self.steps:
            way = () if isinstance(step, Convert) else step.gives
            self.arrivals.setdefault(tuple(name_hash(field.name) for field in way), []).append(step)
        self._add_pairs_and_curves()
        self._renamings = [
            (name_hash(one.type), name_hash(one.to)) for one in self.steps if isinstance(one, RenameType)
        ]
        self.lineage = lru_cache(2**14)(self._lineage)

    def _add_pairs_and_curves(self) -> None:
        """Add the step that goes straight to the target's form, before those that may name a curve."""
        chain, target = self.catalogue.classes.get(CHAIN_PROPERTIES), self._plan.target
        if chain and chain.is_built_in and BUILT_IN.classes[CHAIN_PROPERTIES].at(target.build):
            call = Call(version=target.label, type=chain.spelling, name=PAIRS_AND_CURVES, back=None, is_derived=True)
            later = (
                at
                for at, one in enumerate(self.steps)
                if not one.is_undoing and patch_order(one.version) > _CURVES_CAME
            )
            self.steps.insert(next(later, len(self.steps)), call)

    def final_class(self, class_hash: int) -> int:
        for old, new in self._renamings:
            class_hash = new if class_hash == old else class_hash
        return class_hash

    def _lineage(self, class_hash: int) -> set[int]:
        """A class and its bases, under each name that they have on the way."""
        found = {class_hash, *self.catalogue.lineage(self.final_class(class_hash), self._plan.target.build)}
        for pair in (*self._renamings, *reversed(self._renamings)):
            found.update(() if found.isdisjoint(pair) else pair)
        return found

    def is_in_group(self, class_hash: int) -> bool:
        return self._is_built_in(class_hash) == self._plan.of_built_in

    def concerns(self, step: Step, class_hash: int) -> bool:
        family = (class_hash,) if isinstance(step, RenameType) else self.lineage(class_hash)
        return name_hash(step.type) in family and self.is_in_group(class_hash)
