"""Shapes of single values. A wrong type and a wrong value are different faults: only the first stops a load."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rigform.schemas.core.autofixes import only_meant
from rigform.schemas.core.codes import NON_FINITE, OUT_OF_RANGE, UNKNOWN_VALUE, WRONG_TYPE
from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.model.shapes.base import CoreSchema, Definitions, JsonSchema, Shape, core, fault, reporting


def _first_of(*choices: CoreSchema) -> CoreSchema:
    return core.union_schema(list(choices), mode="left_to_right")


def _whole(number: float) -> int:
    if not number.is_integer():
        raise ValueError("not a whole number")
    return int(number)


def _integer(noun: str = "a whole number") -> CoreSchema:
    # JSON Schema counts 1.0 as an integer.
    whole_float = core.no_info_after_validator_function(_whole, core.float_schema(strict=True))
    whole = _first_of(core.int_schema(strict=True), whole_float)
    return reporting(whole, WRONG_TYPE, f"expected {noun}, found {{value}}")


def _text() -> CoreSchema:
    return reporting(core.str_schema(strict=True), WRONG_TYPE, "expected text, found {value}", takes_text=1)


def _bounds(minimum: float | None, maximum: float | None) -> JsonSchema:
    return {key: bound for key, bound in (("minimum", minimum), ("maximum", maximum)) if bound is not None}


def _range_message(minimum: float | None, maximum: float | None) -> str:
    if minimum is None:
        return f"{{value}} is above the maximum of {maximum}"
    if maximum is None:
        return f"{{value}} is below the minimum of {minimum}"
    return f"{{value}} is outside the range {minimum} to {maximum}"


class Null(Shape):
    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"type": "null"}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return reporting(core.none_schema(), WRONG_TYPE, "expected null, found {value}")


class Boolean(Shape):
    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"type": "boolean"}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return reporting(core.bool_schema(strict=True), WRONG_TYPE, "expected true or false, found {value}")


class Integer(Shape):
    def __init__(self, minimum: int | None = None, maximum: int | None = None, *, noun: str = "a whole number") -> None:
        self.minimum, self.maximum, self.noun = minimum, maximum, noun

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"type": "integer", **_bounds(self.minimum, self.maximum)}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        in_range = core.int_schema(ge=self.minimum, le=self.maximum)
        message = _range_message(self.minimum, self.maximum)
        return core.chain_schema([_integer(self.noun), reporting(in_range, OUT_OF_RANGE, message)])


class Number(Shape):
    """A number, or one of the strings that stand for non-finite ones."""

    NON_FINITE = r"^(-?inf|nan|nan:0x[0-9a-fA-F]{8})$"

    def __init__(self, minimum: float | None = None, maximum: float | None = None) -> None:
        self.minimum, self.maximum = minimum, maximum

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        # Python's `$` also matches before a final line feed, hence the `not`. ajv warns of a list of types.
        named = {"type": "string", "pattern": self.NON_FINITE, "not": {"pattern": r"\n"}}
        return {"anyOf": [{"type": "number", **_bounds(self.minimum, self.maximum)}, named]}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        named = core.str_schema(strict=True, pattern=self.NON_FINITE)
        typed = _first_of(core.float_schema(strict=True), named)  # This takes each whole number that a float can hold.
        in_range = _first_of(core.float_schema(strict=True, ge=self.minimum, le=self.maximum), core.str_schema())
        bounded = reporting(in_range, OUT_OF_RANGE, _range_message(self.minimum, self.maximum))
        return core.chain_schema([reporting(typed, WRONG_TYPE, "expected a number, found {value}"), bounded])


class FiniteNumber(Shape):
    """A number within bounds. `excluded` is a bound that the number may not reach."""

    def __init__(self, minimum: float | None, maximum: float | None, excluded: float | None = None) -> None:
        self.minimum, self.maximum, self.excluded = minimum, maximum, excluded

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        bounds = _bounds(self.minimum, self.maximum).items()
        keywords = {f"exclusive{key.title()}" if bound == self.excluded else key: bound for key, bound in bounds}
        return {"type": "number", **keywords}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        def check(value: float | str) -> float:
            if isinstance(value, str) or value != value:
                raise fault(NON_FINITE, "{value} is not a finite number")
            low, high, excluded = self.minimum, self.maximum, self.excluded
            if low is not None and (value < low or value == low == excluded):
                raise fault(OUT_OF_RANGE, f"{{value}} must be {'above' if excluded == low else 'at least'} {low}")
            if high is not None and (value > high or value == high == excluded):
                raise fault(OUT_OF_RANGE, f"{{value}} must be {'below' if excluded == high else 'at most'} {high}")
            return value

        return core.no_info_after_validator_function(check, Number().core_schema(definitions))


class Text(Shape):
    """A string. Each of `bans` is a pattern that must not be found in it, with the rule and message of its fault."""

    def __init__(self, bans: Sequence[tuple[str, Rule, str]] = (), suggestions: Sequence[str] = ()) -> None:
        self.bans, self.suggestions = bans, suggestions

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        schema: JsonSchema = {"type": "string"}
        if self.bans:
            schema["not"] = {"pattern": "|".join(pattern for pattern, _, _ in self.bans)}
        if self.suggestions:
            schema["examples"] = list(self.suggestions)
        return schema

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        bans = [(re.compile(pattern).search, rule, message) for pattern, rule, message in self.bans]

        def check(text: str) -> str:
            for search, rule, message in bans:
                if search(text):
                    raise fault(rule, message + (did_you_mean(text, self.suggestions) if rule == UNKNOWN_VALUE else ""))
            return text

        return core.no_info_after_validator_function(check, _text()) if bans else _text()


class Choice(Shape):
    """A choice among some strings or some integers. `refused` gives the rule and reason for values of other versions."""

    def __init__(self, values: Sequence[Any], refused: Mapping[Any, tuple[Rule, str]] | None = None) -> None:
        self.values, self.refused = list(values), refused or {}

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"enum": self.values}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        def check(value: object) -> object:
            if value in self.values:
                return value
            if value in self.refused:
                raise fault(*self.refused[value])
            listed = ", ".join(map(quote, self.values[:12])) + (", ..." if len(self.values) > 12 else "")
            hint = did_you_mean(value, self.values) if isinstance(value, str) else ""
            meant = only_meant(str(value), self.values) if hint else ""
            raise fault(UNKNOWN_VALUE, f"{{value}} is not one of {listed}{hint}", meant=meant)

        return core.no_info_after_validator_function(check, _text() if isinstance(self.values[0], str) else _integer())


class Excluding(Shape):
    """A shape without some of its values."""

    def __init__(self, shape: Shape, values: Sequence[int], rule: Rule, message: str) -> None:
        self.shape, self.values, self.rule, self.message = shape, values, rule, message

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {**self.shape.json_schema(definitions), "not": {"enum": list(self.values)}}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        def check(value: object) -> object:
            if value in self.values:
                raise fault(self.rule, self.message)
            return value

        return core.no_info_after_validator_function(check, self.shape.core_schema(definitions))
