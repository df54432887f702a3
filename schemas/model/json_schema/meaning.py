"""What schemas mean, however they are spelt."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from jsonschema_rs import CanonicalSchema, canonical, canonicalize

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.model.json_schema.keywords import Schema, all_schemas

_UNCHECKED = ("default", "format")
"""They say something of the data, though no validation shows it."""


def is_same_meaning(one: Schema, other: Schema, types: Mapping[str, Schema]) -> bool:
    """Whether two schemas that refer to the same types are known to mean the same."""
    return _unchecked(one) == _unchecked(other) and _canonical(one, types) == _canonical(other, types)


def takes_all_of(wider: Any, narrower: Any, types: Mapping[str, Schema]) -> bool:
    """Whether one schema is known to take every value that another takes."""
    try:
        return _canonical(wider, types).covers(_canonical(narrower, types)) == canonical.Containment.YES
    except canonical.CanonicalizationError:
        return False


def _canonical(schema: Any, types: Mapping[str, Schema]) -> CanonicalSchema:
    return canonicalize({"allOf": [schema], "$defs": dict(types)}, validate_formats=False, offline=True)


def _unchecked(schema: Schema) -> Counter[Any]:
    return Counter((key, fingerprint(part[key])) for part in all_schemas(schema) for key in _UNCHECKED if key in part)
