"""Copy trees."""

from copy import deepcopy
from typing import Any

from rigform.schemas import compiled
from rigform.schemas.core.values import SCALARS, Tagged


def copied(value: Any) -> Any:
    """A copy that shares no list or object, not even within itself. A plain tuple becomes a list."""
    return (compiled.codecs and compiled.codecs.copy_tree(value, True)) or _copy(value, None)


def deep_copy(tree: Any) -> Any:
    """What `deepcopy` gives, but faster: what stands twice in the tree is one value in the copy too."""
    return (compiled.codecs and compiled.codecs.copy_tree(tree, False)) or _copy(tree, {})


def _copy(value: Any, copies: dict[int, Any] | None) -> Any:
    if copies is not None and (type(value) not in (dict, list) or id(value) in copies):
        return deepcopy(value, copies)
    if not isinstance(value, (dict, list)) and type(value) is not tuple:
        return Tagged(value.tag, _copy(value.value, None)) if isinstance(value, Tagged) else value
    copy: Any = dict(value) if isinstance(value, dict) else list(value)
    if copies is not None:
        copies[id(value)] = copy
    if isinstance(value, dict) or not SCALARS.issuperset(map(type, value)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if type(item) not in SCALARS:
                copy[key] = _copy(item, copies)
    return copy
