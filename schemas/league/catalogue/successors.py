"""What may have taken the place of a property or a class that is gone. These are guesses, so they are only ever shown."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from rigform.schemas.league.catalogue.classes import Catalogue, History, PropertyHistory, PropertyRevision
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.wire.types import OBJECTS

_MOST_SHOWN = 4


class _Turn:
    """The build at which something went, or for an older target, came."""

    def __init__(self, catalogue: Catalogue, history: History[Any], target: Version) -> None:
        timeline, self.revision = catalogue.timeline, history.nearest(target.build)
        self.is_forward = self.revision.first <= target.build
        self.near = (self.revision.last or target.build) if self.is_forward else self.revision.first
        onward = timeline.builds if self.is_forward else reversed(timeline.builds)
        beyond = (Version(one, timeline.name_as_end(one)) for one in onward if (one > self.near) == self.is_forward)
        # The built-in classes are known for builds that the history may lack.
        known = (one for one in beyond if history.is_built_in or catalogue.covering(one).has_every_class)
        self.far = next((one.build for one in known if one.build != self.near), target.build)
        """The builds on either side, of which the second is toward the target."""
        self.patch = Version(0, timeline.name_as_start(max(self.near, self.far))).patch

    def brings(self, other: History[Any]) -> bool:
        return bool(other.at(self.far)) and not other.at(self.near)

    def advice(self, old: str, candidates: Sequence[str], change: str) -> str | None:
        """Suggest a rule. `change` has a place for the old name and one for the new."""
        if not candidates:
            return None
        best, *others = sorted(candidates, key=lambda name: -SequenceMatcher(None, old.lower(), name.lower()).ratio())
        names = ", ".join([best, *others[: _MOST_SHOWN - 1]]) + ", ..." * (len(others) >= _MOST_SHOWN)
        action = change.format(*map(json.dumps, (old, best) if self.is_forward else (best, old)))
        action = action.replace("rename:", "move:") if "." in best else action
        return (
            f"{names} {'came' if self.is_forward else 'went'} in the same build, and {'each has' if others else 'has'} "
            f'the same type. If {best} is right, add to `changes` in a --rules file: - {{version: "{self.patch}", {action}}}'
        )


def advice_for_property(catalogue: Catalogue, class_hash: int, history: PropertyHistory, target: Version) -> str | None:
    turn = _Turn(catalogue, history, target)
    others = [other for other in catalogue.properties(class_hash, turn.far).values() if turn.brings(other)]
    candidates = [place for other in others for place in _places(catalogue, other, history, turn)]
    lineage = catalogue.lineage(class_hash, turn.near)
    owner = next((one for one in lineage if one in catalogue.owners(history.hash)), class_hash)
    change = f"type: {json.dumps(catalogue.class_name(owner))}, rename: {{}}, to: {{}}"
    return turn.advice(history.spelling, candidates, change)


def _places(catalogue: Catalogue, other: PropertyHistory, gone: PropertyHistory, turn: _Turn) -> Iterator[str]:
    """The other property itself, or in its child the one of the same name, or else the only one of the type."""
    revision = other.nearest(turn.far)
    if _is_alike(revision, turn.revision):
        yield other.spelling
    elif revision.holds and revision.type.item in OBJECTS and revision.type.container is None:
        inner = catalogue.properties(revision.holds, turn.far).values()
        alike = [one for one in inner if (there := one.at(turn.far)) and _is_alike(there, turn.revision)]
        chosen = [one for one in alike if one.hash == gone.hash or len(alike) == 1]
        yield from (f"{other.spelling}.{one.spelling}" for one in chosen)


def _is_alike(one: PropertyRevision, other: PropertyRevision) -> bool:
    return (
        str(one.type).replace("list2", "list") == str(other.type).replace("list2", "list") and one.holds == other.holds
    )


def advice_for_class(catalogue: Catalogue, target: Version, class_hash: int) -> str | None:
    """A class with the same bases, and at least half of the properties."""
    gone = catalogue.classes[class_hash]
    turn = _Turn(catalogue, gone, target)
    own = [number for number, history in gone.properties.items() if history.at(turn.near)]
    sharing = [owner for number in own for owner in catalogue.owners(number)]
    others = (
        catalogue.classes.get(number) for number in dict.fromkeys(sharing) if 2 * sharing.count(number) >= len(own)
    )
    candidates = [
        other.spelling
        for other in others
        if other and turn.brings(other) and other.nearest(turn.far).bases == turn.revision.bases
    ]
    return turn.advice(gone.spelling, candidates, "rename-type: {}, to: {}")
