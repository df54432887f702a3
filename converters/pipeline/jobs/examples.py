"""Try a derived kind on real files: what would migrating them to the newest version lose?"""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from rigform.converters.core.family import Route
from rigform.converters.kinds.migration import migrate_document
from rigform.converters.pipeline.jobs.base import Job, Outcome
from rigform.schemas.core.codes import LOSS, NOT_EXAMINED
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import has_errors
from rigform.schemas.core.pointer import from_pointer, paths_along
from rigform.schemas.model.json_schema.kind import UserKind

FILES, SOUND = "\0files", "\0sound"
"""What is counted beside the files that each field has a loss in."""


@dataclass(frozen=True, kw_only=True)
class ExamplesJob(Job):
    def process(self, document: Document) -> Outcome:
        kind = cast(UserKind, self.scope.kind_of(document.kind))
        route = Route(kind.own_version(document), kind.resolve_version("latest"), True)
        findings = migrate_document(kind, document, route, self.scope)[1]
        owners = {found.path: found.type for found in kind.outline().objects(document)}
        lost = {_subject(one.path, one.message, owners) for one in findings if one.code == LOSS.code}
        others = [one for one in findings if one.code != LOSS.code and has_errors([one])]
        others += [one for one in findings if one.code == NOT_EXAMINED.code][:1]
        return Outcome(locate(document, others), counts=Counter([FILES, *lost, *[SOUND] * (not lost and not others)]))


def _subject(path: str, message: str, owners: dict[str, str]) -> str:
    """Name the field that a loss is in. One that is about an object, such as a field that it lacks, says so itself."""
    if path in owners and "cannot stay" not in message:
        return f"{owners[path]}: {message}"
    owner = next((place for place in paths_along(path)[-2::-1] if place in owners), None)
    return f"{owners[owner]}.{from_pointer(path.removeprefix(owner))[0]}" if owner else message
