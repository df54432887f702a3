"""Shortcuts to the default workspace, which knows the installed kinds. Nothing else in `schemas` reaches up to it."""

import os
from collections.abc import Mapping
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.lazy import lazy

_workspace = lazy("rigform.converters.workspace:Workspace")
_workspace_of = lazy("rigform.converters.workspace:workspace_of")


def validate(
    document: Document, version: str | None = None, *, schema: Mapping[str, Any] | None = None
) -> list[Finding]:
    """Every finding about `document`. It is valid if none of them is an error.

    `version` defaults to the document's own, and then to the latest. `schema` is a JSON Schema to apply as well.
    """
    return list(_workspace_of(document).validate(document, version, schema=schema))


def json_schema(
    kind: str, version: str = "latest", *, bare: bool = False, meta_db: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """The draft 2020-12 JSON Schema of a kind at a version. `bare` leaves out the envelope."""
    return dict(_workspace(meta_db=meta_db).json_schema(kind, version, bare=bare))
