"""The edits that would make a finding go away."""

import re
from collections.abc import Iterable
from typing import Any

from rigform.schemas.core.decimal_comma import may_group_thousands
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix, Finding, closest, quote
from rigform.schemas.core.lazy import lazy

_matcher = lazy("difflib:SequenceMatcher")

HERE = ""
"""The path of an edit that is at its finding's place, and each related one."""
DELETING = Autofix("delete it", (Edit("remove", HERE),))


def setting(value: Any, title: str | None = None) -> Autofix:
    return Autofix(title or f"write {quote(value)}", (Edit("set", HERE, value),))


def renaming(name: str | None) -> Autofix | None:
    return Autofix(f"rename it to {name}", (Edit("rename", HERE, name),)) if name else None


def only_meant(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """Find the one known word that `word` is a misspelling of. Where two are as likely, there is none."""
    candidates = set(known)
    if (meant := closest(word, candidates, likeness)) is None:
        return None
    if meant.lower() != word.lower() and re.sub("[0-9]+", "0", meant.lower()) == re.sub("[0-9]+", "0", word.lower()):
        return None  # wheel3 is another wheel than wheel1, and no misspelling of it.
    score = _matcher(None, meant.lower(), word[:100].lower()).ratio()
    return None if closest(word, candidates - {meant}, score) else meant


def respelling(value: object, known: Iterable[object]) -> Autofix | None:
    meant = only_meant(value, (one for one in known if isinstance(one, str))) if isinstance(value, str) else None
    return setting(meant) if meant else None


def as_number(value: object) -> Autofix | None:
    """Fix text where a number belongs, as quotes or a decimal comma make it."""
    if not (isinstance(value, str) and (found := re.fullmatch(r" *(-?[0-9]{1,15})([.,][0-9]{1,20})? *", value))):
        return None
    if may_group_thousands(value):
        return None
    return setting(float(value.replace(",", ".")) if found[2] else int(value))


def anchored(finding: Finding) -> Finding:
    """Give a finding's autofix its own paths, since a located finding's are those of the file."""
    if finding.autofix is None:
        return finding
    here = (finding.path, *finding.related_paths)
    edits = (
        edit._replace(path=path) for edit in finding.autofix.edits for path in ([edit.path] if edit.path else here)
    )
    autofix = finding.autofix._replace(edits=tuple(edits))
    return finding.changed(autofix=autofix, fixable=True, needs_unsafe=None if autofix.is_safe else True)
