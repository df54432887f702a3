"""The versions that data may have been made for. A bin does not record its own."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.wire.types import WireType


def misfit_counts(
    catalogue: Catalogue, census: Census, among: Callable[[int], object] = lambda class_hash: True
) -> dict[Version, int]:
    """Count, for each version, the known classes and properties that it lacks or has another type for."""
    known = {number for number in census.by_class if number in catalogue.classes and among(number)}
    uses = {(one.class_hash, one.hash, None if one.has_any_type else one.type) for one in census.by_slot}
    rows = [_misfits(catalogue, *use) for use in uses if use[0] in known]
    rows += [_misfits(catalogue, number, None, None) for number in known]
    versions = _versions(catalogue)
    columns = zip([False] * len(versions), *rows, strict=True)
    return dict(zip(versions, map(sum, columns), strict=True))


@lru_cache(maxsize=8)
def _versions(catalogue: Catalogue) -> list[Version]:
    return catalogue.versions()


@lru_cache(maxsize=2**14)
def _misfits(catalogue: Catalogue, class_hash: int, key_hash: int | None, stored: WireType | None) -> list[bool]:
    """Whether each version lacks a class, or a property as it is stored. The files of one job share most of these."""
    builds = [version.build for version in _versions(catalogue)]
    if key_hash is None:
        return [catalogue.classes[class_hash].at(build) is None for build in builds]
    histories = [catalogue.find_property(class_hash, key_hash, build) for build in builds]
    if not any(histories):
        return [False] * len(builds)
    revisions = (history and history.at(build) for history, build in zip(histories, builds, strict=True))
    return [not revision or stored not in (None, revision.type) for revision in revisions]


def best_fits(misfits: Mapping[Version, int]) -> list[Version]:
    """The live versions with the fewest misfits, oldest first."""
    counts = {version: count for version, count in misfits.items() if not version.is_pbe}
    fewest = min(counts.values())
    return [version for version, count in counts.items() if count == fewest]


def later_fits(counts: Mapping[Version, int], source: Version) -> list[Version]:
    """The best fits, if the objects have something that came after `source` and so cannot be from it. Otherwise none."""
    fits = best_fits(counts)
    return fits if fits[0].build > source.build and counts.get(source, 0) > counts[fits[0]] else []


def describe_versions(catalogue: Catalogue, chosen: Iterable[Version]) -> str:
    """Spell versions, such as `16.9 to 16.13, 16.22`."""
    runs: list[list[Version]] = []
    previous, wanted = None, set(chosen)
    for version in _versions(catalogue):
        if version in wanted:
            if previous not in wanted or (previous and previous.is_pbe != version.is_pbe):
                runs.append([])
            runs[-1].append(version)
        previous = version
    return ", ".join(run[0].label + (f" to {run[-1].label}" if len(run) > 1 else "") for run in runs) or "none"
