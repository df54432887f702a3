from typing import Annotated

from typer import Argument

from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.export import ExportJob
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import did_you_mean, quote, usage_error


@command("writing", "reading", "reporting", "strict")
def export(
    session: Session,
    target: Annotated[str, Argument(metavar="TARGET", help="What to make, such as resolved, jolt or svg.")],
    source: Annotated[str, Argument(metavar="INPUT", help="The file to read. - is stdin.")],
) -> None:
    """Make something new from a file: the vehicle that the game builds, one for an engine, or a picture."""
    names = sorted({one.name for one in session.scope.registry.exports})
    if target not in names:
        hint = did_you_mean(target, names) or f"; the exports are {', '.join(names)}"
        raise usage_error(BAD_CALL, f"there is no export {quote(target)}{hint}")
    session.run(ExportJob(context=session.context, target=target, to_form=session.output_form()), [source])
