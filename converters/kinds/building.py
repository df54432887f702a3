"""From the data of a kind file to its kind."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from rigform.converters.kinds.side_files import read_side_file
from rigform.schemas.core.codes import BAD_KIND
from rigform.schemas.core.findings import DataError, UsageError, data_error, quote
from rigform.schemas.model.changes import single_changes, unknown_steps
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.fields import InvalidChange, plain_path
from rigform.schemas.model.json_schema.bundling import BadSchema, Bundle
from rigform.schemas.model.json_schema.faults import findings_of
from rigform.schemas.model.json_schema.field import SchemaField
from rigform.schemas.model.json_schema.keywords import Schema, all_schemas
from rigform.schemas.model.json_schema.kind import UserKind
from rigform.schemas.model.json_schema.schema_types import SchemaTypes
from rigform.schemas.model.json_schema.table import Table
from rigform.schemas.model.model import FaultyChange, Model
from rigform.schemas.model.plain_tree import PlainTree
from rigform.schemas.model.versions import Versions
from rigform.schemas.model.view import Report, StepFunction


def build_kind(
    data: Mapping[str, Any], folder: Path, functions: Mapping[str, StepFunction], read_bytes: Callable[[Path], bytes]
) -> UserKind:
    """The data must have a kind file's shape. `read_bytes` gives the schema files. Raises DataError."""

    def read(path: Path) -> Any:
        try:
            return read_side_file(path, BAD_KIND, read_bytes)
        except UsageError as error:
            raise LookupError(str(error.findings[0]).replace(f"error[{error.findings[0].code}]: ", "")) from None

    _check_versions(data["versions"])
    changes = data.get("changes", [])
    for message, path in unknown_steps(changes, functions):
        raise _fault(message, f"/changes{path}")
    bundle = _bundle(data, folder, read)
    newest = SchemaTypes(bundle.table, bundle.root, partial(_adopted, bundle))
    for index, change in enumerate(changes):  # Any file that they refer to joins the table before it is copied.
        with _blaming(f"/changes/{index}/was"):
            bundle.adopt({key: value for key, value in change.get("was", {}).items() if not isinstance(value, bool)})
    _check_types(newest, data.get("version-field"))
    with suppress(KeyError, InvalidChange):  # A child's schema may list the version, which is taken out of the data.
        *parents, name = data["version-field"].split(".")
        newest.make_optional(newest.root, parents, name)
    try:
        model = Model(Versions(data["name"], data["versions"]), newest, changes, partial(_prepared, data, functions))
    except FaultyChange as fault:
        raise _fault(str(fault), f"/changes{fault.path}") from None
    _check_defaults(data, bundle, model)
    return UserKind(data["name"], model, data.get("files", ()), data.get("version-field"))


def _check_defaults(data: Mapping[str, Any], bundle: Bundle, model: Model) -> None:
    """JSON Schema allows any default, but ours are written into data."""
    table = Table(bundle.table)
    for name, schema in bundle.table.items():
        for part, message in _bad_defaults(table, schema):
            file, path = bundle.place_of(name, part)
            if file or isinstance(data["schema"], str):
                raise _fault(f"in {file or data['schema']}, at {path or '/'}: {message}", "/schema")
            raise _fault(message, f"/schema{path}/default")
    for (index, change), step in zip(single_changes(data.get("changes", ())), model.steps, strict=True):
        if "was" in change:
            old = cast(SchemaField, step.takes[-1])
            for _, message in _bad_defaults(old.table, old.schema):
                raise _fault(message, f"/changes/{index}/was")


def _bad_defaults(table: Table, schema: Any) -> Iterator[tuple[Schema, str]]:
    for part in all_schemas(schema) if isinstance(schema, dict) else ():
        if "default" in part and (faults := findings_of(table, part["default"], part, lambda path: None)):
            yield part, f"the default is not valid: {faults[0].message}"


def _fault(message: str, path: str) -> DataError:
    return data_error(BAD_KIND, message, path=f"/data{path}")


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    try:
        yield
    except BadSchema as error:
        message = f"in {error.file}, at {error.path or '/'}: {error}" if error.file else str(error)
        raise _fault(message, path if error.file else path + error.path) from None
    except LookupError as error:
        raise _fault(error.args[0], path) from None


def _bundle(data: Mapping[str, Any], folder: Path, read: Callable[[Path], Any]) -> Bundle:
    schema = data["schema"]
    with _blaming("/schema"):
        if isinstance(schema, str):
            try:
                return Bundle(read(folder / schema), data["name"], (folder / schema).parent, read)
            except BadSchema as error:
                raise BadSchema(str(error), error.file or folder / schema, error.path) from None
        return Bundle(schema, data["name"], folder, read)


def _adopted(bundle: Bundle, schema: Any) -> Schema:
    try:
        return bundle.adopt(schema)
    except BadSchema as error:
        raise InvalidChange(str(error), "was") from None


def _check_versions(versions: list[str]) -> None:
    for index, version in enumerate(versions):
        if version == "latest" or version in versions[:index]:
            reason = "always means the last version" if version == "latest" else "stands twice"
            raise _fault(f"{quote(version)} {reason}", f"/versions/{index}")


def _check_types(types: SchemaTypes, version_field: str | None) -> None:
    if "object" not in types.table.json_types(types.root_schema):
        raise _fault("a document's data is an object, and this schema takes none", "/schema")
    for name in types.names():
        if types.leads_to_itself(name):
            raise _fault(f"{name} is nothing but a reference that leads back to it", "/schema")
    if version_field in types.fields(types.root):
        message = f"{version_field} is the version and no part of the data, so leave it out of the schema"
        raise _fault(message, "/version-field")


def _prepared(data: Mapping[str, Any], functions: Mapping[str, StepFunction], undoing: Step) -> SchemaTypes | None:
    older = cast(SchemaTypes, undoing.after)
    if (version_field := data.get("version-field")) in older.fields(older.root):
        raise InvalidChange(f"{version_field} is the version-field, so it was never part of the data")
    if isinstance(step := undoing.inverse(), Convert):
        _check_conversion(step)
    return _with_older_defaults(functions, undoing)


def _check_conversion(step: Convert) -> None:
    old, new = (cast(SchemaField, field) for field in (step.old, step.new))
    if step.wraps and "array" not in _json_types(new):
        raise InvalidChange(f"{new.name} is {new.describe()} after this change, and no list", "wrap")
    for field, verb in ((old, "was"), (new, "is")):
        if step.scale and not _json_types(field) & {"number", "array", "object"}:
            message = f"{field.name} {verb} {field.describe()}, which has no number to scale"
            raise InvalidChange(f"{message}; give its change of type a line of its own", "scale")


def _json_types(field: SchemaField) -> set[str]:
    return field.table.json_types(field.schema)


def _with_older_defaults(functions: Mapping[str, StepFunction], step: Step) -> SchemaTypes | None:
    """A default that holds objects is data of the newer version, so it takes the step down too."""
    types = cast(SchemaTypes, step.before)
    if not _holders(types):
        return None
    older, tree = types.copy(), PlainTree({}, Report(functions))
    for own, copy in zip(_holders(types), _holders(older), strict=True):
        for found in list(types.objects_in(copy["default"], own, "", plain_path)):
            if found.type == step.type:
                step.apply(tree.view(found.values, ""), tree.report)
    return older


def _holders(types: SchemaTypes) -> list[Schema]:
    parts = (part for schema in types.table.schemas.values() for part in all_schemas(schema))
    return [part for part in parts if part.get("default") and isinstance(part["default"], dict | list)]
