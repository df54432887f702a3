"""The kinds that the option `kinds` names, and those that plugins describe."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.core.system.digests import digest, file_digest
from rigform.converters.core.system.files import read_file
from rigform.converters.kinds.kind_file import KindFile
from rigform.schemas.core.codes import BAD_KIND
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import DataError, UsageError, quote, usage_error
from rigform.schemas.core.lazy import lazy

if TYPE_CHECKING:
    from rigform.schemas.model.json_schema.kind import UserKind


class _Loaded(NamedTuple):
    kind: "UserKind"
    digests: dict[Path, str | None]
    """Of the files that it was built from."""


_Reader = Callable[[Path], bytes]
_LOADED: dict[object, _Loaded] = {}
_fault_in = lazy("rigform.converters.kinds.references:fault_in")


def user_kinds(scope: Scope) -> "list[UserKind]":
    """Load the kinds of the options and the plugins. Raises UsageError."""
    by_name: dict[str, UserKind] = {}
    for origin, (kind, _) in _all_loaded(scope).items():
        if kind.name.lower() in scope.registry.kinds or by_name.setdefault(kind.name.lower(), kind) is not kind:
            raise usage_error(BAD_KIND, f"there is already a kind {quote(kind.name)}", file=origin)
    return list(by_name.values())


def check_kinds(scope: Scope) -> None:
    """Load the kinds, and hold each one's references against the others. Raises UsageError."""
    kinds = user_kinds(scope)
    for origin, (kind, _) in _all_loaded(scope).items():
        targets = (one.target for one in kind.references if one.target)
        for fault in filter(None, (_fault_in(target, other) for target in targets for other in kinds)):
            raise usage_error(BAD_KIND, f"a reference leads nowhere: {fault}", file=origin)


def fingerprint(scope: Scope) -> str:
    return digest(repr([list(one.digests.values()) for one in _all_loaded(scope).values()]).encode())


def files_of_kinds(scope: Scope) -> list[Path]:
    return [path for loaded in _all_loaded(scope).values() for path in loaded.digests]


def _all_loaded(scope: Scope) -> dict[str, _Loaded]:
    files = {Path(path).resolve(): path for path in scope.option("kinds")}.values()
    described = enumerate(scope.registry.kind_descriptions)
    return {
        **{
            f"{plugin}, kind {data.get('name')}": _load_described(index, plugin, data, scope)
            for index, (plugin, data) in described
        },
        **{path: load_file(path, scope) for path in files},
    }


def load_file(path: str, scope: Scope) -> _Loaded:
    return _cached(Path(path).resolve(), scope, lambda read: read_kind(path, scope, read, path))


def read_kind(path: str, scope: Scope, read: _Reader, shown_name: str) -> "UserKind":
    """Build the kind of a file. `read` gives that file and its schemas. Raises UsageError."""
    context = Context(Scope(scope.plugins), path, KindFile.name)
    return _built(lambda: read_document(read(Path(path)), context), scope, read, shown_name)


def _load_described(index: int, plugin: str, data: Mapping[str, Any], scope: Scope) -> _Loaded:
    def describe() -> Document:
        schema = data.get("schema")
        plain = {"schema": schema.model_json_schema()} if hasattr(schema, "model_json_schema") and schema else {}
        return Document(KindFile.name, None, {**data, **plain})

    return _cached(index, scope, lambda read: _built(describe, scope, read, plugin))


def _built(describe: Callable[[], Document], scope: Scope, read: _Reader, shown_name: str) -> "UserKind":
    try:
        document = describe()
        try:
            return KindFile(scope).build(document, read)
        except DataError as error:
            raise DataError(locate(document, error.findings)) from None
    except DataError as error:  # Here it steers the job, so the call is at fault.
        raise UsageError(replace(one, code=BAD_KIND.code, file=shown_name) for one in error.findings) from None


def _cached(identity: object, scope: Scope, build: Callable[[_Reader], "UserKind"]) -> _Loaded:
    """A kind is built again only when one of its files has changed."""
    loaded = _LOADED.get(key := (identity, scope.plugins))
    if loaded and all(file_digest(path) == known for path, known in loaded.digests.items()):
        return loaded
    digests: dict[Path, str | None] = {}

    def read(path: Path) -> bytes:
        digests[path.resolve()] = file_digest(path)
        return read_file(path)

    _LOADED[key] = _Loaded(build(read), digests)
    return _LOADED[key]
