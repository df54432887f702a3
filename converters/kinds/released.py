"""`--against`: the versions of a released kind file must stay as they were."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from rigform.converters.core.scope import Scope
from rigform.converters.core.system.git import GitRevision
from rigform.converters.kinds.loading import load_file, read_kind
from rigform.schemas.core.codes import BAD_CALL, BREAKING_CHANGE, NOT_EXAMINED
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding, quote, usage_error
from rigform.schemas.core.pointer import to_pointer, values_along
from rigform.schemas.model.changes import single_changes
from rigform.schemas.model.json_schema.breaks import breaks_between
from rigform.schemas.model.json_schema.kind import UserKind
from rigform.schemas.model.step_breaks import step_breaks

_GIT = "git:"


def check_against(scope: Scope) -> None:
    """Refuse an older kind file that cannot be loaded. Raises UsageError."""
    if not (against := scope.option("against")).startswith(_GIT):
        load_file(against, scope)


def compare_with_released(kind: UserKind, document: Document, scope: Scope, files_read: list[Path]) -> list[Finding]:
    """Find what the kind file breaks, and add to the files that it has read. Raises UsageError."""
    against, origin = scope.option("against"), origin_of(document)
    if against.startswith(_GIT):
        if not (origin.file and (path := Path(origin.file)).is_file()):
            raise usage_error(BAD_CALL, f"--against {against} needs the kind file's place in its repository")
        files_read.append(path.parent)  # A folder has no digest, so the cache never answers for git.
        revision = GitRevision(against.removeprefix(_GIT), path.parent)
        if not revision.has(path):
            message = f"{against.removeprefix(_GIT)} has no such file, so there are no released versions to compare"
            return [NOT_EXAMINED.finding(message)]
        return _breaks(read_kind(origin.file, scope, revision.read, f"{against}:{origin.file}"), kind, document.data)
    old, digests = load_file(against, scope)
    shared = [path for path in files_read if path.resolve() in digests]
    files_read += digests
    messages = [
        f"this and {against} both read {path}, so a change there cannot show; use --against git:REV" for path in shared
    ]
    root = document.data["schema"]
    if shared and shared[0] == files_read[0] and (isinstance(root, str) or "$ref" in root):
        raise usage_error(BAD_CALL, messages[0], file=origin.file)
    return [NOT_EXAMINED.finding(message, "/data/schema") for message in messages] + _breaks(old, kind, document.data)


def _breaks(old: UserKind, new: UserKind, data: dict[str, Any]) -> list[Finding]:
    """A schema that differs mostly comes with a change that does, so those are compared only where the schemas agree."""
    return list(_schema_breaks(old, new, data)) or list(_migration_breaks(old, new, data))


def _migration_breaks(old: UserKind, new: UserKind, data: dict[str, Any]) -> Iterator[Finding]:
    changes = data.get("changes", ())
    paths = [f"/data/changes/{index}" for index, _ in single_changes(changes)]
    for step, problem in step_breaks(old.model, new.model):
        path = paths[new.model.steps.index(step)] if step else "/data/changes" if changes else "/data"
        yield BREAKING_CHANGE.finding(f"{problem}. Undo that, and put any correction into a new version", path)


def _schema_breaks(old: UserKind, new: UserKind, data: dict[str, Any]) -> Iterator[Finding]:
    for key, one, other in (("name", old.name, new.name), ("version-field", old.version_field, new.version_field)):
        if one and one != other:
            yield BREAKING_CHANGE.finding(f"the {key} was {quote(one)}, and files have it", f"/data/{key}")
    kept = [version for version in old.versions() if version in new.versions()]
    if [version for version in new.versions() if version in kept] != old.versions():
        message = f"the versions were {', '.join(old.versions())}, and those must stay, in their order"
        yield BREAKING_CHANGE.finding(message, "/data/versions")
    newest = new.versions()[-1]
    # What breaks one version mostly breaks the older ones too, so only the newest that is broken is reported.
    compared = ((one, breaks_between(old.types_at(one), new.types_at(one))) for one in reversed(kept))
    for version, breaks in islice((pair for pair in compared if pair[1]), 1):
        types = new.types_at(version)
        for found in breaks:
            subject = ".".join(filter(None, [found.type, found.field]))
            change = {"version": "NEW" if newest in kept else newest, "type": found.type, **(found.change or {})}
            advice = f"write {json.dumps(change)}" if found.change else "undo that, or say what its `rules-were`"
            advice = f"Add a version NEW and {advice}" if newest in kept and found.change else f"To accept it, {advice}"
            holder = "/data/schema" + ("" if found.type == types.root else to_pointer(["$defs", found.type]))
            path = holder + (to_pointer(["properties", found.field]) if found.field else "")
            path = "/".join(path.split("/")[: len(values_along({"data": data}, path))])
            yield BREAKING_CHANGE.finding(
                f"{subject} is not as it was in version {version}: {found.problem}. {advice}", path
            )
