"""A plugin that adds a form, Apple's binary property list, and a house rule for trucks, with a fix."""

import plistlib
from collections.abc import Iterator
from functools import partial

from rigform.converters import Registry, select
from rigform.schemas import Autofix, Document, Edit, Problem, rule


@rule(
    "below-ground",
    "warning",
    "A node lies below the ground plane.",
    explanation="Our vehicles stand on y = 0, so that they can be placed without an offset.",
    fix="Raise the node.",
    kinds=("truck",),
)
def below_ground(truck: Document) -> Iterator[Problem]:
    for match in select(truck, "nodes.y"):
        if float(match.value) < 0:
            lift = Autofix("lift it to the ground", (Edit("set", match.path, 0.0),))
            yield Problem(match.path, f"this is {-float(match.value)} m below the ground", lift)


def register(registry: Registry) -> None:
    registry.add_rule(below_ground)
    registry.add_tree_form(
        "plist",
        [".plist"],
        parse=plistlib.loads,
        serialise=partial(plistlib.dumps, fmt=plistlib.FMT_BINARY, sort_keys=False),
        magic=b"bplist00",
        is_binary=True,
    )
