"""The commands that mend and lay out: fix and fmt."""

from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.tidy import FixJob, FormatJob
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import did_you_mean, quote, usage_error


@command(*options.EDITING)
def fix(
    session: Session,
    inputs: options.Inputs,
    unsafe: Annotated[bool, Option("--unsafe", help="Also do what the author most likely meant.")] = False,
    only: Annotated[
        list[str] | None, Option("--only", metavar="CODE", help="Fix only this rule. Repeat it, or use commas.")
    ] = None,
    version: options.CheckedVersion = None,
) -> None:
    """Mend the findings that have one obvious remedy. Without --unsafe, the game builds the same as before."""
    codes, known = options.split_codes(only), session.scope.registry.rules_by_code() if only else {}
    for code in (code for code in codes if code not in known):
        raise usage_error(BAD_CALL, f"no rule has the code {quote(code)}{did_you_mean(code, known)}")
    session.write(FixJob, inputs, version=version, unsafe=unsafe, only=tuple(codes), ignored=session.policy.ignored)


@command("output", "in_place", "check", "show_diff", "searching", "reading", "reporting")
def fmt(session: Session, inputs: options.Inputs) -> None:
    """Align a truck's columns, and lay ritobin text out as ritobin does. Comments stay, and so does the data."""
    session.run(FormatJob(context=session.context, to_form=session.output_form(inputs)), inputs)
