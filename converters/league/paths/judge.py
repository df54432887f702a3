"""Whether a path still leads to a file in some patch, by what the mod ships and what the game's hash list has."""

import re
from functools import lru_cache
from typing import NamedTuple

from rigform.converters.core.scope import Scope
from rigform.converters.league.data.hash_lists import HashLists, names_for
from rigform.converters.league.data.locations import LIST_NAME, hash_list_files
from rigform.converters.league.mod_index import ModIndex
from rigform.converters.league.paths.facts import PATH_CHANGES, PathChange
from rigform.schemas.core.contents import Contents
from rigform.schemas.league.catalogue.names import Role
from rigform.schemas.league.catalogue.timeline import patch_order
from rigform.schemas.league.wire.hashing import PATH


class Candidate(NamedTuple):
    path: str
    changes: tuple[PathChange, ...] = ()

    @property
    def why(self) -> str:
        return ", and ".join(
            f"{change.what} in {change.patch}" + f" ({change.caveat})" * bool(change.caveat) for change in self.changes
        )

    @property
    def is_certain(self) -> bool:
        return all(change.is_complete and change.has_successor for change in self.changes)


class Verdict(NamedTuple):
    new: Candidate | None = None
    """Where the path has to lead instead."""
    likely: Candidate | None = None
    """Where it, or `new`, probably has to."""
    is_guess: bool = False
    """Nothing shows that `new` exists, and many such paths do not."""


class Surroundings:
    """All that is known of the files around a document."""

    def __init__(self, contents: Contents | None, scope: Scope) -> None:
        self.mod = contents.derived(ModIndex) if contents else None
        self.names = names_for(scope.with_options(no_names=False), contents)
        files = hash_list_files(scope.option("hashes"))
        self._lists = HashLists(files) if files else None
        self.has_game_list = any(
            (named := LIST_NAME.fullmatch(one.name)) and named[1].lower() == "game" for one in files
        )

    def ships(self, path: str) -> bool:
        return bool(self.mod and self.mod.ships(path))

    def is_listed(self, role: Role, number: int) -> bool:
        """The lists keep what the game once had, so this never shows that an old path is alive."""
        return bool(self._lists and self._lists(role, number))

    def game_has(self, path: str) -> bool:
        return self.is_listed(Role.FILE, PATH.of_name(path))

    def listed_from(self, start: str) -> list[str]:
        return _starting_with(self._lists.open_index(), start.lower()) if self._lists else []

    def path_of(self, number: int) -> str | None:
        path = self.names.spell(Role.FILE, number)
        return None if path == PATH.hex(number) else path


_starting_with = lru_cache(maxsize=256)(lambda index, start: index.starting_with(start))


@lru_cache(2**8)
def _steps(patch: str, extension: str) -> list[tuple[PathChange, re.Pattern[str], str, bool]]:
    """The moves of a patch: each with its pattern and replacement, and whether it counts only where the mod ships the result."""
    steps = []
    for change in (one for one in PATH_CHANGES if extension in one.extensions or not one.extensions):
        if patch_order(change.patch) <= patch_order(patch):
            steps.append((change, *_prepared(change.old, change.new), False))
        elif change.back:
            steps.append((change, *_prepared(*change.back), not change.is_complete))
    return steps


def _prepared(pattern: str, replacement: str) -> tuple[re.Pattern[str], str]:
    """The replacement becomes a format, since `Match.expand` would parse it for each path."""
    return re.compile(pattern, re.IGNORECASE), re.sub(r"\\(\d)", r"{\1}", replacement)


def candidates(path: str, patch: str, around: Surroundings) -> list[Candidate]:
    """What each choice of the changes makes of a path. The last has the most."""
    found = [Candidate(path)]
    for change, pattern, replacement, must_be_shipped in _steps(patch, path.rpartition(".")[2].casefold()):
        for earlier in found[:]:
            if matched := pattern.fullmatch(earlier.path):
                new = replacement.format(None, *matched.groups())
                if all(new != one.path for one in found) and (not must_be_shipped or around.ships(new)):
                    found.append(Candidate(new, (*earlier.changes, change)))
    return found[1:]


def judge(path: str, patch: str, around: Surroundings) -> Verdict:
    options = candidates(path.replace("\\", "/"), patch, around)[::-1]
    if not options or around.ships(path):
        return Verdict()
    if shipped := next((one for one in options if around.ships(one.path)), None):
        return Verdict(shipped)
    fullest, certain = options[0], next((one for one in options if one.is_certain), None)
    if listed := next((one for one in (fullest, certain) if one and around.game_has(one.path)), None):
        return Verdict(listed)
    if around.has_game_list:
        is_alive = around.game_has(path) and not any(change.is_complete for change in fullest.changes)
        return Verdict(likely=None if is_alive else fullest)
    # A bin that is seen alone may belong to a mod that ships the file, so it gets only what can be undone.
    if certain and (around.mod or all(change.is_reversible for change in certain.changes)):
        return Verdict(certain, None if fullest is certain else fullest, any(one.is_guess for one in certain.changes))
    return Verdict(likely=fullest)
