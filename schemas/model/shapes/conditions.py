"""Conditions on an object's fields, each of which can be tested and written as JSON Schema."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any


class Condition(ABC):
    explanation: str
    """Completes "applies only when ..."."""

    @abstractmethod
    def holds(self, fields: Mapping[str, Any]) -> bool: ...

    @abstractmethod
    def json_schema(self) -> dict[str, Any]: ...


class Matches(Condition):
    def __init__(self, field: str, pattern: str, explanation: str) -> None:
        self.field, self.pattern, self.explanation = field, pattern, explanation

    def holds(self, fields: Mapping[str, Any]) -> bool:
        return self.field in fields and re.search(self.pattern, fields[self.field]) is not None

    def json_schema(self) -> dict[str, Any]:
        return {"required": [self.field], "properties": {self.field: {"type": "string", "pattern": self.pattern}}}


class Equals(Condition):
    def __init__(self, field: str, value: str | int) -> None:
        self.field, self.value = field, value
        self.explanation = f"{field} is {str(value).lower() if isinstance(value, bool) else value}"

    def holds(self, fields: Mapping[str, Any]) -> bool:
        return fields.get(self.field) == self.value

    def json_schema(self) -> dict[str, Any]:
        return {"required": [self.field], "properties": {self.field: {"const": self.value}}}


class Given(Condition):
    def __init__(self, field: str) -> None:
        self.field, self.explanation = field, f"{field} is given"

    def holds(self, fields: Mapping[str, Any]) -> bool:
        return self.field in fields

    def json_schema(self) -> dict[str, Any]:
        return {"required": [self.field]}


class Not(Condition):
    def __init__(self, condition: Condition, explanation: str | None = None) -> None:
        self.condition = condition
        self.explanation = explanation or condition.explanation.replace(" is ", " is not ", 1)

    def holds(self, fields: Mapping[str, Any]) -> bool:
        return not self.condition.holds(fields)

    def json_schema(self) -> dict[str, Any]:
        return {"not": self.condition.json_schema()}
