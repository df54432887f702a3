from pathlib import Path
from typing import Annotated

from typer import Context, Option

from rigform.cli import options
from rigform.cli.session import Session
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Validate


def validate(
    context: Context,
    inputs: options.Inputs,
    version: Annotated[
        str | None, Option("--for-version", metavar="V", help="By default the file's own version, or else latest.")
    ] = None,
    schema: Annotated[
        Path | None, Option("--schema", metavar="FILE", help="A JSON Schema of your own, to apply as well.")
    ] = None,
    ignore: Annotated[
        list[str] | None,
        Option("--ignore", metavar="CODE", help="Leave out findings with this code. Repeat it, or use commas."),
    ] = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    strict: options.Strict = False,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Check files against the schema of a version."""
    with Session(report, strict=strict, findings_are_output=True) as session:
        user_schema = None
        if schema is not None:
            from rigform.converters.side_files import load_schema

            user_schema = load_schema(schema)
        reading = ReadOptions(kind=kind, form=from_form, hashes=hashes, check_structure=False)
        codes = [*(ignore or ()), *context.obj.get("ignored", ())]
        ignored = frozenset(code.strip() for listed in codes for code in listed.split(","))
        session.run(Validate(reading=reading, version=version, schema=user_schema, ignored=ignored), inputs)
