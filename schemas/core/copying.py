"""Copy trees."""

from copy import deepcopy
from typing import Any

from rigform.schemas import compiled
from rigform.schemas.core.values import SCALARS, Tagged


def copied(value: Any) -> Any:
    """A copy of a plain value that shares nothing, not even within itself."""
    return (compiled.codecs and compiled.codecs.copy_tree(value, True)) or _unshared(value)


def _unshared(value: Any) -> Any:
    if isinstance(value, list):
        return list(value if SCALARS.issuperset(map(type, value)) else map(_unshared, value))
    if isinstance(value, dict):
        return {key: item if type(item) in SCALARS else _unshared(item) for key, item in value.items()}
    return Tagged(value.tag, _unshared(value.value)) if isinstance(value, Tagged) else value


def deep_copy(tree: Any) -> Any:
    """What `deepcopy` gives, but faster: what stands twice in the tree is one value in the copy too."""
    return (compiled.codecs and compiled.codecs.copy_tree(tree, False)) or _deep_copy(tree, {})


def _deep_copy(tree: Any, copies: dict[int, Any]) -> Any:
    if type(tree) not in (dict, list) or id(tree) in copies:
        return deepcopy(tree, copies)
    copy = copies[id(tree)] = tree.copy()
    for key, item in tree.items() if type(tree) is dict else enumerate(tree):
        if type(item) not in SCALARS:
            copy[key] = _deep_copy(item, copies)
    return copy
