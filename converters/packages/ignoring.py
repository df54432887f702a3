"""What stays out of a package: editors' leftovers, and what the folder's ignore files name."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from rigform.converters.core.system.files import read_file
from rigform.converters.packages.visit import File
from rigform.schemas.core.codes import BAD_IGNORE_FILE
from rigform.schemas.core.findings import data_error

IGNORE_FILE = ".modignore"
_LEFTOVERS = (
    "*~ #*# ~$* *.bak *.bak[0-9] *.old *.orig *.rej *.tmp *.sw[op] *.autosave *.log thumbs.db desktop.ini".split()
)


def why_leftover(file: File) -> str | None:
    """Say why a file is in no sort of package, unless it is listed to be packed as it is."""
    is_leftover = not file.is_verbatim and any(map(PurePosixPath(file.name.lower()).match, _LEFTOVERS))
    return "it is an editor's or a system's leftover" if is_leftover else None


def ignore_verdicts(folder: Path, files: Sequence[File], anchor: str = ".") -> dict[str, bool]:
    """Tell, for each file that a pattern names, whether it is ignored. A deeper ignore file has the last word.

    Only files below `anchor` are judged, and the root's patterns start there. Raises DataError.
    """
    members = (PurePosixPath(file.name) for file in files if file.is_verbatim)  # Such a file is content, and no rule.
    specs: dict[PurePosixPath, GitIgnoreSpec | None] = {one.parent: None for one in members if one.name == IGNORE_FILE}
    verdicts = {}
    for file in files:
        path = PurePosixPath(file.name)
        for parent in reversed(path.parents) if path.is_relative_to(anchor) else ():
            if parent not in specs:
                specs[parent] = _ignore_spec(folder / parent / IGNORE_FILE)
            below = str(path.relative_to(parent if parent.parts else anchor)).lower()
            if (spec := specs[parent]) and (verdict := spec.check_file(below).include) is not None:
                verdicts[file.name] = verdict
    return verdicts


def _ignore_spec(path: Path) -> GitIgnoreSpec | None:
    if not path.is_file():
        return None
    try:
        return GitIgnoreSpec.from_lines(read_file(path).decode("utf-8-sig").lower().splitlines())
    except ValueError as error:
        raise data_error(BAD_IGNORE_FILE, f"these are not ignore patterns: {error}", file=str(path)) from None
