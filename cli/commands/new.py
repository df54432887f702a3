from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.outputs import output_file
from rigform.cli.session import Session
from rigform.converters.core.system.safe_write import NO_FILE, write_file
from rigform.converters.operations.new import starter_file
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.schemas.core.codes import FILE_EXISTS
from rigform.schemas.core.findings import usage_error


@command("writing", "kinds")
def new(
    session: Session,
    kind: options.KindArgument,
    version: options.ForVersion = "latest",
    template: Annotated[
        str | None, Option("--template", metavar="NAME", help="For a truck: car, trailer or load.")
    ] = None,
) -> None:
    """Write a valid starter file, as YAML unless told otherwise. It links to a KIND.schema.json beside it."""
    scope, output = session.scope, session.shared.output
    form, target = scope.output_form(session.output_form(), kind, "yaml"), output_file(output)
    if target is not None and target.is_file():
        raise usage_error(FILE_EXISTS, "the file exists, and a starter does not replace it", file=output)
    if target:
        refuse_misleading_name(target, form.extensions[0], scope)
    content = starter_file(scope.find_kind(kind), version, form, scope, target, template)
    if target:
        write_file(target, content, expected=NO_FILE)
    else:
        session.deliver(content, None, is_binary=form.is_binary)
