"""Migrate League data between patches, on a copy of its own tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rigform.converters.core.registry import Route
from rigform.converters.core.scope import Scope
from rigform.converters.forms.plain import plain_tree
from rigform.converters.league.data.hash_lists import list_line, names_for
from rigform.converters.league.migration.census import Census
from rigform.converters.league.migration.engine import LeagueEngine
from rigform.converters.league.migration.known_names import KnownNames
from rigform.converters.league.migration.leg_run import LegRun
from rigform.converters.league.migration.legs import plan_legs
from rigform.converters.league.migration.type_table import settle_types
from rigform.converters.league.paths.moved import MovedPaths
from rigform.schemas.core.codes import NOTHING_KNOWN, UNKNOWN_VERSION, VERSION_INFERRED, VERSION_NEEDED
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding, fold_warnings, usage_error
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.checks import is_past_the_history
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.inference import describe_versions, misfit_counts
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.notation import OBJECT_KIND
from rigform.schemas.league.packing import Packer
from rigform.schemas.league.slots import build_of
from rigform.schemas.league.structure import Checked, sound
from rigform.schemas.league.timeline import VersionPair

_SCALARS = frozenset([str, int, float, bool])


def migrate_document(
    kind: LeagueKind, document: Document, route: Route, scope: Scope
) -> tuple[Document, list[Finding]]:
    source, target, as_far_as_known = route
    catalogue, origin = kind.catalogue, origin_of(document).derived()
    timeline, checked = (
        catalogue.timeline,
        sound(replace(document, version=source, data=_copy(document.data)), catalogue),
    )
    version, built_in_version = timeline.resolve_pair("latest" if as_far_as_known else target)
    if version != built_in_version:
        raise usage_error(UNKNOWN_VERSION, f"a migration goes to one version, and {target} names two")
    if not as_far_as_known and is_past_the_history(catalogue, checked, version):
        message = f"nothing here could be migrated: {catalogue.explain_gap(version)}"
        return document, [NOTHING_KNOWN.finding(message, "/data")]
    census = Census(checked.walker, checked.objects)
    names = KnownNames(checked.walker, names_for(scope, origin.contents))
    start = timeline.resolve_pair(source) if source else None
    legs = plan_legs(catalogue, census, start, version, is_source_stated=document.version is not None)
    paths = MovedPaths(checked, scope, version)
    path_findings = paths.repair()  # Before a later patch hashes them.
    runs = [LegRun(catalogue, LeagueEngine(census, leg, scope.registry.steps, names)) for leg in legs]
    for run in runs:
        run.go()
    reached = _version_reached(catalogue, census, runs)
    fix = f"Migrate again with a class history that has {version.label}."
    if reached:
        fix += f" A bin or ritobin text records no version, so give it --from-version {reached}."
    findings = [finding for run in runs for finding in run.unexamined(catalogue.explain_gap(version), fix)]
    examined = [leg for leg in legs if leg.is_examined and catalogue.covering(leg.target).has_every_class]
    if examined and not census.walker.root and (tags := census.walker.document.data.pop("tags", None)):
        message = f"the {tags} type tags became those of {examined[0].target.label}"
        findings.append(codes.RENUMBERED.finding(message, "/data/tags"))
    if source is None and (busy := next((run.leg for run in runs if run.engine.findings), None)):
        proven = [
            one
            for one in busy.sources
            if not is_past_the_history(catalogue, checked._replace(objects=census.examples), one)
        ] or busy.sources
        message = f"no version was given, and the data fits {describe_versions(catalogue, proven)}"
        findings.append(VERSION_INFERRED.finding(message, "/data"))
    hashed = paths.references.hashed | {number: text for run in runs for number, text in run.engine.hashed.items()}
    origin.journal["names_out"] = list(filter(None, map(list_line, hashed, hashed.values())))
    migrated = _packed(replace(document, version=reached, _origin=origin), checked, census)
    census.close()
    # What is wrong with a rule is found on each leg.
    later = [finding for run in runs[1:] for finding in run.engine.findings if finding.code != codes.UNKNOWN_CLASS.code]
    return migrated, findings + path_findings + fold_warnings([*runs[0].engine.findings, *later])


def _copy(data: Any) -> Any:
    """It shares text and numbers, and nothing else, not even within itself."""
    try:
        return _copy_each(data)
    except RecursionError:
        return _copy_each(plain_tree(data))  # Which says where it holds itself.


def _copy_each(value: Any) -> Any:
    if type(value) is list and _SCALARS.issuperset(map(type, value)):
        return value.copy()
    if isinstance(value, dict):
        copy = dict(value)
        for key, item in value.items():
            if type(item) not in _SCALARS:
                copy[key] = _copy_each(item)
        return copy
    if isinstance(value, list | tuple):
        return list(map(_copy_each, value))
    return value if type(value) in _SCALARS or not isinstance(value, str | int | float) else plain_tree(value)


def _packed(migrated: Document, checked: Checked, census: Census) -> Document:
    data = checked.walker.document.data
    if "types" in data and not checked.walker.root and checked.is_tidy and not census.has_listed_fields:
        return replace(migrated, data=data | {"types": settle_types(census.remaining())})
    packer, root = Packer(build_of(migrated), None, use_names=True), checked.walker.root
    if root is None:
        return replace(migrated, data=packer.walked(checked.walker))
    is_renamed = migrated.kind != OBJECT_KIND and root.class_hash != name_hash(migrated.kind)
    kind = str(root.class_name) if is_renamed else migrated.kind
    return replace(migrated, kind=kind, data=packer.fragment(root, kind))


def _version_reached(catalogue: Catalogue, census: Census, runs: Sequence[LegRun]) -> str | None:
    """What a later migration must start from. None if that is not known for every class."""
    others, built_in = runs[0].reached, runs[-1].reached
    if others is None or built_in is None:
        return None
    if any(finding.code == VERSION_NEEDED.code for run in runs for finding in run.engine.findings):
        return None  # Something waits for --from-version, which a stated version would overrule.
    if others != built_in and not runs[-1].engine.findings and runs[0].leg.source == runs[-1].leg.source:
        own = (found for found in census.remaining() if catalogue.is_built_in(found.class_hash))
        misfits = {version.build: count for version, count in misfit_counts(catalogue, own).items()}
        is_true_of_both = misfits.get(others.build) == 0
        built_in = others if is_true_of_both else built_in
    return VersionPair(others, built_in).label
