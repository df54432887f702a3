"""Starter files."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from rigform.converters.core.documents import as_stored, write_afresh
from rigform.converters.core.form import Form
from rigform.converters.core.scope import Scope
from rigform.converters.forms.yaml.commented import format_commented
from rigform.converters.operations.migrate import migrate
from rigform.converters.operations.validate import json_schema
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import quote, usage_error
from rigform.schemas.core.kinds import Kind


def starter_file(
    kind: Kind, version: str, form: Form, scope: Scope, target: Path | None, template: str | None = None
) -> bytes:
    resolved = kind.resolve_version(version)
    link = None if form.is_binary or form.is_native or not target else _schema_beside(target, kind, resolved)
    data = kind.starter(resolved) if template is None else _template(kind, template, resolved, scope)
    document = Document(kind.name, resolved, data, schema_link=link)
    document, _, bare = as_stored(document, form, scope, target)
    if form.name == "yaml" and kind.starter_comments():
        return format_commented(document, bare, kind.starter_comments()).encode()
    return write_afresh(document, form, bare)[0]


def _schema_beside(target: Path, kind: Kind, version: str) -> str | None:
    """Name the file in the starter's folder that `rigform schema` wrote for this kind and version, if there is one."""
    path = target.parent / f"{kind.name}.schema.json"
    with suppress(OSError, ValueError):
        if json.loads(path.read_bytes()) == json_schema(kind, version, bare=False):
            return path.name
    return None


def _template(kind: Kind, name: str, version: str, scope: Scope) -> Any:
    if name not in (templates := kind.templates()):
        known = f"use {', '.join(templates)}" if templates else "it has none"
        raise usage_error(BAD_CALL, f"{quote(name)} is not a template of {kind.name}; {known}")
    document = Document(kind.name, kind.resolve_version("latest"), templates[name]())
    return migrate(document, scope, version, allow_loss=True).document.data
