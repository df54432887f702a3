"""Declare nodes away from their models, under the defaults that those have."""

from collections.abc import Iterable

from rigform.converters.truck.editing.node_edit import NodeEdit
from rigform.schemas.truck import codes
from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.state import BUILT_IN_MINIMASS, State
from rigform.schemas.truck.syntax.arguments import Row


def declare_after(
    edit: NodeEdit, anchor: ReplayedLine, keyword: str, copies: Iterable[tuple[ReplayedLine, Row]]
) -> list[ReplayedLine]:
    """Declare nodes after `anchor`, the last row of its block. Each copy is a model and its new values."""
    index, state, added = anchor.index + 1, anchor.state, []
    minimass = next((line["min_mass"] for line in edit.replay.all("minimass")[::-1]), BUILT_IN_MINIMASS)

    def change_state(wanted: State, *, for_beams: bool) -> None:
        nonlocal state
        now = _directives(state, minimass, for_beams=for_beams)
        for own, entry in zip(now, _directives(wanted, minimass, for_beams=for_beams), strict=True):
            if entry != own:
                edit.add(index, anchor, entry["keyword"], entry)
                state = state.after(entry)
        if for_beams and state.deform != wanted.deform:
            message = "a hook cannot keep its beam defaults across enable_advanced_deformation"
            raise edit.refusal(codes.EDIT_REFUSED, message, edit.replay.all("enable_advanced_deformation"))

    if keyword != anchor.name:
        edit.add(index, anchor, keyword, {"keyword": keyword})
    for model, row in copies:
        change_state(model.state, for_beams="h" in model["options"] + model.state.node.options)
        added.append(edit.add(index, model, keyword, row, is_copy=True))
    change_state(anchor.state, for_beams=True)
    return added


def _directives(state: State, minimass: float, *, for_beams: bool) -> list[Row]:
    """The directives that give a state, as far as nodes take it. A hook has a beam too."""
    options = state.node.options.replace("n", "") or "n"
    entries: list[Row] = [
        {"keyword": "set_node_defaults", **state.node._asdict(), "options": options},
        {"keyword": "set_default_minimass", "min_mass": minimass if state.minimass is None else state.minimass},
    ]
    if for_beams:
        entries += [
            {"keyword": "set_beam_defaults", **dict(list(state.beam._asdict().items())[:4])},
            {"keyword": "set_beam_defaults_scale", **state.scale._asdict()},
            {"keyword": "detacher_group", "group": state.detacher_group},
        ]
    return entries
