"""Shapes describe data once, and give both a pydantic validator and a JSON Schema that agree."""

from rigform.schemas.shapes.base import Anything, Described, Named, Refused, Shape
from rigform.schemas.shapes.conditions import Condition, Equals, Given, Matches, Not
from rigform.schemas.shapes.containers import ByKey, ByValue, ListOf, Record, TextOr
from rigform.schemas.shapes.scalars import Boolean, Choice, Excluding, Integer, Number, Text

__all__ = [
    "Anything",
    "Boolean",
    "ByKey",
    "ByValue",
    "Choice",
    "Condition",
    "Described",
    "Equals",
    "Excluding",
    "Given",
    "Integer",
    "ListOf",
    "Matches",
    "Named",
    "Not",
    "Number",
    "Record",
    "Refused",
    "Shape",
    "Text",
    "TextOr",
]
