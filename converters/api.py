"""Shortcuts to a default workspace. They take the built-in families' options by name."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from rigform.converters.core.scope import context_of
from rigform.converters.core.system.files import StrPath
from rigform.converters.workspace import FindingHandler, Workspace, workspace_of
from rigform.schemas.core.document import Document, Revision
from rigform.schemas.core.lazy import lazy

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rigform.converters.operations.diff import Difference
    from rigform.converters.operations.edit.match import Match
    from rigform.converters.pipeline.plan import Result


def load(
    path: StrPath,
    *,
    kind: str | None = None,
    form: str | None = None,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
) -> Document:
    """Read a file, or a package's member, in any form. The form is found from its content and then its extension.

    `kind` is for data without an envelope. `exact` records enough of a truck's spelling to get the same bytes back from
    any form. `hashes` is one of League's hash lists, a folder of them or several, and `meta_db` its class
    history. Later jobs on the document use both.
    """
    return Workspace(exact=exact, hashes=hashes, meta_db=meta_db).load(path, kind=kind, form=form)


def loads(
    content: bytes | str,
    *,
    kind: str | None = None,
    form: str | None = None,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
) -> Document:
    """Read a document from memory, as `load` does from a file."""
    return Workspace(exact=exact, hashes=hashes, meta_db=meta_db).loads(content, kind=kind, form=form)


def dumps(document: Document, form: str | None = None, *, on_finding: FindingHandler | None = None) -> bytes:
    """The document in a form: by default the one it was read from, or else JSON.

    In the text form that it was read from, only the bytes of what has changed differ. Findings about the writing go to
    `on_finding`. Without it, the warnings among them become Python warnings.
    """
    return workspace_of(document).dumps(document, form, on_finding=on_finding)


def save(
    document: Document, path: StrPath, *, form: str | None = None, on_finding: FindingHandler | None = None
) -> None:
    """Write a file, whole or not at all. The form defaults to that of the extension, and then as in `dumps`.

    Raises RigformError, with `changed-meanwhile`, if the document was loaded from this file and it has changed since.
    """
    workspace_of(document).save(document, path, form=form, on_finding=on_finding)


def migrate(
    document: Document,
    to_version: str,
    *,
    from_version: str | None = None,
    allow_loss: bool = False,
    accept_loss: str | Iterable[str] = (),
    rules: StrPath | Iterable[StrPath] = (),
) -> Revision:
    """A copy of `document` for another version.

    Raises RigformError if a value cannot be carried over, unless `allow_loss` makes that a warning, or
    `accept_loss` names it as `Type.field`. `rules` are files of `league-rules`.
    """
    workspace = workspace_of(document, rules=rules, accept_loss=accept_loss)
    return workspace.migrate(document, to_version, from_version=from_version, allow_loss=allow_loss)


def fix(document: Document, *, unsafe: bool = False, only: Iterable[str] = ()) -> Revision:
    """A copy of `document` with each finding mended that has a safe remedy, or with `unsafe` any remedy."""
    fixed = lazy("rigform.converters.operations.edit.fixing:fixed")
    return Revision(*fixed(document, context_of(document).scope, unsafe=unsafe, only=tuple(only)))


def select(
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
    return list(
        lazy("rigform.converters.operations.edit.selection:select")(document, selector, value, where, omitted=omitted)
    )


def diff(old: Document, new: Document, *, ignore_comments: bool = False) -> "list[Difference]":
    """What changed in meaning from `old` to `new`. One inserted row is one difference, and so is a renumbering."""
    return list(lazy("rigform.converters.operations.diff:diff")(old, new, ignore_comments=ignore_comments))


def batch(
    command: Literal["convert", "migrate", "validate"],
    inputs: StrPath | Iterable[StrPath],
    *,
    output: StrPath | None = None,
    form: str | None = None,
    version: str | None = None,
    from_version: str | None = None,
    allow_loss: bool = False,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
    rules: StrPath | Iterable[StrPath] = (),
    in_place: bool = False,
    exclude: Iterable[str] = (),
    cache: StrPath | None = None,
    executor: "Executor | None" = None,
    on_finding: FindingHandler | None = None,
) -> "list[Result]":
    """Do a command's job on files, folders and globs, with a result for each file, in order.

    `output` is a folder. An executor's workers read the files themselves, so they must see the same paths.
    A bad file does not raise; its result has the `status` and `findings`. `on_finding` gets each finding before the
    file that it is about is replaced.
    """
    return Workspace(exact=exact, hashes=hashes, meta_db=meta_db, rules=rules).batch(
        command,
        inputs,
        output=output,
        form=form,
        version=version,
        from_version=from_version,
        allow_loss=allow_loss,
        in_place=in_place,
        exclude=exclude,
        cache=cache,
        executor=executor,
        on_finding=on_finding,
    )
