"""Tell whether a tree has only the values that JSON has."""

from typing import Any

from rigform.schemas import compiled
from rigform.schemas.core.integers import SPELLABLE

SIMPLE_TYPES = frozenset({str, bool, type(None)})
"""Those of which JSON has every value."""
_LOWEST, _HIGHEST = SPELLABLE[0], SPELLABLE[-1]


def is_json(tree: Any, deepest: int = 400, longest_key: int = 2**30, *, is_new: bool = False) -> bool:
    """False too beyond the limits. The collector need not search a tree that passes and `is_new`."""
    if compiled.codecs and compiled.codecs.has_json_values(tree, deepest, longest_key, is_new):
        return True
    keys: set[Any] = set()
    is_plain = _holds_plain_values([tree], keys, deepest) and set(map(type, keys)) <= {str}
    return is_plain and max(map(len, keys), default=0) <= longest_key


def _holds_plain_values(container: Any, keys: set[Any], levels_left: int) -> bool:
    """Check the values, and collect the keys, which repeat too much to check each."""
    if type(container) is dict:
        keys.update(container)
        container = container.values()
    for item in container:
        kind = type(item)
        if kind is float:
            if item - item:
                return False
        elif kind is int:
            if not _LOWEST <= item <= _HIGHEST:
                return False
        elif kind is dict or kind is list:
            if not levels_left or not _holds_plain_values(item, keys, levels_left - 1):
                return False
        elif kind not in SIMPLE_TYPES:
            return False
    return True
