from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.core.versions import check_versions
from rigform.converters.pipeline.output_names import refuse_misleading_name


@command("exclude", "kinds", "reporting", "strict")
def pack(
    session: Session,
    folder: Annotated[
        Path, Argument(metavar="DIR", help="Trucks or bins in any form, and their assets.", show_default=False)
    ],
    target: Annotated[
        Path, Option("--output", "-o", metavar="PACKAGE", help="The package to write. Its extension gives the format.")
    ],
    version: options.CheckedVersion = None,
) -> None:
    """Build a mod's package from a folder. The same folder gives the same bytes."""
    refuse_misleading_name(target, ".zip", session.scope)
    session.scope.check_options()
    check_versions(version, session.scope)
    build = session.scope.registry.package_for(target.name).build
    content, findings = build(folder, target, session.shared.exclude or (), version, session.policy, session.scope)
    session.add(findings)
    if not session.status:
        session.deliver(content, target)
