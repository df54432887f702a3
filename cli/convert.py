from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.session import Session, output_form
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Convert


def convert(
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
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Change a file's form, and nothing else."""
    with Session(report, strict=strict) as session:
        reading = ReadOptions(kind=kind, form=from_form, hashes=hashes, exact=exact, names=not no_names)
        session.run(Convert(reading=reading, to_form=output_form(to_form, output), defaults=defaults), inputs, output)
