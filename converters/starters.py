"""Starter files."""

from pathlib import Path

from rigform.converters.core.documents import as_stored, write_afresh
from rigform.converters.core.form import Form
from rigform.converters.core.scope import Scope
from rigform.converters.forms.yaml_form.commented import format_commented
from rigform.schemas.core.document import Document
from rigform.schemas.core.kinds import Kind
from rigform.schemas.published import published_schema


def starter_file(kind: Kind, version: str, form: Form, scope: Scope, target: Path | None) -> bytes:
    resolved = kind.resolve_version(version)
    schema = None if form.is_binary or form.is_native else published_schema(kind.name, resolved)
    document = Document(kind.name, resolved, kind.starter(resolved), schema_link=schema.as_uri() if schema else None)
    document = as_stored(document, form, scope, target)
    if form.name == "yaml" and kind.starter_comments():
        return format_commented(document, kind.starter_comments()).encode()
    return write_afresh(document, form)[0]
