from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.converters.truck.mod_builder import build_mod


@command("exclude", "reporting", "strict")
def pack(
    session: Session,
    folder: Annotated[Path, Argument(metavar="DIR", help="Trucks in any form, and their assets.", show_default=False)],
    target: Annotated[Path, Option("--output", "-o", metavar="MOD.zip", help="The package to write.")],
    version: options.CheckedVersion = None,
) -> None:
    """Validate a folder of trucks, and build a flat, reproducible Rigs of Rods package from it."""
    refuse_misleading_name(target, ".zip", session.scope)
    content, findings = build_mod(folder, target, session.shared.exclude or (), version, session.policy, session.scope)
    session.add(findings)
    if not session.status:
        session.deliver(content, target)
