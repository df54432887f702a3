"""Scale and move a whole vehicle."""

import math
from collections.abc import Sequence

from rigform.converters.truck.editing.node_edit import NodeEdit
from rigform.schemas.core.codes import BAD_CALL, EDITED
from rigform.schemas.core.document import Document, Revision
from rigform.schemas.core.findings import usage_error
from rigform.schemas.core.floats import FLOAT32_MAX, shortest_float32
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.syntax.arguments import Argument


def checked_vector(values: Sequence[float], subject: str) -> list[float]:
    if len(values) != 3 or not all(abs(value) <= FLOAT32_MAX for value in values):
        raise usage_error(BAD_CALL, f"{subject} needs three finite numbers, for x, y and z")
    return [float(shortest_float32(value)) for value in values]


def check_scale(scale: float) -> None:
    if not 0 < scale < math.inf:
        raise usage_error(BAD_CALL, f"the scale must be a positive number, and is {scale:g}")


def transform(document: Document, *, scale: float = 1.0, move: Sequence[float] = (0, 0, 0)) -> Revision:
    """A copy that is scaled about the origin, and then moved."""
    check_scale(scale)
    shifts: dict[str | None, float] = dict(zip("xyz", checked_vector(move, "the move"), strict=True))
    edit, count = NodeEdit(document), 0
    for line, keyword in edit.replay.with_values():
        for argument in (argument for argument in keyword.arguments if _is_length(argument, line)):
            old = line.row[argument.name]
            new = shortest_float32(old * scale + shifts.get(argument.axis, 0))
            if isinstance(new, str) or (new == 0 != old and not shifts.get(argument.axis)):
                raise edit.refusal(codes.EDIT_REFUSED, f"{argument.name} would not fit a 32-bit number", [line])
            if new != old:
                edit.change(line, {argument.name: new})
                count += 1
    if count:
        edit.report(EDITED, f"{count} positions and lengths are changed")
    if scale != 1:
        _report_unscaled(edit)
    return edit.finish()


def _is_length(argument: Argument, line: ReplayedLine) -> bool:
    scales = argument.scales if isinstance(argument.scales, bool) else argument.scales.holds(line.row)
    return scales and isinstance(line.row.get(argument.name), int | float)


def _report_unscaled(edit: NodeEdit) -> None:
    meshes = [line for line, _ in edit.replay.with_values() if any(key.endswith("mesh") for key in line.row)]
    if meshes:
        edit.report(codes.NOT_FOLLOWED, "a mesh keeps its size, so scale it in its own file", meshes)
    message = "masses, springs, forces and any lengths that are left to their defaults stay as they are"
    edit.report(codes.NOT_FOLLOWED, message, severity="note")
