"""Migrate League data between patches. It goes straight from source to target, through no version between."""

from copy import deepcopy
from dataclasses import replace

from rigform.converters.migrations.league.mover import Mover
from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import Finding
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.fit import best_fits, count_unknown_classes, describe_unexamined, describe_versions
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.packing import pack
from rigform.schemas.league.tree import Tree
from rigform.schemas.league.unpacking import sound_tree


def migrate_document(
    kind: LeagueKind, document: Document, source: str | None, target: str
) -> tuple[Document, list[Finding]]:
    catalogue, timeline = kind.catalogue, kind.catalogue.timeline
    tree = sound_tree(replace(document, version=source))
    findings = _unexamined(catalogue, tree)
    sources = [timeline.resolve(source)] if source else best_fits(catalogue, tree)
    mover = Mover(catalogue, sources, timeline.resolve(target))
    mover.move_tree(tree)
    if source is None and mover.findings:
        message = f"no version was given, and the data fits {describe_versions(catalogue, sources)}"
        findings.append(Finding("version-inferred", "note", message, "/data"))
    old = origin_of(document)
    origin = old.derived()
    data = deepcopy(pack(tree, document.kind, mover.target.build))
    return replace(document, version=target, data=data, _origin=origin), findings + mover.findings


def _unexamined(catalogue: Catalogue, tree: Tree) -> list[Finding]:
    unknown = count_unknown_classes(catalogue, tree)
    findings = (
        [Finding("not-examined", "warning", describe_unexamined(unknown, "examined"), "/data")] if unknown else []
    )
    if tree.patches:
        message = f"the paths and types of {len(tree.patches)} patch records were not examined"
        findings.append(Finding("not-examined", "warning", message, "/data/patches"))
    return findings
