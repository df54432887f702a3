"""How a change between versions is written, in kind files and wherever else one is declared."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from rigform.schemas.core.findings import quote
from rigform.schemas.core.pairing import fingerprint
from rigform.schemas.core.rules import Rule
from rigform.schemas.model import shapes
from rigform.schemas.model.fields import Contradiction
from rigform.schemas.model.shapes import Described, Shape

Change = Mapping[str, Any]
ACTIONS = ("add", "remove", "rename", "move", "change", "rename-type", "call")


def action_of(change: Change) -> str:
    return next(action for action in ACTIONS if action in change)


def single_changes(change: Change) -> list[Change]:
    """One change may name several types, and `add` several fields."""
    keys = [key for key in ("type", "add") if isinstance(change.get(key), list)]
    return [{**change, **dict(zip(keys, names, strict=True))} for names in product(*(change[key] for key in keys))]


def change_shape(definition: Shape, rule: Rule, more: Mapping[str, Mapping[str, Shape]] | None = None) -> Shape:
    """`definition` is the shape of `was`, and `more` has a family's further keys for each action."""

    def text(description: str) -> Shape:
        return Described(shapes.Text(), description=description)

    def flag(description: str) -> Shape:
        return Described(shapes.Boolean(), description=description)

    was = {"was": Described(definition, description="What the field was before."), "required": flag("It was required.")}
    pair = shapes.Record({"from": shapes.Anything(), "to": shapes.Anything()}, ["from", "to"])
    keys: dict[str, dict[str, Shape]] = {
        "add": {"add": text("A new field.")},
        "remove": {"remove": text("A field that is gone."), **was, "unused": flag("No value of it had any effect.")},
        "rename": {"rename": text("A field's old name."), "to": text("Its new name.")},
        "move": {"move": text("A field's old place. Dots lead into children."), "to": text("Its new place.")},
        "change": {
            "change": text("A field whose type, default or meaning changed."),
            **was,
            "values": Described(shapes.ListOf(pair), description="Old values, and what each became."),
            "scale": Described(shapes.FiniteNumber(None, None), description="What numbers are multiplied by."),
            "wrap": Described(shapes.Choice(["list"]), description="The value became a list's only item."),
        },
        "rename-type": {"rename-type": text("A type's old name."), "to": text("Its new name.")},
        "call": {"call": text("A step that a plugin registered."), "back": text("The step that undoes it.")},
    }
    common = {
        "version": text("The first version that has the change."),
        "type": text("The type that changed, wherever its objects are."),
        "why": text("A reason, for the history and the report."),
    }
    branches = {
        action: shapes.Record(
            {**common, **own, **(more or {}).get(action, {})},
            ["version", *["type"] * (action != "rename-type"), action, *["to"] * ("to" in own)],
        )
        for action, own in keys.items()
    }
    return shapes.ByKey(branches, shapes.Refused(rule, f"a change needs one of {', '.join(ACTIONS)}"))


def conversion_of(change: Change) -> dict[str, Any]:
    """The arguments of a `Convert` step. Raises Contradiction if it would have no inverse."""
    pairs = [(pair["from"], pair["to"]) for pair in change.get("values", ())]
    for side, values in zip(("from", "to"), zip(*pairs, strict=True), strict=False):
        prints = list(map(fingerprint, values))
        for index in (index for index, one in enumerate(prints) if one in prints[:index]):
            message = f"{quote(values[index])} stands twice as `{side}`, so the table has no inverse"
            raise Contradiction(message, f"values/{index}")
    if change.get("scale") == 0:
        raise Contradiction("a scale of 0 has no inverse", "scale")
    if pairs and "scale" in change:
        raise Contradiction("`values` and `scale` exclude each other", "scale")
    scale = Fraction(repr(change["scale"])) if "scale" in change else None
    return {"values": pairs, "scale": scale, "wraps": int("wrap" in change)}
