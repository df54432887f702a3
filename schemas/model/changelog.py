"""A step as one line of a kind's history."""

from collections.abc import Sequence

from rigform.schemas.core.kinds import HistoryEntry
from rigform.schemas.model.fields import ABSENT, Field, show
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step


def place_of(way: Sequence[Field]) -> str:
    return ".".join(field.name for field in way)


def entry_for(step: Step) -> HistoryEntry:
    change, name, detail, to = "changed", "", "", None
    match step:
        case Add(field=field):
            change, name, detail = "added", field.name, f"{_described(field)}. {field.description}"
        case Remove(field=field):
            change, name, detail = "removed", field.name, f"was {_described(field)}{', and unused' * step.is_unused}"
        case Move(source=source, target=target):
            change = "renamed" if len(source) == len(target) == 1 else "moved"
            name, to = place_of(source), place_of(target)
        case Convert(old=old, new=new):
            pairs = [f"{show(one)} became {show(other)}" for one, other in step.values]
            scale = [f"values are multiplied by {float(step.scale):g}"] if step.scale else []
            name, detail = new.name, "; ".join([f"from {_described(old)} to {_described(new)}", *pairs, *scale])
        case RenameType():
            change, to = "renamed", step.to
        case Call():
            detail = "" if step.why else f"by the step {step.name}"
    sentences = [part for part in (detail.strip().removesuffix("."), step.why) if part]
    return HistoryEntry(step.version, change, f"{step.type}.{name}" if name else step.type, ". ".join(sentences), to)


def with_successions(entries: Sequence[HistoryEntry], successions: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """Each succession stands in place of the removals and additions that it explains."""
    explaining = {
        (one.version, change, one.type, name.lower()): one
        for one in successions
        for change, names in (("removed", one.fields), ("added", one.new_fields))
        for name in names
    }
    keys = ((entry.version, entry.change, entry.type, "".join(entry.fields).lower()) for entry in entries)
    return list(dict.fromkeys(explaining.get(key, entry) for key, entry in zip(keys, entries, strict=True)))


def _described(field: Field) -> str:
    return field.describe() + ("" if field.default is ABSENT else f" (default {show(field.default)})")
