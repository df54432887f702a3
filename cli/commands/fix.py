from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.tidy import FixJob
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import did_you_mean, quote, usage_error


@command("changing", "searching", "reading", "reporting", "strict")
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
    job = FixJob(
        context=session.context,
        to_form=session.output_form(inputs),
        allow_loss=session.shared.allow_loss,
        version=version,
        unsafe=unsafe,
        only=tuple(codes),
        ignored=session.policy.ignored,
    )
    session.run(job, inputs)
