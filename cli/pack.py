from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from rigform.cli import options
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.pipeline.output_names import refuse_misleading_name


def pack(
    context: Context,
    folder: Annotated[Path, Argument(metavar="DIR", help="Trucks in any form, and their assets.", show_default=False)],
    output: Annotated[Path, Option("--output", "-o", metavar="MOD.zip", help="The package to write.")],
    version: options.CheckedVersion = None,
    exclude: options.Exclude = None,
    ignore: options.Ignore = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Validate a folder of trucks, and build a flat, reproducible Rigs of Rods package from it."""
    from rigform.converters.archives.mod_builder import build_mod

    with Session(report, strict=strict, ignored=listed(context, "ignore", ignore)) as session:
        refuse_misleading_name(output, ".zip")
        content, findings = build_mod(folder, output, listed(context, "exclude", exclude), version, session.policy)
        session.add(findings)
        if not session.status:
            session.deliver(content, output)
