import json
from typing import Annotated

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_json, print_lines
from rigform.cli.session import Session
from rigform.converters.pipeline.inputs import is_many
from rigform.converters.pipeline.jobs.inspect import InspectJob


@command("searching", "reading", "reporting")
def inspect(
    session: Session,
    inputs: options.Inputs,
    as_json: Annotated[bool, Option("--json", help="Print the facts as JSON.")] = False,
) -> None:
    """Summarise files, and the members of packages."""
    results = session.run(InspectJob(context=session.context), inputs, on_text=lambda text: None)
    summaries = [json.loads(line) for result in results for line in result.text.splitlines()]
    are_many = len(inputs) > 1 or is_many(inputs[0])
    is_package = not are_many and any(facts["file"] != results[0].file for facts, _ in summaries)
    if as_json and (summaries or are_many):
        members = [facts for facts, _ in summaries]
        tree = {"files": members} if are_many else {"file": inputs[0], "members": members} if is_package else members[0]
        print_json(tree)
        return
    for index, (facts, lines) in enumerate(summaries):
        name = [f"{'file' if are_many else 'member'}: {facts['file']}"] * (is_package or are_many)
        kind = f"kind: {facts['kind']}" + (f", version {facts['version']}" if facts["version"] else "")
        print_lines([*[""] * (index > 0), *name, kind, *lines])
