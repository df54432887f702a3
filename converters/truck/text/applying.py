"""Make the edits of fixes in a truck's lines."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy

from rigform.converters.operations.edit.applying import apply, edited_copy
from rigform.converters.truck.text.editing import LineEditor, edit_ranges
from rigform.converters.truck.text.truck_lines import EditableLine, TruckLines
from rigform.schemas.core.document import Document
from rigform.schemas.core.edits import Edit
from rigform.schemas.truck.checking import blocks_text, schema_findings
from rigform.schemas.truck.lines import EntryLine, body_lines
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.syntax.arguments import Row


def edited_lines(document: Document, edits: Sequence[Edit]) -> Document:
    """Make edits in a copy. Setting a line to text types that text in its place. Raises DataError."""
    if any(map(blocks_text, schema_findings(document.data))):
        return edited_copy(document, edits)
    of_lines = [edit for edit in edits if edit.action == "set" and edit.path.startswith(("/data/body/", "/data/title"))]
    others = [edit for edit in edits if edit not in of_lines]
    document = deepcopy(document) if others else document
    before = list(body_lines(document.data))
    apply(document, others)
    truck = TruckLines(document, LATEST)
    by_entry = {id(line.original): line for line in truck.lines}  # The other edits may have moved lines.
    lines = {line.path: by_entry[id(line.entry)] for line in before if id(line.entry) in by_entry}
    lines[truck.title.path] = truck.title
    values: dict[EditableLine, Row] = defaultdict(dict)
    for _, path, value, *_ in of_lines:
        if path in lines:
            truck.set_text(lines[path], value)
        elif (line := lines.get(path.rpartition("/")[0])) and line.keyword:
            values[line][path.rpartition("/")[2]] = value
    for line, new in values.items():
        _set_values(truck, line, new)
    truck.title, *truck.lines = (part for line in (truck.title, *truck.lines) for part in _split(line))
    truck.accept_edits()
    return truck.finish(document.version)


def _split(line: EditableLine) -> list[EditableLine]:
    *before, line.text = line.text.split("\n")
    return [*(EditableLine(text, line.path, is_changed=True) for text in before), line]


def _set_values(truck: TruckLines, line: EditableLine, values: Row) -> None:
    assert line.keyword is not None
    for field in line.keyword.range_fields:
        if len(values.get(field, ())) == len(line.entry[field]):
            truck.set_text(line, edit_ranges(line.text, [[bounds] for bounds in values.pop(field)]))
            return
    same = [field for field, value in values.items() if line.entry.get(field) == value]
    editor = LineEditor(EntryLine(line.entry, line.path, line.keyword, line.is_row), line.node_names)
    truck.set_text(line, editor.respell(line.text, same))
    truck.set_values(line, line.entry | values)
