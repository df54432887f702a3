"""The commands, and the options that come before them."""

import gc
import signal
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Annotated

import typer

from rigform.cli.console import print_text
from rigform.cli.session import Interrupt, Session
from rigform.cli.settings import load_settings
from rigform.schemas.findings import file_error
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


def run_app(stop_signals: Sequence[signal.Signals]) -> int | str | None:
    """The exit status. The session is for what fails outside a command."""

    def interrupt(number: int, frame: object) -> None:
        for other in stop_signals:  # A second one ends rigform at once.
            signal.signal(other, signal.SIG_DFL)
        raise Interrupt(number)

    try:
        with Session():
            app = build_app(sys.argv[1:2])
            gc.freeze()
            gc.enable()
            for number in stop_signals:
                signal.signal(number, interrupt)
            try:
                app(prog_name="rigform")
            except OSError as error:  # Outside a command, typer only prints.
                raise file_error("write", "<stdout>", error) from error
    except typer.Exit as ending:
        return ending.exit_code
    except SystemExit as ending:
        return ending.code
    finally:
        for number in stop_signals:  # The work is done and reported.
            signal.signal(number, signal.SIG_IGN)
    return None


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
    with Session():
        context.obj = load_settings()
    context.default_map = {str(context.invoked_subcommand): context.obj}
