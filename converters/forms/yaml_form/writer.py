"""Emit a plain tree as YAML, with one row a line."""

import json
import re
from collections.abc import Callable
from typing import Any

from rigform.converters.forms.tree import fits_one_line
from rigform.converters.memo import Memo

_PLAIN = re.compile(r"[A-Za-z_$](?:[A-Za-z0-9_./ -]*[A-Za-z0-9_./-])?")
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def schema_comment(link: str) -> str:
    """The line from which YAML editors take a schema."""
    return f"# yaml-language-server: $schema={link}\n" if link.isprintable() else ""


def format_text(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _RESERVED:
        return text
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def _format_float(number: float) -> str:
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")  # Without a point, YAML 1.1 reads text.


class Emitter:
    def __init__(self) -> None:
        self._texts = Memo(format_text)
        self._lines: list[str] = []
        self._formats: dict[type, Callable[[Any], str]] = {
            str: self._texts.__getitem__,
            int: str,
            float: _format_float,
            bool: lambda value: "true" if value else "false",
            type(None): lambda value: "null",
            list: self._flow_list,
            dict: self._flow_object,
        }

    def flow(self, value: Any) -> str:
        """A value on one line."""
        return self._formats[type(value)](value)

    def block(self, value: dict[str, Any] | list[Any], first_indent: str = "", indent: str = "") -> str:
        self._lines = []
        self._block(value, first_indent, indent)
        return "\n".join(self._lines) + "\n"

    def _flow_list(self, items: list[Any]) -> str:
        formats = self._formats
        return "[" + ", ".join([formats[type(item)](item) for item in items]) + "]"

    def _flow_object(self, fields: dict[str, Any]) -> str:
        formats, texts = self._formats, self._texts
        return "{" + ", ".join([f"{texts[key]}: {formats[type(item)](item)}" for key, item in fields.items()]) + "}"

    def _block(self, value: dict[str, Any] | list[Any], lead: str, indent: str) -> None:
        """`lead` starts the first line, where the dash of a list may stand in place of the indent."""
        lines, inner = self._lines, indent + "  "
        if isinstance(value, list):
            for item in value:
                if fits_one_line(item):
                    lines.append(f"{lead}- {self.flow(item)}")
                else:
                    self._block(item, lead + "- ", inner)
                lead = indent
            return
        for key, item in value.items():
            is_top = not indent and isinstance(item, dict) and bool(item)
            if not is_top and fits_one_line(item):
                lines.append(f"{lead}{self._texts[key]}: {self.flow(item)}")
            else:
                lines.append(f"{lead}{self._texts[key]}:")
                self._block(item, inner, inner)
            lead = indent


def format_yaml(tree: dict[str, Any]) -> str:
    return Emitter().block(tree)
