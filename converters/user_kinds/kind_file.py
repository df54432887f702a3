"""The kind `kind`: a file that describes a kind. Validating one builds that kind, and runs its examples."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rigform.converters.core.scope import Scope
from rigform.schemas.core.codes import BAD_KIND, BREAKING_CHANGE, LOSS, WRONG_EXAMPLE
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.kinds import Summary
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.pairing import fingerprint
from rigform.schemas.core.pointer import to_pointer, values_along
from rigform.schemas.model import shapes
from rigform.schemas.model.changelog import show
from rigform.schemas.model.changes import ACTIONS, change_shape, single_changes
from rigform.schemas.model.shaped_kinds import PlainKind
from rigform.schemas.model.shapes import Described, Shape

if TYPE_CHECKING:
    from rigform.schemas.model.json_schema.kind import UserKind

# jsonschema takes as long to import as all the rest, and converting a kind file does not need it.
_build_kind = lazy("rigform.converters.user_kinds.building:build_kind")
_migrate_between = lazy("rigform.converters.user_kinds.migration:migrate_between")
_breaks_between = lazy("rigform.schemas.model.json_schema.breaks:breaks_between")
_step_breaks = lazy("rigform.schemas.model.step_breaks:step_breaks")


@cache
def _shape() -> Shape:
    name = shapes.Text(
        [(r"^(?![A-Za-z][\w-]*$)|\n", BAD_KIND, "{value} is not a letter followed by letters, digits, - and _")]
    )
    schema = shapes.MapOf(shapes.Anything())
    names = shapes.ByType(shapes.Text(), list=shapes.ListOf(shapes.Text(), 1))
    several = {
        action: {"type": Described(names, description="The type that changed, or several.")} for action in ACTIONS
    }
    several["add"]["add"] = Described(names, description="A new field, or several.")
    described = {
        "name": (name, "What envelopes and `--kind` call it."),
        "versions": (shapes.ListOf(shapes.Text(), 1), "Every version, oldest first."),
        "files": (
            shapes.ListOf(shapes.Text([(r"^(\*\*/|[./])*$", BAD_KIND, "{value} is no glob for files")])),
            "Globs for the files that need no envelope, and get none.",
        ),
        "version-field": (shapes.Text(), "Where such a file says its version, as text or a number."),
        "schema": (
            shapes.ByType(schema, text=shapes.Text()),
            "The newest version's JSON Schema, or the path of it. The root's title and the $defs name the types.",
        ),
        "changes": (
            shapes.ListOf(change_shape(schema, BAD_KIND, several)),
            "What led to the newest version, oldest first.",
        ),
        "examples": (shapes.ListOf(shapes.MapOf(schema)), "Each has one document's data, in two versions or more."),
    }
    fields = {key: Described(shape, description=meaning) for key, (shape, meaning) in described.items()}
    return shapes.Record(fields, ["name", "versions", "schema"])


class KindFile(PlainKind):
    name, family, title, version = "kind", "kind", "A kind of your own", "1"

    def __init__(self, scope: Scope, older: "UserKind | None" = None) -> None:
        self._scope, self._older = scope, older

    def shape(self, version: str) -> Shape:
        return _shape()

    def check_structure(self, document: Document) -> list[Finding]:
        return super().validate(document, self.version)

    def build(self, document: Document, on_file: Callable[[Path], object] = lambda path: None) -> "UserKind":
        """Raises DataError."""
        if faults := self.check_structure(document):
            raise DataError(faults)
        folder = Path(origin_of(document).file or "").parent
        kind: UserKind = _build_kind(document.data, folder, self._scope.registry.steps, on_file)
        return kind

    def validate(self, document: Document, version: str) -> list[Finding]:
        try:
            kind = self.build(document, origin_of(document).files_read.append)
        except DataError as error:
            return error.findings
        findings = [
            fault for place in enumerate(document.data.get("examples", ())) for fault in self._try(kind, *place)
        ]
        return findings + (_breaks(self._older, kind, document.data) if self._older else [])

    def _try(self, kind: "UserKind", index: int, example: dict[str, Any]) -> Iterator[Finding]:
        paths = {version: f"/data/examples/{index}{to_pointer([version])}" for version in example}
        documents = {version: Document(kind.name, version, data) for version, data in example.items()}
        if unknown := [version for version in example if version not in kind.versions()]:
            yield WRONG_EXAMPLE.finding(f"{quote(unknown[0])} is not among the versions", paths[unknown[0]])
            return
        faults = [(version, fault) for version, one in documents.items() for fault in kind.validate(one, version)]
        for version, fault in faults:
            yield WRONG_EXAMPLE.finding(fault.message, paths[version] + fault.path.removeprefix("/data"))
        for source, target in () if faults else permutations(example, 2):
            migrated, findings = _migrate_between(kind, documents[source], source, target, self._scope.registry.steps)
            losses = [finding.message for finding in findings if finding.code == LOSS.code]
            if losses or len({fingerprint(kind.with_defaults(one)) for one in (migrated, documents[target])}) > 1:
                outcome = f"has a loss: {losses[0]}" if losses else f"gives {show(migrated.data)}"
                yield WRONG_EXAMPLE.finding(f"migrating from {source} to {target} {outcome}", paths[target])

    def summarise(self, document: Document) -> Summary:
        data = document.data
        facts = {"name": data["name"], "versions": data["versions"], "changes": len(data.get("changes", ()))}
        shown = facts | {"versions": ", ".join(data["versions"])}
        return Summary(facts, [f"{key}: {value}" for key, value in shown.items()])

    def starter(self, version: str) -> dict[str, Any]:
        properties = {"name": {"type": "string"}, "weight": {"type": "number", "minimum": 0, "default": 1}}
        schema = {"title": "Item", "type": "object", "required": ["name"], "additionalProperties": False}
        return {
            "name": "item",
            "versions": ["1", "2"],
            "files": ["*.item.*"],
            "version-field": "format",
            "schema": schema | {"properties": properties},
            "changes": [{"version": "2", "type": "Item", "rename": "mass", "to": "weight"}],
            "examples": [{"1": {"name": "Rope", "mass": 2}, "2": {"name": "Rope", "weight": 2}}],
        }


def _breaks(old: "UserKind", new: "UserKind", data: dict[str, Any]) -> list[Finding]:
    """A schema that differs mostly comes with a change that does, so those are compared only where the schemas agree."""
    return list(_schema_breaks(old, new, data)) or list(_migration_breaks(old, new, data))


def _migration_breaks(old: "UserKind", new: "UserKind", data: dict[str, Any]) -> Iterator[Finding]:
    changes = data.get("changes", ())
    paths = [f"/data/changes/{index}" for index, change in enumerate(changes) for _ in single_changes(change)]
    for step, problem in _step_breaks(old.model, new.model):
        path = paths[new.model.steps.index(step)] if step else "/data/changes" if changes else "/data"
        yield BREAKING_CHANGE.finding(f"{problem}. Undo that, and put any correction into a new version", path)


def _schema_breaks(old: "UserKind", new: "UserKind", data: dict[str, Any]) -> Iterator[Finding]:
    for key, one, other in (("name", old.name, new.name), ("version-field", old.version_field, new.version_field)):
        if one and one != other:
            yield BREAKING_CHANGE.finding(f"the {key} was {quote(one)}, and files have it", f"/data/{key}")
    kept = [version for version in old.versions() if version in new.versions()]
    if [version for version in new.versions() if version in kept] != old.versions():
        message = f"the versions were {', '.join(old.versions())}, and those must stay, in their order"
        yield BREAKING_CHANGE.finding(message, "/data/versions")
    newest = new.versions()[-1]
    # What breaks one version mostly breaks the older ones too, so only the newest that is broken is reported.
    compared = ((one, _breaks_between(old.types_at(one), new.types_at(one))) for one in reversed(kept))
    for version, breaks in islice((pair for pair in compared if pair[1]), 1):
        types = new.types_at(version)
        for found in breaks:
            subject = ".".join(filter(None, [found.type, found.field]))
            change = {"version": "NEW" if newest in kept else newest, "type": found.type, **(found.change or {})}
            advice = f"write {json.dumps(change)}" if found.change else "undo that, or `change` the fields that hold it"
            advice = f"Add a version NEW and {advice}" if newest in kept and found.change else f"To accept it, {advice}"
            holder = "/data/schema" + ("" if found.type == types.root else to_pointer(["$defs", found.type]))
            path = holder + (to_pointer(["properties", found.field]) if found.field else "")
            path = "/".join(path.split("/")[: len(values_along({"data": data}, path))])
            yield BREAKING_CHANGE.finding(
                f"{subject} is not as it was in version {version}: {found.problem}. {advice}", path
            )
