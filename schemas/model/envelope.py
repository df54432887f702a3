"""The envelope that JSON, YAML and msgpack put around a document's data."""

from functools import cache
from typing import Any

from rigform.schemas.core.findings import Finding
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes.checker import Checker

_ENVELOPE = shapes.Record(
    {
        "$schema": shapes.Text(),
        "rigform": shapes.Integer(1, noun="a format number such as 1"),
        "kind": shapes.Text(),
        "version": shapes.Text(),
        "data": shapes.MapOf(shapes.Anything()),
    },
    ["rigform", "kind", "data"],
)


@cache
def _checker() -> Checker:
    return Checker(_ENVELOPE)


def envelope_faults(tree: dict[str, Any]) -> list[Finding]:
    return _checker().check(tree)
