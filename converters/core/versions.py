"""A version for each family or kind, as in `truck=latest,league=16.16`. One without a name is for the rest."""

from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.document import DATA
from rigform.schemas.core.findings import did_you_mean, quote, usage_error
from rigform.schemas.core.kinds import Kind


def version_for(given: str | None, kind: Kind) -> str | None:
    return None if kind.name == DATA and not kind.is_versioned else version_named(given, kind.name, kind.family)


def version_named(given: str | None, *names: str) -> str | None:
    """The version of the first name that has one."""
    table = _table(given)
    return next((table[name] for name in (*map(str.lower, names), "") if name in table), None)


def check_versions(given: str | None, scope: Scope) -> None:
    """Refuse a version or a family that does not exist. Raises UsageError."""
    for name, version in _table(given).items():
        if name:
            kinds = [kind for kind in scope.all_kinds() if name in (kind.name.lower(), kind.family.lower())]
            if not kinds:
                families = sorted({kind.family for kind in scope.all_kinds()})
                hint = did_you_mean(name, families) or f"; the families are {', '.join(families)}"
                raise usage_error(BAD_CALL, f"there is no family or kind {quote(name)}{hint}")
            min(kinds, key=lambda kind: (kind.name.lower() != name, not kind.is_versioned)).resolve_version(version)


def _table(given: str | None) -> dict[str, str]:
    items = (given.split(",") if "=" in given else [given]) if given is not None else []
    pairs = [(name.strip().lower(), version.strip()) for name, _, version in (item.rpartition("=") for item in items)]
    if len(dict(pairs)) < len(pairs):
        raise usage_error(BAD_CALL, f"{quote(given)} gives two versions for the same data")
    return dict(pairs)
