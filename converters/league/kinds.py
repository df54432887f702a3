"""League's kinds, with the class history and the hash lists that the options name."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

from rigform.converters.core.scope import Scope
from rigform.converters.league.data import catalogue_for, find_catalogue
from rigform.converters.league.data.hash_lists import respelling_names
from rigform.schemas.core.kinds import Kind
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.kind import ClassKind, LeagueKind
from rigform.schemas.league.wire.hashing import HEX, IDENTIFIER, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, OBJECT_KIND, looks_like_class

_example_faults = lazy("rigform.converters.league.migration.examples:example_faults")
_league_rules = lazy("rigform.schemas.league.changes.kind:LeagueRules")
_reference_findings = lazy("rigform.converters.league.paths.checks:reference_findings")
_Kind = TypeVar("_Kind", bound=LeagueKind)


def _with_checks(kind: _Kind, scope: Scope) -> _Kind:
    kind.further_checks = partial(_reference_findings, scope)
    return kind


def _league_kind(name: str, title: str, scope: Scope) -> LeagueKind:
    return _with_checks(LeagueKind(name, title, catalogue_for(scope), partial(respelling_names, scope)), scope)


def bin_kind(scope: Scope) -> Kind:
    kind = _league_kind(BIN_KIND, "League of Legends bin", scope)
    if scope.option("classes_from"):
        kind.find_used_classes = partial(lazy("rigform.converters.league.used_classes:used_classes"), scope)
    return kind


object_kind = partial(_league_kind, OBJECT_KIND, "League of Legends object")


def rules_kind(scope: Scope) -> Kind:
    kind: Kind = _league_rules(partial(find_catalogue, scope.option("meta_db")), partial(_example_faults, scope))
    return kind


def _class_kind(scope: Scope, name: str) -> ClassKind:
    return _with_checks(ClassKind(name, catalogue_for(scope), partial(respelling_names, scope)), scope)


def built_in_classes(scope: Scope) -> list[Kind]:
    return [_class_kind(scope, history.spelling) for history in BUILT_IN.classes.values()]


def described_class(scope: Scope, name: str) -> Kind | None:
    kind = _class_kind(scope, name) if HEX.fullmatch(name) or IDENTIFIER.fullmatch(name) else None
    return kind if kind and kind.hash in kind.catalogue.classes else None


def undescribed_class(scope: Scope, name: str, data: Mapping[str, Any] | None) -> Kind | None:
    """Any class is a kind, if its data says what the catalogue cannot. A mere misspelling is not."""
    is_hash = HEX.fullmatch(name) and not name_hash(name) >> 32
    is_typed = data is None or looks_like_class(name, data)
    return _class_kind(scope, name) if is_hash or (IDENTIFIER.fullmatch(name) and is_typed) else None
