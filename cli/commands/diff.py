import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.console import print_text
from rigform.cli.session import Session
from rigform.converters.core.recognition import HEAD_BYTES, package_of
from rigform.converters.core.system.files import read_file, read_head
from rigform.converters.operations import diff as comparison
from rigform.converters.pipeline.failures import DATA_AT_FAULT
from rigform.converters.pipeline.packing.comparing import diff_listings
from rigform.converters.pipeline.packing.files import Listing, folder_files, package_files
from rigform.schemas.core.codes import ADDED, CHANGED, REMOVED
from rigform.schemas.core.document import locate

_RULES = {rule.code: rule for rule in (ADDED, REMOVED, CHANGED)}


@command("reading", "reporting")
def diff(
    session: Session,
    old: Annotated[str, Argument(metavar="A", help="The old file, package or folder.")],
    new: Annotated[str, Argument(metavar="B", help="The new one, in any form.")],
    ignore_comments: Annotated[bool, Option("--ignore-comments", help="Leave out changes to comments.")] = False,
) -> None:
    """Compare what two files, packages or folders mean, whatever their forms. Exits 1 if they differ."""
    as_text = session.shared.report is options.ReportStyle.text
    if not as_text:
        session.reporter.use_stdout()
    compare = _diff_members if any(_has_members(name, session) for name in (old, new)) else _diff_documents
    if lines := compare(session, old, new, ignore_comments, as_text=as_text):
        print_text("".join(f"{line}\n" for line in lines))
        session.status = DATA_AT_FAULT


def _diff_documents(session: Session, old: str, new: str, ignore_comments: bool, *, as_text: bool) -> list[str]:
    before, after = session.read(old), session.read(new)
    differences = comparison.diff(before, after, ignore_comments=ignore_comments)
    differences = [found for found in differences if found.change not in session.policy.ignored]
    if as_text:
        return [found.describe() for found in differences]
    findings = [
        _RULES[found.change].finding(found.describe_values(), found.tree_path or found.path, label=found.label)
        for found in differences
    ]
    session.add(locate(before, (finding for finding in findings if finding.code == REMOVED.code)))
    session.add(locate(after, (finding for finding in findings if finding.code != REMOVED.code)))
    return []


def _has_members(name: str, session: Session) -> bool:
    path = Path(name)
    if os.path.isfile(path):  # noqa: PTH113
        return package_of(read_head(path, HEAD_BYTES), session.scope) is not None
    return os.path.isdir(path)  # noqa: PTH112


def _listing(path: Path, session: Session) -> Listing:
    context = session.context
    listing = folder_files(path, context) if path.is_dir() else package_files(read_file(path), str(path), context)
    session.add(listing.findings)
    return listing


def _diff_members(session: Session, old: str, new: str, ignore_comments: bool, *, as_text: bool) -> list[str]:
    lines = []
    listings = _listing(Path(old), session), _listing(Path(new), session)
    for found in diff_listings(*listings, session.context, ignore_comments):
        change, path, values = (
            found.difference.change,
            found.difference.tree_path or found.difference.path,
            found.describe_values(),
        )
        if not as_text:
            finding = _RULES[change].finding(values, path, file=found.label, label=found.difference.label)
            session.add(locate(found.document, [finding]) if found.document else [finding])
        elif change not in session.policy.ignored:
            lines.append(found.describe())
    return lines
