"""A kind's changelog between two versions, whole or for one name."""

from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import did_you_mean, quote, usage_error
from rigform.schemas.core.kinds import HistoryEntry, Kind


def history_of(kind: Kind, one: str | None, other: str, name: str | None = None) -> list[HistoryEntry]:
    """List a kind's changes between two versions. `name` is a field, a type or `Type.field`. Raises UsageError."""
    ends = [kind.resolve_version(version) for version in (one, other) if version]
    *older, newer = sorted(ends, key=kind.position_of)
    entries = kind.history(older[0] if older else None, newer)
    if name is None:
        return entries
    about = _about(kind, name, kind.history(None, max(newer, kind.resolve_version("latest"), key=kind.position_of)))
    return [entry for entry in entries if entry in about]


def _about(kind: Kind, name: str, entries: list[HistoryEntry]) -> set[HistoryEntry]:
    """A field is followed through its renames and moves, both ways."""
    outline = kind.outline()
    same = outline.identity
    type_name, _, field = name.rpartition(".")
    keys = {
        entry: {(same(entry.type), same(one.rpartition(".")[2])) for one in (*entry.fields, *entry.new_fields)}
        for entry in entries
    }
    wanted = {
        key
        for own in keys.values()
        for key in own
        if key[1] == same(field) and (not type_name or key[0] == same(type_name))
    }
    while more := {key for own in keys.values() if own & wanted for key in own} - wanted:
        wanted |= more
    if about := {entry for entry in entries if keys[entry] & wanted} or {
        entry for entry in entries if same(entry.type) == same(name)
    }:
        return about
    types = [one for one in outline.type_names() if not type_name or same(one) == same(type_name)]
    known = [*types, *(known for one in types for known in outline.fields(one))]
    if same(field) not in map(same, known):
        known += (one for entry in entries for one in entry.fields)
        raise usage_error(BAD_CALL, f"{kind.name} has no field or type {quote(name)}{did_you_mean(field, known)}")
    return set()
