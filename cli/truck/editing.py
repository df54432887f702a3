from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.truck import editing
from rigform.converters.truck.editing.job import EditTruck
from rigform.converters.truck.editing.mirroring import check_plane
from rigform.converters.truck.editing.nodes import check_name
from rigform.converters.truck.editing.transforming import check_scale, checked_vector
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.document import Revision
from rigform.schemas.core.findings import quote, usage_error

truck = "Edit the nodes of Rigs of Rods trucks. Every reference follows, and every other byte stays."

_Node = Annotated[str, Option("--id", metavar="NODE", help="Its number or its name.", show_default=False)]
_edit_command = command("changing", "searching", "reading", "reporting", "strict")


def _run(session: Session, inputs: list[str], edit: Callable[..., Revision], **arguments: Any) -> None:
    form, allow_loss = session.output_form(inputs), session.shared.allow_loss
    job = EditTruck(
        context=session.context, to_form=form, allow_loss=allow_loss, edit=edit.__name__, arguments=arguments
    )
    session.run(job, inputs)


def _vector(text: str, flag: str) -> list[float]:
    try:
        return checked_vector(list(map(float, text.split(","))), flag)
    except ValueError:
        raise usage_error(BAD_CALL, f"{flag} needs three numbers such as 1.5,0,-2, not {quote(text)}") from None


@_edit_command
def insert_node(
    session: Session,
    inputs: options.Inputs,
    id: Annotated[int, Option("--id", metavar="N", help="The new node's number.", show_default=False)],
    at: Annotated[str, Option("--at", metavar="X,Y,Z", help="Its position.", show_default=False)],
) -> None:
    """Add a node. The later ones move up by one."""
    _run(session, inputs, editing.insert_node, id=id, at=_vector(at, "--at"))


@_edit_command
def delete_node(
    session: Session,
    inputs: options.Inputs,
    id: _Node,
    cascade: Annotated[bool, Option("--cascade", help="Delete the rows that use it too, and list them.")] = False,
) -> None:
    """Delete a node that no row uses. The later ones move down by one."""
    _run(session, inputs, editing.delete_node, id=id, cascade=cascade)


@_edit_command
def rename_node(
    session: Session,
    inputs: options.Inputs,
    id: _Node,
    name: Annotated[str, Option("--name", metavar="NAME", help="Its new name.", show_default=False)],
) -> None:
    """Give a node a name, which rows then use wherever the game takes one."""
    check_name(name)
    _run(session, inputs, editing.rename_node, id=id, name=name)


@_edit_command
def mirror(
    session: Session,
    inputs: options.Inputs,
    nodes: Annotated[str, Option("--nodes", metavar="RANGES", help="Such as 0-9,12,mast.", show_default=False)],
    axis: Annotated[str, Option("--axis", metavar="x|y|z", help="The coordinate to flip.", show_default=False)],
    about: Annotated[float, Option("--about", metavar="METRES", help="Where on that axis the mirror stands.")] = 0.0,
) -> None:
    """Add the other half of some nodes, and of the rows that link them."""
    check_plane(axis, about)
    _run(session, inputs, editing.mirror, nodes=nodes, axis=axis, about=about)


@_edit_command
def transform(
    session: Session,
    inputs: options.Inputs,
    scale: Annotated[float, Option("--scale", metavar="F", help="Multiplies every position and length.")] = 1.0,
    move: Annotated[str, Option("--move", metavar="X,Y,Z", help="Is then added to every position.")] = "0,0,0",
) -> None:
    """Scale a vehicle about the origin, and move it."""
    check_scale(scale)
    _run(session, inputs, editing.transform, scale=scale, move=_vector(move, "--move"))
