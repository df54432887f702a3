"""Starter files."""

from rigform.converters.forms import Form, write_document
from rigform.converters.forms.yaml_form.commented import format_commented
from rigform.schemas.document import Document
from rigform.schemas.kinds import find_kind
from rigform.schemas.published import published_schema


def starter_file(kind_name: str, version: str, form: Form, meta_db: str | None) -> bytes:
    kind = find_kind(kind_name, meta_db)
    resolved = kind.resolve_version(version)
    schema = None if form.is_binary or form.is_native else published_schema(kind.name, resolved)
    document = Document(kind.name, resolved, kind.starter(resolved), schema_link=schema.as_uri() if schema else None)
    if form.name == "yaml" and kind.starter_comments():
        return format_commented(document, kind.starter_comments()).encode()
    return write_document(document, form)[0]
