"""jsonschema's errors, as findings with the codes and words that the built-in kinds use."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from jsonschema import ValidationError

from rigform.schemas.core import codes
from rigform.schemas.core.autofixes import as_number, only_meant, renaming, respelling
from rigform.schemas.core.findings import Finding, did_you_mean, quote
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.model.json_schema.table import Table

_NOUNS = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
_RULES = {
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), codes.OUT_OF_RANGE),
    **dict.fromkeys(("minItems", "maxItems", "minLength", "maxLength"), codes.WRONG_LENGTH),
    "dependentRequired": codes.FIELD_CONFLICT,
}


def findings_of(table: Table, data: Any, schema: Any, explain: Callable[[str], str | None]) -> list[Finding]:
    """Judge data. `explain` gets the path of an unknown field, and says why if another version has it."""
    findings = (found for error in table.errors(data, schema) for found in _findings(table, error, explain))
    return list(dict.fromkeys(findings))


def _findings(table: Table, error: ValidationError, explain: Callable[[str], str | None]) -> Iterator[Finding]:
    path, keyword = "/data" + to_pointer(error.absolute_path), error.validator
    value: Any = error.instance
    wanted: Any = error.validator_value
    schema: Any = error.schema
    if keyword in ("anyOf", "oneOf") and error.context:
        meant = table.branches_for(wanted, value)
        if meant:  # The branch that comes nearest is taken to be the one that was meant.
            for cause in min((list(table.errors(value, branch)) for branch in meant), key=len):
                cause.parent = error
                yield from _findings(table, cause, explain)
        elif tags := table.tags_of(wanted) if isinstance(value, dict) else None:
            yield from _unknown_tag(value, tags, path)
        else:
            yield _wrong_type(
                sorted({name for one in wanted for name in table.json_types(one)}) or ["null"], value, path
            )
    elif keyword == "type":
        yield _wrong_type(wanted if isinstance(wanted, list) else [wanted], value, path)
    elif keyword == "required":
        yield from (codes.MISSING_FIELD.finding(f"{name} is missing", path) for name in wanted if name not in value)
    elif keyword == "additionalProperties":
        known, patterns = schema.get("properties", {}), schema.get("patternProperties", ())
        for key in (key for key in value if key not in known and not any(re.search(one, key) for one in patterns)):
            at = path + to_pointer([key])
            message = f"unknown field {quote(key)}{did_you_mean(key, known)}"
            unknown = codes.UNKNOWN_FIELD.finding(message, at, autofix=renaming(only_meant(key, known)))
            yield codes.NOT_IN_VERSION.finding(reason, at) if (reason := explain(at)) else unknown
    elif keyword in ("enum", "const"):
        yield _unknown_value(value, wanted if keyword == "enum" else [wanted], path)
    else:
        rule = _RULES.get(str(keyword), codes.USER_SCHEMA)
        yield rule.finding(error.message.replace(repr(value), quote(value))[:500], path)


def _wrong_type(names: list[str], value: Any, path: str) -> Finding:
    message = f"expected {' or '.join(map(_NOUNS.__getitem__, names))}, found {quote(value)}"
    return codes.WRONG_TYPE.finding(
        message, path, autofix=as_number(value) if {"number", "integer"} & {*names} else None
    )


def _unknown_value(value: Any, known: list[Any], path: str) -> Finding:
    hint = did_you_mean(value, (one for one in known if isinstance(one, str))) if isinstance(value, str) else ""
    listed = ", ".join(map(quote, known[:12])) + ", ..." * (len(known) > 12)
    return codes.UNKNOWN_VALUE.finding(
        f"{quote(value)} is not one of {listed}{hint}", path, autofix=respelling(value, known)
    )


def _unknown_tag(value: dict[str, Any], tags: dict[str, list[Any]], path: str) -> Iterator[Finding]:
    key = next((key for key in tags if key in value), next(iter(tags)))
    missing = codes.MISSING_FIELD.finding(f"{key} is missing", path)
    yield _unknown_value(value[key], tags[key], path + to_pointer([key])) if key in value else missing
