"""Check a document against the schema of a version, and give that schema as JSON Schema."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rigform.schemas.document import ENVELOPE_FORMAT, Document, locate, origin_of
from rigform.schemas.findings import DataError, Finding
from rigform.schemas.kinds import find_kind, kind_for

if TYPE_CHECKING:
    from rigform.schemas.user_schema import UserSchema


def validate(
    document: Document, version: str | None = None, *, schema: "Mapping[str, Any] | UserSchema | None" = None
) -> list[Finding]:
    """Every finding about `document`. It is valid if none of them is an error.

    `version` defaults to the document's own, and then to the latest. `schema` is a JSON Schema to apply as well.
    """
    kind = kind_for(document)
    requested = kind.resolve_version(version) if version else None
    try:
        own, findings = kind.own_version(document), []
    except DataError as error:
        own, findings = None, error.findings
    chosen = requested or own
    findings += kind.validate(document, chosen) if chosen else kind.validate_for_newest(document)
    findings += origin_of(document).doubts
    if schema is not None:
        from rigform.schemas.user_schema import UserSchema

        findings += (schema if isinstance(schema, UserSchema) else UserSchema(schema)).check(document)
    return sorted(locate(document, findings), key=lambda finding: finding.line or 0)


def json_schema(
    kind: str, version: str = "latest", *, bare: bool = False, meta_db: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """The draft 2020-12 JSON Schema of a kind at a version. `bare` leaves out the envelope."""
    found = find_kind(kind, None if meta_db is None else os.fspath(meta_db))
    definitions: dict[str, Any] = {}
    schema = found.shape(found.resolve_version(version)).json_schema(definitions)
    if not bare:
        schema = {
            "type": "object",
            "properties": {
                "$schema": {"description": "Where an editor finds this schema.", "type": "string"},
                "rigform": {"description": "The format number of this envelope.", "const": ENVELOPE_FORMAT},
                "kind": {"description": "What the data is.", "const": found.name},
                "version": {"description": "The version that the data was made for.", **found.version_schema()},
                "data": schema,
            },
            "required": ["rigform", "kind", "data"],
            "additionalProperties": False,
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": found.title,
        **schema,
        "$defs": dict(sorted(definitions.items())),
    }
