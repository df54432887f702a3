"""How data fits the classes of a version."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rigform.schemas.findings import Finding, did_you_mean
from rigform.schemas.league.catalogue import Catalogue, ClassHistory, PropertyRevision
from rigform.schemas.league.hashing import HEX
from rigform.schemas.league.shape import NOT_IN_VERSION
from rigform.schemas.league.timeline import Version
from rigform.schemas.league.tree import Object, Property, Tree
from rigform.schemas.league.wire_types import WireType


def class_findings(catalogue: Catalogue, found: Object, build: int) -> Iterator[Finding]:
    """About one object of a class that the catalogue has, without the objects inside it."""
    history = catalogue.classes[found.class_hash]
    if history.at(build) is None:
        yield Finding(NOT_IN_VERSION, "error", catalogue.explain_absence(history, build), found.path)
        return
    declared = catalogue.properties(found.class_hash, build)
    for held in found.properties:
        if held.hash not in declared:
            yield Finding("unknown-property", "warning", _explain_unknown(catalogue, history, held), held.path)
        elif (revision := declared[held.hash].at(build)) is None:
            yield Finding(NOT_IN_VERSION, "error", catalogue.explain_absence(declared[held.hash], build), held.path)
        elif held.type != revision.type:
            message = f"{held.key} is stored as {held.type}, and the game ignores it unless it is {revision.type}"
            yield Finding("wrong-wire-type", "error", message, held.path)
        else:
            yield from _content_findings(catalogue, held, revision, build)


def _explain_unknown(catalogue: Catalogue, owner: ClassHistory, held: Property) -> str:
    message = f"{owner.spelling} has no property {held.key}, so the game ignores it"
    for nested in list(catalogue.nested_classes(owner.hash))[1:20]:
        if held.hash in nested.properties:
            holders = (
                history.spelling
                for history in catalogue.properties(owner.hash, None).values()
                if any(revision.holds == nested.hash for revision in history.revisions)
            )
            place = next((f", which goes under {holder}" for holder in holders), ", further down")
            return f"{message}; it belongs to {nested.spelling}{place}"
    names = [history.name for history in catalogue.properties(owner.hash, None).values() if history.name]
    return message if HEX.fullmatch(held.key) else message + did_you_mean(held.key, names)


def belongs(catalogue: Catalogue, class_hash: int, revision: PropertyRevision, build: int) -> bool:
    """An embed's class must be the declared one, and a pointer's may derive from it."""
    if revision.holds is None or class_hash == revision.holds:
        return True
    return revision.type.item == "pointer" and revision.holds in catalogue.lineage(class_hash, build)


def _content_findings(
    catalogue: Catalogue, held: Property, revision: PropertyRevision, build: int
) -> Iterator[Finding]:
    for inner in held.objects():
        if not belongs(catalogue, inner.class_hash, revision, build):
            message = f"{held.key} holds {catalogue.class_name(revision.holds or 0)}, and this is {inner.class_name}"
            yield Finding("wrong-class", "error", message, inner.path)


def examined_objects(catalogue: Catalogue, tree: Tree, build: int) -> Iterator[Object]:
    """The objects of known classes, without those inside a property that is itself at fault."""
    pending = tree.top_objects()[::-1]
    while pending:
        found = pending.pop()
        declared = catalogue.properties(found.class_hash, build)
        if found.class_hash in catalogue.classes:
            yield found
            if catalogue.classes[found.class_hash].at(build) is None:
                continue
        for held in reversed(found.properties):
            if held.hash not in declared or declared[held.hash].at(build):
                pending += held.objects()[::-1]


def count_unknown_classes(catalogue: Catalogue, tree: Tree) -> Counter[str]:
    return Counter(
        found.class_name or "no class" for found in tree.objects() if found.class_hash not in catalogue.classes
    )


def describe_unexamined(counts: Counter[str], verb: str) -> str:
    names = ", ".join(name for name, _ in counts.most_common(3)) + (", ..." if len(counts) > 3 else "")
    total = counts.total()
    return f"{total} object{'s' * (total != 1)} of other classes ({names}) {'was' if total == 1 else 'were'} not {verb}"


class Use(NamedTuple):
    class_hash: int
    property_hash: int | None
    type: WireType | None


def misfit_counts(catalogue: Catalogue, tree: Tree) -> dict[Version, int]:
    """For each version, how many of the known classes and properties in the data it lacks, or has another type for."""
    known = [found for found in tree.objects() if found.class_hash in catalogue.classes]
    uses = {Use(found.class_hash, None, None) for found in known}
    uses |= {
        Use(found.class_hash, held.hash, None if held.has_any_type else held.type)
        for found in known
        for held in found.properties
    }

    def misfits(use: Use, build: int) -> bool:
        if use.property_hash is None:
            return catalogue.classes[use.class_hash].at(build) is None
        history = catalogue.properties(use.class_hash, build).get(use.property_hash)
        revision = history.at(build) if history else None
        return history is not None and (revision is None or use.type not in (None, revision.type))

    return {version: sum(misfits(use, version.build) for use in uses) for version in catalogue.versions()}


def best_fits(catalogue: Catalogue, tree: Tree) -> list[Version]:
    """The live versions that the data may have been made for, oldest first."""
    counts = {version: count for version, count in misfit_counts(catalogue, tree).items() if not version.is_pbe}
    return [version for version, count in counts.items() if count == min(counts.values())]


def describe_versions(catalogue: Catalogue, chosen: list[Version]) -> str:
    """Such as `16.9 to 16.13, 16.22`."""
    runs: list[list[Version]] = []
    previous = None
    for version in catalogue.versions():
        if version in chosen:
            if previous not in chosen or (previous and previous.is_pbe != version.is_pbe):
                runs.append([])
            runs[-1].append(version)
        previous = version
    return ", ".join(run[0].label + (f" to {run[-1].label}" if len(run) > 1 else "") for run in runs) or "none"
