import json
from typing import Annotated, Any

from typer import Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_data, print_text
from rigform.cli.session import Session
from rigform.converters.operations.edit.selector import Selector
from rigform.converters.pipeline.jobs.edit import FindJob
from rigform.schemas.core.findings import printable

_LONGEST_VALUE = 200


@command("searching", "reading", "reporting")
def find(
    session: Session,
    selector: options.SelectorArgument,
    inputs: options.Inputs,
    value: options.ValueTest = None,
    where: options.FieldTests = None,
    as_json: Annotated[bool, Option("--json", help="Print the matches as JSON, with their whole values.")] = False,
) -> None:
    """List the values that a selector means. No match is exit 1."""
    job = FindJob(context=session.context, selector=Selector.parse(selector, value, where or ()))
    matches: list[dict[str, Any]] = []

    def take(text: str) -> None:
        found = list(map(json.loads, text.splitlines()))
        matches.extend(found if as_json else ())
        print_text("" if as_json else "".join(map(_line, found)))

    try:
        session.run(job, inputs, on_text=take)
    finally:
        if as_json:
            print_data(json.dumps({"matches": matches}, indent=2).encode() + b"\n")


def _line(match: dict[str, Any]) -> str:
    place = match["file"] + (f":{match['line']}" if "line" in match else "")
    value = json.dumps(match["value"], ensure_ascii=False)
    value = value if len(value) <= _LONGEST_VALUE else value[: _LONGEST_VALUE - 3] + "..."
    subject = f"{match['label']}: " if match["label"] else ""
    return printable(f"{place}: {subject}{value} (at {match['path']})") + "\n"
