"""Emit a plain tree as JSON, with one row a line."""

import json
import math
from functools import partial
from typing import Any

from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.forms.emitting import DEEPEST_INDENT, INDENT, Emitter, NotPlain, emit
from rigform.converters.forms.plain import encode_text
from rigform.schemas import compiled
from rigform.schemas.core.document import Bare, Document, altered, stored_tree, unread_data
from rigform.schemas.core.findings import Finding


def write(document: Document, bare: Bare | None = None) -> tuple[bytes, list[Finding]]:
    if compiled.codecs:
        data, items = unread.stream() if (unread := unread_data(document)) else (document.data, None)
        tree = stored_tree(altered(document, data=data), bare)
        if content := compiled.codecs.format_json(tree, MAX_DEPTH, MAX_KEY_LENGTH, items):
            return content, []
    return encode_text(emit(document, bare, partial(format_json, longest_key=MAX_KEY_LENGTH)), document), []


def format_json(tree: Any, longest_key: float = math.inf) -> str:
    return _JsonEmitter(json.encoder.encode_basestring, repr, longest_key).root(tree) + "\n"


class _JsonEmitter(Emitter):
    def root(self, tree: Any) -> str:
        if isinstance(tree, dict):
            return self.object(tree, "")
        return self._list(tree, "") if isinstance(tree, list) else self._scalars[type(tree)](tree)

    def object(self, fields: dict[str, Any], indent: str) -> str:
        if len(indent) >= DEEPEST_INDENT:
            raise NotPlain
        keys, inner, parts = self._keys, indent + INDENT, []
        is_row = len(indent) > len(INDENT) or not fields  # The envelope and its data are always spread out.
        for key, item in fields.items():
            kind = type(item)
            if kind is str:
                text = self._texts[item]
            elif kind is dict:
                text, is_row = self.object(item, inner), False
            elif kind is list:
                text = self._list(item, inner)
                is_row = is_row and text[1] != "\n"
            else:
                text = self._scalars[kind](item)
            parts.append(keys[key] + text)
        if is_row:
            return f"{{{', '.join(parts)}}}"
        text = f",\n{inner}".join(parts)
        parts.clear()  # Near the top, each copy is as large as the file.
        return f"{{\n{inner}{text}\n{indent}}}"

    def _list(self, items: list[Any], indent: str) -> str:
        if len(indent) >= DEEPEST_INDENT:
            raise NotPlain
        floats, parts, is_row = self._floats, [], True
        for item in items:
            kind = type(item)
            if kind is float:
                parts.append(floats[item] if item else repr(item))
            elif kind is dict:
                parts.append(self.object(item, indent + INDENT))
                is_row = False
            elif kind is list:
                parts.append(self._list(item, indent + INDENT))
                is_row = is_row and parts[-1][1] != "\n"
            else:
                parts.append(self._scalars[kind](item))
        if is_row:
            return f"[{', '.join(parts)}]"
        text = f",\n{indent}{INDENT}".join(parts)
        parts.clear()
        return f"[\n{indent}{INDENT}{text}\n{indent}]"
