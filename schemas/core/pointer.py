"""JSON pointers (RFC 6901), which name a place in a document."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

Steps = tuple[str | int, ...]


def to_pointer(steps: Iterable[str | int]) -> str:
    return "".join(["/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps])


def from_pointer(pointer: str) -> list[str]:
    steps = pointer.split("/")[1:]
    return [step.replace("~1", "/").replace("~0", "~") for step in steps] if "~" in pointer else steps


def values_along(tree: Any, pointer: str) -> list[Any]:
    """The root and each value on the way to `pointer`, as far as the way exists."""
    values = [tree]
    for step in from_pointer(pointer):
        parent = values[-1]
        if isinstance(parent, dict) and step in parent:
            values.append(parent[step])
        elif isinstance(parent, list) and step.isdecimal() and int(step) < len(parent):
            values.append(parent[int(step)])
        else:
            break
    return values


def paths_along(path: str) -> list[str]:
    """The paths of all that hold a value, the outermost first, and then its own."""
    return list(accumulate(path.split("/"), "{}/{}".format))
