"""Make edits in a document's tree."""

import math
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from rigform.converters.core.scope import context_of
from rigform.schemas.core.codes import NOT_FIXED
from rigform.schemas.core.copying import copied
from rigform.schemas.core.document import Document, edit_log_of
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import data_error
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.pointer import from_pointer, to_pointer, value_at
from rigform.schemas.core.values import key_in, real_key, untagged


def outline_for_editing(document: Document) -> Outline:
    return context_of(document).scope.kind_of(document.kind).outline().for_editing(document)


def apply(document: Document, edits: Sequence[Edit], outline: Outline | None = None) -> list[str]:
    """Make edits in the document itself, and give the path of each, the last first.

    Raises DataError if a place is missing or taken, and then leaves the document half edited.
    """
    outline, paths = outline or outline_for_editing(document), []
    in_turn = sorted(enumerate(edits), key=_turn, reverse=True) if edits[1:] else enumerate(edits)
    for _, edit in in_turn:
        tree = {"data": document.data}
        path, was_there, is_item = make(tree, edit)
        document.data = tree["data"]
        if edit.action == "remove":
            if is_item:
                edit_log_of(document).record_removal(path)
        elif not was_there or isinstance(edit.value, (dict, list)):
            outline.complete(document, path)  # This may walk the whole document, which one more number does not need.
        paths.append(path)
    return paths


def edited_copy(document: Document, edits: Sequence[Edit]) -> Document:
    apply(document := deepcopy(document), edits)
    return document


def _turn(numbered: tuple[int, Edit]) -> tuple[list[tuple[float, str]], int, int]:
    """The edit with the highest turn is made first, so that none moves the place of another."""
    number, edit = numbered
    steps: list[tuple[float, str]] = [(len(step), step) for step in edit.path.split("/")]
    if edit.action != "insert":
        return steps, 1 if edit.action == "rename" else 2, -number
    if isinstance(edit.before, int):
        return [*steps, (len(str(edit.before)), str(edit.before))], 0, number
    return [*steps, (math.inf, "")], 0, -number


def make(tree: Any, edit: Edit) -> tuple[str, bool, bool]:
    """Make one edit below the root of a plain tree. Gives the value's path, whether it was there, and whether in a list."""
    action, path, value, new_path, before = edit
    holder_path, _, step = (path, "", new_path.rpartition("/")[2]) if action == "insert" else path.rpartition("/")
    is_item = isinstance(holder := untagged(value_at(tree, holder_path)), list)
    key: Any = from_pointer(f"/{step}")[0]
    if isinstance(holder, dict):
        key, before = key_in(holder, key), key_in(holder, before) if isinstance(before, str) else before
    if not _has_place(holder, key, edit):
        raise data_error(NOT_FIXED, "its place is missing or taken", path=path)
    if action == "remove":
        del holder[int(key) if is_item else key]
        return path, True, is_item
    if action == "set":
        was_there = is_item or key in holder
        holder[int(key) if is_item else key] = copied(value)
        return path, was_there, is_item
    if is_item:
        holder.insert(key := len(holder) if before is None else before, copied(value))
    elif action == "insert":
        _put_before(holder, before, key, copied(value))
    else:
        _put_before(holder, key, real_key(value), holder[key])
        del holder[key]
    return holder_path + to_pointer([value if action == "rename" else key]), False, is_item


def _has_place(holder: Any, key: str, edit: Edit) -> bool:
    if isinstance(holder, list) and edit.action == "insert":
        return edit.before is None or edit.before in range(len(holder) + 1)
    if isinstance(holder, list):
        return edit.action != "rename" and key.isdecimal() and int(key) < len(holder)
    if not isinstance(holder, dict):
        return False
    if edit.action == "insert":
        return bool(edit.new_path) and key not in holder
    return edit.action == "set" or (key in holder and (edit.action == "remove" or edit.value not in holder))


def _put_before(fields: dict[Any, Any], before: str | int | None, key: str, value: Any) -> None:
    keys = list(fields)
    fields[key] = value
    for later in keys[keys.index(before) :] if before is not None and before in fields else ():
        fields[later] = fields.pop(later)
