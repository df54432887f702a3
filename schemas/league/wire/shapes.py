"""The shape that a document gives a value of each type."""

from functools import cache

from rigform.schemas.core.codes import OUT_OF_RANGE, WRONG_TYPE
from rigform.schemas.core.floats import FLOAT32_MAX
from rigform.schemas.league.wire.types import (
    BOOLEANS,
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    MAX_EXACT_INTEGER,
    WireType,
)
from rigform.schemas.model import shapes
from rigform.schemas.model.shapes import Shape
from rigform.schemas.model.shapes.checker import Checker

TAG_NUMBERINGS = ("pre-10.8", "pre-9.23")


def _bytes(pattern: str, meaning: str) -> Shape:
    base64 = shapes.Text([(f"^(?!{pattern}$)|\\n", WRONG_TYPE, f"expected {meaning} as base64, found {{value}}")])
    return shapes.Record({"$bytes": base64}, ["$bytes"])


@cache
def plain_shape(item: str) -> Shape:
    """The shape of any type but an object or a container."""
    return shapes.Named(item.replace("[", "_").rstrip("]"), lambda: _build(item))


def _build(item: str) -> Shape:
    if item in BOOLEANS:
        return shapes.ByType(shapes.Boolean(), object=_bytes("[A-Za-z0-9+/]{2}==", "one byte"))
    if item in INTEGER_RANGES:
        numbers = shapes.Integer(INTEGER_RANGES[item][0], INTEGER_RANGES[item][-1])
        digits = shapes.Text([(r"^(?!-?[0-9]{1,20}$)|\n", WRONG_TYPE, "expected a whole number, found {value}")])
        return shapes.ByType(numbers, text=digits) if INTEGER_RANGES[item][-1] > MAX_EXACT_INTEGER else numbers
    if item in FLOAT_COUNTS:
        return shapes.ListOf(plain_shape("f32"), FLOAT_COUNTS[item], FLOAT_COUNTS[item])
    if item in HASHERS:
        bits = 8 * HASHERS[item].width
        too_wide = f"^0[xX]0*[1-9a-fA-F][0-9a-fA-F]{{{bits // 4},}}$"
        spelt = shapes.Text([(too_wide, OUT_OF_RANGE, f"{{value}} does not fit {bits} bits")])
        return shapes.ByType(shapes.Integer(0, 2**bits - 1, noun="a name or a hash"), text=spelt)
    if item == "string":
        base64 = "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"
        return shapes.ByType(shapes.Text(), object=_bytes(base64, "bytes"))
    others = {
        "f32": shapes.Number(-FLOAT32_MAX, FLOAT32_MAX),
        "rgba": shapes.ListOf(shapes.Integer(0, 255), 4, 4),
        "none": shapes.Null(),
    }
    return others[item]


def container_shape(wire_type: WireType, item: Shape, length: int | None = None) -> Shape:
    if wire_type.container is None:
        return item
    if wire_type.container == "option":
        may_hold_null = wire_type.item in ("pointer", "none")
        return shapes.ByType(
            item, null=shapes.Null(), list=shapes.ListOf(shapes.Null(), 1, 1) if may_hold_null else None
        )
    if wire_type.key:
        item = shapes.Record({"key": plain_shape(wire_type.key), "value": item}, ["key", "value"])
    return shapes.ListOf(item, most=length)


@cache
def plain_checker(item: str) -> Checker:
    return Checker(plain_shape(item))


def bin_shape(entry: Shape) -> Shape:
    def described(shape: Shape, meaning: str) -> Shape:
        return shapes.Described(shape, description=meaning)

    record = {
        "entry": described(plain_shape("hash"), "The entry to change."),
        "path": described(plain_shape("string"), "Property names joined by dots, each with at most one subscript."),
        "type": described(shapes.Text(), "The value's type, as in ritobin text."),
        "value": shapes.Anything(),
    }
    types = shapes.MapOf(shapes.MapOf(shapes.Text()))
    return shapes.Record(
        {
            "type": described(shapes.Choice(["PROP", "PTCH"]), "A PTCH changes the entries of another file."),
            "version": described(shapes.Integer(1, 3), "The layout's version, which does not tell the game's patch."),
            "tags": described(shapes.Choice(TAG_NUMBERINGS), "An old numbering of the type tags."),
            "linked": described(shapes.ListOf(plain_shape("string")), "Other files to load. From version 2."),
            "deleted": described(shapes.ListOf(plain_shape("link")), "The entries that a PTCH removes."),
            "entries": described(shapes.ListOf(entry), "The objects. Of two with one name, the game uses the first."),
            "patches": described(shapes.ListOf(shapes.Record(record, list(record))), "A PTCH's changes, in order."),
            "types": described(types, "The type of each property of each class, as in ritobin text."),
        },
        ["type", "version"],
    )
