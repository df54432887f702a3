"""The `changes` of a rules file: what their parts mean, and how they can contradict themselves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rigform.schemas.core.findings import quote
from rigform.schemas.league.catalogue import PropertyRevision
from rigform.schemas.league.hashing import name_hash
from rigform.schemas.league.timeline import patch_order
from rigform.schemas.league.values import UNREADABLE, read_value
from rigform.schemas.league.wire_types import LISTS, OBJECTS, WireType, wire_type
from rigform.schemas.model.changes import Change, action_of, conversion_of
from rigform.schemas.model.fields import Contradiction

NAME_PATTERN = "[A-Za-z][A-Za-z0-9_]*|0[xX]0*[0-9a-fA-F]{1,8}"
PATCH_PATTERN = r"[0-9]{1,3}\.[0-9]{1,3}"
RuleFile = Mapping[str, Any]
"""The data of a `league-rules` document."""


class FaultyRules(ValueError):
    def __init__(self, file: RuleFile, place: str, contradiction: Contradiction) -> None:
        super().__init__(str(contradiction))
        self.file, self.path = file, "/".join(filter(None, ["/data", place, contradiction.key]))


def revision_of(definition: Mapping[str, Any] | None, known: PropertyRevision | None) -> PropertyRevision | None:
    """From a `was` or a `now`. What that leaves out is as `known` has it, if the type is the same."""
    if definition is None:
        return known
    value_type = wire_type(definition["wire"])
    empty: Any = [] if value_type.container not in (None, "option") else None
    found = known if known and known.type == value_type else PropertyRevision(0, None, value_type, default=empty)
    holds = name_hash(definition["class"]) if "class" in definition else found.holds
    return replace(found, holds=holds, default=definition.get("default", found.default))


def revision_after(change: Change, old: PropertyRevision | None) -> PropertyRevision | None:
    """Of the property that a `change` is about."""
    if old and "wrap" in change and old.type.container is None:
        default = None if old.default is None else [old.default]
        old = replace(old, type=WireType(old.type.item, "list"), default=default)
    return revision_of(change.get("now"), old)


def places_of(change: Change) -> tuple[list[str], list[str]]:
    """Of a `rename` or a `move`: the way to the old place, and to the new one."""
    return change[action_of(change)].split("."), change["to"].split(".")


def check_rules(file: RuleFile) -> None:
    """All that needs no catalogue. The data must have its shape. Raises FaultyRules."""
    for key in ("versions", "changes"):
        previous = None
        for index, item in enumerate(file.get(key, ())):
            try:
                previous = _checked_version(item, previous) if key == "versions" else _checked_change(item, previous)
            except Contradiction as contradiction:
                raise FaultyRules(file, f"{key}/{index}", contradiction) from None


def _checked_version(version: str, previous: str | None) -> str:
    if previous and patch_order(version) <= patch_order(previous):
        raise Contradiction(f"versions go from old to new, and {version} follows {previous}")
    return version


def _checked_change(change: Change, previous: str | None) -> str:
    action, version = action_of(change), change["version"]
    if not re.fullmatch(PATCH_PATTERN, version):
        raise Contradiction(f"expected a patch such as 15.4, found {quote(version)}", "version")
    if previous and patch_order(version) < patch_order(previous):
        raise Contradiction(f"changes run in the order written, and this one follows one of {previous}", "version")
    for key in sorted({"type", action, "to"} & change.keys() - {"call"}):
        for name in change[key].split(".") if action == "move" and key != "type" else [change[key]]:
            if not re.fullmatch(NAME_PATTERN, name):
                raise Contradiction(f"expected a name or a 32-bit hash, found {quote(name)}", key)
    if change.get("required"):
        raise Contradiction("no property of a League class is required", "required")
    for key in (key for key in ("was", "now") if key in change):
        _check_definition(change[key], key)
    if "to" in change:
        source, target = (list(map(name_hash, way)) for way in places_of(change))
        is_nesting = "was" in change and target[:-1] == source and len(source) == 1
        if not is_nesting and (source[: len(target)] == target or target[: len(source)] == source):
            message = "nothing can move onto itself, and into a child of its own name only with `was`; rename it first"
            raise Contradiction(message, "to")
    if "unchanged" in change and ("values" not in change or change.keys() & {"now", "wrap"}):
        raise Contradiction("`unchanged` goes with `values`, and with no other type", "unchanged")
    if action == "add" and "now" not in change:
        raise Contradiction("`add` needs `now`, which gives the property's wire type")
    if action == "change":
        if change.keys().isdisjoint(["now", "values", "scale", "wrap"]):
            raise Contradiction("`change` needs `now`, `values`, `scale` or `wrap`")
        check_conversion(change, *(revision_of(change.get(key), None) for key in ("was", "now")))
    return str(version)


def _check_definition(definition: Mapping[str, Any], key: str) -> None:
    try:
        value_type = wire_type(definition["wire"])
    except ValueError as error:
        raise Contradiction(str(error), f"{key}/wire") from None
    if value_type.item in OBJECTS and "class" not in definition:
        raise Contradiction(f"{value_type} needs `class`, which says what it holds", key)
    if value_type.item not in (*OBJECTS, "link") and "class" in definition:
        raise Contradiction(f"{value_type} holds no class", f"{key}/class")
    if "default" in definition and not _is_default_of(value_type, definition["default"]):
        raise Contradiction(f"{quote(definition['default'])} cannot be the default of {value_type}", f"{key}/default")


def _is_default_of(value_type: WireType, value: Any) -> bool:
    if value_type.container in (*LISTS, "map"):
        return value == [] or (isinstance(value, list) and not value_type.key and _are_items(value_type, value))
    if value is None:
        return value_type.container == "option" or value_type.item in ("pointer", "none")
    return isinstance(value, dict) if value_type == WireType("embed") else _are_items(value_type, [value])


def _are_items(value_type: WireType, values: Sequence[Any]) -> bool:
    return value_type.item not in OBJECTS and all(read_value(value_type.item, one) is not UNREADABLE for one in values)


def check_conversion(change: Change, old: PropertyRevision | None, new: PropertyRevision | None) -> None:
    """Against as much as is known of the types. Raises Contradiction."""
    pairs = conversion_of(change)["values"]
    if "wrap" in change and ((old and old.type.container) or (new and new.type.container not in LISTS)):
        raise Contradiction("`wrap` turns a single value into a list or a list2", "wrap")
    for side, value_type in ((side, found.type) for side, found in enumerate((old, new)) if found):
        if "scale" in change and not re.fullmatch(r"[iuf]\d+|vec\d", value_type.item):
            raise Contradiction(f"{value_type} cannot be scaled", "scale")
        for index in (index for index, pair in enumerate(pairs) if not _are_items(value_type, [pair[side]])):
            raise Contradiction(f"{quote(pairs[index][side])} is not {value_type.item}", f"values/{index}")


def in_order(files: Sequence[RuleFile]) -> list[tuple[RuleFile, int, Change]]:
    """The changes of all, oldest first, each with its place."""
    placed = ((file, index, change) for file in files for index, change in enumerate(file.get("changes", ())))
    return sorted(placed, key=lambda item: patch_order(item[2]["version"]))
