"""How objects fit the classes of a version."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from rigform.converters.league.migration.old_tree.tree import Object, Property, Tree, Untyped
from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.core.findings import Finding, Severity, did_you_mean
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue, PropertyRevision
from rigform.schemas.league.hashing import HEX, name_hash
from rigform.schemas.league.wire_types import OBJECTS


def class_findings(catalogue: Catalogue, found: Object, build: int) -> Iterator[Finding]:
    """About one object of a class that the catalogue has, without the objects inside it."""
    owner = catalogue.classes[found.class_hash]
    # Riot's own files have leftovers of other patches. They have no dynamics chains, where a leftover is a mistake.
    leftover: Severity = "error" if owner.is_built_in else "warning"
    if owner.at(build) is None:
        yield NOT_IN_VERSION.finding(catalogue.explain_absence(owner, build), found.path, severity=leftover)
        return
    declared = catalogue.properties(found.class_hash, build)
    for held in found.properties:
        if (history := declared.get(held.hash)) is None:
            yield codes.UNKNOWN_PROPERTY.finding(_explain_unknown(catalogue, owner.hash, held.key), held.path)
        elif (revision := history.at(build)) is None:
            consequence = "" if owner.is_built_in else f"; it is undeclared in {owner.spelling}, so the game ignores it"
            yield NOT_IN_VERSION.finding(
                catalogue.explain_absence(history, build) + consequence, held.path, severity=leftover
            )
        elif held.type != revision.type:
            message = f"{held.key} is stored as {held.type}, and the game ignores it unless it is {revision.type}"
            yield codes.WRONG_WIRE_TYPE.finding(message, held.path)
        elif revision.length or revision.type.item in OBJECTS:
            yield from content_findings(catalogue, held, revision, build)


@lru_cache(maxsize=1024)
def _explain_unknown(catalogue: Catalogue, class_hash: int, key: str) -> str:
    message = f"{catalogue.class_name(class_hash)} has no property {key}, so the game ignores it"
    declared = catalogue.properties(class_hash, None).values()
    for nested in islice(catalogue.nested_classes(class_hash), 1, 20):
        if name_hash(key) in nested.properties:
            holders = (
                history for history in declared if any(found.holds == nested.hash for found in history.revisions)
            )
            place = next((f", which goes under {holder.spelling}" for holder in holders), ", further down")
            return f"{message}; it belongs to {nested.spelling}{place}"
    names = [history.name for history in declared if history.name]
    return message if HEX.fullmatch(key) else message + did_you_mean(key, names)


def belongs(catalogue: Catalogue, class_hash: int, revision: PropertyRevision, build: int) -> bool:
    """An embed's class must be the declared one, and a pointer's may derive from it."""
    if revision.holds is None or class_hash == revision.holds:
        return True
    if revision.type.item != "pointer":
        return False
    # The family of a class is unknown if the class is. That is reported as such.
    is_unknown = catalogue.has_every_class and class_hash not in catalogue.classes
    return is_unknown or revision.holds in catalogue.lineage(class_hash, build)


def content_findings(catalogue: Catalogue, held: Property, revision: PropertyRevision, build: int) -> Iterator[Finding]:
    if revision.length and not isinstance(held.value, Untyped) and len(held.value) != revision.length:
        severity: Severity = "error" if len(held.value) > revision.length else "warning"
        message = f"{held.key} is a list of exactly {revision.length}, and this has {len(held.value)}"
        yield codes.FIXED_LENGTH.finding(message, held.path, severity=severity)
    for inner in held.objects():
        if not belongs(catalogue, inner.class_hash, revision, build):
            message = f"{held.key} holds {catalogue.class_name(revision.holds or 0)}, and this is {inner.class_name}"
            yield codes.WRONG_CLASS.finding(message, inner.path)


def examined_objects(catalogue: Catalogue, tree: Tree, build: int) -> Iterator[Object]:
    """The objects of known classes, without those inside a class or a property that the version lacks."""
    pending = tree.top_objects()[::-1]
    while pending:
        found = pending.pop()
        declared = catalogue.properties(found.class_hash, build)
        if found.class_hash in catalogue.classes:
            yield found
            if catalogue.classes[found.class_hash].at(build) is None:
                continue
        for held in reversed(found.properties):
            if (inner := held.objects()) and (held.hash not in declared or declared[held.hash].at(build)):
                pending += inner[::-1]


def count_unknown_classes(catalogue: Catalogue, tree: Tree) -> Counter[str]:
    return Counter(
        found.class_name or "no class" for found in tree.objects() if found.class_hash not in catalogue.classes
    )


def is_anything_known(catalogue: Catalogue, tree: Tree) -> bool:
    return any(found.class_hash in catalogue.classes for found in tree.objects())


def describe_unexamined(counts: Counter[str], verb: str) -> str:
    return f"{describe_objects(counts)} not {verb}"


def describe_objects(counts: Counter[str], *, of_built_in: bool = False) -> str:
    """The start of a sentence, such as `2 objects of other classes (A, B) were`."""
    names = ", ".join(name for name, _ in counts.most_common(3)) + (", ..." if len(counts) > 3 else "")
    total = counts.total()
    group = "built-in" if of_built_in else "other"
    return f"{total} object{'s' * (total != 1)} of {group} classes ({names}) {'was' if total == 1 else 'were'}"
