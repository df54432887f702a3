import json
from typing import Annotated

from typer import Context, Option

from rigform.cli import options
from rigform.cli.console import print_data, print_text
from rigform.cli.session import Session
from rigform.cli.settings import listed
from rigform.converters.forms import ReadOptions
from rigform.converters.jobs import Inspect
from rigform.converters.pipeline.inputs import is_many
from rigform.converters.pipeline.plan import Plan
from rigform.schemas.findings import printable, usage_error


def inspect(
    context: Context,
    source: options.Input,
    as_json: Annotated[bool, Option("--json", help="Print the facts as JSON.")] = False,
    configuration: options.Configuration = None,
    ignore: options.Ignore = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Summarise a file, or the members of a package."""
    with Session(report, ignored=listed(context, "ignore", ignore)) as session:
        job = Inspect(
            reading=ReadOptions(kind=kind, form=from_form, hashes=listed(context, "hashes", hashes), meta_db=meta_db),
            configuration=configuration,
        )
        if is_many(source):
            raise usage_error("bad-call", "inspect takes one file or package", file=source)
        (result,) = session.run(Plan(job=job), [source])
        summaries = [json.loads(line) for line in result.text.splitlines()]
        is_package = any(facts["file"] != result.file for facts, _ in summaries)
        if as_json and summaries:
            members = [facts for facts, _ in summaries]
            print_data(
                json.dumps({"file": source, "members": members} if is_package else members[0], indent=2).encode()
                + b"\n"
            )
            return
        blocks = []
        for facts, lines in summaries:
            heading = [f"member: {facts['file']}"] * is_package + [
                f"kind: {facts['kind']}" + (f", version {facts['version']}" if facts["version"] else "")
            ]
            blocks.append("".join(f"{printable(line)}\n" for line in (*heading, *lines)))
        print_text("\n".join(blocks))
