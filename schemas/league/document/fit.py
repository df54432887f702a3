"""How objects fit the classes of a version."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any, Literal

from rigform.schemas.core.autofixes import only_meant, renaming
from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.core.findings import Finding, Severity, did_you_mean
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue, ClassHistory, History, PropertyRevision
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.document.census import Wanted
from rigform.schemas.league.document.slots import Slot
from rigform.schemas.league.document.walk import Object, Property, is_list
from rigform.schemas.league.wire.hashing import HEX, name_hash
from rigform.schemas.league.wire.types import LISTS, WIDE_HASH, WireType


class Fit:
    """The fit of one document's objects, at one build."""

    def __init__(self, catalogue: Catalogue, build: int, *, may_be_newer: bool = False) -> None:
        """`may_be_newer` says that nobody asked for this build: it is only the last that there is data for."""
        self._catalogue, self._build, self._may_be_newer = catalogue, build, may_be_newer
        self._absence, self._verdict = cache(self._judge_class), cache(self._judge_slot)
        self._is_doubtful, self._place_fault = cache(self._needs_a_look), cache(self._judge_place)

    def wanted(self) -> Wanted:
        """The objects that `findings` may have something to say of."""

        def is_suspect(holder: Slot | None, name: str) -> object:
            is_misplaced = holder and isinstance(self._place_fault(holder, name), Finding)
            return is_misplaced or self._absence(name_hash(name)) or name_hash(name) in BUILT_IN.classes

        def length(slot: Slot) -> int | None:
            return None if isinstance(verdict := self._verdict(slot), Finding) else verdict.length

        return Wanted(
            is_suspect, lambda slot: slot.class_hash in self._catalogue.classes and self._is_doubtful(slot), length
        )

    def findings(
        self, objects: Iterable[Object], more: Callable[[Object], Iterable[Finding]] | None = None
    ) -> list[Finding]:
        """Check objects, each of which comes before those that it holds. `more` is a further check for the built-in classes.

        What stands inside a class or a property that the version lacks is not examined.
        """
        findings: list[Finding] = []
        unreached: set[Object | None] = set()
        is_known, place_fault = cache(self._catalogue.classes.__contains__), self._place_fault
        for found in objects:
            if holder := found.holder:
                fault = holder.owner in unreached or place_fault(holder.slot, found.class_name)
                if fault is True:
                    unreached.add(found)
                    continue
                if fault:
                    findings.append(fault.changed(path=found.path))
            if not is_known(found.class_hash):
                continue
            if absence := self._absence(found.class_hash):
                findings.append(absence.changed(path=found.path))
            else:
                for held in found.properties(self._is_doubtful):
                    if isinstance(verdict := self._verdict(held.slot), Finding):
                        findings.append(verdict.changed(path=held.path))
                    else:
                        findings += _length_findings(held, held.key, verdict)
            if more and found.class_hash in BUILT_IN.classes:
                findings += more(found)
        return findings

    def _needs_a_look(self, slot: Slot) -> bool:
        return isinstance(verdict := self._verdict(slot), Finding) or bool(verdict.length)

    def _judge_place(self, slot: Slot, class_name: str) -> Finding | Literal[True] | None:
        """What is wrong with an object of a class in a slot. True if the game never gets there."""
        if self._is_absent(slot):
            return True
        if slot.class_hash not in self._catalogue.classes or isinstance(revision := self._verdict(slot), Finding):
            return None
        return _class_finding(self._catalogue, slot.key, class_name, revision, self._build)

    def _is_absent(self, slot: Slot) -> bool:
        history = self._catalogue.properties(slot.class_hash, self._build).get(slot.hash)
        return bool(self._absence(slot.class_hash) or (history and not history.at(self._build)))

    def _judge_class(self, class_hash: int) -> Finding | None:
        owner = self._catalogue.classes.get(class_hash)
        return self._leftover(owner, owner) if owner and not owner.at(self._build) else None

    def _leftover(self, owner: ClassHistory, absent: History[Any], consequence: str = "") -> Finding:
        """Riot's own files have leftovers of other patches. They have no dynamics chains, where one is a mistake."""
        reason = self._catalogue.explain_absence(absent, self._build)
        if owner.is_built_in:
            return NOT_IN_VERSION.finding(reason, severity="error")
        return NOT_IN_VERSION.finding(reason + consequence, severity="warning")

    def _judge_slot(self, slot: Slot) -> Finding | PropertyRevision:
        """What is wrong with every property in it, or else the revision to check each one's content against."""
        owner = self._catalogue.classes[slot.class_hash]
        if (history := self._catalogue.properties(owner.hash, self._build).get(slot.hash)) is None:
            return _unknown_property(self._catalogue, owner.hash, slot.key)
        if (revision := history.at(self._build)) is None:
            return self._leftover(owner, history, f"; it is undeclared in {owner.spelling}, so the game ignores it")
        if slot.type != revision.type:
            if self._may_be_newer and _is_hashed(slot.type, revision.type):
                message = (
                    f"{slot.key} is stored as {slot.type}, and is {revision.type} where the class history ends, "
                    "so the data may be newer than the history"
                )
                return codes.WRONG_WIRE_TYPE.finding(message, severity="warning")
            message = f"{slot.key} is stored as {slot.type}, and the game ignores it unless it is {revision.type}"
            return codes.WRONG_WIRE_TYPE.finding(message)
        return revision


def _is_hashed(stored: WireType | None, declared: WireType) -> bool:
    """Whether a type is another with hashes for its text, or with wider ones. That is how recent patches change types."""
    if stored is None or not (
        stored.container == declared.container or {stored.container, declared.container} <= {*LISTS}
    ):
        return False
    changes = [(old, new) for old, new in ((declared.key, stored.key), (declared.item, stored.item)) if old != new]
    return bool(changes) and all(
        old in ("string", "hash") and new in ("hash", "file", WIDE_HASH) for old, new in changes
    )


def fit_errors(catalogue: Catalogue, objects: Iterable[Object], build: int) -> list[Finding]:
    return [fault for fault in Fit(catalogue, build).findings(objects) if fault.severity == "error"]


@lru_cache(maxsize=1024)
def _unknown_property(catalogue: Catalogue, class_hash: int, key: str) -> Finding:
    message = f"{catalogue.class_name(class_hash)} has no property {key}, so the game ignores it"
    declared = catalogue.properties(class_hash, None).values()
    for nested in islice(catalogue.nested_classes(class_hash), 1, 20):
        if name_hash(key) in nested.properties:
            holders = (
                history for history in declared if any(found.holds == nested.hash for found in history.revisions)
            )
            place = next((f", which goes under {holder.spelling}" for holder in holders), ", further down")
            return codes.UNKNOWN_PROPERTY.finding(f"{message}; it belongs to {nested.spelling}{place}")
    names = [] if HEX.fullmatch(key) else [history.name for history in declared if history.name]
    return codes.UNKNOWN_PROPERTY.finding(message + did_you_mean(key, names), autofix=renaming(only_meant(key, names)))


def belongs(catalogue: Catalogue, class_hash: int, revision: PropertyRevision, build: int) -> bool:
    """An embed's class must be the declared one, and a pointer's may derive from it."""
    if revision.holds is None or class_hash == revision.holds:
        return True
    if revision.type.item != "pointer":
        return False
    # The family of a class is unknown if the class is. That is reported as such.
    is_unknown = catalogue.has_every_class and class_hash not in catalogue.classes
    return is_unknown or revision.holds in catalogue.lineage(class_hash, build)


def content_findings(
    catalogue: Catalogue, held: Property, name: str, revision: PropertyRevision, build: int
) -> Iterator[Finding]:
    yield from _length_findings(held, name, revision)
    for inner in held.objects():
        if fault := _class_finding(catalogue, name, str(inner.class_name), revision, build):
            yield fault.changed(path=inner.path)


def _length_findings(held: Property, name: str, revision: PropertyRevision) -> Iterator[Finding]:
    if revision.length and is_list(held.value) and len(held.value) != revision.length:
        severity: Severity = "error" if len(held.value) > revision.length else "warning"
        message = f"{name} is a list of exactly {revision.length}, and this has {len(held.value)}"
        yield codes.FIXED_LENGTH.finding(message, held.path, severity=severity)


def _class_finding(
    catalogue: Catalogue, name: str, class_name: str, revision: PropertyRevision, build: int
) -> Finding | None:
    if belongs(catalogue, name_hash(class_name), revision, build):
        return None
    return codes.WRONG_CLASS.finding(
        f"{name} holds {catalogue.class_name(revision.holds or 0)}, and this is {class_name}"
    )


def unknown_classes(catalogue: Catalogue, counts: Counter[str]) -> Counter[str]:
    return Counter({name: count for name, count in counts.items() if name_hash(name) not in catalogue.classes})


def is_anything_known(catalogue: Catalogue, classes: Iterable[int]) -> bool:
    return any(number in catalogue.classes for number in classes)


def describe_objects(counts: Counter[str], *, of_built_in: bool = False) -> str:
    """The start of a sentence, such as `2 objects of other classes (A, B) were`."""
    names = ", ".join(name for name, _ in counts.most_common(3)) + (", ..." if len(counts) > 3 else "")
    total = counts.total()
    group = "built-in" if of_built_in else "other"
    return f"{total} object{'s' * (total != 1)} of {group} classes ({names}) {'was' if total == 1 else 'were'}"
