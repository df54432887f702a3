"""The public data that rigform does not ship: the class history, where it is kept, and the indexes that make it fast."""

import os
from functools import lru_cache
from pathlib import Path

from rigform.converters.core.scope import Scope
from rigform.converters.league.data.locations import fingerprint, history_files
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import BUILT_IN

_game_catalogue = lazy("rigform.converters.league.data.merging:GameCatalogue")
_amended = lazy("rigform.converters.league.data.rule_files:amended")
_meta_db = lazy("rigform.converters.league.data.meta_db:MetaDb")


def catalogue_for(scope: Scope) -> Catalogue:
    """The catalogue as the options have it, with the user's rules. Raises UsageError."""
    base = find_catalogue(scope.option("meta_db"))
    catalogue: Catalogue = _amended(base, scope) if scope.option("rules") else base
    return catalogue


def find_catalogue(meta_db: str | None) -> Catalogue:
    """The built-in classes, and those of the history if there is one. Raises UsageError."""
    files = history_files(meta_db)
    return _catalogue(files, fingerprint(files), os.getpid()) if files else BUILT_IN


@lru_cache(maxsize=4)
def _catalogue(files: tuple[Path, ...], content: str, process: int) -> Catalogue:
    """A forked process gets its own, since it must not share a connection to the index."""
    catalogue: Catalogue = _game_catalogue(_meta_db(files, content))
    return catalogue
