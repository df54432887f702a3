import json
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_data, print_text
from rigform.cli.session import Session
from rigform.converters.operations.history import history_of
from rigform.schemas.core.findings import printable


@command("kinds")
def history(
    session: Session,
    kind: options.KindArgument,
    name: Annotated[
        str | None, Argument(metavar="[PROPERTY]", help="Only this field, under all its names, or this type.")
    ] = None,
    from_version: Annotated[
        str | None, Option("--from-version", metavar="V", help="List only what came after this version.")
    ] = None,
    to_version: Annotated[str, Option("--to-version", metavar="V", help="The last version to list.")] = "latest",
    as_json: Annotated[bool, Option("--json", help="Print the changes as JSON.")] = False,
) -> None:
    """List what each version added, retired and changed."""
    entries = history_of(session.scope.find_kind(kind), from_version, to_version, name)
    if as_json:
        print_data(json.dumps({"changes": [entry._asdict() for entry in entries]}, indent=2).encode() + b"\n")
        return
    for version, group in groupby(entries, lambda entry: entry.version):
        rows = [
            (one.change, one.subject, ". ".join(filter(None, [one.to and f"to {one.to}", one.detail]))) for one in group
        ]
        width = max(len(subject) for _, subject, _ in rows)
        lines = [f"  {change:8} {subject:{width}}  {detail}".rstrip() for change, subject, detail in rows]
        print_text("\n".join(map(printable, [version, *lines, ""])))
    if not entries:
        print_text("No changes.\n")
