"""Validate League data as the game would take it."""

from collections.abc import Callable, Iterable, Iterator

from rigform.schemas.core.codes import NOT_CHECKED, NOTHING_KNOWN
from rigform.schemas.core.document import Document, altered
from rigform.schemas.core.findings import Finding, fold_warnings
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.fit import (
    Fit,
    describe_objects,
    is_anything_known,
    unknown_classes,
)
from rigform.schemas.league.document.records import record_findings
from rigform.schemas.league.document.structure import Checked, check_document
from rigform.schemas.league.rules import repeats
from rigform.schemas.league.rules.dynamics import dynamics_findings

FurtherChecks = Callable[[Checked, Version], Iterable[Finding]]
"""The checks that need no class history, and may look beyond the document."""


def league_findings(
    catalogue: Catalogue, document: Document, asked: Version | None, further: FurtherChecks | None = None
) -> list[Finding]:
    """Check a document for a version, by default the latest.

    If only the class history has the data's classes, and ends before that, the default is its end.
    """
    version = asked or catalogue.timeline.latest
    # Types that the document leaves to the catalogue are those of the version that it is checked for.
    checked = check_document(altered(document, version=version.label), catalogue)
    walker, faults = checked.walker, checked.findings
    # Outside a bin, a property without a type is merely an unknown one.
    findings = [fault for fault in faults if fault.code != codes.UNTYPED_PROPERTY.code or walker.root is None]
    beyond = list(further(checked, version)) if further else []
    if falls_back := asked is None and is_past_the_history(catalogue, checked, version):
        reason, version = catalogue.explain_gap(version), catalogue.newest_complete()
        findings.append(NOT_CHECKED.finding(f"this was checked for {version.label} only: {reason}", "/data"))
    covered = catalogue.covering(version)
    objects = checked.census.objects((fit := Fit(covered, version.build, may_be_newer=falls_back)).wanted())
    findings += fit.findings(objects, lambda found: dynamics_findings(found, covered, version.build))
    if covered.has_every_class:
        findings += record_findings(covered, walker, version.build)
    findings += (problem.finding() for problem in repeats.RULES.problems(checked))
    return fold_warnings([*findings, *_coverage(catalogue, checked, version)]) + beyond


def is_past_the_history(catalogue: Catalogue, checked: Checked, version: Version) -> bool:
    """Whether there is a history, and yet nothing in the data is covered at the version."""
    covered = catalogue.covering(version)
    if covered is catalogue or is_anything_known(covered, checked.census.by_class):
        return False
    if covered.has_every_class:
        return is_anything_known(catalogue, checked.census.by_class)
    return bool(checked.census.by_class or checked.walker.records())


def _coverage(catalogue: Catalogue, checked: Checked, version: Version) -> Iterator[Finding]:
    covered, root, gap = catalogue.covering(version), checked.walker.root, catalogue.explain_gap(version)
    if is_past_the_history(catalogue, checked, version):
        yield NOTHING_KNOWN.finding(f"nothing here could be checked: {gap}", "/data")
        return
    if root is not None and root.class_hash in covered.classes:
        declared, properties = covered.properties(root.class_hash, version.build), root.properties()
        if properties and not any(held.hash in declared for held in properties):
            yield NOTHING_KNOWN.finding(f"none of this is a property of {root.class_name}", root.path)
    elif root is not None and not is_anything_known(covered, checked.census.by_class):
        hint = "name its class with --kind" if root.class_name is None else f"rigform does not know {root.class_name}"
        yield NOTHING_KNOWN.finding(f"nothing here could be checked; {hint}", root.path)
        return
    if covered.has_every_class:
        for found in checked.census.of_classes(
            number for number in checked.census.by_class if number not in covered.classes
        ):
            if name := found.class_name:
                message = f"the class history has no class {name}, so this was not checked; the game may crash on it"
                yield codes.UNKNOWN_CLASS.finding(message, found.path)
            else:
                yield NOT_CHECKED.finding("this has no class; name it with --kind", found.path)
        return
    if records := checked.walker.records():
        message = f"the paths and types of {len(records)} patch records were not checked: {gap}"
        yield NOT_CHECKED.finding(message, "/data/patches")
    if unknown := unknown_classes(covered, checked.census.class_counts):
        yield NOT_CHECKED.finding(f"{describe_objects(unknown)} not checked: {gap}", "/data")
