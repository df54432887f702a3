"""JSON, with one row a line."""

import json
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.forms.emitting import DEEPEST_INDENT, INDENT, Emitter, NotPlain, emit
from rigform.converters.forms.tree import (
    TreeOrigin,
    document_from_tree,
    encode_text,
    is_unheld,
    plain_tree_from,
    too_deep,
)
from rigform.converters.support.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.support.memo import Memo
from rigform.converters.support.text import decode_unicode, line_at
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError, Finding, data_error, quote
from rigform.schemas.core.integers import TOO_LONG, TOO_MANY_DIGITS
from rigform.schemas.core.pointer import to_pointer

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\]\n]|[^\s{}\[\],:"]+')


@dataclass
class JsonOrigin(TreeOrigin):
    text: str = ""
    unheld: frozenset[str] = frozenset()

    def line_texts(self) -> list[str]:
        return self.text.split("\n")

    def scan_positions(self) -> dict[str, int]:
        return {path: line for path, line, _ in _scan(self.text) if line}

    def unheld_numbers(self) -> dict[str, str]:
        return {path: token for path, _, token in (_scan(self.text) if self.unheld else ()) if token in self.unheld}


class _RepeatedKey(Exception):
    pass


def read(raw: bytes, context: Context) -> Document:
    text = decode_unicode(raw)
    floats: Memo[str, float] = Memo(float)
    tree = parse_json(text, floats.__getitem__)
    unheld = frozenset(typed for typed, number in floats.items() if is_unheld(typed, number))
    origin = JsonOrigin(context.file, text=text, unheld=unheld)
    if isinstance(tree, dict) and "rigform" not in tree:
        for dialect in context.scope.registry.dialects:
            document: Document | None = dialect.read(tree, origin, context) if dialect.form == "json" else None
            if document:
                return document
    return document_from_tree(plain_tree_from(tree, origin), origin, context)


def parse_json(text: str, parse_float: Callable[[str], float] = float) -> Any:
    try:
        tree = json.loads(text, object_pairs_hook=_object, parse_float=parse_float)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}{_likely_slip(text, error.pos)}"
        raise data_error("bad-syntax", f"not valid JSON: {cause}", line=error.lineno) from None
    except _RepeatedKey:
        raise _repeated_key_error(text) from None
    except RecursionError:
        raise too_deep(line=_first_line_too_deep(text)) from None
    except ValueError:
        long = (token for token in _TOKEN.finditer(text) if re.fullmatch(rf"-?\d{{{TOO_MANY_DIGITS},}}", token[0]))
        line = next((line_at(text, token.start()) for token in long), None)
        raise data_error("bad-syntax", TOO_LONG, line=line) from None
    for escapes in re.finditer(r"\\\\|(?:\\u[0-9a-fA-F]{4})+", text) if "\\u" in text else ():
        if re.search("[\ud800-\udfff]", json.loads(f'"{escapes[0]}"')):
            raise data_error("bad-encoding", "an escape gives half of a character", line=line_at(text, escapes.start()))
    return tree


def _likely_slip(text: str, position: int) -> str:
    before, after = text[max(position - 200, 0) : position], text[position : position + 40]
    if after.startswith(("//", "/*", "#")):
        return "; JSON has no comments, but YAML does"
    if re.search(r",\s*\Z", before + after[:1].strip("]}")) and re.match(r",?\s*[]}]", after):
        return "; JSON allows no comma after the last item"
    split = re.search(r"-?\d+,\Z", before)
    return comma_hint(split[0] + after) if split and after[:1].isdigit() else ""


def _first_line_too_deep(text: str) -> int:
    line, depth = 1, 0
    for token in (match[0] for match in _TOKEN.finditer(text)):
        line += token == "\n"
        depth += (token in "{[") - (token in "}]")
        if depth > MAX_DEPTH:
            break
    return line


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise _RepeatedKey
    return result


def _repeated_key_error(text: str) -> DataError:
    seen = set()
    for path, line, _ in _scan(text):
        if line and path in seen:
            key = quote(path.rpartition("/")[2])
            return data_error("repeated-key", f"the key {key} stands twice in one object", path=path, line=line)
        seen.add(path)
    return data_error("repeated-key", "a key stands twice in one object")


def _scan(text: str) -> Iterator[tuple[str, int | None, str]]:
    """The path, line and token of each key and value in valid JSON. A member's line comes with its key alone."""
    line = 1
    open_containers: list[tuple[str, list[int] | None]] = []  # Each one's path, and for a list its next index.
    member: str | None = None
    for token in (match[0] for match in _TOKEN.finditer(text)):
        if token == "\n":
            line += 1
        elif token in "}]":
            open_containers.pop()
        elif open_containers and open_containers[-1][1] is None and member is None:
            member = open_containers[-1][0] + to_pointer([json.loads(token)])
            yield member, line, token
        else:
            path, member = member, None
            if path is None:
                parent, counter = open_containers[-1] if open_containers else ("", None)
                path = parent
                if counter:
                    path, counter[0] = f"{parent}/{counter[0]}", counter[0] + 1
                yield path, line, token
            else:
                yield path, None, token
            if token in "{[":
                open_containers.append((path, [0] if token == "[" else None))


def write(document: Document) -> tuple[bytes, list[Finding]]:
    return encode_text(emit(document, partial(format_json, longest_key=MAX_KEY_LENGTH)), document), []


def format_json(tree: dict[str, Any], longest_key: float = math.inf) -> str:
    return _JsonEmitter(json.encoder.encode_basestring, repr, longest_key).object(tree, "") + "\n"


class _JsonEmitter(Emitter):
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
        separator = ",\n" + inner
        return f"{{\n{inner}{separator.join(parts)}\n{indent}}}"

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
        separator = ",\n" + indent + INDENT
        return f"[\n{indent}{INDENT}{separator.join(parts)}\n{indent}]"
