from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.core.system.files import read_file
from rigform.converters.core.system.safe_write import refuse_used_folder, write_folder
from rigform.converters.pipeline.packing.unpacking import unpacked


@command("to_form", "reading", "reporting", "strict")
def unpack(
    session: Session,
    package: Annotated[Path, Argument(metavar="PACKAGE", help="A mod's package.", show_default=False)],
    folder: Annotated[Path, Option("--output", "-o", metavar="DIR", help="A folder that is new or empty.")],
) -> None:
    """Take every member out of a package, into a folder that `pack` turns back into it."""
    to_form = session.output_form()
    session.scope.check_options()
    refuse_used_folder(folder)
    contents, findings = unpacked(read_file(package), str(package), session.context, to_form, session.hints.append)
    session.add(findings)
    if not session.status:
        write_folder(folder, contents)
