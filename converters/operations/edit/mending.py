"""Make the edits of mends in a document's tree."""

from collections.abc import Sequence
from copy import deepcopy

from rigform.converters.core.scope import context_of
from rigform.schemas.core.codes import NOT_FIXED
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import data_error
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along


def edited_tree(document: Document, edits: Sequence[Edit]) -> Document:
    """A changed copy. Raises DataError."""
    document = deepcopy(document)
    outline = context_of(document).scope.kind_of(document.kind).outline().for_editing(document)
    # The last first, so that no removal shifts another.
    for action, path, value, *_ in sorted(edits, key=lambda edit: [(len(step), step) for step in edit.path.split("/")])[
        ::-1
    ]:
        holder_path, key = path.rpartition("/")[0], from_pointer(path)[-1]
        *way, holder = values_along({"data": document.data}, holder_path)
        is_there = isinstance(holder, dict) and key in holder
        if len(way) < holder_path.count("/") or (action == "rename" and (not is_there or value in holder)):
            raise data_error(NOT_FIXED, "its place is missing or taken", path=path)
        if action == "remove":
            del holder[key if isinstance(holder, dict) else int(key)]
        elif action == "set":
            holder[key if isinstance(holder, dict) else int(key)] = deepcopy(value)
        else:
            renamed = {value if own == key else own: item for own, item in holder.items()}
            holder.clear()
            holder.update(renamed)
            outline.complete(document, holder_path + to_pointer([value]))
    return document
