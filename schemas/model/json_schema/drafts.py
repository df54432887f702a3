"""The drafts of JSON Schema. A schema is judged by its own, and types are kept in the spelling of the newest."""

import re
from copy import deepcopy
from typing import Any

from jsonschema_rs import meta

from rigform.schemas.core.findings import quote
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.model.json_schema.keywords import WORDING, Schema, all_schemas, as_object

_NEW_KEYWORDS = {
    "http://json-schema.org/draft-04/schema#": "",
    "http://json-schema.org/draft-06/schema#": "const contains propertyNames",
    "http://json-schema.org/draft-07/schema#": "if then else",
    "https://json-schema.org/draft/2019-09/schema": "dependentRequired dependentSchemas minContains maxContains unevaluatedItems unevaluatedProperties",
    "https://json-schema.org/draft/2020-12/schema": "prefixItems",
}
DRAFTS = list(_NEW_KEYWORDS)
LATEST = DRAFTS[-1]
# It takes as long to import as all the rest, and only a broken schema needs it.
_validator_for, _best_match = lazy("jsonschema.validators:validator_for"), lazy("jsonschema.exceptions:best_match")


class BadSchema(ValueError):
    def __init__(self, message: str, path: str = "", file: Any = None) -> None:
        """Blame a place in a schema. `file` is None for the schema that was given."""
        super().__init__(message)
        self.path, self.file = path, file


def draft_of(schema: Any) -> str | None:
    """The draft that a schema names, however it spells the address."""
    named = re.search(r"draft-0[467]|20\d\d-\d\d", str(schema.get("$schema"))) if isinstance(schema, dict) else None
    return next((draft for draft in DRAFTS if named and named[0] in draft), None)


def checked(schema: Any, draft: str | None = None) -> Schema:
    """Copy a schema so that it names its draft. `draft` is for one that does not. Raises BadSchema.

    With no draft, or one that it does not fit, the spellings of all drafts are read.
    """
    if not isinstance(schema, dict | bool):
        raise BadSchema(f"a schema is an object, not {quote(schema)}")
    own = deepcopy(as_object(schema))
    if not isinstance(own.get("$schema", ""), str):
        raise BadSchema("$schema is not text", "/$schema")
    if (draft := draft_of(own) or draft) and meta.is_valid(own := own | {"$schema": draft}):
        return own
    mixed = deepcopy(own) | {"$schema": LATEST}
    for part in all_schemas(mixed):
        _respell(part)
    if meta.is_valid(mixed):
        return mixed
    referee = _validator_for(faulty := own if draft else mixed)
    error = _best_match(referee(referee.META_SCHEMA).iter_errors(faulty))
    cause, path = (error.message[:300], error.absolute_path) if error else ("it does not fit its draft", ())
    raise BadSchema(f"not valid JSON Schema: {cause}", to_pointer(path))


def in_latest_draft(schema: Schema, draft: str) -> Schema:
    """Copy one schema, without those inside it, so that it means in 2020-12 what it does in its own draft."""
    newer = DRAFTS[DRAFTS.index(draft) + 1 :]
    ignored = {keyword for later in newer for keyword in _NEW_KEYWORDS[later].split()}
    if len(newer) < 2:
        ignored.add("dependencies")
    elif "$ref" in schema:  # Up to draft 7, no rule beside a reference counts.
        ignored = schema.keys() - {"$ref", "default", *WORDING}
    copy = {keyword: value for keyword, value in schema.items() if keyword not in ignored}
    _respell(copy)
    return copy


def _respell(schema: Schema) -> None:
    if isinstance(schema.get("items"), list):
        schema["prefixItems"] = schema.pop("items")
        schema.update({"items": schema.pop("additionalItems")} if "additionalItems" in schema else {})
    for name, needed in schema.pop("dependencies").items() if isinstance(schema.get("dependencies"), dict) else ():
        keyword = "dependentRequired" if isinstance(needed, list) else "dependentSchemas"
        schema[keyword] = schema.get(keyword, {}) | {name: needed}
    for bound in ("minimum", "maximum"):
        if isinstance(schema.get(exclusive := f"exclusive{bound.title()}"), bool) and bound in schema:
            schema.update({exclusive: schema.pop(bound)} if schema.pop(exclusive) else {})
