from typing import Annotated

from typer import Argument, Context

from rigform.cli import options
from rigform.cli.console import print_text
from rigform.cli.session import Session, read_input
from rigform.cli.settings import listed
from rigform.converters import comparison
from rigform.converters.forms import ReadOptions
from rigform.converters.pipeline.failures import DATA_AT_FAULT
from rigform.schemas.document import locate
from rigform.schemas.findings import Finding


def diff(
    context: Context,
    old: Annotated[str, Argument(metavar="A", help="The old file.", show_default=False)],
    new: Annotated[str, Argument(metavar="B", help="The new file, in any form.", show_default=False)],
    ignore: options.Ignore = None,
    kind: options.Kind = None,
    from_form: options.FromForm = None,
    hashes: options.Hashes = None,
    meta_db: options.MetaDb = None,
    report: options.Report = options.ReportStyle.text,
) -> None:
    """Compare what two files mean, whatever their forms. Exits 1 if they differ."""
    as_text = report is options.ReportStyle.text
    with Session(report, findings_are_output=not as_text, ignored=listed(context, "ignore", ignore)) as session:
        before, after = (
            read_input(
                name, ReadOptions(kind=kind, form=from_form, hashes=listed(context, "hashes", hashes), meta_db=meta_db)
            )
            for name in (old, new)
        )
        differences = [found for found in comparison.diff(before, after) if found.change not in session.policy.ignored]
        if as_text:
            print_text("".join(f"{difference}\n" for difference in differences))
            session.status = DATA_AT_FAULT if differences else session.status
            return
        findings = [Finding(found.change, "error", found.describe_values(), found.path) for found in differences]
        session.add(locate(before, (finding for finding in findings if finding.code == "removed")))
        session.add(locate(after, (finding for finding in findings if finding.code != "removed")))
