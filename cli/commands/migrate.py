from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.migrate import MigrateJob


@command(*options.EDITING, "cache", "prune")
def migrate(
    session: Session,
    inputs: options.Inputs,
    to_version: Annotated[
        str, Option("--to-version", metavar="V", help="Such as latest, or truck=latest,league=16.16.")
    ],
    from_version: Annotated[
        str | None, Option("--from-version", metavar="V", help="The version of inputs that do not say theirs.")
    ] = None,
) -> None:
    """Move data to another version, and report every change."""
    session.write(MigrateJob, inputs, to_version=to_version, from_version=from_version)
