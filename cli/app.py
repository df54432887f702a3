"""The commands, and the options that come before them."""

import sys
from collections.abc import Collection
from importlib import import_module
from typing import Annotated

import typer

from rigform.cli.console import print_text
from rigform.cli.settings import load_settings
from rigform.converters.pipeline.task import CALL_AT_FAULT
from rigform.schemas.findings import RigformError
from rigform.schemas.release import VERSION

_COMMANDS = ("convert", "migrate", "validate", "schema", "new", "history", "inspect", "diff", "export", "pack", "data")
"""Each is a module, with a function of the same name or an `app` of subcommands."""


def build_app(wanted: Collection[str] = ()) -> typer.Typer:
    """Commands are slow to set up, so if `wanted` names some, the others are left out."""
    app = typer.Typer(
        help="Convert, migrate and validate game-physics assets. Exit status: 0 done, 1 the data is at fault, "
        "2 the call or the surroundings are.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in [name for name in _COMMANDS if name in wanted] or _COMMANDS:
        module = import_module(f"rigform.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print_text(f"rigform {VERSION}\n")
        raise typer.Exit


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
