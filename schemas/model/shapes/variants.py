"""Shapes for data in which objects say their own type, among hundreds."""

from collections.abc import Sequence
from typing import Any

from rigform.schemas.model.shapes.base import Anything, CoreSchema, Definitions, JsonSchema, Shape, core
from rigform.schemas.model.shapes.containers import BRANCH_MARK, ByType, ListOf, branching

Variant = tuple[Sequence[str], Shape]
"""The spellings of a tag, and the shape that it stands for."""


class Variants(Shape):
    """An object whose tag chooses its shape. With no tag or an unknown one, it has the shape `otherwise`.

    Published as a search by halves, since a validator tries a list of branches one by one, for each object.
    """

    def __init__(self, tag: str, variants: Sequence[Variant], otherwise: Shape) -> None:
        self.tag, self.variants, self.otherwise = tag, variants, otherwise

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        def choice(among: Sequence[Variant], otherwise: JsonSchema) -> JsonSchema:
            tags = {"enum": [spelling for spellings, _ in among for spelling in spellings]}
            test = {"type": "object", "properties": {self.tag: tags}, "required": [self.tag]}
            return {"if": test, "then": search(among), "else": otherwise}

        def search(among: Sequence[Variant]) -> JsonSchema:
            half = len(among) // 2
            return choice(among[:half], search(among[half:])) if half else among[0][1].json_schema(definitions)

        otherwise = self.otherwise.json_schema(definitions)
        return choice(self.variants, otherwise) if self.variants else otherwise

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        names = {spelling: spellings[0] for spellings, _ in self.variants for spelling in spellings}

        def choose(value: Any) -> str:
            tag = value.get(self.tag) if isinstance(value, dict) else None
            return BRANCH_MARK + (names.get(tag, "") if isinstance(tag, str) else "")

        branches = {spellings[0]: shape.core_schema(definitions) for spellings, shape in self.variants}
        return branching({**branches, "": self.otherwise.core_schema(definitions)}, choose)


class AnyOf(Shape):
    def __init__(self, choices: Sequence[Shape]) -> None:
        self.choices = choices

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"anyOf": [shape.json_schema(definitions) for shape in self.choices]}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return core.union_schema([shape.core_schema(definitions) for shape in self.choices])


class Holding(Shape):
    """Any value, but that an object has one shape, and a list's items another."""

    def __init__(self, objects: Shape, items: Shape) -> None:
        self.objects, self.items = objects, items

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        lists = {"if": {"type": "array"}, "then": ListOf(self.items).json_schema(definitions)}
        return {"if": {"type": "object"}, "then": self.objects.json_schema(definitions), "else": lists}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return ByType(Anything(), object=self.objects, list=ListOf(self.items)).core_schema(definitions)


class AllOf(Shape):
    def __init__(self, *parts: Shape) -> None:
        self.parts = parts

    def json_schema(self, definitions: Definitions) -> JsonSchema:
        return {"allOf": [shape.json_schema(definitions) for shape in self.parts]}

    def core_schema(self, definitions: Definitions) -> CoreSchema:
        return core.chain_schema([shape.core_schema(definitions) for shape in self.parts])
