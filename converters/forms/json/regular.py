"""Texts that have no layout of their own, since a program's `json.dumps` or `JSON.stringify` gave them."""

import json
import re
from typing import Any, NamedTuple

from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.forms.plain import has_json_values
from rigform.schemas import compiled

_FIRST_BREAK = re.compile(r"[\[{](\r?\n)([ \t]+)")
_LONGEST_INDENT = 8


class _Layout(NamedTuple):
    indent: str | None
    """None for a single line."""
    comma: str
    colon: str

    def spell(self, tree: Any) -> str:
        arguments = tree, MAX_DEPTH, MAX_KEY_LENGTH, None, self
        if compiled.codecs and (content := compiled.codecs.format_json(*arguments)):
            return str(content, "utf-8")
        return json.dumps(tree, ensure_ascii=False, indent=self.indent, separators=(self.comma, self.colon))


def rewritten(text: str, old: Any, new: Any) -> str | None:
    """Write a new tree as the old one was written. None unless that gives the old text exactly."""
    spread = _FIRST_BREAK.match(text)
    if (spread and len(spread[2]) > _LONGEST_INDENT) or not (has_json_values(old) and has_json_values(new)):
        return None
    newline, body = spread[1] if spread else "\n", text.rstrip()
    for layout in [_Layout(spread[2], ",", ": ")] if spread else [_Layout(None, ",", ":"), _Layout(None, ", ", ": ")]:
        if layout.spell(old).replace("\n", newline) == body:
            return layout.spell(new).replace("\n", newline) + text[len(body) :]
    return None
