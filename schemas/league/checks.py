"""Validate League data as the game would take it."""

from collections.abc import Iterator
from dataclasses import replace

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.dynamics_checks import dynamics_findings
from rigform.schemas.league.fit import class_findings, count_unknown_classes, describe_unexamined, examined_objects
from rigform.schemas.league.hashing import NAME
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.tree import Tree
from rigform.schemas.league.unpacking import unpack


def league_findings(catalogue: Catalogue, document: Document, version: Version) -> list[Finding]:
    # Types that the document leaves to the catalogue are those of the version that it is checked for.
    tree, faults, _ = unpack(replace(document, version=version.label))
    # Outside a bin, a property without a type is merely an unknown one.
    findings = [fault for fault in faults if fault.code != "untyped-property" or tree.root is None]
    for found in examined_objects(catalogue, tree, version.build):
        findings += class_findings(catalogue, found, version.build)
        findings += dynamics_findings(found)
    return [*findings, *_repeats(tree), *_coverage(catalogue, tree, version)]


def _repeats(tree: Tree) -> Iterator[Finding]:
    names: set[int] = set()
    for entry in tree.entries:
        if (number := NAME.number(entry.name or 0)) in names:
            message = f"the entry {entry.name} stands twice, and the game uses the first"
            yield Finding("repeated-entry", "warning", message, entry.path)
        names.add(number)
    for found in tree.objects():
        seen: set[int] = set()
        for held in found.properties:
            if held.hash in seen and held.path.startswith(f"{found.path}/$fields/"):
                yield Finding("repeated-property", "warning", f"{held.key} stands twice in one object", held.path)
            seen.add(held.hash)


def _coverage(catalogue: Catalogue, tree: Tree, version: Version) -> Iterator[Finding]:
    unknown, root = count_unknown_classes(catalogue, tree), tree.root
    if root is not None and root.class_hash in catalogue.classes:
        declared = catalogue.properties(root.class_hash, version.build)
        if root.properties and not any(held.hash in declared for held in root.properties):
            yield Finding("nothing-known", "error", f"none of this is a property of {root.class_name}", root.path)
    elif root is not None and unknown.total() == sum(1 for _ in tree.objects()):
        hint = "name its class with --kind" if root.class_name is None else f"rigform does not know {root.class_name}"
        yield Finding("nothing-known", "error", f"nothing here could be checked; {hint}", root.path)
        return
    if tree.patches:
        yield Finding(
            "not-checked",
            "warning",
            f"the paths and types of {len(tree.patches)} patch records were not checked",
            "/data/patches",
        )
    if unknown:
        yield Finding("not-checked", "warning", describe_unexamined(unknown, "checked"), "/data")
