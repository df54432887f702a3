"""The values that a document can hold."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time
from itertools import accumulate
from typing import Any

from rigform.converters.core.fitting import keeps_values
from rigform.converters.core.fitting import too_deep as too_deep
from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.core.system.text import line_at
from rigform.schemas.core.codes import BAD_ENCODING, OUT_OF_RANGE, REPEATED_KEY, TOO_LARGE, WRONG_TYPE
from rigform.schemas.core.document import Bare, Document, locate, stored_tree
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.core.floats import non_finite_name
from rigform.schemas.core.integers import SPELLABLE, TOO_LONG
from rigform.schemas.core.json_values import SIMPLE_TYPES, is_json
from rigform.schemas.core.pointer import Steps, to_pointer
from rigform.schemas.core.values import Extension, Tagged, key_text, untagged

_BEYOND_JSON = (bytes, date, time, Extension)
_EXTREMES = (0.0, math.inf, -math.inf)
_LOWEST, _HIGHEST = SPELLABLE[0], SPELLABLE[-1]


def is_unheld(typed: str, number: float) -> bool:
    """Whether a decimal is too large or too small for the double that it was read as."""
    return (number == 0 or math.isinf(number)) and re.match("[^eE]*[1-9]", typed) is not None


def unheld_among(values: Mapping[str, Any]) -> list[str]:
    """List the decimals that no double holds, of values by their text."""
    extremes = (item for item in values.items() if item[1] in _EXTREMES)
    return [typed for typed, value in extremes if type(value) is float and is_unheld(typed, value)]


def brackets_too_deep(code: str) -> DataError:
    """Blame the first bracket past the limit, or else the deepest. `code` is a text without its strings and comments."""
    brackets = list(re.finditer(r"[][{}]", code))
    depths = [min(depth, MAX_DEPTH + 1) for depth in accumulate(1 if found[0] in "[{" else -1 for found in brackets)]
    return too_deep(line=line_at(code, brackets[depths.index(max(depths))].start()))


def bad_key(key: object, **place: Any) -> DataError:
    if isinstance(key, str):
        return data_error(TOO_LARGE, f"the name {quote(key, 40)} has over {MAX_KEY_LENGTH} characters", **place)
    return data_error(WRONG_TYPE, f"the key {quote(key)} is not text", **place)


def plain_tree(tree: Any, *, keeps_values: bool = False) -> Any:
    """Hold a tree to the limits, and copy it only where it changes. Raises DataError.

    Without `keeps_values`, non-finite floats get their names, and whatever else JSON lacks is refused.
    """
    return tree if has_json_values(tree) else _made_plain(tree, (), keeps_values)


def has_json_values(tree: Any, *, is_new: bool = False) -> bool:
    """Whether a tree has only JSON's values, within the limits."""
    return is_json(tree, MAX_DEPTH, MAX_KEY_LENGTH, is_new=is_new)


def _is_plain_key(key: Any) -> bool:
    return isinstance(key, str) and len(key) <= MAX_KEY_LENGTH


def _made_plain(value: Any, steps: Steps, keeps_values: bool) -> Any:
    if type(value) in SIMPLE_TYPES or (keeps_values and isinstance(value, _BEYOND_JSON)):
        return value
    if keeps_values and type(value) is Tagged and type(value.value) is not Tagged:
        inner = _made_plain(value.value, steps, keeps_values)
        return value if inner is value.value else Tagged(value.tag, inner)
    if isinstance(value, float):
        return float(value) if keeps_values or math.isfinite(value) else non_finite_name(value)
    if isinstance(value, int) and not _LOWEST <= value <= _HIGHEST:
        raise data_error(OUT_OF_RANGE, TOO_LONG, path=to_pointer(steps))
    if isinstance(value, dict):
        _check_keys(value, steps, keeps_values)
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
        if item_type in SIMPLE_TYPES or (item_type is float and item - item == 0):
            continue
        if (plain := _made_plain(item, (*steps, key), keeps_values)) is not item:
            result = result.copy() if result is value else result
            result[key] = plain
    return result


def _check_keys(value: dict[Any, Any], steps: Steps, keeps_values: bool) -> None:
    if not (others := [key for key in value if not _is_plain_key(key)]):
        return
    for key in others:
        if not (keeps_values and isinstance(untagged(key), (str, int, float, type(None), *_BEYOND_JSON))):
            raise bad_key(key, path=to_pointer(steps))
        if not _is_plain_key(text := key_text(_made_plain(key, steps, keeps_values))):
            raise bad_key(text, path=to_pointer(steps))
    for text, count in Counter(map(key_text, value)).most_common(1):
        if count > 1:
            message = f"two keys of one object are both spelt {quote(text)}, so no path could tell them apart"
            raise data_error(REPEATED_KEY, message, path=to_pointer(steps))


def tree_to_write(document: Document, bare: Bare | None) -> Any:
    try:
        return plain_tree(stored_tree(document, bare), keeps_values=keeps_values(document))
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
