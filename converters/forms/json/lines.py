"""JSON Lines: a stream with one record on each line."""

import json
import re
from dataclasses import replace
from functools import cached_property
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.text import decode
from rigform.converters.forms.envelope import document_from_tree, plain_tree_from
from rigform.converters.forms.json.comments import strict_json
from rigform.converters.forms.json.reader import JsonNode, JsonSource, parse_strict_json
from rigform.converters.forms.nodes import Node
from rigform.converters.forms.plain import encode_text, tree_to_write
from rigform.schemas.core.codes import BAD_SYNTAX, UNWRITABLE
from rigform.schemas.core.document import Bare, Document, locate
from rigform.schemas.core.findings import DataError, Finding

_RECORD = re.compile(r"[^ \t\r\n](?:[^\n]*[^ \t\r\n])?")


def read(raw: bytes, context: Context) -> Document:
    source = JsonLinesSource(*decode(raw))
    return document_from_tree(plain_tree_from(source.parse(), source), source, context, is_stream=True)


def write(document: Document, bare: Bare | None = None) -> tuple[bytes, list[Finding]]:
    records = tree_to_write(document, bare)
    if not isinstance(records, list):
        cause = "the data is no list" if bare else "it has no place for an envelope"
        fault = UNWRITABLE.finding(f"JSON Lines holds the items of a list, and {cause}", "/data")
        raise DataError(locate(document, [fault]))
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return encode_text("".join([f"{encode(record)}\n" for record in records]), document), []


def _likely_slip(line: str) -> str:
    if strict_json(line) != line:
        return "; JSON Lines has no comments and no trailing commas"
    is_open = line.rstrip().endswith(("[", "{", ","))
    return "; a record must stand alone on one line, and for one JSON value use --from json" * is_open


class JsonLinesSource(JsonSource):
    breaks = re.compile(r"\r?\n")
    cuts = "rigform.converters.forms.json.line_splicing:RecordCuts"

    @cached_property
    def strict_text(self) -> str:
        return self.text

    def rewritten(self, old: Any, new: Any) -> None:
        return None

    def _decode_compiled(self) -> None:
        return None

    def _decode(self, decoder: json.JSONDecoder) -> list[Any]:
        records: list[Any] = []
        for number, line in enumerate(self.text.split("\n"), 1):
            try:
                if line.strip(" \t\r"):
                    records.append(parse_strict_json(line, decoder))
            except DataError as error:
                (fault,) = error.findings
                message = fault.message + (_likely_slip(line) if fault.code == BAD_SYNTAX.code else "")
                path = f"/{len(records)}{fault.path}"
                raise DataError([replace(fault, message=message, line=number, path=path)]) from None
        return records

    def scan(self) -> Node:
        root = Node(0, len(self.text), list)
        root.is_flow = False
        root.children = [JsonNode(self.text, *found.span()) for found in _RECORD.finditer(self.text)]
        return root

    def spliceable(self, document: Document, bare: Bare | None) -> Document | None:
        return super().spliceable(document, bare) if isinstance(document.data, list) else None
