"""What makes users' own kinds known."""

from rigform.converters.core.family import Family, KindFinder
from rigform.converters.core.options import Option
from rigform.converters.core.registry import Registry
from rigform.converters.core.scope import Scope
from rigform.schemas.core.kinds import DATA, Kind
from rigform.schemas.core.lazy import lazy

_LOADING = "rigform.converters.kinds.loading"
_data_kind = lazy("rigform.converters.kinds.plain_data:DataKind")


def _listed(scope: Scope) -> list[Kind]:
    has_any = scope.option("kinds") or scope.registry.kind_descriptions
    return list(lazy(f"{_LOADING}:user_kinds")(scope)) if has_any else []


def _described(scope: Scope, name: str) -> Kind | None:
    own = next((kind for kind in _listed(scope) if kind.name.lower() == name.lower()), None)
    return _data_kind() if own is None and name.lower() == DATA else own


def _for_file(scope: Scope, file: str) -> Kind | None:
    return next((kind for kind in _listed(scope) if kind.claims(file)), None)


def _fingerprint(scope: Scope) -> str:
    return str(lazy(f"{_LOADING}:fingerprint")(scope)) if _listed(scope) else ""


def register(registry: Registry) -> None:
    registry.add_kind("kind", lazy("rigform.converters.kinds.kind_file:KindFile"))
    finder = KindFinder(_listed, _described, hint="data, and your own (--kinds)", for_file=_for_file)
    migrate = lazy("rigform.converters.kinds.migration:migrate_document")
    registry.add_family(Family("user", migrate=migrate, kind_finder=finder))
    registry.add_option(
        Option(
            "kinds",
            "A kind file of your own. May be repeated.",
            ("reading", "kinds"),
            metavar="FILE",
            is_repeated=True,
            is_path=True,
            is_setting=True,
            check=_listed,
            fingerprint=_fingerprint,
            further_files=lazy(f"{_LOADING}:files_of_kinds"),
        )
    )
    against = "An older kind file, or git:REV for the same file there. Its versions must be as they were."
    check = lazy("rigform.converters.kinds.released:check_against")
    registry.add_option(Option("against", against, ("validate",), metavar="FILE|git:REV", check=check))
