"""Migrate League data between patches, on a copy of its own tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rigform.converters.core.family import Route
from rigform.converters.core.scope import Scope, context_of
from rigform.converters.core.system.limits import MAX_DEPTH
from rigform.converters.forms.plain import plain_tree
from rigform.converters.league.data.hash_lists import list_lines, names_for
from rigform.converters.league.migration.editor import LeagueEditor
from rigform.converters.league.migration.group_migration import GroupMigration
from rigform.converters.league.migration.group_plan import plan_groups
from rigform.converters.league.migration.object_index import ObjectIndex, settle_types
from rigform.converters.league.migration.retyping import name_finder
from rigform.converters.league.paths.moved import MovedPaths
from rigform.schemas.core.codes import NOTHING_KNOWN, UNKNOWN_VERSION, VERSION_INFERRED, VERSION_NEEDED
from rigform.schemas.core.copying import copied
from rigform.schemas.core.document import Document, derived, origin_of, unread_data
from rigform.schemas.core.findings import Finding, fold_warnings, usage_error
from rigform.schemas.core.json_values import is_json
from rigform.schemas.core.unread import Deferred
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.timeline import VersionPair
from rigform.schemas.league.document.inference import describe_versions, misfit_counts
from rigform.schemas.league.document.packing import Packer
from rigform.schemas.league.document.slots import Slot, build_of
from rigform.schemas.league.document.structure import Checked, check_document, sound, structure_faults
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.rules.objects import is_past_the_history
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.notation import OBJECT_KIND
from rigform.schemas.league.wire.values import UNREADABLE


def migrate_document(
    kind: LeagueKind, document: Document, route: Route, scope: Scope
) -> tuple[Document, list[Finding]]:
    source, target, as_far_as_known = route
    catalogue, origin = kind.catalogue, origin_of(document)
    timeline = catalogue.timeline
    checked = sound(replace(document, version=source, data=_copy(document)), catalogue)
    version, built_in_version = timeline.resolve_pair("latest" if as_far_as_known else target)
    if version != built_in_version:
        raise usage_error(UNKNOWN_VERSION, f"a migration goes to one version, and {target} names two")
    if not as_far_as_known and is_past_the_history(catalogue, checked, version):
        message = f"nothing here could be migrated: {catalogue.explain_gap(version)}"
        return document, [NOTHING_KNOWN.finding(message, "/data")]
    index = ObjectIndex(checked.census)
    names = name_finder(checked.walker, names_for(scope, origin.contents))
    start = timeline.resolve_pair(source) if source else None
    plans = plan_groups(catalogue, index, start, version, is_source_stated=document.version is not None)
    paths = MovedPaths(checked, scope, version)
    path_findings = paths.repair()  # Before a later patch hashes them.
    runs = [GroupMigration(catalogue, LeagueEditor(index, plan, scope.registry.steps, names)) for plan in plans]
    for run in runs:
        run.go()
    has_untyped = any(slot.type is None for slot in index.as_given.by_slot)
    is_malformed = has_untyped and any(held.read() is UNREADABLE for held in index.census().properties(_has_parts))
    if is_malformed and (misfits := _misfits(checked.walker.document, catalogue)):
        return document, misfits
    reached = _version_reached(catalogue, index, runs)
    fix = f"Migrate again with a class history that has {version.label}."
    if reached:
        fix += f" A bin or ritobin text records no version, so give it --from-version {reached}."
    findings = [finding for run in runs for finding in run.unexamined(catalogue.explain_gap(version), fix)]
    examined = [plan for plan in plans if plan.is_examined and catalogue.covering(plan.target).has_every_class]
    if examined and not index.walker.root and (tags := index.walker.document.data.pop("tags", None)):
        message = f"the {tags} type tags became those of {examined[0].target.label}"
        findings.append(codes.RENUMBERED.finding(message, "/data/tags"))
    if source is None and (busy := next((run.plan for run in runs if run.editor.findings), None)):
        proven = [one for one in busy.sources if not is_past_the_history(catalogue, checked, one)] or busy.sources
        message = f"no version was given, and the data fits {describe_versions(catalogue, proven)}"
        findings.append(VERSION_INFERRED.finding(message, "/data"))
    hashed = paths.references.hashed | {number: text for run in runs for number, text in run.editor.hashed.items()}
    context_of(document).log.journal["names_out"] = list_lines(hashed)
    migrated = _packed(derived(document, version=reached), checked, index)
    findings += _misfits(migrated, catalogue) if has_untyped else []
    # What is wrong with a rule is found on each plan.
    later = [finding for run in runs[1:] for finding in run.editor.findings if finding.code != codes.UNKNOWN_CLASS.code]
    findings += path_findings + fold_warnings([*runs[0].editor.findings, *later])
    for part in (index, *(run.editor for run in runs)):
        vars(part).clear()  # The steps' caches hold these in cycles, which are slow to collect.
    return migrated, [finding.changed(like=finding.like or _likeness(finding)) for finding in findings]


def _has_parts(slot: Slot) -> bool:
    """Whether packing a value looks into it."""
    return slot.holds_objects or bool(slot.type and slot.type.key)


def _misfits(document: Document, catalogue: Catalogue) -> list[Finding]:
    """A property of no known type takes that of its new name or class, which its value need not fit."""
    faults = structure_faults(check_document(document, catalogue).findings)
    cause, fix = "a property has no type, and does not fit the one that a rule gives it", "Give its type in $types."
    return [fault.changed(message=f"{cause}: {fault.message}", fix=fix) for fault in faults]


def _likeness(finding: Finding) -> str:
    """Notes are alike if they are about one property, and warnings if they say the same."""
    keys = (step for step in reversed(finding.path.split("/")) if not step.isdecimal())
    return next(keys, "") if finding.severity == "note" else finding.message


def _copy(document: Document) -> Any:
    if unread := unread_data(document):
        return Deferred(unread)
    data = document.data
    return copied(data if is_json(data, MAX_DEPTH) else plain_tree({"data": data}, keeps_values=True)["data"])


def _packed(migrated: Document, checked: Checked, index: ObjectIndex) -> Document:
    data = checked.walker.document.data
    if "types" in data and not checked.walker.root and checked.is_tidy and not index.has_listed_fields:
        return replace(migrated, data=data | {"types": settle_types(index.census())})
    packer, root = Packer(build_of(migrated), None, use_names=True), checked.walker.root
    if root is None:
        return replace(migrated, data=packer.walked(checked.walker))
    is_renamed = migrated.kind != OBJECT_KIND and root.class_hash != name_hash(migrated.kind)
    kind = str(root.class_name) if is_renamed else migrated.kind
    return replace(migrated, kind=kind, data=packer.fragment(root, kind))


def _version_reached(catalogue: Catalogue, index: ObjectIndex, runs: Sequence[GroupMigration]) -> str | None:
    """What a later migration must start from. None if that is not known for every class."""
    others, built_in = runs[0].reached, runs[-1].reached
    if others is None or built_in is None:
        return None
    if any(finding.code == VERSION_NEEDED.code for run in runs for finding in run.editor.findings):
        return None  # Something waits for --from-version, which a stated version would overrule.
    if others != built_in and not runs[-1].editor.findings and runs[0].plan.source == runs[-1].plan.source:
        counts = misfit_counts(catalogue, index.census(), catalogue.is_built_in)
        misfits = {version.build: count for version, count in counts.items()}
        is_true_of_both = misfits.get(others.build) == 0
        built_in = others if is_true_of_both else built_in
    return VersionPair(others, built_in).label
