"""The `rigform` program."""

import sys
from typing import Annotated

import typer

from rigform.cli import convert, data, diff, export, history, inspect, migrate, new, pack, schema, validate
from rigform.cli.console import print_text
from rigform.cli.settings import load_settings
from rigform.converters.pipeline.task import CALL_AT_FAULT
from rigform.schemas.findings import RigformError
from rigform.schemas.release import VERSION

app = typer.Typer(
    help="Convert, migrate and validate game-physics assets. Exit status: 0 done, 1 the data is at fault, "
    "2 the call or the surroundings are.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    convert.convert,
    migrate.migrate,
    validate.validate,
    schema.schema,
    new.new,
    history.history,
    inspect.inspect,
    diff.diff,
    export.export,
    pack.pack,
):
    app.command()(command)
app.add_typer(data.app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        print_text(f"rigform {VERSION}\n")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print rigform's version.")
    ] = False,
) -> None:
    try:
        context.obj = load_settings()
    except RigformError as error:
        print_text(f"{error}\n", sys.stderr)
        raise typer.Exit(CALL_AT_FAULT) from None
    context.default_map = {str(context.invoked_subcommand): context.obj}


def main() -> None:
    app(prog_name="rigform")
