"""Validate League data as the game would take it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

from rigform.schemas.core.autofixes import DELETING
from rigform.schemas.core.codes import NOT_CHECKED, NOTHING_KNOWN
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, fold_warnings, quote
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.fit import (
    Fit,
    count_classes,
    describe_unexamined,
    is_anything_known,
    of_unknown_classes,
)
from rigform.schemas.league.document.records import record_findings
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.structure import Checked, check_document
from rigform.schemas.league.document.walk import Property
from rigform.schemas.league.rules.dynamics import dynamics_findings
from rigform.schemas.league.wire.hashing import NAME
from rigform.schemas.league.wire.types import HASHERS
from rigform.schemas.league.wire.values import UNREADABLE, read_value

FurtherChecks = Callable[[Checked, Version], Iterable[Finding]]
"""Those that need no class history, and may look beyond the document."""


def league_findings(
    catalogue: Catalogue, document: Document, asked: Version | None, further: FurtherChecks | None = None
) -> list[Finding]:
    """With no version, it is the latest, unless only the class history has the data's classes and ends before that."""
    version = asked or catalogue.timeline.latest
    # Types that the document leaves to the catalogue are those of the version that it is checked for.
    walker, objects, faults, _ = checked = check_document(replace(document, version=version.label), catalogue)
    # Outside a bin, a property without a type is merely an unknown one.
    findings = [fault for fault in faults if fault.code != codes.UNTYPED_PROPERTY.code or walker.root is None]
    beyond = list(further(checked, version)) if further else []
    if asked is None and is_past_the_history(catalogue, checked, version):
        reason, version = catalogue.explain_gap(version), catalogue.newest_complete()
        findings.append(NOT_CHECKED.finding(f"this was checked for {version.label} only: {reason}", "/data"))
    covered = catalogue.covering(version)
    findings += Fit(covered, version.build).findings(
        objects, lambda found: dynamics_findings(found, covered, version.build)
    )
    if covered.has_every_class:
        findings += record_findings(covered, walker, version.build)
    return fold_warnings([*findings, *_repeats(checked), *_coverage(catalogue, checked, version)]) + beyond


def is_past_the_history(catalogue: Catalogue, checked: Checked, version: Version) -> bool:
    """There is a history, and yet nothing in the data is covered at the version."""
    covered = catalogue.covering(version)
    if covered is catalogue or is_anything_known(covered, checked.objects):
        return False
    if covered.has_every_class:
        return is_anything_known(catalogue, checked.objects)
    return bool(checked.objects or checked.walker.records())


def _repeats(checked: Checked) -> Iterator[Finding]:
    names: set[int] = set()
    for entry in checked.walker.entries():
        if entry.name is not None:
            if (number := NAME.number(entry.name)) in names:
                message = f"the entry {entry.name} stands twice, and the game uses the first"
                yield codes.REPEATED_ENTRY.finding(message, entry.path, autofix=DELETING)
            names.add(number)
    for found in (found for found in checked.objects if "$fields" in found.values):
        seen: set[int] = set()
        for held in found.properties():
            if held.hash in seen and held.index is not None:
                yield codes.REPEATED_PROPERTY.finding(f"{held.key} stands twice in one object", held.path)
            seen.add(held.hash)
    is_map = cache(_is_map)
    for held in chain(checked.walker.records(), *(found.properties(is_map) for found in checked.objects)):
        yield from repeated_keys(held)


def _is_map(slot: Slot) -> bool:
    return slot.type is not None and slot.type.key is not None


def repeated_keys(held: Property) -> Iterator[Finding]:
    key_type = held.type.key if held.type else None
    if key_type is None or not (items := held.items()) or UNREADABLE in items:
        return
    first_places: dict[object, int] = {}
    for index, key in enumerate(read_value(key_type, key) for key in held.map_keys()):
        identity = HASHERS[key_type].number(key) if key_type in HASHERS and isinstance(key, str) else repr(key)
        if key is not UNREADABLE and first_places.setdefault(identity, index) != index:
            message = f"the key {quote(key)} stands twice in {held.key}, and which one the game keeps is not known"
            yield codes.REPEATED_MAP_KEY.finding(message, f"{held.path}/{index}")


def _coverage(catalogue: Catalogue, checked: Checked, version: Version) -> Iterator[Finding]:
    covered, root, gap = catalogue.covering(version), checked.walker.root, catalogue.explain_gap(version)
    if is_past_the_history(catalogue, checked, version):
        yield NOTHING_KNOWN.finding(f"nothing here could be checked: {gap}", "/data")
        return
    if root is not None and root.class_hash in covered.classes:
        declared, properties = covered.properties(root.class_hash, version.build), root.properties()
        if properties and not any(held.hash in declared for held in properties):
            yield NOTHING_KNOWN.finding(f"none of this is a property of {root.class_name}", root.path)
    elif root is not None and not is_anything_known(covered, checked.objects):
        hint = "name its class with --kind" if root.class_name is None else f"rigform does not know {root.class_name}"
        yield NOTHING_KNOWN.finding(f"nothing here could be checked; {hint}", root.path)
        return
    unknown = of_unknown_classes(covered, checked.objects)
    if covered.has_every_class:
        for found in unknown:
            message = (
                f"the class history has no class {found.class_name}, so this was not checked; the game may crash on it"
            )
            yield (
                codes.UNKNOWN_CLASS.finding(message, found.path)
                if found.class_name
                else NOT_CHECKED.finding("this has no class; name it with --kind", found.path)
            )
        return
    if records := checked.walker.records():
        message = f"the paths and types of {len(records)} patch records were not checked: {gap}"
        yield NOT_CHECKED.finding(message, "/data/patches")
    if unknown:
        yield NOT_CHECKED.finding(f"{describe_unexamined(count_classes(unknown), 'checked')}: {gap}", "/data")
