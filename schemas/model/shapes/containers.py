"""Shapes of lists and objects, and shapes that choose between others."""

import os
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rigform.schemas.core.codes import FIELD_CONFLICT, MISSING_FIELD, NOTHING_KNOWN, UNKNOWN_FIELD, WRONG_TYPE
from rigform.schemas.core.findings import closest, did_you_mean, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.model.shapes.base import (
    CoreSchema,
    Definitions,
    JsonSchema,
    Refused,
    Shape,
    always_fails,
    core,
    fault,
)
from rigform.schemas.model.shapes.conditions import Condition

BRANCH_MARK = os.urandom(8).hex()
"""Starts the name of a branch. pydantic puts those names in an error's path, where they must not pass for a file's keys."""
BESIDE_TEXT = BRANCH_MARK + "beside text"
"""The branch for other values of a field that takes text too."""
_ANNOTATIONS = ("description", "default")


def branching(branches: Mapping[str, CoreSchema], choose: Callable[[Any], str]) -> CoreSchema:
    """`choose` returns a key of `branches` with BRANCH_MARK before it."""
    choices: dict[Hashable, CoreSchema] = {BRANCH_MARK + name: schema for name, schema in branches.items()}
    return core.tagged_union_schema(choices, choose)


def _object_schema(
    shapes: Mapping[str, Shape], required: Sequence[str], others: CoreSchema | None, definitions: Definitions
) -> CoreSchema:
    fields = {
        name: core.typed_dict_field(shape.core_schema(definitions), required=name in required)
        for name, shape in shapes.items()
    }
    return core.typed_dict_schema(fields, strict=True, extra_behavior="allow", extras_schema=others)


class ListOf(Shape):
    def __init__(self, item: Shape, fewest: int = 0, most: int | None = None) -> None:
        self.item, self.fewest, self.most = item, fewest, most

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        schema: JsonSchema = {"type": "array", "items": self.item.json_schema(definitions)}
        if self.fewest:
            schema["minItems"] = self.fewest
        if self.most is not None:
            schema["maxItems"] = self.most
        return schema

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        item = self.item.core_schema(definitions)
        return core.list_schema(item, min_length=self.fewest or None, max_length=self.most, strict=True)


@dataclass(eq=False, repr=False)
class Record(Shape):
    """An object with known fields."""

    fields: Mapping[str, Shape]
    required: Sequence[str] = ()
    needs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    only_when: Mapping[str, Condition] = field(default_factory=dict)
    required_when: Mapping[str, Condition] = field(default_factory=dict)

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        rules = {
            "required": list(self.required),
            "dependentRequired": {name: list(others) for name, others in self.needs.items()},
            "dependentSchemas": {name: condition.json_schema() for name, condition in self.only_when.items()},
            "allOf": [
                {"if": condition.json_schema(), "then": {"required": [name]}}
                for name, condition in self.required_when.items()
            ],
        }
        return {
            "type": "object",
            "properties": {name: shape.json_schema(definitions) for name, shape in self.fields.items()},
            "additionalProperties": False,
            **{keyword: rule for keyword, rule in rules.items() if rule},
        }

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        unknown = always_fails(UNKNOWN_FIELD, "", known=tuple(self.fields))
        schema = _object_schema(self.fields, self.required, unknown, definitions)
        has_rules = self.needs or self.only_when or self.required_when
        return core.no_info_after_validator_function(self._check_rules, schema) if has_rules else schema

    def _check_rules(self, fields: dict[str, Any]) -> dict[str, Any]:
        for name, condition in self.only_when.items():
            if name in fields and not condition.holds(fields):
                raise fault(FIELD_CONFLICT, f"{name} applies only when {condition.explanation}", field=name)
        for name, condition in self.required_when.items():
            if name not in fields and condition.holds(fields):
                raise fault(MISSING_FIELD, f"{name} is required when {condition.explanation}")
        for name, others in self.needs.items():
            if name in fields and (absent := [other for other in others if other not in fields]):
                raise fault(FIELD_CONFLICT, f"{name} cannot be given without {', '.join(absent)}", field=name)
        return fields


class ByType(Shape):
    """A union with one shape for most values, and others for strings, objects, lists or null."""

    def __init__(self, otherwise: Shape, **special: Shape | None) -> None:
        """The keywords are `text`, `object`, `list` and `null`."""
        self.otherwise = otherwise
        self.special = {name: shape for name, shape in special.items() if shape is not None}

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"anyOf": [shape.json_schema(definitions) for shape in (self.otherwise, *self.special.values())]}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        python_types = {"text": str, "object": dict, "list": list, "null": type(None)}
        marked = {python_types[name]: BRANCH_MARK + name for name in self.special}
        other = BESIDE_TEXT if "text" in self.special else BRANCH_MARK
        shapes = {**self.special, other.removeprefix(BRANCH_MARK): self.otherwise}
        branches = {name: shape.core_schema(definitions) for name, shape in shapes.items()}
        return branching(branches, lambda value: marked.get(type(value), other))


class MapOf(Shape):
    """An object with any keys."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"type": "object", "additionalProperties": self.item.json_schema(definitions)}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return core.dict_schema(core.str_schema(), self.item.core_schema(definitions), strict=True)


@dataclass(eq=False, repr=False)
class OpenRecord(Shape):
    """An object that may have unknown fields, and whose known ones each have a pattern for their other spellings."""

    fields: Mapping[str, Shape]
    spellings: Mapping[str, str]
    required: Sequence[str] = ()
    needs_known_field: bool = False
    """It cannot have unknown fields alone."""
    others: Shape | None = None
    """The shape of the unknown fields."""

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        properties = {name: shape.json_schema(definitions) for name, shape in self.fields.items()}
        # The usual spelling has the annotations, and the others need only the rules.
        rules = {
            name: {key: rule for key, rule in schema.items() if key not in _ANNOTATIONS}
            for name, schema in properties.items()
        }
        patterns = {f"^(?!{name}$)(?:{pattern})$": rules[name] for name, pattern in self.spellings.items()}
        optional: JsonSchema = {"patternProperties": patterns, "required": list(self.required)}
        optional["additionalProperties"] = self.others and self.others.json_schema(definitions)
        if self.needs_known_field:
            known = {"pattern": f"^(?:{'|'.join(self.spellings.values())})$"}
            reserved = {"enum": [name for name in self.fields if name not in self.spellings]}
            optional["anyOf"] = [{"propertyNames": reserved}, {"not": {"propertyNames": {"not": known}}}]
        return {"type": "object", "properties": properties, **{key: rule for key, rule in optional.items() if rule}}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        def respell(value: Any) -> Any:
            if not isinstance(value, dict):
                return value
            respelt = {self._usual_spelling(key): item for key, item in value.items()}
            names = respelt.keys()
            if self.needs_known_field and names - self.fields.keys() and names.isdisjoint(self.spellings):
                raise fault(NOTHING_KNOWN, "none of these fields is known")
            return respelt

        others = self.others.core_schema(definitions) if self.others else None
        schema = _object_schema(self.fields, self.required, others, definitions)
        return core.no_info_before_validator_function(respell, schema)

    def _usual_spelling(self, key: str) -> str:
        return next((name for name, pattern in self.spellings.items() if re.search(f"^(?:{pattern})$", key)), key)


class ByKey(Shape):
    """An object whose shape is chosen by the first of some keys that it has."""

    def __init__(self, branches: Mapping[str, Shape], otherwise: Shape) -> None:
        self.branches, self.otherwise = branches, otherwise

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        schema = self.otherwise.json_schema(definitions)
        for key, shape in reversed(list(self.branches.items())):
            schema = {"if": {"required": [key]}, "then": shape.json_schema(definitions), "else": schema}
        return {"type": "object", **schema}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        marked = [(key, BRANCH_MARK + key) for key in self.branches]

        def choose(value: object) -> str:
            if isinstance(value, dict):
                for key, branch in marked:
                    if key in value:
                        return branch
            return BRANCH_MARK

        branches = {key: shape.core_schema(definitions) for key, shape in self.branches.items()}
        return branching({**branches, "": self.otherwise.core_schema(definitions)}, choose)


@dataclass(eq=False, repr=False)
class ByValue(Shape):
    """An object whose shape is chosen by the value of one field.

    Published as a list of if/then: a long oneOf is some thirty times slower in jsonschema, and buries the error.
    """

    tag: str
    branches: Mapping[str, Shape]
    unknown_rule: Rule
    refused: Mapping[str, tuple[Rule, str]] = field(default_factory=dict)
    """The rule and reason for values that are known, but wrong in this place."""

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        offered = [value for value, shape in self.branches.items() if not isinstance(shape, Refused)]
        return {
            "type": "object",
            "required": [self.tag],
            "properties": {self.tag: {"enum": offered}},
            "allOf": [
                {
                    "if": {"properties": {self.tag: {"const": value}}, "required": [self.tag]},
                    "then": shape.json_schema(definitions),
                }
                for value, shape in self.branches.items()
            ],
        }

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        def choose(value: object) -> str:
            word = value.get(self.tag) if isinstance(value, dict) else None
            return BRANCH_MARK + word if isinstance(word, str) and word in self.branches else BRANCH_MARK

        branches = {value: shape.core_schema(definitions) for value, shape in self.branches.items()}
        return branching({**branches, "": core.no_info_plain_validator_function(self._refuse)}, choose)

    def _refuse(self, value: object) -> None:
        if not isinstance(value, dict):
            raise fault(WRONG_TYPE, "expected an object, found {value}")
        if self.tag not in value:
            raise fault(MISSING_FIELD, f"{self.tag} is missing from {{value}}")
        if not isinstance(word := value[self.tag], str):
            raise fault(WRONG_TYPE, f"expected text, found {quote(word)}", field=self.tag, takes_text=1)
        if word in self.refused:
            raise fault(*self.refused[word], field=self.tag)
        hint, meant = did_you_mean(word, self.branches), closest(word, self.branches) or ""
        raise fault(self.unknown_rule, f"unknown {self.tag} {quote(word)}{hint}", field=self.tag, meant=meant)
