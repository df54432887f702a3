"""Read `league-rules` files: the user's, and those that rigform ships."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.core.system.files import read_file
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, UsageError
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.changes.amended import AmendedCatalogue
from rigform.schemas.league.changes.checks import FaultyRules, RuleFile
from rigform.schemas.league.changes.kind import LeagueRules
from rigform.schemas.league.codes import BAD_RULE
from rigform.schemas.model.changes import unknown_steps

SHIPPED = Path(__file__).with_name("rules")
_Contents = tuple[tuple[Path, bytes], ...]


@cache
def shipped_rules() -> list[RuleFile]:
    """The tests validate them, so a run need not."""
    return [
        read_document(read_file(path), Context(check_structure=False)).data for path in sorted(SHIPPED.glob("*.yaml"))
    ]


def amended(base: Catalogue, scope: Scope) -> Catalogue:
    """Amend a catalogue with the user's rules. Raises UsageError."""
    contents = tuple({path: read_file(path) for path in map(Path, scope.option("rules"))}.items())
    return _amended(base, contents, tuple(scope.registry.steps))


@lru_cache(maxsize=8)
def _amended(base: Catalogue, contents: _Contents, step_names: Sequence[str]) -> Catalogue:
    documents = [_parse(*content) for content in contents]
    for document in documents:
        for message, path in unknown_steps(document.data.get("changes", ()), step_names):
            raise UsageError(locate(document, [BAD_RULE.finding(message, f"/data/changes{path}")]))
    try:
        return AmendedCatalogue(base, [document.data for document in documents])
    except FaultyRules as fault:
        faulty = next(document for document in documents if document.data is fault.file)
        raise UsageError(locate(faulty, [BAD_RULE.finding(str(fault), fault.path)])) from None


@lru_cache(maxsize=16)
def _parse(path: Path, raw: bytes) -> Document:
    try:
        document = read_document(raw, Context(file=str(path), kind=LeagueRules.name))
        if faults := LeagueRules().validate(document, "latest"):
            raise DataError(locate(document, faults))
    except DataError as error:
        raise UsageError(replace(finding, code=BAD_RULE.code) for finding in error.findings) from None
    return document
