"""The kinds that the option `kinds` names, and those that plugins describe."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.support.digests import digest, file_digest
from rigform.converters.support.files import read_file
from rigform.converters.user_kinds.kind_file import KindFile
from rigform.schemas.core.codes import BAD_KIND
from rigform.schemas.core.document import Document, locate, with_origin
from rigform.schemas.core.findings import DataError, UsageError, quote, usage_error

if TYPE_CHECKING:
    from rigform.schemas.model.json_schema.kind import UserKind


class _Loaded(NamedTuple):
    kind: "UserKind"
    digests: dict[Path, str | None]
    """Of the files that it was built from."""


_LOADED: dict[object, _Loaded] = {}


def user_kinds(scope: Scope) -> "list[UserKind]":
    """Raises UsageError."""
    by_name: dict[str, UserKind] = {}
    for origin, (kind, _) in _all_loaded(scope).items():
        if kind.name.lower() in scope.registry.kinds or by_name.setdefault(kind.name.lower(), kind) is not kind:
            raise usage_error(BAD_KIND, f"there is already a kind {quote(kind.name)}", file=origin)
    return list(by_name.values())


def fingerprint(scope: Scope) -> str:
    loaded = [*_all_loaded(scope).values(), *([_load_file(path, scope)] if (path := scope.option("against")) else [])]
    return digest(repr([list(one.digests.values()) for one in loaded]).encode())


def kind_file(scope: Scope) -> KindFile:
    older = scope.option("against")
    return KindFile(scope, _load_file(older, scope).kind if older else None)


def _all_loaded(scope: Scope) -> dict[str, _Loaded]:
    files = {Path(path).resolve(): path for path in scope.option("kinds")}.values()
    described = enumerate(scope.registry.kind_descriptions)
    return {
        **{
            f"{plugin}, kind {data.get('name')}": _load_described(index, plugin, data, scope)
            for index, (plugin, data) in described
        },
        **{path: _load_file(path, scope) for path in files},
    }


def _load_file(path: str, scope: Scope) -> _Loaded:
    def read() -> Document:
        return read_document(read_file(Path(path)), Context(Scope(scope.plugins), path, KindFile.name))

    return _load(Path(path).resolve(), read, [Path(path).resolve()], scope)


def _load_described(index: int, plugin: str, data: Mapping[str, Any], scope: Scope) -> _Loaded:
    def read() -> Document:
        schema = data.get("schema")
        plain = {"schema": schema.model_json_schema()} if hasattr(schema, "model_json_schema") and schema else {}
        return with_origin(Document(KindFile.name, None, {**data, **plain}), file=plugin)

    return _load(index, read, [], scope)


def _load(identity: object, read: Callable[[], Document], files: list[Path], scope: Scope) -> _Loaded:
    """It is built again only when one of its files has changed."""
    loaded = _LOADED.get(key := (identity, scope.plugins))
    if loaded and all(file_digest(path) == known for path, known in loaded.digests.items()):
        return loaded
    digests = {path: file_digest(path) for path in files}
    try:
        document = read()
        try:
            kind = KindFile(scope).build(document, lambda path: digests.setdefault(path.resolve(), file_digest(path)))
        except DataError as error:
            raise DataError(locate(document, error.findings)) from None
    except DataError as error:  # Here it steers the job, so the call is at fault.
        raise UsageError(replace(finding, code=BAD_KIND.code) for finding in error.findings) from None
    _LOADED[key] = _Loaded(kind, digests)
    return _LOADED[key]
