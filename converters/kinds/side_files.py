"""The JSON or YAML files that steer a job, such as a user's schema or overrides."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from rigform.converters.core.system.files import read_file
from rigform.converters.core.system.memo import Memo
from rigform.converters.core.system.text import decode_unicode
from rigform.converters.forms.json.reader import JsonSource, parse_json
from rigform.converters.forms.plain import is_unheld, plain_tree
from rigform.converters.forms.plugin import JSON
from rigform.converters.forms.yaml.reader import parse_yaml
from rigform.converters.forms.yaml.scalars import is_decimal, plain_scalar
from rigform.converters.forms.yaml.source import YamlSource
from rigform.schemas.core.findings import DataError, UsageError
from rigform.schemas.core.rules import Rule


def read_side_file(path: Path, rule: Rule, read: Callable[[Path], bytes] = read_file) -> Any:
    try:
        text = decode_unicode(read(path))
        return plain_tree(parse_json(text) if _is_json(path, text) else parse_yaml(text)[0])
    except DataError as error:
        # A broken one is a fault of the call, and not of the data that it was to steer.
        raise UsageError(replace(finding, code=rule.code, file=str(path)) for finding in error.findings) from None


def line_in(path: Path, pointer: str, read: Callable[[Path], bytes] = read_file) -> int | None:
    """The line of a value in a side file that was read without a fault."""
    text = decode_unicode(read(path))
    source = JsonSource(text) if _is_json(path, text) else YamlSource(text)
    return source.line_at(span.start) if (span := source.nearest_span(pointer)) else None


def _is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() in JSON.extensions and text.lstrip().startswith(("{", "[", "/"))


def parse_value(text: str) -> Any:
    """YAML that was typed as an argument. Raises DataError."""
    is_null = text.strip() in ("null", "Null", "NULL", "~")  # A file of no more than that counts as empty.
    return None if is_null else plain_tree(parse_yaml(text)[0])


def unheld_numbers(text: str) -> list[str]:
    """List the numbers in YAML that would be read as infinity or 0, though they are neither."""
    parse_yaml(text, unquoted := Memo(plain_scalar))
    floats = (typed for typed, value in unquoted.items() if is_decimal(typed) and not isinstance(value, int))
    return [typed for typed in floats if is_unheld(typed, float(typed))]
