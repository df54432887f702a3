"""Make edits in a document's tree."""

import math
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from rigform.converters.core.scope import context_of
from rigform.schemas.core.codes import NOT_FIXED
from rigform.schemas.core.document import Document, edit_log_of
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import data_error
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along


def outline_for_editing(document: Document) -> Outline:
    return context_of(document).scope.kind_of(document.kind).outline().for_editing(document)


def apply(document: Document, edits: Sequence[Edit], outline: Outline | None = None) -> list[str]:
    """Make edits in the document itself, and give the path of each, the last first.

    Raises DataError if a place is missing or taken, and then leaves the document half edited.
    """
    outline, paths = outline or outline_for_editing(document), []
    for _, edit in sorted(enumerate(edits), key=lambda pair: _turn(*pair), reverse=True):
        tree = {"data": document.data}
        is_there = len(values_along(tree, edit.path)) > edit.path.count("/")
        holder, path = make(tree, edit)
        document.data = tree["data"]
        if edit.action == "remove":
            if isinstance(holder, list):
                edit_log_of(document).record_removal(path)
        elif not (edit.action == "set" and is_there) or isinstance(edit.value, dict | list):
            outline.complete(document, path)  # This may walk the whole document, which one more number does not need.
        paths.append(path)
    return paths


def edited_copy(document: Document, edits: Sequence[Edit]) -> Document:
    apply(document := deepcopy(document), edits)
    return document


def _turn(number: int, edit: Edit) -> tuple[list[tuple[float, str]], int, int]:
    """The edit with the highest turn is made first, so that none moves the place of another."""
    steps: list[tuple[float, str]] = [(len(step), step) for step in edit.path.split("/")]
    if edit.action != "insert":
        return steps, 1 if edit.action == "rename" else 2, -number
    if isinstance(edit.before, int):
        return [*steps, (len(str(edit.before)), str(edit.before))], 0, number
    return [*steps, (math.inf, "")], 0, -number


def make(tree: Any, edit: Edit) -> tuple[Any, str]:
    """Make one edit below the root of a plain tree. Gives the list or object that changed, and the value's path."""
    action, path, value, new_path, before = edit
    holder_path = path if action == "insert" else path.rpartition("/")[0]
    *way, holder = values_along(tree, holder_path)
    key: Any = "".join(from_pointer(new_path if action == "insert" else path)[-1:])
    if len(way) < holder_path.count("/") or not _has_place(holder, key, edit):
        raise data_error(NOT_FIXED, "its place is missing or taken", path=path)
    if isinstance(holder, list):
        key = int(key) if action != "insert" else len(holder) if before is None else before
    if action == "remove":
        del holder[key]
    elif action == "set":
        holder[key] = deepcopy(value)
    elif isinstance(holder, list):
        holder.insert(key, deepcopy(value))
    elif action == "insert":
        _put_before(holder, before, key, deepcopy(value))
    else:
        _put_before(holder, key, value, holder[key])
        del holder[key]
        key = value
    return holder, holder_path + to_pointer([key])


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
    for later in keys[keys.index(before) :] if before in fields else ():
        fields[later] = fields.pop(later)
