import os
from typing import Annotated

from typer import Argument

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.league.paths.repath import Repath, tidy_prefix
from rigform.converters.pipeline.inputs import find_inputs

league = "Work on League of Legends mods."


@command(*options.EDITING)
def repath(
    session: Session,
    old: Annotated[str, Argument(metavar="OLD_PREFIX", help="The folder in the game that the files leave.")],
    new: Annotated[str, Argument(metavar="NEW_PREFIX", help="The one that they go to.")],
    inputs: options.Inputs,
) -> None:
    """Move a mod's files to another path in the game, with every reference to them."""
    job = Repath(
        context=session.context,
        to_form=session.output_form(inputs),
        allow_loss=session.shared.allow_loss,
        old=tidy_prefix(old),
        new=tidy_prefix(new),
        folders=tuple(map(os.path.abspath, filter(os.path.isdir, inputs))),
    )
    found = find_inputs(inputs, session.shared.exclude or ())
    session.add(list(job.parts_left_out({item.path: item.members for item in found})))
    if not session.status:
        session.run(job, inputs)
