"""A user's own JSON Schema, applied to a document. References reach local files and nothing else."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from rigform.schemas.core.codes import BAD_SCHEMA, USER_SCHEMA
from rigform.schemas.core.document import Document, origin_of, stored_tree
from rigform.schemas.core.findings import Finding, RigformError, UsageError, quote, usage_error
from rigform.schemas.core.pointer import to_pointer


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


class UserSchema:
    def __init__(self, contents: Any, path: Path | None = None, read: Callable[[Path], Any] = _read_json) -> None:
        """Relative references start from `path`, or else from the current folder. `read` opens what they name."""
        self._file = str(path) if path else None
        self._location = (path or Path("schema")).resolve()
        self._read = read
        self.files = [path] if path else []
        """Itself, and those that its references have led to so far."""
        self._retrieved: dict[str, Resource[Any]] = {}
        validator_class = self._checked(contents)
        declared_id = contents.get("$id") if isinstance(contents, dict) else None
        self._id_folder = declared_id.rpartition("/")[0] + "/" if isinstance(declared_id, str) else None
        if isinstance(contents, dict) and not urlsplit(declared_id or "").scheme:
            contents = {**contents, "$id": self._location.as_uri()}
        registry: Registry[Any] = Registry(retrieve=self._retrieve)  # type: ignore[call-arg]
        self._validator = validator_class(contents, registry=registry)

    def check(self, document: Document) -> list[Finding]:
        bare = origin_of(document).bare
        try:
            errors = list(self._validator.iter_errors(stored_tree(document, bare)))
        except Unresolvable as error:
            raise self._unresolved(error) from error
        except RecursionError:
            raise self._broken("its references go round in a circle") from None
        findings = []
        for cause in (best_match([found]) or found for found in errors):
            message = cause.message.replace(repr(cause.instance), quote(cause.instance))
            path = ("/data" if bare else "") + to_pointer(cause.absolute_path)
            findings.append(USER_SCHEMA.finding(message, path))
        return findings

    def _checked(self, contents: Any) -> Any:
        if not isinstance(contents, dict | bool):
            raise self._broken("a schema is an object")
        if isinstance(contents, dict) and not isinstance(contents.get("$schema", ""), str):
            raise self._broken("$schema is not text")
        validator_class = validator_for(contents, default=Draft202012Validator)
        try:
            validator_class.check_schema(contents)  # type: ignore[arg-type]
        except SchemaError as error:
            raise self._broken(f"{error.message} (at {to_pointer(error.absolute_path) or '/'})") from error
        return validator_class

    def _retrieve(self, uri: str) -> Resource[Any]:
        if uri not in self._retrieved:
            contents = self._read(path := self._local_path(uri))
            self.files.append(path)
            self._checked(contents)
            self._retrieved[uri] = Resource.from_contents(contents, default_specification=DRAFT202012)
        return self._retrieved[uri]

    def _local_path(self, uri: str) -> Path:
        parts = urlsplit(uri)
        if parts.scheme == "file" and not parts.netloc and not parts.path.startswith("//"):
            return Path(url2pathname(parts.path))
        # A schema with a web address as its $id still finds the files beside it.
        if self._id_folder and uri.startswith(self._id_folder):
            beside = self._location.parent / url2pathname(uri.removeprefix(self._id_folder).lstrip("/"))
            if beside.is_file():
                return beside
        raise ValueError("rigform follows references to local files only")

    def _unresolved(self, error: Unresolvable) -> UsageError:
        cause: BaseException = error
        while cause.__cause__ and not isinstance(cause, RigformError):
            cause = cause.__cause__
        reason = cause.findings[0].message if isinstance(cause, RigformError) else str(cause)[:200]
        return self._broken(f"cannot follow $ref {quote(error.ref)}: {reason}")

    def _broken(self, reason: str) -> UsageError:
        return usage_error(BAD_SCHEMA, f"the schema cannot be used: {reason}", file=self._file)
