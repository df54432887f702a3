"""Make one table of named schemas out of a schema and the files that it refers to."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from rigform.schemas.core.findings import quote
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along
from rigform.schemas.model.json_schema.keywords import Schema, all_schemas, reference_to

_TABLES = ("$defs", "definitions")


class BadSchema(ValueError):
    def __init__(self, message: str, file: Path | None, path: str) -> None:
        """Blame a place. `file` is None for the schema that was given, and `path` leads into the schema."""
        super().__init__(message)
        self.file, self.path = file, path


class Bundle:
    """A schema and its files as one `table`, whose draft is 2020-12 and whose every `$ref` is to a name of its own."""

    def __init__(self, schema: Any, name: str, folder: Path, read: Callable[[Path], Any]) -> None:
        """Bundle a schema. `name` is for a root without a title. Raises BadSchema."""
        self.table: dict[str, Schema] = {}
        self._folder, self._read = folder, read
        self._files: dict[Path | None, Schema] = {None: self._checked(schema, None)}
        self._names: dict[tuple[Path | None, str], str] = {}
        self.root = self._enter(None, "", name)
        for table in _TABLES:
            for key in self._files[None].get(table, ()):
                self._enter(None, to_pointer([table, key]), key)

    def adopt(self, schema: Any) -> Schema:
        """A part that stands outside the schema, and refers into it."""
        return self._linked(self._checked(schema, None), None, "")

    def place_of(self, name: str, part: Schema) -> tuple[Path | None, str]:
        """The file and the path that a part of one of the table's schemas came from."""
        file, pointer = next(place for place, own in self._names.items() if own == name)
        return file, pointer + _path_to(part, self.table[name])

    def _checked(self, schema: Any, file: Path | None) -> Schema:
        if not isinstance(schema, Mapping):
            raise BadSchema(f"a schema is an object, not {quote(schema)}", file, "")
        copy = deepcopy(dict(schema))
        for part in all_schemas(copy):
            _modernise(part)
        meta = Draft202012Validator(
            Draft202012Validator.META_SCHEMA, format_checker=Draft202012Validator.FORMAT_CHECKER
        )
        if error := best_match(meta.iter_errors(copy)):
            raise BadSchema(f"not valid JSON Schema: {error.message[:300]}", file, to_pointer(error.absolute_path))
        return copy

    def _enter(self, file: Path | None, pointer: str, fallback: str) -> str:
        if (file, pointer) not in self._names:
            found = values_along(self._files[file], pointer)[-1]
            found = found if isinstance(found, dict) else {} if found else {"not": {}}
            name = fallback if pointer else found.get("title", fallback)
            reserved = () if file is None else (key for table in _TABLES for key in self._files[None].get(table, ()))
            taken = {*self.table, *reserved}
            while name in taken:
                name += "_"
            self._names[file, pointer], self.table[name] = name, {}
            self.table[name] = self._linked(found, file, pointer)
        return self._names[file, pointer]

    def _linked(self, schema: Schema, file: Path | None, pointer: str) -> Schema:
        copy = deepcopy({key: value for key, value in schema.items() if key not in _TABLES})
        for part in all_schemas(copy):
            for keyword in ("$id", "$schema", "$anchor", "$dynamicAnchor", *_TABLES):
                part.pop(keyword, None)
            if reference := part.pop("$dynamicRef", None) or part.get("$ref"):
                try:
                    part["$ref"] = reference_to(self._follow(reference, file))
                except LookupError as error:
                    message = f"cannot follow $ref {quote(reference)}: {error.args[0]}"
                    raise BadSchema(message, file, pointer + _path_to(part, copy)) from None
        return copy

    def _follow(self, reference: str, file: Path | None) -> str:
        own_id = self._files[file].get("$id", "")
        parts = urlsplit(
            reference.removeprefix(
                own_id if reference.partition("#")[0] == own_id else own_id.rpartition("/")[0] + "/" * ("://" in own_id)
            )
        )
        if parts.scheme or parts.netloc:
            raise LookupError("rigform follows references to local files only")
        if parts.path:
            file = ((file.parent if file else self._folder) / unquote(parts.path)).resolve()
            if file not in self._files:
                schema = self._checked(self._read(file), file)
                file = None if schema == self._files[None] else file  # It has led back to the first.
                self._files[file] = schema
        whole, pointer = self._files[file], unquote(parts.fragment)
        if pointer and not pointer.startswith("/"):
            anchored = (
                part for part in all_schemas(whole) if pointer in (part.get("$anchor"), part.get("$dynamicAnchor"))
            )
            if (found := next(anchored, None)) is None:
                raise LookupError("there is no such anchor")
            pointer = _path_to(found, whole)
        way = values_along(whole, pointer)
        if len(way) <= len(from_pointer(pointer)) or not isinstance(way[-1], dict | bool):
            raise LookupError("there is no schema there")
        return self._enter(
            file, pointer, from_pointer(pointer)[-1] if pointer else file.name.split(".")[0] if file else ""
        )


def _path_to(part: Schema, holder: Any, path: str = "") -> str:
    items = holder.items() if isinstance(holder, dict) else enumerate(holder) if isinstance(holder, list) else ()
    found = (_path_to(part, inner, path + to_pointer([key])) for key, inner in items)
    return path if holder is part else next(filter(None, found), "")


def _modernise(schema: Schema) -> None:
    """The keywords that drafts 4 to 2019 spell otherwise."""
    if isinstance(schema.get("items"), list):
        schema["prefixItems"], schema["items"] = schema["items"], schema.pop("additionalItems", True)
    if isinstance(schema.get("dependencies"), dict):
        for name, needed in schema.pop("dependencies").items():
            schema.setdefault("dependentRequired" if isinstance(needed, list) else "dependentSchemas", {})[name] = (
                needed
            )
    for bound in ("minimum", "maximum"):
        if isinstance(schema.get(exclusive := f"exclusive{bound.title()}"), bool) and bound in schema:
            schema.update({exclusive: schema.pop(bound)} if schema.pop(exclusive) else {})
