"""A truck in a form in which equal vehicles are equal trees."""

from copy import deepcopy
from typing import Any

from rigform.schemas.core.floats import FLOAT32_MAX, shortest_float32
from rigform.schemas.truck.context import comment_text
from rigform.schemas.truck.keyword import Effect
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import SPELLING_KEYS, body_lines, preamble_lines, values_of
from rigform.schemas.truck.syntax.tokens import TRAILING_COMMENT
from rigform.schemas.truck.syntax.values import Marker

TRAILING_COMMENT_KEY = "comment after it"


def normalise_truck(data: dict[str, Any]) -> dict[str, Any]:
    tree = {
        "title": data["title"],
        "preamble": deepcopy(data.get("preamble", [])),
        "body": _with_directives_among_rows(deepcopy(data["body"])),
    }
    comment_blocks = {line.path for line in body_lines(tree) if line.entry.get("keyword") == "comment"}
    for line in (*preamble_lines(tree), *body_lines(tree)):
        entry = line.entry
        if entry.get("text") and line.path.partition("/rows/")[0] in comment_blocks:
            entry["comment"] = entry.pop("text")
        if line.keyword and (comment := _trailing_comment(entry)):
            entry[TRAILING_COMMENT_KEY] = comment
        for key in SPELLING_KEYS:
            entry.pop(key, None)
        for key in entry.keys() & {"comment", "text"}:
            entry[key] = entry[key].strip() if isinstance(entry[key], str) else entry[key]
        for argument in line.keyword.arguments if line.keyword else ():
            if isinstance(argument.type, Marker) and entry.get(argument.name) is False:
                del entry[argument.name]  # Text has no way to say it but to leave it out.
            elif "float" in argument.type.label and argument.name in entry:
                entry[argument.name] = _rounded(entry[argument.name])
    return tree


def _trailing_comment(entry: dict[str, Any]) -> str | None:
    """A line's trailing comment, unless the game reads it as a value."""
    found = TRAILING_COMMENT.search(source := str(entry.get("source", "")))
    values = (value for value in values_of(entry).values() if isinstance(value, str))
    return comment_text(source[found.start() :]) if found and not any(map(TRAILING_COMMENT.search, values)) else None


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_rounded, value))
    return shortest_float32(value) if type(value) in (int, float) and abs(value) <= FLOAT32_MAX else value


def _with_directives_among_rows(body: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Put directives among the rows of their block, as the reader of text does."""
    result: list[dict[str, Any]] = []
    open_list = result
    for entry in body:
        keyword = KEYWORDS.get(str(entry.get("keyword")))
        if "keyword" in entry and (keyword is None or keyword.effect is not Effect.KEEPS):
            result.append(entry)
            is_open = keyword and keyword.is_block and keyword.name != "minimass"
            open_list = entry["rows"] if is_open and isinstance(entry.setdefault("rows", []), list) else result
        else:
            open_list.append(entry)
    return result
