"""A plugin that adds a form, Apple's binary property list, and a house rule for trucks."""

import plistlib
from collections.abc import Iterator
from functools import partial

from rigform.converters import Registry, select
from rigform.schemas import Document, Rule


def find_nodes_below_ground(truck: Document) -> Iterator[tuple[str, str]]:
    for match in select(truck, "nodes.y"):
        if float(match.value) < 0:
            yield match.path, f"this is {-float(match.value)} m below the ground"


BELOW_GROUND = Rule(
    "below-ground",
    "warning",
    "A node lies below the ground plane.",
    explanation="Our vehicles stand on y = 0, so that they can be placed without an offset.",
    kinds=("truck",),
    check=find_nodes_below_ground,
)


def register(registry: Registry) -> None:
    registry.add_rule(BELOW_GROUND)
    registry.add_tree_form(
        "plist",
        [".plist"],
        parse=plistlib.loads,
        serialise=partial(plistlib.dumps, fmt=plistlib.FMT_BINARY, sort_keys=False),
        magic=b"bplist00",
        is_binary=True,
    )
