from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.session import Session, deliver, output_file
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

    with Session():
        content = format_json(json_schema(kind, version, bare=bare, meta_db=meta_db)).encode()
        deliver(content, output_file(output))
