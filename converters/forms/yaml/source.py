"""A YAML file as a document and its source."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.collector import collector_paused
from rigform.converters.core.system.text import decode
from rigform.converters.forms.envelope import document_from_tree
from rigform.converters.forms.nodes import Node
from rigform.converters.forms.plain import plain_document, plain_tree, unheld_among
from rigform.converters.forms.source import BREAK, TreeText
from rigform.converters.forms.yaml.events import with_events
from rigform.converters.forms.yaml.reader import Parsed, parse_documents, several_documents, with_settled_keys
from rigform.converters.forms.yaml.scalars import HAS_LEADING_ZERO, IS_DATE_IN_YAML_1_1, OTHER_IN_YAML_1_1
from rigform.converters.forms.yaml.writer import YamlEmitter, double_quoted, format_yaml, schema_comment
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import DATA, ENVELOPE_FORMAT, Bare, Document, origin_of, with_origin
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.patching import Patch
from rigform.schemas.core.source import Span, TextEdit
from rigform.schemas.core.values import untagged

_scanner = lazy("rigform.converters.forms.yaml.scanner:Scanner")


def read(raw: bytes, context: Context) -> Document:
    decoded = decode(raw)
    parsed = parse_documents(decoded[0])
    filled = [tree for tree in parsed.documents if tree is not None]
    has_envelope = any(isinstance(tree, dict) and {"rigform", "kind"} <= tree.keys() for tree in filled)
    if filled[1:] and has_envelope and context.kind != DATA:
        raise several_documents(parsed)
    if len(filled) == 1 or len(parsed.documents) == 1:  # To a kind, an empty document beside its own is none.
        document = _document((filled or [None])[0], YamlSource(*decoded), parsed, context)
        if len(parsed.documents) == 1 or document.kind != DATA or not origin_of(document).bare:
            return document
    source = YamlSource(*decoded)
    source.is_stream = True
    return _document(parsed.documents, source, parsed, context)


def _document(tree: Any, source: "YamlSource", parsed: Parsed, context: Context) -> Document:
    source.note_spellings(parsed)
    document = document_from_tree(tree, source, context, is_stream=source.is_stream)
    source.is_kept_by_convert = source.keeps_values and _is_read_in_other_ways(parsed)
    source.heading = schema_comment(document).rstrip("\n")
    if parsed.comment_marks > (source.heading.count("#") if source.text.startswith(source.heading) else 0):
        return source.with_comments_noted(document, "YAML")
    return document


def _is_read_in_other_ways(parsed: Parsed) -> bool:
    """Whether some program reads a value otherwise than rigform does, so that only its own text is sure to keep it."""
    tests = (HAS_LEADING_ZERO, OTHER_IN_YAML_1_1, IS_DATE_IN_YAML_1_1)
    return bool(parsed.odd_keys or parsed.tag_lines) or any(any(map(test, parsed.unquoted)) for test in tests)


class YamlSource(TreeText):
    line_break = BREAK.pattern
    heading = ""
    """The comment that repeats the envelope's `$schema` for editors."""
    has_unquoted_text = True
    is_stream = False
    _has_odd_keys = False

    def note_spellings(self, parsed: Parsed) -> None:
        numbers = {typed: value for typed, value in parsed.unquoted.items() if type(value) in (int, float)}
        self.non_finite = [typed for typed, value in numbers.items() if value - value]
        self.unheld = unheld_among(numbers)
        self.zero_led = list(filter(HAS_LEADING_ZERO, numbers))
        self._has_odd_keys = bool(parsed.odd_keys)
        self.has_other_values = bool(self.non_finite or parsed.odd_keys or parsed.tag_lines)

    def with_settled_keys(self, tree: Any) -> Any:
        return with_settled_keys(tree, keeps_values=self.keeps_values) if self._has_odd_keys else tree

    @cached_property
    def _scanned(self) -> tuple[Node, list[Span], list[Node]]:
        scan = partial(_scanner, self.text, is_stream=self.is_stream, keeps_values=self.keeps_values)
        with collector_paused():
            scanner = with_events(self.text, scan)
        return scanner.root, scanner.comments(), sorted(scanner.aliased, key=lambda node: node.outer)

    def scan(self) -> Node:
        return self._scanned[0]

    @cached_property
    def comments(self) -> list[Span]:
        return self._scanned[1]

    @cached_property
    def anchors(self) -> list[Node]:
        return self._scanned[2]

    def spell(self, scalar: Any, quote: str = "") -> str:
        if isinstance(scalar, str) and quote == "'" and scalar.isprintable():
            return "'" + scalar.replace("'", "''") + "'"
        if isinstance(scalar, str) and quote in ("'", '"'):
            return double_quoted(scalar)
        return YamlEmitter(keeps_values=True).flow(scalar)

    def spell_record(self, record: Any) -> str:
        return format_yaml(record, keeps_values=True).replace("\n", self.newline)

    def unquoted_text(self, path: str, value: Any) -> str | None:
        node = self.node_at(path, follows_aliases=True)
        if not (node and is_same(node.value, plain_tree(value, keeps_values=self.keeps_values))):
            return None
        return None if (typed := (node.target or node).unquoted) in ("", "~", "null") else typed

    def splice(self, edits: Sequence[Edit], edited: Document) -> Patch:
        changes, findings = super().splice(edits, edited)
        heading = schema_comment(edited).rstrip("\n")
        if self.heading not in ("", heading) and self.text.startswith(self.heading):
            end = len(self.heading)
            changes.append(TextEdit(Span(0, end), heading))
            if not heading:  # Its line goes too. A key that is removed right below it takes the first line break.
                end = next((span.end for span, _ in changes if span.start == end), end)
                changes.append(TextEdit(Span(end, self.line_starts[self.line_at(end)]), ""))
        return changes + self._block_kept(changes), findings

    def _block_kept(self, changes: list[TextEdit]) -> list[TextEdit]:
        """Keep the value of a block scalar that gains or loses its last line break, in a text that ends without one."""
        tail, added = len(self.text), ""
        for span, text in sorted(changes, reverse=True):
            if span.end == tail:
                tail, added = span.start, text + added
        if (tail == len(self.text) and not added) or self.text.endswith(("\n", "\r")):
            return []
        blocks = (node for _, node in self.root.walk() if node.style in ("|", ">") and node.end <= tail)
        block = max(blocks, key=lambda node: node.end, default=None)
        if block is None or self.text[block.end : tail].strip(" \t"):
            return []
        if any(span.start < block.end and block.start < span.end for span, _ in changes):
            return []
        if not isinstance(text := untagged(block.value), str):
            return []
        if text.endswith("\n"):
            return [] if added else [TextEdit(Span(len(self.text), len(self.text)), self.newline)]
        header = re.compile(r"[|>][-+0-9]*").match(self.text, block.start)
        assert header
        stripping = TextEdit(Span(*header.span()), header[0].replace("+", "") + "-")
        return [stripping] if added and "-" not in header[0] else []

    def spliceable(self, document: Document, bare: Bare | None) -> Document | None:
        if bare or not self.is_bare:
            return super().spliceable(document, bare)
        if self.is_stream:
            return None
        origin, source = origin_of(document), self
        if notes := tuple(one for one in origin.dropped_on_read if one.path == "/$schema"):
            unlinking = Edit("remove", "/data/$schema", None, "/data")
            changes, _ = self.splice([unlinking], replace(document, data=self._tree_as_read))
            source = YamlSource(*decode(self.content(changes)))
        enveloped = YamlSource(source._with_envelope(document), self.encoding, self.mark)
        enveloped.context, enveloped.kind, enveloped.keeps_values = self.context, self.kind, self.keeps_values
        warnings = origin.read_warnings + notes
        return plain_document(with_origin(document, source=enveloped, bare=None, read_warnings=warnings), None)

    def _with_envelope(self, document: Document) -> str:
        """The text of a bare file, indented under `data`. It has no version, as the file had none."""
        start = self.line_starts[self.line_at(self.root.outer) - 1]
        before, margin = self.text[:start], self.text[start : self.root.outer]
        data = self.text[self.root.outer if margin.strip() else start : self.root.end]
        before += margin.rstrip() + self.newline if margin.strip() else ""
        envelope = format_yaml({"rigform": ENVELOPE_FORMAT, "kind": document.kind}) + "data:\n"
        indented = re.sub(r"(?<![^\r\n])(?=[^\r\n])", "  ", data)
        return before + envelope.replace("\n", self.newline) + indented + self.text[self.root.end :]
