"""File indices: the numbers that an author writes for nodes."""

from collections.abc import Mapping
from typing import Any

NODES_PER_RAY = {"wheels": 2, "wheels2": 4, "meshwheels": 2, "meshwheels2": 2, "flexbodywheels": 4}
"""The kinds of wheel, in the order that the game spawns them."""


def indices_taken(keyword: str, row: Mapping[str, Any], next_index: int) -> int:
    """How many file indices a row takes. A numbered node that is out of sequence takes none."""
    if keyword == "nodes":
        return int(row["id"] == next_index)
    if keyword in NODES_PER_RAY:
        return NODES_PER_RAY[keyword] * max(int(row["rays"]), 0)
    return int(keyword in ("nodes2", "cinecam"))
