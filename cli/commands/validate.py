from pathlib import Path

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.jobs.validate import Validate


@command("searching", "cache", "reading", "reporting", "strict", findings_are_output=True)
def validate(
    session: Session,
    inputs: options.Inputs,
    version: options.CheckedVersion = None,
    schemas: options.Schemas = None,
) -> None:
    """Check files against the schema of a version."""
    session.run(Validate(context=session.context, version=version, schemas=tuple(map(Path, schemas or ()))), inputs)
