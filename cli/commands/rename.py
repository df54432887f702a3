"""The command that changes an id together with every reference to it."""

from dataclasses import replace
from typing import Annotated

from typer import Argument

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.inputs import find_inputs
from rigform.converters.pipeline.renaming import rename_job


@command(*options.EDITING)
def rename(
    session: Session,
    field: Annotated[str, Argument(metavar="TYPE.FIELD", help="The field that has the id.")],
    old: Annotated[str, Argument(metavar="OLD", help="The id.")],
    new: Annotated[str, Argument(metavar="NEW", help="What it becomes.")],
    inputs: options.Inputs,
) -> None:
    """Change an id and every reference to it, in all files or in none. Without -o, that is done in place."""
    shared = session.shared = replace(session.shared, in_place=session.shared.in_place or not session.shared.output)
    found = find_inputs(inputs, shared.exclude or (), skip_unknown=shared.skip_unknown)
    job = rename_job(session.context, field, old, new, found)
    session.run(replace(job, to_form=session.output_form(inputs), allow_loss=shared.allow_loss), inputs)
