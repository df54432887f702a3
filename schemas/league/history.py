"""What each patch changed in some classes."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.league.catalogue import (
    Catalogue,
    ClassHistory,
    ClassRevision,
    PropertyHistory,
    PropertyRevision,
    Span,
)
from rigform.schemas.league.dynamics import BUILT_IN, CHAIN_PROPERTIES, PARAMETERS
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.model.changelog import with_successions


def league_history(
    catalogue: Catalogue, classes: Iterable[ClassHistory], after: int | None, until: int
) -> list[HistoryEntry]:
    events = []
    for owner in classes:
        for part in owner.parts:
            subject = owner.spelling if part is owner else f"{owner.spelling}.{part.spelling}"
            events += [
                (build, HistoryEntry(catalogue.timeline.name_as_start(build), change, subject, detail))
                for build, change, detail in _events(catalogue, part)
                if (after is None or after < build) and build <= until
            ]
    entries = [entry for _, entry in sorted(events, key=lambda event: event[0])]
    return with_successions(entries, list(_successions_of_parameters()))


def _successions_of_parameters() -> Iterator[HistoryEntry]:
    owner = BUILT_IN.classes[CHAIN_PROPERTIES]
    for parameter in PARAMETERS:
        names = [*([f"{stem}Start", f"{stem}End"] for stem in parameter.pairs), [parameter.name]]
        for old, new in pairwise(names):
            version = BUILT_IN.timeline.name_as_start(owner.properties[name_hash(new[0])].revisions[0].first)
            change, detail = ("renamed", "") if len(new) == 2 else ("converted", "The pair became a scaled curve.")
            yield HistoryEntry(version, change, f"{owner.spelling}.{', '.join(old)}", detail, ", ".join(new))


def _events(catalogue: Catalogue, history: ClassHistory | PropertyHistory) -> Iterator[tuple[int, str, str]]:
    revisions: list[Span | None] = [None, *history.revisions, None]
    for old, new in pairwise(revisions):
        following = catalogue.timeline.after(old.last) if old and old.last else None
        if old and new and following == new.first:
            if _describe(catalogue, old) != _describe(catalogue, new):
                yield (
                    new.first,
                    "changed",
                    f"from {_describe(catalogue, old) or 'no base'} to {_describe(catalogue, new) or 'no base'}",
                )
            continue
        if following:
            yield following, "removed", history.meaning
        if new:
            is_older = new.first == catalogue.timeline.builds[0] and not history.is_built_in
            yield (
                new.first,
                "present" if is_older else "added",
                ". ".join(filter(None, [_describe(catalogue, new), history.meaning])),
            )


def _describe(catalogue: Catalogue, revision: Span) -> str:
    if not isinstance(revision, PropertyRevision):
        bases = revision.bases if isinstance(revision, ClassRevision) and catalogue.has_every_class else ()
        return f"a {' and '.join(map(catalogue.class_name, bases))}" if bases else ""
    length = f" of {revision.length}" if revision.length else ""
    holds = f" {catalogue.class_name(revision.holds)}" if revision.holds else ""
    has_default = revision.default not in (None, [], {})
    return f"{revision.type}{length}{holds}" + (f" = {json.dumps(revision.default)}" if has_default else "")
