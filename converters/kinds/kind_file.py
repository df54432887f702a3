"""The kind `kind`: a file that describes a kind. Validating one builds that kind, and runs its examples."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rigform.converters.core.scope import Scope, context_of
from rigform.converters.core.system.files import read_file
from rigform.schemas.core.codes import BAD_KIND, LOSS, WRONG_EXAMPLE
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.json_values import is_json
from rigform.schemas.core.kinds import Summary
from rigform.schemas.core.lazy import lazy, resolve
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.model import shapes
from rigform.schemas.model.changes import change_shape
from rigform.schemas.model.changes.step import text
from rigform.schemas.model.fields import show
from rigform.schemas.model.shaped_kinds import PlainKind
from rigform.schemas.model.shapes import Described, Shape

if TYPE_CHECKING:
    from rigform.schemas.model.json_schema.kind import UserKind

# These take long to import, and converting a kind file does not need them.
_build_kind = lazy("rigform.converters.kinds.building:build_kind")
_migrate_between = lazy("rigform.converters.kinds.migration:migrate_between")
_compare_with_released = lazy("rigform.converters.kinds.released:compare_with_released")


@cache
def _shape() -> Shape:
    name = shapes.Text(
        [(r"^(?![A-Za-z][\w-]*$)|\n", BAD_KIND, "{value} is not a letter followed by letters, digits, - and _")]
    )
    schema = shapes.MapOf(shapes.Anything())
    ends = {
        "from": text("TYPE.FIELD, as the newest version has it. A list refers by each item."),
        "to": text("TYPE.FIELD that has the ids, or `file`."),
        "kind": text("The kind of that type, if it is not this one."),
        "root": text(
            "The folder that a path starts from, seen from this file. Otherwise that of the file with the path."
        ),
    }
    glob = shapes.Text([(r"^(\*\*/|[./])*$", BAD_KIND, "{value} is no glob for files")])
    references = shapes.ListOf(shapes.Record(ends, ["from", "to"]))
    changes = shapes.ListOf(change_shape(schema, BAD_KIND))
    fields = {
        "name": Described(name, description="What envelopes and `--kind` call it."),
        "versions": Described(shapes.ListOf(shapes.Text(), 1), description="Every version, oldest first."),
        "files": Described(shapes.ListOf(glob), description="Globs for the files that need no envelope, and get none."),
        "version-field": text("Where such a file says its version, as text or a number. Dots lead into children."),
        "schema": Described(
            shapes.ByType(shapes.Boolean(), object=schema, text=shapes.Text()),
            description="The newest version's JSON Schema, or the path of it. The root's title and the $defs name the types.",
        ),
        "changes": Described(changes, description="What led to the newest version, oldest first."),
        "references": Described(
            references, description="The fields that hold the id of another object, or the path of a file."
        ),
        "examples": Described(
            shapes.ListOf(schema), description="Each has one document's data, in two versions or more."
        ),
    }
    return shapes.Record(fields, ["name", "versions", "schema"])


@cache
def _engines_validator() -> Any:
    return resolve("jsonschema_rs:validator_for")(_shape().json_schema({}))


class KindFile(PlainKind):
    name, family, title, version = "kind", "kind", "A kind of your own", "1"

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def shape(self, version: str) -> Shape:
        return _shape()

    def check_structure(self, document: Document) -> list[Finding]:
        """The engine that a kind needs anyway passes a sound file, so that only a faulty one needs pydantic."""
        with suppress(ValueError):  # Such as for half of a character.
            if is_json(document.data) and _engines_validator().is_valid(document.data):
                return []
        return super().validate(document, self.version)

    def build(self, document: Document, read: Callable[[Path], bytes]) -> "UserKind":
        """Build the kind that a document describes. `read` gives the schema files. Raises DataError."""
        if faults := self.check_structure(document):
            raise DataError(faults)
        file = Path(origin_of(document).file or "kind")
        kind: UserKind = _build_kind(document.data, file, self._scope.registry.steps, read)
        return kind

    def validate(self, document: Document, version: str) -> list[Finding]:
        files_read = context_of(document).log.files_read

        def read(path: Path) -> bytes:
            files_read.append(path)
            return read_file(path)

        try:
            kind = self.build(document, read)
        except DataError as error:
            return error.findings
        findings = list(kind.warnings)
        for index, example in enumerate(document.data.get("examples", ())):
            findings += self._try(kind, index, example)
        if self._scope.option("against"):
            findings += _compare_with_released(kind, document, self._scope, files_read)
        return findings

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
            losses = [one.message for one in findings if (one.code, one.severity) == (LOSS.code, "error")]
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
