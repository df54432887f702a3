"""Patches and builds, and the spelling of versions: `16.9`, `16.21.8341395`, `pbe-16.22` or `latest`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rigform.schemas.core.codes import UNKNOWN_VERSION
from rigform.schemas.core.findings import UsageError, quote, usage_error

_SPELLING = re.compile(r"(pbe-)?(\d{1,3}\.\d{1,3})(?:\.(\d{1,10}))?", re.ASCII | re.IGNORECASE)
_SEASON = re.compile(r"\A25\.s1\.(?=[1-3]\Z)", re.IGNORECASE)
"""The patch notes' names for 15.1 to 15.3."""
_YEARS = range(25, 35)
"""From 2025 the patch notes count by the year, which is ten ahead of the game's own number."""


@dataclass(frozen=True, order=True)
class Version:
    build: int
    """Its place among the live builds. PBE numbers interleave with those, so a PBE patch has a stand-in here."""
    label: str

    @property
    def is_pbe(self) -> bool:
        return self.label.startswith("pbe-")

    @property
    def patch(self) -> str:
        return ".".join(self.label.removeprefix("pbe-").split(".")[:2])


class VersionPair(NamedTuple):
    """The versions of a document whose built-in classes were migrated apart from its others. It is spelt `16.10+16.22`."""

    others: Version
    built_in: Version

    @property
    def label(self) -> str:
        return "+".join(dict.fromkeys(version.label for version in self))


@lru_cache(2**10)
def patch_order(patch: str) -> tuple[int, int]:
    """A key that sorts patches. Raises ValueError."""
    year, number = patch.split(".")
    return int(year) - 10 * (int(year) in _YEARS), int(number)


def own_name(patch: str) -> str:
    """The game's own name for a patch: `16.9` for `26.09`."""
    return ".".join(map(str, patch_order(patch)))


class PbePatch(NamedTuple):
    builds: range
    stand_in: int


class Timeline:
    def __init__(self, live: Mapping[str, Sequence[int]], pbe: Mapping[str, PbePatch]) -> None:
        """Order the builds. `live` has each patch's builds, oldest first."""
        self.live, self.pbe = live, pbe
        self._patch_of = {build: patch for patch, builds in live.items() for build in builds}
        self._patch_of |= {
            found.stand_in: f"pbe-{patch}" for patch, found in pbe.items() if found.stand_in not in self._patch_of
        }
        self.builds = sorted(self._patch_of)
        self.latest = self.resolve(list(live)[-1])

    def resolve_pair(self, spelling: str) -> VersionPair:
        others, plus, built_in = spelling.partition("+")
        return VersionPair(self._resolve_one(others), self._resolve_one(built_in if plus else others))

    def resolve(self, spelling: str) -> Version:
        """Resolve a version. Of a pair, the other classes' version, since that gives the types that a document leaves out."""
        return self.resolve_pair(spelling).others

    def _resolve_one(self, spelling: str) -> Version:
        if spelling == "latest":
            return self.latest
        match = _SPELLING.fullmatch(_SEASON.sub("25.", spelling))
        if match is None:
            raise self._unknown(f"{quote(spelling)} is not a version such as 16.9, 16.21.8341395, pbe-16.22 or latest")
        is_pbe, patch, build = match[1], own_name(match[2]), int(match[3] or 0)
        if patch not in (self.pbe if is_pbe else self.live):
            raise self._unknown(f"there is no data for {spelling}")
        builds = self.pbe[patch].builds if is_pbe else self.live[patch]
        if match[3] and build not in builds:
            known = f"{builds[0]} to {builds[-1]}" if is_pbe else ", ".join(map(str, builds))
            raise self._unknown(f"there is no data for {spelling}, since that patch has the builds {known}")
        label = "pbe-" * bool(is_pbe) + patch + f".{build}" * bool(build)
        return Version(self.pbe[patch].stand_in if is_pbe else build or builds[-1], label)

    def _unknown(self, reason: str) -> UsageError:
        live, pbe = list(self.live), list(self.pbe)
        known = f"{live[0]} to {live[-1]}" + (f", and pbe-{pbe[0]} to pbe-{pbe[-1]}" if pbe else "")
        return usage_error(
            UNKNOWN_VERSION,
            f"{reason}; the known patches are {known}. `rigform data update` gets the history of others",
        )

    def patches(self) -> list[Version]:
        return [self.resolve(patch) for patch in self.live]

    def pbe_patches(self) -> list[Version]:
        return [self.resolve(f"pbe-{patch}") for patch in self.pbe]

    def extended(self, patches: Iterable[str]) -> "Timeline":
        """A timeline with the patches that are newer than all of its own. Each gets a build that stands in for its real ones."""
        newer = sorted(
            {own_name(one) for one in patches if patch_order(one) > patch_order(self.latest.patch)}, key=patch_order
        )
        added = {patch: [build] for build, patch in enumerate(newer, self.builds[-1] + 1)}
        return Timeline({**self.live, **added}, self.pbe)

    def start_of(self, patch: str) -> int:
        """A patch's first build. A patch that there is no data for has that of the next, or else comes after all."""
        later = (builds[0] for other, builds in self.live.items() if patch_order(other) >= patch_order(patch))
        return next(later, self.builds[-1] + 1)

    def before(self, build: int) -> int:
        position = bisect_left(self.builds, build)
        return self.builds[position - 1] if position else build - 1

    def after(self, build: int) -> int | None:
        position = bisect_right(self.builds, build)
        return self.builds[position] if position < len(self.builds) else None

    def name_as_start(self, build: int) -> str:
        """The version in which something that starts at this build began."""
        return self._name(build, 0)

    def name_as_end(self, build: int) -> str:
        return self._name(build, -1)

    def _name(self, build: int, end: int) -> str:
        patch = self._patch_of.get(build)
        if patch is None:
            return f"build {build}"
        return patch if patch not in self.live or self.live[patch][end] == build else f"{patch}.{build}"
