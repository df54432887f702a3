"""Make the edits of mends in a truck's lines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rigform.converters.operations.edit.mending import edited_tree
from rigform.converters.truck.text.draft import Draft, EditableLine
from rigform.converters.truck.text.editing import LineEditor, edit_ranges
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.truck.checking import blocks_text, schema_findings
from rigform.schemas.truck.lines import EntryLine
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.syntax.arguments import Row


def mend(document: Document, edits: Sequence[Edit]) -> Document:
    """Raises DataError."""
    if any(map(blocks_text, schema_findings(document.data))):
        return edited_tree(document, edits)
    of_lines = [edit for edit in edits if edit.action == "set" and edit.path.startswith(("/data/body/", "/data/title"))]
    if others := [edit for edit in edits if edit not in of_lines]:
        document = edited_tree(document, others)
    draft = Draft(document, LATEST)
    lines = {line.path: line for line in (draft.title, *draft.lines)}
    values: dict[EditableLine, Row] = defaultdict(dict)
    for _, path, value, *_ in of_lines:
        if path in lines:
            draft.set_text(lines[path], value)
        elif (line := lines.get(path.rpartition("/")[0])) and line.keyword:
            values[line][path.rpartition("/")[2]] = value
    for line, new in values.items():
        _set_values(draft, line, new)
    draft.title, *draft.lines = (part for line in (draft.title, *draft.lines) for part in _split(line))
    draft.accept_edits()
    return replace(draft.finish(), version=document.version)


def _split(line: EditableLine) -> list[EditableLine]:
    *before, line.text = line.text.split("\n")
    return [*(EditableLine(text, line.path, is_changed=True) for text in before), line]


def _set_values(draft: Draft, line: EditableLine, values: Row) -> None:
    assert line.keyword is not None
    for field in line.keyword.range_fields:
        if len(values.get(field, ())) == len(line.entry[field]):
            draft.set_text(line, edit_ranges(line.text, [[bounds] for bounds in values.pop(field)]))
            return
    same = [field for field, value in values.items() if line.entry.get(field) == value]
    editor = LineEditor(EntryLine(line.entry, line.path, line.keyword, line.is_row), line.node_names)
    draft.set_text(line, editor.respell(line.text, same))
    draft.set_values(line, line.entry | values)
