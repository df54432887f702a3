import json
from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.console import print_data, print_text
from rigform.cli.session import Session, read_input
from rigform.converters.forms import ReadOptions
from rigform.schemas.findings import printable
from rigform.schemas.kinds import kind_of


def inspect(
    source: options.Input,
    as_json: Annotated[bool, Option("--json", help="Print the facts as JSON.")] = False,
    configuration: options.Configuration = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Summarise a file."""
    with Session(report):
        document = read_input(source, ReadOptions(kind=kind, form=from_form, hashes=hashes))
        summary = kind_of(document.kind).summarise(document, configuration)
        if as_json:
            facts = {"kind": document.kind, "version": document.version, **summary.facts}
            print_data(json.dumps(facts, indent=2).encode() + b"\n")
        else:
            heading = f"kind: {document.kind}" + (f", version {document.version}" if document.version else "")
            print_text("".join(f"{printable(line)}\n" for line in (heading, *summary.lines)))
