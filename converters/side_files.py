"""Open a user's JSON Schema, written as JSON or YAML."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rigform.converters.files import read_file
from rigform.converters.forms import FORMS
from rigform.converters.forms.json_form import parse_json
from rigform.converters.forms.text import decode_unicode
from rigform.converters.forms.yaml_form.reader import parse_yaml
from rigform.schemas.findings import DataError, UsageError
from rigform.schemas.user_schema import UserSchema


def load_schema(path: Path) -> UserSchema:
    return UserSchema(_read_tree(path), path, _read_tree)


def _read_tree(path: Path) -> Any:
    try:
        text = decode_unicode(read_file(path))
        return parse_yaml(text)[0] if path.suffix.lower() in FORMS["yaml"].extensions else parse_json(text)
    except DataError as error:
        # A broken schema is a fault of the call, not of the data that it was to check.
        raise UsageError(replace(finding, code="bad-schema", file=str(path)) for finding in error.findings) from None
