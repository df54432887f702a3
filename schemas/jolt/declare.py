"""The declaration of an option of PlayCanvas's Jolt integration, and the types that options have."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.core.floats import FLOAT32_MAX
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes import Shape

OLD, NEW = VERSIONS = ("0.2", "0.3")
WHEELED, MOTORCYCLE, TRACKED = VEHICLE_TYPES = ("wheeled", "motorcycle", "tracked")


class Type(ABC):
    annotation: str

    @abstractmethod
    def shape(self, version: str) -> Shape: ...

    def tidy(self, value: Any) -> Any:
        """The form that the library takes. A value that fits no form is left for the schema to refuse."""
        return value


@dataclass(frozen=True)
class Option:
    name: str
    type: Type
    meaning: str
    default: Any = None
    unit: str | None = None
    is_required: bool = False
    advised: tuple[float | None, float | None] | None = None
    """A range that Jolt does not check."""
    vehicle_types: tuple[str, ...] = VEHICLE_TYPES
    body_shapes: tuple[str, ...] | None = None
    """The shapes that a size belongs to."""
    old_name: str | None = None
    old_default: Any = None

    def name_in(self, version: str) -> str:
        return self.old_name if version == OLD and self.old_name else self.name

    def default_in(self, version: str) -> Any:
        return self.old_default if version == OLD and self.old_default is not None else self.default


class Flag(Type):
    annotation = "bool"

    def shape(self, version: str) -> Shape:
        return shapes.Boolean()


@dataclass(frozen=True)
class Real(Type):
    annotation = "float"
    least: float | None = -FLOAT32_MAX
    most: float | None = FLOAT32_MAX
    excluded: float | None = None
    """A bound that the value may not reach."""

    def shape(self, version: str) -> Shape:
        return shapes.FiniteNumber(self.least, self.most, self.excluded)


@dataclass(frozen=True)
class Whole(Type):
    annotation = "int"
    least: int
    most: int = 2**31 - 1

    def shape(self, version: str) -> Shape:
        return shapes.Integer(self.least, self.most)

    def tidy(self, value: Any) -> Any:
        return int(value) if isinstance(value, float) and value.is_integer() else value


class Constant(Type):
    """A number that has a name in the library. Names count from 0 unless `numbers` are given.

    With `most`, numbers without a name are allowed too.
    """

    annotation = "int"

    def __init__(self, *names: str, numbers: Sequence[int] = (), most: int | None = None) -> None:
        self.names, self.numbers = names, numbers or range(len(names))
        self.most = max(self.numbers) if most is None else most

    def shape(self, version: str) -> Shape:
        return shapes.ByType(shapes.Integer(0, self.most), text=shapes.Choice(self.names))

    def tidy(self, value: Any) -> Any:
        return self.numbers[self.names.index(value)] if value in self.names else Whole(0).tidy(value)

    def name_of(self, number: object) -> str | None:
        return next((name for name, known in zip(self.names, self.numbers, strict=True) if known == number), None)


_NUMBER = Real().shape(NEW)


class Vector(Type):
    annotation = "Vector"

    def __init__(self, *, is_unit: bool = False) -> None:
        self.is_unit = is_unit

    def shape(self, version: str) -> Shape:
        parts = shapes.Record(dict.fromkeys("xyz", _NUMBER), list("xyz"))
        return shapes.Named("vector", lambda: shapes.ByType(parts, list=shapes.ListOf(_NUMBER, 3, 3)))

    def tidy(self, value: Any) -> Any:
        return dict(zip("xyz", value, strict=True)) if isinstance(value, list | tuple) and len(value) == 3 else value


class Curve(Type):
    annotation = "Curve"

    def shape(self, version: str) -> Shape:
        points = shapes.ListOf(shapes.ListOf(_NUMBER, 2, 2), 1)
        flat = shapes.ListOf(shapes.ByType(_NUMBER, list=shapes.ListOf(_NUMBER, 2, 2)), 1)
        return shapes.Named("curve", lambda: shapes.ByType(shapes.Record({"keys": points}, ["keys"]), list=flat))

    def tidy(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        is_flat = len(value) % 2 == 0 and not any(isinstance(item, list) for item in value)
        return {"keys": [value[start : start + 2] for start in range(0, len(value), 2)] if is_flat else value}


class Many(Type):
    def __init__(self, item: Type, fewest: int = 0) -> None:
        self.item, self.fewest, self.annotation = item, fewest, f"list[{item.annotation}]"

    def shape(self, version: str) -> Shape:
        return shapes.ListOf(self.item.shape(version), self.fewest)

    def tidy(self, value: Any) -> Any:
        return list(map(self.item.tidy, value)) if isinstance(value, list) else value


class Group(Type):
    """An object of options."""

    def __init__(self, name: str, meaning: str, options: Sequence[Option]) -> None:
        self.annotation, self.meaning, self.options = name, meaning, options
        self.by_any_name = {name: option for option in options for name in map(option.name_in, VERSIONS)}

    def fields(self, version: str) -> dict[str, Shape]:
        fields: dict[str, Shape] = {}
        for option in self.options:
            unit = f" Unit: {option.unit}." if option.unit else ""
            fields[option.name_in(version)] = shapes.Described(
                option.type.shape(version),
                description=option.meaning + unit,
                default=option.default_in(version),
            )
            if option.old_name:
                other = NEW if version == OLD else OLD
                reason = (
                    f"{option.name_in(other)} is its name in {other}, and {version} takes {option.name_in(version)}"
                )
                fields[option.name_in(other)] = shapes.Refused(NOT_IN_VERSION, reason)
        return fields

    def required(self, version: str) -> list[str]:
        return [option.name_in(version) for option in self.options if option.is_required]

    def shape(self, version: str) -> Shape:
        return shapes.Named(self.annotation, lambda: shapes.Record(self.fields(version), self.required(version)))

    def tidy(self, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return value
        return {
            key: self.by_any_name[key].type.tidy(item) if key in self.by_any_name else item
            for key, item in value.items()
        }
