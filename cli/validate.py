from pathlib import Path
from typing import Annotated

from typer import Context, Option

from rigform.cli import options
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Validate
from rigform.converters.pipeline.plan import Plan


def validate(
    context: Context,
    inputs: options.Inputs,
    version: options.CheckedVersion = None,
    schema: Annotated[
        list[str] | None,
        Option("--schema", metavar="FILE", help="A JSON Schema of your own, to apply as well. May be repeated."),
    ] = None,
    ignore: options.Ignore = None,
    exclude: options.Exclude = None,
    skip_unknown: options.SkipUnknown = False,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Check files against the schema of a version."""
    with Session(report, strict=strict, findings_are_output=True, ignored=listed(context, "ignore", ignore)) as session:
        reading = ReadOptions(
            kind=kind, form=from_form, hashes=listed(context, "hashes", hashes), meta_db=meta_db, check_structure=False
        )
        job = Validate(reading=reading, version=version, schemas=tuple(map(Path, listed(context, "schema", schema))))
        session.run(
            Plan(job=job),
            inputs,
            exclude=listed(context, "exclude", exclude),
            skip_unknown=skip_unknown,
            jobs=jobs,
            cache=cache,
        )
