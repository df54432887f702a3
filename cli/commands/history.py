from itertools import groupby
from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_text
from rigform.cli.session import Session


@command("kinds")
def history(
    session: Session,
    kind: options.KindArgument,
    from_version: Annotated[
        str | None, Option("--from-version", metavar="V", help="List only what came after this version.")
    ] = None,
    to_version: Annotated[str, Option("--to-version", metavar="V", help="The last version to list.")] = "latest",
) -> None:
    """List what each version added, retired and changed."""
    found = session.scope.find_kind(kind)
    ends = [found.resolve_version(version) for version in (from_version, to_version) if version]
    *older, newer = sorted(ends, key=found.position_of)
    entries = found.history(older[0] if older else None, newer)
    width = max((len(entry.subject) for entry in entries), default=0)
    for version, changes in groupby(entries, lambda entry: entry.version):
        lines = [f"  {entry.change:8} {entry.subject:{width}}  {entry.detail}".rstrip() for entry in changes]
        print_text("\n".join([version, *lines, ""]))
    if not entries:
        print_text("No changes.\n")
