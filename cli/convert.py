from typing import Annotated

from typer import Context, Option

from rigform.cli import options
from rigform.cli.outputs import output_form, refuse_form_as_output
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Convert
from rigform.converters.pipeline.plan import Plan
from rigform.schemas.findings import usage_error


def convert(
    context: Context,
    inputs: options.Inputs,
    output: options.Output = None,
    to_form: options.ToForm = None,
    exact: Annotated[
        bool, Option("--exact", help="Record each line's spelling, so that the way back gives the same bytes.")
    ] = False,
    defaults: Annotated[
        bool, Option("--defaults", help="Fill in omitted values. For reading, not for the way back.")
    ] = False,
    no_names: Annotated[bool, Option("--no-names", help="Write every League hash as hex.")] = False,
    exclude: options.Exclude = None,
    skip_unknown: options.SkipUnknown = False,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
    check: options.Check = False,
    ignore: options.Ignore = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Change a file's form, and nothing else."""
    with Session(report, strict=strict, ignored=listed(context, "ignore", ignore)) as session:
        reading = ReadOptions(
            kind=kind,
            form=from_form,
            hashes=listed(context, "hashes", hashes),
            meta_db=meta_db,
            exact=exact,
            names=not no_names,
        )
        if check and not output:
            raise usage_error("bad-call", "--check compares with the output; name it with -o")
        if output and not to_form:
            refuse_form_as_output(output)
        job = Convert(reading=reading, to_form=output_form(to_form, output, inputs), defaults=defaults)
        session.run(
            Plan(job=job, check=check),
            inputs,
            output,
            exclude=listed(context, "exclude", exclude),
            skip_unknown=skip_unknown,
            jobs=jobs,
            cache=cache,
        )
