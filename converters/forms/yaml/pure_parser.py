"""Make ruamel.yaml's pure parser read tabs and unusual line breaks as its C parser does, which not everyone has."""

import math
import re
from functools import cached_property
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner

_UNUSUAL_BREAKS = "\x85\u2028\u2029"


class _Reader(Reader):
    """The scanner decides by `peek` and copies text by `prefix`, so a tab inside a value stays one."""

    indent: float = math.inf
    """The column from which a tab that leads its line is no indentation."""
    is_quoted = False

    @cached_property
    def _leading(self) -> set[int]:
        runs = re.finditer(rf"(?<![^\r\n{_UNUSUAL_BREAKS}])[ \t]+", self.buffer)
        return {position for run in runs if "\t" in run[0] for position in range(*run.span())}

    def peek(self, index: int = 0) -> str:
        char, position = super().peek(index), self.pointer + index
        if char != "\t" or self.is_quoted or (position in self._leading and self.column + index < self.indent):
            return char
        return " "

    def forward(self, length: int = 1) -> None:
        for _ in range(length):
            super().forward()
            if self.buffer[self.pointer - 1] in _UNUSUAL_BREAKS:
                self.line, self.column = self.line + 1, 0


class _Scanner(Scanner):
    def scan_plain_spaces(self, indent: Any, start_mark: Any) -> Any:
        self.reader.indent = indent
        spaces = super().scan_plain_spaces(indent, start_mark)
        self.reader.indent = math.inf
        return spaces

    def scan_flow_scalar(self, style: Any) -> Any:
        """Inside quotes, ruamel.yaml knows tabs itself."""
        self.reader.is_quoted = True
        token = super().scan_flow_scalar(style)
        self.reader.is_quoted = False
        return token


def pure_parser(text: str) -> YAML:
    parser = YAML(typ="safe", pure=True)
    if re.search(f"[\t{_UNUSUAL_BREAKS}]", text):
        parser.Reader, parser.Scanner = _Reader, _Scanner
    return parser
