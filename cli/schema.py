from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.outputs import output_file
from rigform.cli.session import Session
from rigform.converters.forms import form_for_path
from rigform.converters.forms.recognition import SHARED_EXTENSIONS
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.schemas.findings import usage_error
from rigform.schemas.validation import json_schema


def schema(
    kind: options.KindArgument,
    version: options.ForVersion = "latest",
    bare: Annotated[bool, Option("--bare", help="Describe the data alone, without the envelope.")] = False,
    output: options.Output = None,
    meta_db: options.MetaDb = None,
) -> None:
    """Print the JSON Schema of a kind."""
    from rigform.converters.forms.json_form import format_json

    with Session() as session:
        content = format_json(json_schema(kind, version, bare=bare, meta_db=meta_db)).encode()
        if target := output_file(output):
            refuse_misleading_name(target, ".json")
            if (
                (form := form_for_path(target))
                and (form.is_binary or form.is_native)
                and target.suffix.lower() not in SHARED_EXTENSIONS
            ):
                raise usage_error("bad-call", f"a schema is JSON, and this name is for {form.name}", file=output)
        session.deliver(content, target)
