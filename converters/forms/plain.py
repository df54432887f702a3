"""The values that JSON, YAML and msgpack can hold."""

import math
from dataclasses import replace
from typing import Any

from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.schemas.core.codes import BAD_ENCODING, OUT_OF_RANGE, TOO_DEEP, TOO_LARGE, WRONG_TYPE
from rigform.schemas.core.document import Bare, Document, locate, stored_tree
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.core.floats import non_finite_name
from rigform.schemas.core.integers import SPELLABLE, TOO_LONG
from rigform.schemas.core.pointer import Steps, to_pointer

_SIMPLE_TYPES = frozenset({str, bool, type(None)})
_LOWEST, _HIGHEST = SPELLABLE[0], SPELLABLE[-1]


def is_unheld(typed: str, number: float) -> bool:
    """Whether a decimal is too large or too small for the double that it was read as."""
    return math.isinf(number) or (number == 0 and bool(typed.lower().partition("e")[0].strip("+-0.")))


def too_deep(**place: Any) -> DataError:
    return data_error(TOO_DEEP, f"values are nested more than {MAX_DEPTH} levels deep", **place)


def bad_key(key: object, **place: Any) -> DataError:
    if isinstance(key, str):
        return data_error(TOO_LARGE, f"the name {quote(key, 40)} has over {MAX_KEY_LENGTH} characters", **place)
    return data_error(WRONG_TYPE, f"the key {quote(key)} is not text", **place)


def plain_tree(tree: Any) -> Any:
    """The same tree with non-finite floats named, copied only where that changes it. Refuses what JSON cannot hold."""
    keys: set[Any] = set()
    return tree if _holds_plain_values([tree], keys, 0) and all(map(_is_plain_key, keys)) else _made_plain(tree, ())


def _is_plain_key(key: Any) -> bool:
    return isinstance(key, str) and len(key) <= MAX_KEY_LENGTH


def _holds_plain_values(container: Any, keys: set[Any], depth: int) -> bool:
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
            if depth >= MAX_DEPTH or not _holds_plain_values(item, keys, depth + 1):
                return False
        elif kind not in _SIMPLE_TYPES:
            return False
    return True


def _made_plain(value: Any, steps: Steps) -> Any:
    if type(value) in _SIMPLE_TYPES:
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else non_finite_name(value)
    if isinstance(value, int) and not _LOWEST <= value <= _HIGHEST:
        raise data_error(OUT_OF_RANGE, TOO_LONG, path=to_pointer(steps))
    if isinstance(value, dict):
        _check_keys(value, steps)
        items: Any = value.items()
    elif isinstance(value, list | tuple):
        items = enumerate(value)
    elif isinstance(value, str | int):  # Such as the member of an enum.
        return str.__str__(value) if isinstance(value, str) else int(value)
    else:
        message = f"{quote(value)} is not text, a number, true, false, null, a list or an object"
        raise data_error(WRONG_TYPE, message, path=to_pointer(steps))
    if len(steps) >= MAX_DEPTH:
        raise too_deep(path=to_pointer(steps[:8]))
    result: Any = value if type(value) in (dict, list) else dict(value) if isinstance(value, dict) else list(value)
    for key, item in items:
        item_type = type(item)
        if item_type in _SIMPLE_TYPES or (item_type is float and item - item == 0):
            continue
        if (plain := _made_plain(item, (*steps, key))) is not item:
            result = result.copy() if result is value else result
            result[key] = plain
    return result


def _check_keys(value: dict[Any, Any], steps: Steps) -> None:
    for key in value:
        if not _is_plain_key(key):
            raise bad_key(key, path=to_pointer(steps))


def tree_to_write(document: Document, bare: Bare | None) -> Any:
    try:
        return plain_tree(stored_tree(document, bare))
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None


def plain_document(document: Document, bare: Bare | None) -> Document:
    tree = tree_to_write(document, bare)
    return replace(document, data=tree if bare else tree["data"])


def encode_text(text: str, document: Document) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise lone_surrogate(document, text[error.start]) from None


def lone_surrogate(document: Document, char: str) -> DataError:
    message = f"the text holds {char!a}, which is half of a character"
    return DataError(locate(document, [BAD_ENCODING.finding(message)]))
