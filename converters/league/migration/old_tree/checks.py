"""Validate League data as the game would take it."""

from collections.abc import Iterator
from dataclasses import replace

from rigform.converters.league.migration.old_tree.dynamics_checks import dynamics_findings
from rigform.converters.league.migration.old_tree.fit import (
    class_findings,
    count_unknown_classes,
    describe_unexamined,
    examined_objects,
    is_anything_known,
)
from rigform.converters.league.migration.old_tree.records import record_findings
from rigform.converters.league.migration.old_tree.tree import Property, Tree, Untyped
from rigform.converters.league.migration.old_tree.unpacking import unpack
from rigform.schemas.core.codes import NOT_CHECKED, NOTHING_KNOWN
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding, fold_warnings, quote
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.hashing import NAME
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.wire_types import HASHERS


def league_findings(catalogue: Catalogue, document: Document, asked: Version | None) -> list[Finding]:
    """With no version, it is the latest, unless only the class history has the data's classes and ends before that."""
    version = asked or catalogue.timeline.latest
    # Types that the document leaves to the catalogue are those of the version that it is checked for.
    tree, faults, _ = unpack(replace(document, version=version.label), catalogue)
    # Outside a bin, a property without a type is merely an unknown one.
    findings = [fault for fault in faults if fault.code != codes.UNTYPED_PROPERTY.code or tree.root is None]
    if asked is None and is_past_the_history(catalogue, tree, version):
        reason, version = catalogue.explain_gap(version), catalogue.newest_complete()
        findings.append(NOT_CHECKED.finding(f"this was checked for {version.label} only: {reason}", "/data"))
    covered = catalogue.covering(version)
    for found in examined_objects(covered, tree, version.build):
        findings += class_findings(covered, found, version.build)
        findings += dynamics_findings(found)
    if covered.has_every_class:
        findings += record_findings(covered, tree, version.build)
    return fold_warnings([*findings, *_repeats(tree), *_coverage(catalogue, tree, version)])


def is_past_the_history(catalogue: Catalogue, tree: Tree, version: Version) -> bool:
    """There is a history, and yet nothing in the data is covered at the version."""
    covered = catalogue.covering(version)
    if covered is catalogue or is_anything_known(covered, tree):
        return False
    return is_anything_known(catalogue, tree) if covered.has_every_class else bool(tree.top_objects() or tree.patches)


def _repeats(tree: Tree) -> Iterator[Finding]:
    names: set[int] = set()
    for entry in tree.entries:
        if (number := NAME.number(entry.name or 0)) in names:
            message = f"the entry {entry.name} stands twice, and the game uses the first"
            yield codes.REPEATED_ENTRY.finding(message, entry.path)
        names.add(number)
    for found in tree.objects():
        seen: set[int] = set()
        for held in found.properties:
            if held.hash in seen and held.path.startswith(f"{found.path}/$fields/"):
                yield codes.REPEATED_PROPERTY.finding(f"{held.key} stands twice in one object", held.path)
            seen.add(held.hash)
    for held in tree.properties():
        if held.type and held.type.key:
            yield from repeated_keys(held)


def repeated_keys(held: Property) -> Iterator[Finding]:
    key_type = held.type.key if held.type else None
    if key_type is None or isinstance(held.value, Untyped):
        return
    first_places: dict[object, int] = {}
    for index, (key, _) in enumerate(held.value):
        identity = HASHERS[key_type].number(key) if key_type in HASHERS and isinstance(key, str) else repr(key)
        if first_places.setdefault(identity, index) != index:
            message = f"the key {quote(key)} stands twice in {held.key}, and which one the game keeps is not known"
            yield codes.REPEATED_MAP_KEY.finding(message, f"{held.path}/{index}")


def _coverage(catalogue: Catalogue, tree: Tree, version: Version) -> Iterator[Finding]:
    covered, root, gap = catalogue.covering(version), tree.root, catalogue.explain_gap(version)
    if is_past_the_history(catalogue, tree, version):
        yield NOTHING_KNOWN.finding(f"nothing here could be checked: {gap}", "/data")
        return
    if root is not None and root.class_hash in covered.classes:
        declared = covered.properties(root.class_hash, version.build)
        if root.properties and not any(held.hash in declared for held in root.properties):
            yield NOTHING_KNOWN.finding(f"none of this is a property of {root.class_name}", root.path)
    elif root is not None and not is_anything_known(covered, tree):
        hint = "name its class with --kind" if root.class_name is None else f"rigform does not know {root.class_name}"
        yield NOTHING_KNOWN.finding(f"nothing here could be checked; {hint}", root.path)
        return
    if covered.has_every_class:
        for found in (found for found in tree.objects() if found.class_hash not in covered.classes):
            message = (
                f"the class history has no class {found.class_name}, so this was not checked; the game may crash on it"
            )
            yield (
                codes.UNKNOWN_CLASS.finding(message, found.path)
                if found.class_name
                else NOT_CHECKED.finding("this has no class; name it with --kind", found.path)
            )
        return
    if tree.patches:
        message = f"the paths and types of {len(tree.patches)} patch records were not checked: {gap}"
        yield NOT_CHECKED.finding(message, "/data/patches")
    if unknown := count_unknown_classes(covered, tree):
        yield NOT_CHECKED.finding(f"{describe_unexamined(unknown, 'checked')}: {gap}", "/data")
