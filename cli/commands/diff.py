from typing import Annotated

from typer import Argument

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_text
from rigform.cli.session import Session
from rigform.converters import comparison
from rigform.converters.pipeline.failures import DATA_AT_FAULT
from rigform.schemas.core.codes import ADDED, CHANGED, REMOVED
from rigform.schemas.core.document import locate

_RULES = {rule.code: rule for rule in (ADDED, REMOVED, CHANGED)}


@command("reading", "reporting")
def diff(
    session: Session,
    old: Annotated[str, Argument(metavar="A", help="The old file.", show_default=False)],
    new: Annotated[str, Argument(metavar="B", help="The new file, in any form.", show_default=False)],
) -> None:
    """Compare what two files mean, whatever their forms. Exits 1 if they differ."""
    as_text = session.shared.report is options.ReportStyle.text
    if not as_text:
        session.print_findings_as_output()
    before, after = session.read(old), session.read(new)
    differences = [found for found in comparison.diff(before, after) if found.change not in session.policy.ignored]
    if as_text:
        print_text("".join(f"{difference}\n" for difference in differences))
        session.status = DATA_AT_FAULT if differences else session.status
        return
    findings = [_RULES[found.change].finding(found.describe_values(), found.path) for found in differences]
    session.add(locate(before, (finding for finding in findings if finding.code == REMOVED.code)))
    session.add(locate(after, (finding for finding in findings if finding.code != REMOVED.code)))
