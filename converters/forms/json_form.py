"""JSON, with one row a line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rigform.converters.forms import ReadOptions
from rigform.converters.forms.text import decode_unicode
from rigform.converters.forms.tree import (
    TreeOrigin,
    document_from_tree,
    encode_text,
    fits_one_line,
    too_deep,
    tree_to_write,
)
from rigform.schemas.document import Document
from rigform.schemas.findings import DataError, Finding, data_error, quote
from rigform.schemas.pointer import to_pointer

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\]\n]|[^\s{}\[\],:"]+')
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


@dataclass
class JsonOrigin(TreeOrigin):
    text: str = ""

    def line_texts(self) -> list[str]:
        return self.text.split("\n")

    def scan_positions(self) -> dict[str, int]:
        return dict(_scan(self.text))


class _RepeatedKey(Exception):
    pass


def read(raw: bytes, options: ReadOptions) -> Document:
    text = decode_unicode(raw)
    return document_from_tree(parse_json(text), JsonOrigin(options.file, text=text), options)


def parse_json(text: str) -> Any:
    try:
        tree = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        message = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise data_error("bad-syntax", message, line=error.lineno) from None
    except _RepeatedKey:
        raise _repeated_key_error(text) from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise data_error("bad-syntax", "a number has thousands of digits") from None
    for escapes in re.finditer(r"\\\\|(?:\\u[0-9a-fA-F]{4})+", text) if "\\u" in text else ():
        if re.search("[\ud800-\udfff]", json.loads(f'"{escapes[0]}"')):
            raise data_error(
                "bad-encoding", "an escape gives half of a character", line=text.count("\n", 0, escapes.start()) + 1
            )
    return tree


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise _RepeatedKey
    return result


def _repeated_key_error(text: str) -> DataError:
    seen = set()
    for path, line in _scan(text):
        if path in seen:
            key = quote(path.rpartition("/")[2])
            return data_error("repeated-key", f"the key {key} stands twice in one object", path=path, line=line)
        seen.add(path)
    return data_error("repeated-key", "a key stands twice in one object")


def _scan(text: str) -> Iterator[tuple[str, int]]:
    """The path and line of each value in valid JSON. A member's line is that of its key."""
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
            yield member, line
        else:
            path, member = member, None
            if path is None:
                parent, counter = open_containers[-1] if open_containers else ("", None)
                path = parent
                if counter:
                    path, counter[0] = f"{parent}/{counter[0]}", counter[0] + 1
                yield path, line
            if token in "{[":
                open_containers.append((path, [0] if token == "[" else None))


def write(document: Document) -> tuple[bytes, list[Finding]]:
    return encode_text(format_json(tree_to_write(document)), document), []


def format_json(tree: Any) -> str:
    return _format(tree, "") + "\n"


def _format(value: Any, indent: str) -> str:
    is_top = isinstance(value, dict) and len(indent) <= 2 and bool(value)
    if not is_top and fits_one_line(value):
        return _encode(value)
    inner = indent + "  "
    if isinstance(value, dict):
        lines, brackets = [f"{_encode(key)}: {_format(item, inner)}" for key, item in value.items()], "{}"
    else:
        lines, brackets = [_format(item, inner) for item in value], "[]"
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"
