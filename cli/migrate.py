from pathlib import Path
from typing import Annotated

from typer import Context, Option

from rigform.cli import options
from rigform.cli.outputs import output_form
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Migrate
from rigform.converters.pipeline.plan import Plan
from rigform.schemas.findings import usage_error


def migrate(
    context: Context,
    inputs: options.Inputs,
    to_version: Annotated[str, Option("--to-version", metavar="V", help="The version to migrate to, or latest.")],
    from_version: Annotated[
        str | None, Option("--from-version", metavar="V", help="The version that the input was made for.")
    ] = None,
    output: options.Output = None,
    in_place: Annotated[bool, Option("--in-place", help="Replace each input.")] = False,
    to_form: options.ToForm = None,
    allow_loss: Annotated[
        bool, Option("--allow-loss", help="Go ahead where a value cannot be carried over. It is still listed.")
    ] = False,
    rules: Annotated[
        list[str] | None, Option("--rules", metavar="FILE", help="League rules of your own. May be repeated.")
    ] = None,
    names_out: Annotated[
        str | None, Option("--names-out", metavar="FILE", help="A hash list to add the text that gets hashed to.")
    ] = None,
    exclude: options.Exclude = None,
    skip_unknown: options.SkipUnknown = False,
    jobs: options.Jobs = None,
    cache: options.Cache = None,
    check: options.Check = False,
    show_diff: Annotated[bool, Option("--diff", help="Write nothing, and show the change.")] = False,
    ignore: options.Ignore = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Move data to another version, and report every change."""
    with Session(report, strict=strict, ignored=listed(context, "ignore", ignore)) as session:
        if in_place and (output or to_form):
            raise usage_error("bad-call", "--in-place keeps each file's name and form, so it excludes -o and --to")
        job = Migrate(
            reading=ReadOptions(kind=kind, form=from_form, hashes=listed(context, "hashes", hashes), meta_db=meta_db),
            to_form=output_form(to_form, output, inputs),
            to_version=to_version,
            from_version=from_version,
            allow_loss=allow_loss,
            rules=tuple(map(Path, listed(context, "rules", rules))),
        )
        plan = Plan(job=job, in_place=in_place, names_file=names_out, check=check, show_diff=show_diff)
        session.run(
            plan,
            inputs,
            output,
            exclude=listed(context, "exclude", exclude),
            skip_unknown=skip_unknown,
            jobs=jobs,
            cache=cache,
        )
