from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.outputs import output_file
from rigform.cli.session import Session
from rigform.converters.forms.json.writer import format_json
from rigform.converters.operations.validate import json_schema
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import usage_error


@command("output", "kinds")
def schema(
    session: Session,
    kind: options.KindArgument,
    version: options.ForVersion = "latest",
    bare: Annotated[bool, Option("--bare", help="Describe the data alone, without the envelope.")] = False,
) -> None:
    """Print the JSON Schema of a kind."""
    scope, output = session.scope, session.shared.output
    content = format_json(json_schema(scope.find_kind(kind), version, bare=bare)).encode()
    if target := output_file(output):
        refuse_misleading_name(target, ".json", scope)
        form = scope.form_for_path(target)
        if form and (form.is_binary or form.is_native) and target.suffix.lower() not in form.shared_extensions:
            raise usage_error(BAD_CALL, f"a schema is JSON, and this name is for {form.name}", file=output)
    session.deliver(content, target)
