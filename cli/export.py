from enum import StrEnum
from typing import Annotated

from typer import Argument, Context, Option

from rigform.cli import options
from rigform.cli.outputs import output_form
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.exports import TARGETS, ExportOptions
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Export
from rigform.converters.pipeline.plan import Plan
from rigform.schemas.findings import usage_error

Target = StrEnum("Target", TARGETS)  # type: ignore[misc]


def export(
    context: Context,
    target: Annotated[Target, Argument(help="What to make.", show_default=False)],
    source: options.Input,
    output: options.Output = None,
    configuration: options.Configuration = None,
    override: Annotated[
        str | None, Option("--override", metavar="FILE", help="Values to merge over a Jolt vehicle.")
    ] = None,
    to_form: options.ToForm = None,
    ignore: options.Ignore = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Make something new from a file: the vehicle that the game builds, one for Jolt, or a picture."""
    with Session(report, strict=strict, ignored=listed(context, "ignore", ignore)) as session:
        if override and target.value != "jolt":
            raise usage_error("bad-call", "--override is for export jolt")
        job = Export(
            reading=ReadOptions(kind=kind, form=from_form, hashes=listed(context, "hashes", hashes), meta_db=meta_db),
            target=target.value,
            options=ExportOptions(configuration, override),
            to_form=output_form(to_form, output),
        )
        session.run(Plan(job=job), [source], output)
