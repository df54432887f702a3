"""A YAML file as a document and its source."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.collector import collector_paused
from rigform.converters.core.system.memo import Memo
from rigform.converters.core.system.text import decode
from rigform.converters.forms.envelope import document_from_tree
from rigform.converters.forms.nodes import Node
from rigform.converters.forms.plain import is_unheld, plain_document, plain_tree
from rigform.converters.forms.source import BREAK, TreeText
from rigform.converters.forms.yaml.events import with_events
from rigform.converters.forms.yaml.reader import parse_yaml
from rigform.converters.forms.yaml.scalars import is_decimal, plain_scalar
from rigform.converters.forms.yaml.scanner import Scanner
from rigform.converters.forms.yaml.writer import YamlEmitter, double_quoted, format_yaml, schema_comment
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import ENVELOPE_FORMAT, Bare, Document, origin_of, with_origin
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.patching import Patch
from rigform.schemas.core.source import Span, TextEdit


def read(raw: bytes, context: Context) -> Document:
    source, unquoted = YamlSource(*decode(raw)), Memo(plain_scalar)
    tree, comment_marks = parse_yaml(source.text, unquoted)
    source.non_finite = frozenset(typed for typed, value in unquoted.items() if type(value) is str and value != typed)
    extremes = [*source.non_finite, *(typed for typed, value in unquoted.items() if value == 0)]
    source.unheld = frozenset(typed for typed in extremes if is_decimal(typed) and is_unheld(typed, float(typed)))
    document = document_from_tree(tree, source, context)
    source.heading = schema_comment(document.schema_link).rstrip("\n") if document.schema_link else ""
    if comment_marks > (source.heading.count("#") if source.text.startswith(source.heading) else 0):
        return source.with_comments_noted(document, "YAML")
    return document


class YamlSource(TreeText):
    line_break = BREAK.pattern
    heading = ""
    """The comment that repeats the envelope's `$schema` for editors."""
    non_finite: frozenset[str] = frozenset()
    """The unquoted scalars, such as `.inf`, that were read as a non-finite number's name."""
    unheld: frozenset[str] = frozenset()

    @cached_property
    def _scanned(self) -> tuple[Node, list[Span], list[Node]]:
        with collector_paused():
            scanner = with_events(self.text, partial(Scanner, self.text))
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
        if isinstance(scalar, str) and quote in ("'", '"'):
            return (
                "'" + scalar.replace("'", "''") + "'"
                if quote == "'" and scalar.isprintable()
                else double_quoted(scalar)
            )
        return str(YamlEmitter().row(scalar))

    def unquoted_text(self, path: str, value: Any) -> str | None:
        node = self.node_at(path, follows_aliases=True)
        typed = (node.target or node).unquoted if node and is_same(node.value, plain_tree(value)) else None
        return None if typed in ("", "~", "null") else typed

    def non_finite_spellings(self) -> dict[str, str]:
        return self._places_of(self.non_finite)

    def unheld_numbers(self) -> dict[str, str]:
        return self._places_of(self.unheld)

    def _places_of(self, wanted: frozenset[str]) -> dict[str, str]:
        typed = ((steps, (node.target or node).unquoted) for steps, node in self.root.walk()) if wanted else ()
        return {self.path_of(steps): text for steps, text in typed if text in wanted}

    def splice(self, edits: Sequence[Edit], edited: Document) -> Patch:
        changes, findings = super().splice(edits, edited)
        heading = schema_comment(edited.schema_link).rstrip("\n") if edited.schema_link else ""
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
        if block.value.endswith("\n"):
            return [] if added else [TextEdit(Span(len(self.text), len(self.text)), self.newline)]
        header = re.compile(r"[|>][-+0-9]*").match(self.text, block.start)
        assert header
        stripping = TextEdit(Span(*header.span()), header[0].replace("+", "") + "-")
        return [stripping] if added and "-" not in header[0] else []

    def spliceable(self, document: Document, bare: Bare | None) -> Document | None:
        if bare or not self.is_bare:
            return super().spliceable(document, bare)
        origin, source = origin_of(document), self
        if notes := tuple(one for one in origin.dropped_on_read if one.path == "/$schema"):
            unlinking = Edit("remove", "/data/$schema", None, "/data")
            changes, _ = self.splice([unlinking], replace(document, data=self._tree_as_read))
            source = YamlSource(*decode(self.content(changes)))
        enveloped = YamlSource(source._with_envelope(document), self.encoding, self.mark)
        enveloped.context, enveloped.kind = self.context, self.kind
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
