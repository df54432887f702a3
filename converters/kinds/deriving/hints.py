"""What a derived change may really be, or still needs. A guess goes into a comment, and never into a change."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rigform.schemas.model.changes.rules_were import RulesWere
from rigform.schemas.model.fields import ABSENT, Change
from rigform.schemas.model.json_schema.field import SchemaField
from rigform.schemas.model.json_schema.meaning import takes_all_of
from rigform.schemas.model.json_schema.schema_types import SchemaTypes

_ALIKE = 0.6


def hint_for(change: Change, others: Sequence[Change], old: SchemaTypes, new: SchemaTypes) -> str | None:
    """`others` are all changes of its version, and `old` and `new` the types on either side of them."""
    if RulesWere.word in change:
        is_whole = "properties" in change[RulesWere.word]
        return "Its fields differ, and no change can reach them, so its objects stay as they are." if is_whole else None
    if "remove" in change:
        likely = next(_likely_changes(change, others, old, new), None)
        common = {key: change[key] for key in ("version", "type")}
        return f"This may be {json.dumps({**common, **likely}, ensure_ascii=False)}" if likely else None
    if (field := new.fields(change["type"]).get(change.get("add", change.get("change")))) is None:
        return None
    if "change" in change and not takes_all_of(field.schema, change["was"], new.table.schemas):
        return "Not every old value fits. `values`, or `up` and `down`, can convert them."
    may_be_missing = "add" in change or change.get("required") is False
    if may_be_missing and field.is_required and field.blank() is ABSENT:
        return "Now required. Files that lack it need a `default`, or an `up` where it is added."
    return None


def _likely_changes(removal: Change, others: Sequence[Change], old: SchemaTypes, new: SchemaTypes) -> Iterator[Change]:
    """List the moves and the renames that would keep a removed field, the likeliest first."""
    owner, name = removal["type"], removal["remove"]
    fields = new.fields(owner)
    for child in fields:
        if name in new.readable_fields(owner, [child]) and name not in old.readable_fields(owner, [child]):
            yield {"move": name, "to": f"{child}.{name}"}
    for holder in (one["type"] for one in others if one.get("add") == name):
        for child, field in old.fields(holder).items():
            if any(held == owner for held, _ in old.table.parts(field.schema)):
                yield {"type": holder, "move": f"{child}.{name}", "to": name}
    added = [fields[one["add"]] for one in others if one["type"] == owner and one.get("add") in fields]
    fitting = [field for field in added if takes_all_of(field.schema, removal["was"], new.table.schemas)]

    def likeness(field: SchemaField) -> float:
        return SequenceMatcher(None, name.lower(), field.name.lower()).ratio()

    for field in sorted(added, key=likeness, reverse=True):
        if likeness(field) >= _ALIKE or fitting == [field]:
            yield {"rename": name, "to": field.name}
