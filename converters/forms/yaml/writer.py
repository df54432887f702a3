"""Emit a plain tree as YAML, with one row a line."""

import json
import re
from typing import Any

from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.forms.emitting import INDENT, Emitter, NotPlain, emit
from rigform.converters.forms.plain import encode_text
from rigform.schemas.core.document import Bare, Document
from rigform.schemas.core.findings import Finding

_PLAIN = re.compile(r"[A-Za-z_$](?:[A-Za-z0-9_./ -]*[A-Za-z0-9_./-])?")
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def schema_comment(link: str) -> str:
    """The line from which YAML editors take a schema."""
    return f"# yaml-language-server: $schema={link}\n" if link.isprintable() else ""


def format_text(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _RESERVED:
        return text
    return double_quoted(text)


def double_quoted(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def _format_float(number: float) -> str:
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")  # Without a point, YAML 1.1 reads text.


class YamlEmitter(Emitter):
    def __init__(self) -> None:
        super().__init__(format_text, _format_float, MAX_KEY_LENGTH)
        self.lines: list[str] = []

    def row(self, value: Any, depth: int = 0) -> str | None:
        """The value on one line, or None if it has an object inside it."""
        scalars, parts = self._scalars, []
        if type(value) is not dict and type(value) is not list:
            return scalars[type(value)](value)
        if depth >= MAX_DEPTH:
            raise NotPlain
        if isinstance(value, list):
            for item in value:
                kind = type(item)
                text = None if kind is dict else self.row(item, depth + 1) if kind is list else scalars[kind](item)
                if text is None:
                    return None
                parts.append(text)
            return f"[{', '.join(parts)}]"
        keys = self._keys
        for key, item in value.items():
            kind = type(item)
            text = None if kind is dict else self.row(item, depth + 1) if kind is list else scalars[kind](item)
            if text is None:
                return None
            parts.append(keys[key] + text)
        return f"{{{', '.join(parts)}}}"

    def block(self, value: dict[str, Any] | list[Any], lead: str, depth: int) -> None:
        """`lead` starts the first line, where the dash of a list may stand in place of the indent."""
        if depth >= MAX_DEPTH:
            raise NotPlain
        lines, indent = self.lines, INDENT * depth
        if isinstance(value, list):
            for item in value:
                if text := self.row(item, depth + 1):
                    lines.append(f"{lead}- {text}")
                else:
                    self.block(item, lead + "- ", depth + 1)
                lead = indent
            return
        for key, item in value.items():
            is_top = not depth and type(item) is dict and bool(item)
            if not is_top and (text := self.row(item, depth + 1)):
                lines.append(f"{lead}{self._keys[key]}{text}")
            else:
                lines.append(lead + self._keys[key].rstrip())
                self.block(item, indent + INDENT, depth + 1)
            lead = indent


def format_yaml(tree: Any) -> str:
    emitter = YamlEmitter()
    if not (tree and isinstance(tree, dict | list)):
        return f"{emitter.row(tree)}\n"
    emitter.block(tree, "", 0)
    return "\n".join(emitter.lines) + "\n"


def write(document: Document, bare: Bare | None = None) -> tuple[bytes, list[Finding]]:
    heading = schema_comment(document.schema_link) if document.schema_link else ""
    return encode_text(heading + emit(document, bare, format_yaml), document), []
