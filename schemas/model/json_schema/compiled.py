"""A user's schema with the local files that it refers to: the engine's validator for it, and its table of types."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from jsonschema_rs import ValidationError, validator_for

from rigform.schemas.core.findings import quote
from rigform.schemas.core.lazy import resolve
from rigform.schemas.core.pointer import from_pointer, to_pointer
from rigform.schemas.model.fields import items_in
from rigform.schemas.model.json_schema.drafts import LATEST, BadSchema, checked, draft_of, in_latest_draft
from rigform.schemas.model.json_schema.faults import findings_of
from rigform.schemas.model.json_schema.keywords import Schema, as_object, free_name, inner_schemas, reference_to
from rigform.schemas.model.json_schema.resolver import Resolver, Unresolvable
from rigform.schemas.model.json_schema.table import Table

_TABLES = ("$defs", "definitions")
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_ADDRESSES = ("$id", "$schema", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", *_TABLES, *_REFERENCES)


class _Place(NamedTuple):
    file: Path | None
    """None for the schema that was given."""
    pointer: str
    draft: str


class CompiledSchema:
    """In `table`, the draft is 2020-12 and every `$ref` is to a name of the table. It explains what the validator says."""

    def __init__(self, schema: Any, location: Path, read: Callable[[Path], Any], name: str = "Data") -> None:
        """Compile a schema that stands in the file `location`. `name` is for a root without a title. Raises BadSchema.

        `read` gives the content of a local file, or raises LookupError.
        """
        self._location, self._read, self._given_draft = location.resolve(), read, draft_of(schema)
        self._places: dict[int, _Place] = {}
        """By the identity of each object in the files."""
        self._files: dict[str, Schema] = {}
        self._names: dict[int, str] = {}
        self.table = Table({})
        self._defaults: list[tuple[Schema, _Place]] = []
        """The parts with a default that has not been checked."""
        self._root = root = self._load(uri := self._location.as_uri(), schema, None)
        self._resolver = Resolver.at_root(root, uri, self._retrieve)
        self.root = self._enter(root, self._resolver, name)
        for table in _TABLES:
            for key in root.get(table, ()):
                self._follow(reference_to(key).replace("$defs", table, 1), self._resolver)
        for own in filter(self.table.leads_to_itself, self.table.schemas):
            raise BadSchema(f"{own} is nothing but a reference that leads back to it")
        try:
            self.validator = validator_for(root, base_uri=uri, retriever=self._retrieve, validate_formats=False)
        except ValidationError as error:
            raise BadSchema(f"not valid JSON Schema: {error.message[:300]}", to_pointer(error.instance_path)) from None

    def adopt(self, schema: Any) -> Schema:
        """Link a part that stands outside the schema, and refers into it. Raises BadSchema."""
        own = self._load(f"adopted {len(self._files)}", schema, None)  # Held, so that no other takes its identity.
        linked = self._linked(own, self._resolver)
        self.table.forget()
        return linked

    def drop_bad_defaults(self) -> list[BadSchema]:
        """Take out of the table each default that its own schema refuses, since a migration would write it into data."""
        faults = []
        for part, (file, pointer, _) in self._defaults:
            if found := findings_of(self.table, part["default"], part):
                faults.append(BadSchema(f"the default is not valid: {found[0].message}", f"{pointer}/default", file))
                del part["default"]
        self._defaults = []
        return faults

    def _load(self, uri: str, schema: Any, file: Path | None) -> Schema:
        try:
            own = self._files[uri] = checked(schema, self._given_draft)
        except BadSchema as error:
            raise BadSchema(str(error), error.path, file) from None
        self._note_places(own, _Place(file, "", own["$schema"]))
        return own

    def _note_places(self, value: Any, place: _Place) -> None:
        if isinstance(value, dict):
            self._places[id(value)] = place = place._replace(draft=draft_of(value) or place.draft)
        for key, inner in items_in(value):
            if isinstance(inner, dict | list):
                self._note_places(inner, place._replace(pointer=place.pointer + to_pointer([key])))

    def _retrieve(self, uri: str) -> Schema:
        """The one loader. It reads local files and the drafts' own schemas, and nothing else."""
        if uri not in self._files:
            drafts = resolve("jsonschema_specifications:REGISTRY") if urlsplit(uri).netloc == "json-schema.org" else {}
            if uri in drafts:
                self._load(uri, drafts[uri].contents, None)
            else:
                self._load(uri, self._read(path := self._path_of(uri)), path)
        return self._files[uri]

    def _path_of(self, uri: str) -> Path:
        """A web address stands for a file beside the schema: by its way from the schema's own `$id`, or by its name."""
        parts, folder = urlsplit(uri), self._location.parent
        is_local = parts.scheme == "file" and parts.netloc == urlsplit(folder.as_uri()).netloc
        if is_local and not parts.path.startswith("//"):
            return Path(resolve("urllib.request:url2pathname")(f"//{parts.netloc}" * bool(parts.netloc) + parts.path))
        base = str(self._root.get("$id", self._root.get("id"))).rpartition("/")[0] + "/"
        name = unquote(parts.path).rpartition("/")[2]
        ways = [unquote(uri.removeprefix(base)).lstrip("/")] * uri.startswith(base) + [name]
        for path in (folder / way for way in ways):
            if path.is_file() and path != self._location:
                return path
        raise LookupError(f"rigform reads local files only; save it beside the schema as {quote(name or 'a file')}")

    def _follow(self, reference: str, resolver: Resolver, *, is_recursive: bool = False) -> str:
        found, there = resolver.lookup(reference, is_recursive=is_recursive)
        if not isinstance(found, dict | bool):
            raise Unresolvable(reference)
        return self._enter(found, there, unquote(reference).rpartition("/")[2])

    def _enter(self, schema: Schema | bool, resolver: Resolver, fallback: str) -> str:
        """Give a schema its name in the table: the last part of its path, or for a whole file its title."""
        if id(schema) not in self._names:
            file, pointer, _ = self._places.get(id(schema)) or _Place(None, to_pointer([fallback]), LATEST)
            own = as_object(schema)
            title = own.get("title", file.name.split(".")[0] if file else fallback)
            is_reserved = file is not None or pointer.count("/") > 2
            reserved = (key for table in _TABLES if is_reserved for key in self._root.get(table, ()))
            name = free_name(from_pointer(pointer)[-1] if pointer else title, {*self.table.schemas, *reserved})
            self._names[id(schema)], self.table.schemas[name] = name, {}
            self.table.schemas[name] = self._linked(own, resolver) if own is schema else own
        return self._names[id(schema)]

    def _linked(self, schema: Schema, resolver: Resolver) -> Schema:
        file, pointer, draft = self._places[id(schema)]
        modern = in_latest_draft(schema, draft)
        copy = {keyword: value for keyword, value in modern.items() if keyword not in _ADDRESSES}
        inners = {id(inner): self._linked(inner, resolver.inside(inner, draft)) for _, _, inner in inner_schemas(copy)}
        copy = {keyword: deepcopy(value, inners) for keyword, value in copy.items()}
        for keyword in (keyword for keyword in _REFERENCES if isinstance(modern.get(keyword), str)):
            try:
                target = reference_to(self._follow(modern[keyword], resolver, is_recursive=keyword == "$recursiveRef"))
            except Unresolvable as error:
                message = f"cannot follow $ref {quote(modern[keyword])}: {_cause_of(error)}"
                raise BadSchema(message, f"{pointer}/{keyword}", file) from None
            copy |= {"allOf": [*copy.get("allOf", ()), {"$ref": target}]} if "$ref" in copy else {"$ref": target}
        if "default" in copy:
            self._defaults.append((copy, self._places[id(schema)]))
        return copy


def _cause_of(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, BadSchema):
        raise error
    return str(error.args[0]) if type(error) is LookupError else "there is no schema there"
