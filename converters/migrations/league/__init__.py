"""Migrate League data between patches. It goes straight from source to target, through no version between."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from rigform.converters.forms import ReadOptions
from rigform.converters.hash_lists import list_line, names_for
from rigform.converters.migrations.league.known_names import KnownNames
from rigform.converters.migrations.league.mover import Mover
from rigform.converters.migrations.league.rules import load_rules
from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import Finding, fold_warnings
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.checks import is_past_the_history
from rigform.schemas.league.fit import count_unknown_classes, describe_unexamined
from rigform.schemas.league.inference import best_fits, describe_versions
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.packing import pack
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.tree import Tree
from rigform.schemas.league.unpacking import build_of, sound_tree


def migrate_document(
    kind: LeagueKind, document: Document, source: str | None, target: str, rules: Sequence[Path] = ()
) -> tuple[Document, list[Finding]]:
    catalogue, origin = kind.catalogue, origin_of(document).derived()
    tree, version = sound_tree(replace(document, version=source), catalogue), catalogue.timeline.resolve(target)
    if is_past_the_history(catalogue, tree, version):
        message = f"nothing here could be migrated: {catalogue.explain_gap(version)}"
        return document, [Finding("nothing-known", "error", message, "/data")]
    covered = catalogue.covering(version)
    findings = list(_unexamined(catalogue, tree, version))
    sources = [catalogue.timeline.resolve(source)] if source else best_fits(catalogue, tree)
    names = KnownNames(tree, names_for(ReadOptions(hashes=origin.hashes, meta_db=origin.meta_db)))
    all_rules = load_rules(rules) if rules or covered.has_every_class else []
    mover = Mover(covered, sources, version, is_source_given=source is not None, rules=all_rules, find_names=names)
    mover.move_tree(tree)
    if covered.has_every_class and (tags := tree.header.pop("tags", None)):
        findings.append(Finding("renumbered", "note", f"the {tags} type tags became those of {target}", "/data/tags"))
    if source is None and mover.findings:
        proven = [found for found in sources if not is_past_the_history(catalogue, tree, found)] or sources
        message = f"no version was given, and the data fits {describe_versions(catalogue, proven)}"
        findings.append(Finding("version-inferred", "note", message, "/data"))
    origin.hashed_names = list(filter(None, map(list_line, mover.hashed, mover.hashed.values())))
    migrated = replace(document, version=target, _origin=origin)
    migrated.data = deepcopy(pack(tree, document.kind, build_of(migrated)))
    return migrated, findings + fold_warnings(mover.findings)


def _unexamined(catalogue: Catalogue, tree: Tree, version: Version) -> Iterator[Finding]:
    covered = catalogue.covering(version)
    reason = "the class history does not have them" if covered.has_every_class else catalogue.explain_gap(version)
    if unknown := count_unknown_classes(covered, tree):
        yield Finding("not-examined", "warning", f"{describe_unexamined(unknown, 'examined')}: {reason}", "/data")
    if tree.patches and not covered.has_every_class:
        message = f"the paths and types of {len(tree.patches)} patch records were not examined: {reason}"
        yield Finding("not-examined", "warning", message, "/data/patches")
