import json
from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_data, print_text
from rigform.cli.session import Session
from rigform.converters.jobs.inspect import Inspect
from rigform.converters.pipeline.inputs import is_many
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import printable, usage_error


@command("reading", "reporting")
def inspect(
    session: Session,
    source: options.Input,
    as_json: Annotated[bool, Option("--json", help="Print the facts as JSON.")] = False,
) -> None:
    """Summarise a file, or the members of a package."""
    if is_many(source):
        raise usage_error(BAD_CALL, "inspect takes one file or package", file=source)
    (result,) = session.run(Inspect(context=session.context), [source])
    summaries = [json.loads(line) for line in result.text.splitlines()]
    is_package = any(facts["file"] != result.file for facts, _ in summaries)
    if as_json and summaries:
        members = [facts for facts, _ in summaries]
        print_data(
            json.dumps({"file": source, "members": members} if is_package else members[0], indent=2).encode() + b"\n"
        )
        return
    blocks = []
    for facts, lines in summaries:
        heading = [f"member: {facts['file']}"] * is_package + [
            f"kind: {facts['kind']}" + (f", version {facts['version']}" if facts["version"] else "")
        ]
        blocks.append("".join(f"{printable(line)}\n" for line in (*heading, *lines)))
    print_text("\n".join(blocks))
