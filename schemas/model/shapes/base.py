"""The shape interface, and the helpers that every shape uses to report a fault."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rigform.schemas.core.lazy import LazyModule, resolve
from rigform.schemas.core.rules import Rule

if TYPE_CHECKING:
    from pydantic_core import CoreSchema as CoreSchema
    from pydantic_core import core_schema
else:  # Importing pydantic takes a tenth of a short run, and a shape's JSON Schema does without it.
    CoreSchema, core_schema = Any, LazyModule("pydantic_core.core_schema")

core = core_schema
JsonSchema = dict[str, Any]
Definitions = dict[str, Any]
"""Named shapes that were already built, so that each stands once."""


class Shape(ABC):
    @abstractmethod
    def json_schema(self, definitions: Definitions) -> JsonSchema: ...

    @abstractmethod
    def core_schema(self, definitions: Definitions) -> CoreSchema: ...


def fault(rule: Rule, message: str, **details: Any) -> ValueError:
    """An error that becomes a finding. `{value}` in the message stands for the value at fault."""
    error: ValueError = resolve("pydantic_core:PydanticCustomError")(
        rule.code, "invalid", {"message": message, **details}
    )
    return error


def reporting(schema: CoreSchema, rule: Rule, message: str, **details: Any) -> CoreSchema:
    """Replace whatever pydantic would say about `schema` with one fault."""
    return core.custom_error_schema(
        schema, rule.code, custom_error_message="invalid", custom_error_context={"message": message, **details}
    )


def always_fails(rule: Rule, message: str, **details: Any) -> CoreSchema:
    def fail(value: object) -> None:
        raise fault(rule, message, **details)

    return core.no_info_plain_validator_function(fail)


class Named(Shape):
    """A shape that stands once, under `$defs`. It is built on first use, so it may refer to itself."""

    def __init__(self, name: str, build: Callable[[], Shape]) -> None:
        self.name, self.build = name, build

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        if self.name not in definitions:
            definitions[self.name] = {}
            definitions[self.name] = self.build().json_schema(definitions)
        return {"$ref": f"#/$defs/{self.name}"}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        if self.name not in definitions:
            definitions[self.name] = {}
            definitions[self.name] = {**self.build().core_schema(definitions), "ref": self.name}
        return core.definition_reference_schema(self.name)


class Described(Shape):
    """A shape with annotations for editors. They are all standard, because ajv refuses a keyword that it does not know."""

    def __init__(
        self, shape: Shape, *, description: str | None, default: Any = None, deprecated: bool | None = None
    ) -> None:
        self.shape = shape
        annotations = {"description": description, "default": default, "deprecated": deprecated}
        self.annotations = {key: value for key, value in annotations.items() if value is not None}

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {**self.annotations, **self.shape.json_schema(definitions)}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return self.shape.core_schema(definitions)


class Refused(Shape):
    """Nothing is valid here, for a reason that the schema states too."""

    def __init__(self, rule: Rule, reason: str) -> None:
        self.rule, self.reason = rule, reason

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"description": self.reason, "deprecated": True, "not": {}}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return always_fails(self.rule, self.reason)


class Anything(Shape):
    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return core.any_schema()
