"""Migrate League data between patches. It goes straight from source to target, through no version between."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.converters.league.data.hash_lists import list_line, names_for
from rigform.converters.league.migration.known_names import KnownNames
from rigform.converters.league.migration.legs import Leg, plan_legs
from rigform.converters.league.migration.mover import Mover
from rigform.converters.league.migration.old_tree.checks import is_past_the_history
from rigform.converters.league.migration.old_tree.fit import describe_objects
from rigform.converters.league.migration.old_tree.inference import describe_versions, misfit_counts
from rigform.converters.league.migration.old_tree.packing import pack
from rigform.converters.league.migration.old_tree.tree import Object, Tree
from rigform.converters.league.migration.old_tree.unpacking import build_of, sound_tree
from rigform.converters.league.migration.rules import load_rules
from rigform.schemas.core.codes import NOT_EXAMINED, NOTHING_KNOWN, UNKNOWN_VERSION, VERSION_INFERRED
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding, fold_warnings, usage_error
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.timeline import VersionPair


def migrate_document(
    kind: LeagueKind, document: Document, route: Route, scope: Scope
) -> tuple[Document, list[Finding]]:
    source, target, as_far_as_known = route
    catalogue, origin = kind.catalogue, origin_of(document).derived()
    timeline, tree = catalogue.timeline, sound_tree(replace(document, version=source), catalogue)
    version, built_in_version = timeline.resolve_pair("latest" if as_far_as_known else target)
    if version != built_in_version:
        raise usage_error(UNKNOWN_VERSION, f"a migration goes to one version, and {target} names two")
    if not as_far_as_known and is_past_the_history(catalogue, tree, version):
        message = f"nothing here could be migrated: {catalogue.explain_gap(version)}"
        return document, [NOTHING_KNOWN.finding(message, "/data")]
    legs = plan_legs(catalogue, tree, timeline.resolve_pair(source) if source else None, version)
    names = KnownNames(tree, names_for(scope))
    objects = [_objects_on(leg, catalogue, tree) for leg in legs]
    movers: list[Mover] = []
    for leg in legs:
        covered = catalogue.covering(leg.target)
        rules = load_rules(scope) if scope.option("rules") or covered.has_every_class else []
        mover = Mover(covered, leg, catalogue.is_built_in, rules, names)
        mover.move_tree(tree)
        movers.append(mover)
    reached = _version_reached(catalogue, tree, movers)
    fix = f"Migrate again with a class history that has {version.label}."
    if reached:
        fix += f" A bin or ritobin text records no version, so give it --from-version {reached}."
    findings: list[Finding] = []
    for mover, its_objects in zip(movers, objects, strict=True):
        findings += _unexamined(tree, mover, its_objects, catalogue.explain_gap(version), fix)
    examined = [leg for leg in legs if leg.is_examined and catalogue.covering(leg.target).has_every_class]
    if examined and (tags := tree.header.pop("tags", None)):
        message = f"the {tags} type tags became those of {examined[0].target.label}"
        findings.append(codes.RENUMBERED.finding(message, "/data/tags"))
    if source is None and (busy := next((mover for mover in movers if mover.findings), None)):
        proven = [found for found in busy.sources if not is_past_the_history(catalogue, tree, found)] or busy.sources
        message = f"no version was given, and the data fits {describe_versions(catalogue, proven)}"
        findings.append(VERSION_INFERRED.finding(message, "/data"))
    hashed = {number: text for mover in movers for number, text in mover.hashed.items()}
    origin.journal["names_out"] = list(filter(None, map(list_line, hashed, hashed.values())))
    migrated = replace(document, version=reached, _origin=origin)
    migrated.data = deepcopy(pack(tree, document.kind, build_of(migrated)))
    # What is wrong with a rule is found on each leg.
    first = movers[0].findings
    later = [finding for mover in movers[1:] for finding in mover.findings if finding.code != codes.UNKNOWN_CLASS.code]
    return migrated, findings + fold_warnings([*first, *later])


def _version_reached(catalogue: Catalogue, tree: Tree, movers: Sequence[Mover]) -> str | None:
    """What a later migration must start from. None if that is not known for every class."""
    others, built_in = movers[0].reached, movers[-1].reached
    if others is None or built_in is None:
        return None
    if others != built_in and not movers[-1].findings and movers[0].leg.source == movers[-1].leg.source:
        classes = {found.class_hash for found in _objects_on(movers[-1].leg, catalogue, tree)}
        misfits = {version.build: count for version, count in misfit_counts(catalogue, tree, classes).items()}
        is_true_of_both = misfits.get(others.build) == 0
        built_in = others if is_true_of_both else built_in
    return VersionPair(others, built_in).label


def _objects_on(leg: Leg, catalogue: Catalogue, tree: Tree) -> list[Object]:
    return [found for found in tree.objects() if catalogue.is_built_in(found.class_hash) == leg.of_built_in]


def _unexamined(tree: Tree, mover: Mover, objects: list[Object], gap: str, fix: str) -> Iterator[Finding]:
    def about(chosen: Iterable[Object], ending: str, fix: str | None = None) -> Iterator[Finding]:
        if counts := Counter(found.class_name or "no class" for found in chosen):
            message = f"{describe_objects(counts, of_built_in=leg.of_built_in)} {ending}"
            yield NOT_EXAMINED.finding(message, "/data", fix=fix)

    leg, reached, known = mover.leg, mover.reached, mover.catalogue.classes
    unknown = [found for found in objects if found.class_hash not in known]
    if leg.is_examined:
        yield from about(unknown, "not examined: the class history does not have them")
    if leg.is_examined and not leg.stops_short:
        return
    extent = f" past {leg.target.label}" if leg.stops_short else f", and stayed at {reached.label}" if reached else ""
    ending = f"not examined{extent}: {gap}"
    yield from about(
        [found for found in objects if found.class_hash in known] if leg.stops_short else unknown, ending, fix
    )
    if tree.patches and not leg.of_built_in:
        message = f"the paths and types of {len(tree.patches)} patch records were {ending}"
        yield NOT_EXAMINED.finding(message, "/data/patches", fix=fix)
