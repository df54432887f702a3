"""Plugins and options, and all that can be done with them."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from rigform.converters.core.documents import as_stored, read_document
from rigform.converters.core.form import Form
from rigform.converters.core.plugins import find_plugin
from rigform.converters.core.scope import Context, Scope, context_of
from rigform.converters.core.system.digests import digest, file_digest
from rigform.converters.core.system.files import StrPath, is_same_file, read_file
from rigform.converters.core.system.platforms import path_key
from rigform.schemas.core.document import Document, Revision, origin_of, settle, with_origin
from rigform.schemas.core.findings import DataError, Finding
from rigform.schemas.core.lazy import lazy

if TYPE_CHECKING:
    from rigform.converters.operations.diff import Difference
    from rigform.converters.operations.edit.match import Match
    from rigform.converters.pipeline.plan import Result

FindingHandler = Callable[[Finding], object]
_load_path: Callable[..., Document] = lazy("rigform.converters.packages.members:load_path")
_write: Callable[..., tuple[bytes, list[Finding]]] = lazy("rigform.converters.core.writing:write_document")
_migrate: Callable[..., Revision] = lazy("rigform.converters.operations.migrate:migrate")
_validate: Callable[..., list[Finding]] = lazy("rigform.converters.operations.validate:validate")
_json_schema: Callable[..., dict[str, Any]] = lazy("rigform.converters.operations.validate:json_schema")
_write_file = lazy("rigform.converters.core.system.safe_write:write_file")
_diff = lazy("rigform.converters.operations.diff:diff")
_fixed = lazy("rigform.converters.operations.edit.fixing:fixed")
_merge = lazy("rigform.converters.operations.merge:merge")
_select = lazy("rigform.converters.operations.edit.selection:select")
_batch = lazy("rigform.converters.pipeline.batch:batch")
_walk_stack = lazy("traceback:walk_stack")
_user_schema = lazy("rigform.converters.kinds.user_schema:UserSchema")


@dataclass(frozen=True, eq=False, repr=False)
class _FileContext(Context):
    """The context of a loaded document, which its changed copies share."""

    digests: dict[str, str] = field(default_factory=dict, compare=False, repr=False)
    """What its file held when it was loaded or last saved. Only that may be replaced."""


class Workspace:
    """The installed plugins and any more, by module or file, with the options that they declare.

    It can be pickled. Its methods are the functions of `rigform.converters` and `rigform.schemas`, less those options.
    """

    def __init__(self, plugins: StrPath | Iterable[StrPath] = (), **options: Any) -> None:
        names = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
        self._scope = Scope(tuple(map(find_plugin, names))).with_options(**options)

    def load(self, path: StrPath, *, kind: str | None = None, form: str | None = None) -> Document:
        context = _FileContext(self._scope, None, kind, form)
        with suppress(OSError, ValueError):  # Loading says why.
            if as_read := file_digest(path):  # First, so that a change during the loading counts as one after it.
                context.digests[path_key(path)] = as_read
        return _load_path(os.fspath(path), context)

    def loads(self, content: bytes | str, *, kind: str | None = None, form: str | None = None) -> Document:
        raw = content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
        return read_document(raw, Context(self._scope, None, kind, form))

    def dumps(
        self,
        document: Document,
        form: str | None = None,
        *,
        on_finding: FindingHandler | None = None,
        allow_loss: bool = False,
    ) -> bytes:
        """The document in a form: by default the one it was read from, or else JSON.

        In the text form that it was read from, only the bytes of what has changed differ. Findings about the writing go to
        `on_finding`. Without it, the warnings among them become Python warnings. A value that the form lacks raises
        RigformError, unless `allow_loss` makes that a warning.
        """
        chosen = self._form_for(_settled(document, on_finding), form)
        content, findings = _write(*as_stored(document, chosen, self._scope, None), allow_loss=allow_loss)
        _report(findings, on_finding)
        return content

    def save(
        self,
        document: Document,
        path: StrPath,
        *,
        form: str | None = None,
        on_finding: FindingHandler | None = None,
        allow_loss: bool = False,
    ) -> None:
        """Write a file, whole or not at all. The form defaults to that of the extension, and then as in `dumps`.

        Raises RigformError, with `changed-meanwhile`, if the document was loaded from this file and it has changed since.
        """
        chosen = (None if form else self._scope.form_for_path(Path(path))) or self._form_for(document, form)
        replaces = is_same_file(path, origin_of(document).file or "")
        output = as_stored(_settled(document, on_finding), chosen, self._scope, path, replaces=replaces)
        content, findings = _write(*output, replaced=read_file(Path(path)) if replaces else None, allow_loss=allow_loss)
        _report(findings, on_finding)
        context = origin_of(document).context
        digests = context.digests if isinstance(context, _FileContext) else {}
        expected = digests.get(path_key(path)) if os.path.isfile(path) else None  # noqa: PTH113
        _write_file(Path(path), content, partial(_report, on_finding=on_finding), expected)
        if expected:
            digests[path_key(path)] = digest(content)

    def migrate(
        self, document: Document, to_version: str, *, from_version: str | None = None, allow_loss: bool = False
    ) -> Revision:
        return _migrate(_settled(document), self._scope, to_version, from_version, allow_loss=allow_loss)

    def fix(self, document: Document, *, unsafe: bool = False, only: Iterable[str] = ()) -> Revision:
        """A copy of `document` with each finding mended that has a safe remedy, or with `unsafe` any remedy."""
        return Revision(*_fixed(self._own(_settled(document)), self._scope, unsafe=unsafe, only=tuple(only)))

    def select(
        self,
        document: Document,
        selector: str,
        *,
        value: Any = None,
        where: Mapping[str, Any] | Iterable[str] = (),
        omitted: bool = False,
    ) -> "list[Match]":
        """The values that a JSON pointer, `Type.field` or `Type` stands for, each with `set()` and `remove()`.

        `value` is a glob that they must fit, and `where` has globs for other fields of the same object. With `omitted`, a
        field that an object could have matches too. Raises RigformError for a selector that is malformed or misspelt.
        """
        return list(_select(self._own(document), selector, value, where, omitted=omitted))

    def diff(self, old: Document, new: Document, *, ignore_comments: bool = False) -> "list[Difference]":
        """What changed in meaning from `old` to `new`. One inserted row is one difference, and so is a renumbering."""
        return list(_diff(self._own(_settled(old)), self._own(_settled(new)), ignore_comments=ignore_comments))

    def merge(
        self,
        base: Document | None,
        ours: Document,
        theirs: Document,
        *,
        to_version: str | None = None,
        prefer: Literal["ours", "theirs"] | None = None,
        allow_loss: bool = False,
    ) -> Revision:
        """A copy of `ours` with the changes from `base` to `theirs`, in the newest of their versions or in `to_version`.

        `base` is None if both sides added the document. A conflict raises RigformError, unless `prefer` settles it.
        """
        sides = (side and self._own(_settled(side)) for side in (base, ours, theirs))
        return Revision(*_merge(*sides, self._scope, to_version=to_version, prefer=prefer, allow_loss=allow_loss))

    def validate(
        self, document: Document, version: str | None = None, *, schema: Mapping[str, Any] | bool | None = None
    ) -> list[Finding]:
        findings: list[Finding] = []
        try:
            _settled(document)
        except DataError as error:
            findings += error.findings
        check = None if schema is None else _user_schema(schema).check
        return findings + _validate(document, self._scope, version, check)

    def json_schema(self, kind: str, version: str = "latest", *, bare: bool = False) -> dict[str, Any]:
        return _json_schema(self._scope.find_kind(kind), version, bare=bare)

    def batch(
        self, command: Literal["convert", "migrate", "validate"], inputs: StrPath | Iterable[StrPath], **how: Any
    ) -> "list[Result]":
        return list(_batch(command, inputs, _scope=self._scope, **how))

    def _own(self, document: Document) -> Document:
        """The same data, read in this workspace."""
        return with_origin(document, context=replace(context_of(document), scope=self._scope))

    def _form_for(self, document: Document, name: str | None) -> Form:
        return self._scope.output_form(name, document.kind, origin_of(document).form or "json")


def workspace_of(document: Document, **options: Any) -> Workspace:
    """The workspace that a document was read in, with any further options that are set."""
    workspace = Workspace()
    workspace._scope = context_of(document).scope.with_more_options(**options)
    return workspace


def _settled(document: Document, on_finding: FindingHandler | None = None) -> Document:
    _report(settle(document), on_finding)
    return document


def _report(findings: Iterable[Finding], on_finding: FindingHandler | None) -> None:
    for finding in findings:
        if on_finding:
            on_finding(finding)
        elif finding.severity != "note":
            warnings.warn(str(finding), stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    """A warning should name the user's line, however many of our functions lie between."""
    frames = (frame.f_globals.get("__name__", "") for frame, _ in _walk_stack(sys._getframe(1)))
    return 1 + sum(1 for _ in takewhile(lambda module: module.startswith("rigform."), frames))
