"""A JSON file as a document and its source."""

import json
import re
from functools import cached_property
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.limits import MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.core.system.text import decode, line_at
from rigform.converters.forms.envelope import document_from_tree, plain_tree_from
from rigform.converters.forms.json.comments import comments_in, strict_json
from rigform.converters.forms.nodes import Node
from rigform.converters.forms.plain import brackets_too_deep, plain_tree, unheld_among
from rigform.converters.forms.slips import slip_at
from rigform.converters.forms.source import TreeText
from rigform.schemas import compiled
from rigform.schemas.core.codes import BAD_ENCODING, BAD_SYNTAX, REPEATED_KEY
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.core.integers import TOO_LONG, TOO_MANY_DIGITS
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.memo import Memo
from rigform.schemas.core.pointer import to_pointer
from rigform.schemas.core.source import Span, past
from rigform.schemas.core.values import SURROGATE, json_text

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_TOKEN = re.compile(rf'{_STRING}|[^\s{{}}\[\],:"]+')
_BETWEEN = re.compile(r"[\s,:]*")
_FLAT = rf'[\[{{](?:[^][{{}}"]++|{_STRING})*+[]}}]'
_VALUE = rf"(?P<value>{_STRING}|{_FLAT}|[\[{{]|[^\s,]+)"
"""A scalar, a list or an object of scalars, or the bracket that opens any other value."""
_ITEM = re.compile(rf"[\s,]*+{_VALUE}")
_FIELD = re.compile(rf"[\s,]*+(?P<key>{_STRING})[\s:]*+{_VALUE}")
_DECODER = json.JSONDecoder()
_CONTAINERS = {"{": dict, "[": list}
_rewritten = lazy("rigform.converters.forms.json.regular:rewritten")


class JsonNode(Node):
    """The values in it are found when they are asked for, and skipped at the speed of the decoder."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.lead = self.opening = self.outer = self.start = start  # A file has very many, so this calls nothing.
        self._text, self.end, self.container = text, end, _CONTAINERS.get(first := text[start])
        if first == '"':
            self.style = first

    @cached_property
    def value(self) -> Any:
        return plain_tree(_DECODER.raw_decode(self._text, self.start)[0])

    @cached_property
    def children(self) -> list[Node]:
        return list(self.members.values())

    @cached_property
    def own(self) -> dict[str, Node]:
        return self.members

    @cached_property
    def members(self) -> dict[str, Node]:
        members: dict[str, Node] = {}
        text, position, closing = self._text, self.start + 1, self.end - 1
        match_entry = (_FIELD if self.container is dict else _ITEM).match
        while self.container and (found := match_entry(text, position, closing)):
            start, position = found.span("value")
            if text[start] in "[{" and position == start + 1:
                position = _DECODER.raw_decode(text, start)[1]
            child = JsonNode(text, start, position)
            if self.container is dict:
                child.key_span = span = tuple.__new__(Span, found.span("key"))
                child.lead, child.key = span[0], json.loads(key) if "\\" in (key := found["key"]) else key[1:-1]
            members[str(len(members)) if child.key is None else child.key] = child
        self.own = members  # Spares a second call.
        return members


class JsonSource(TreeText):
    @cached_property
    def comments(self) -> list[Span]:
        return comments_in(self.text) if self.strict_text is not self.text else []

    @cached_property
    def strict_text(self) -> str:
        return strict_json(self.text)

    def parse(self) -> Any:
        """Read the text as a tree. Raises DataError."""
        if found := self._decode_compiled():
            self.strict_text, self.is_known_plain = self.text, True
            return found[0]
        floats: Memo[str, float] = Memo(float)
        tree = self._decode(json.JSONDecoder(object_pairs_hook=_object, parse_float=floats.__getitem__))
        self.unheld = unheld_among(floats)
        return tree

    def _decode_compiled(self) -> tuple[Any] | None:
        return compiled.codecs.read_json(self.text, MAX_DEPTH, MAX_KEY_LENGTH, _unescaped) if compiled.codecs else None

    def _decode(self, decoder: json.JSONDecoder) -> Any:
        """Comments are looked for only after a fault, so plain JSON does not pay for them."""
        try:
            tree = parse_strict_json(self.text, decoder)
        except DataError as error:
            if error.findings[0].code != BAD_SYNTAX.code or self.strict_text == self.text:
                raise
            return parse_strict_json(self.strict_text, decoder)
        self.strict_text = self.text
        return tree

    def scan(self) -> Node:
        text = self.strict_text
        return JsonNode(text, past(_BETWEEN, text, 0), len(text.rstrip()))

    def rewritten(self, old: Any, new: Any) -> str | None:
        text: str | None = _rewritten(self.text, old, new)
        return text

    def spell(self, scalar: Any, quote: str = "") -> str:
        return json_text(scalar)


class _RepeatedKey(Exception):
    pass


def read(raw: bytes, context: Context) -> Document:
    source = JsonSource(*decode(raw))
    tree = source.parse()
    try:
        document = _document_of(tree, source, context)
    except RecursionError:  # The decoder only just got through it.
        raise brackets_too_deep(re.sub(_STRING, "", source.strict_text)) from None
    return source.with_comments_noted(document, "JSONC") if source.comments else document


def _document_of(tree: Any, source: JsonSource, context: Context) -> Document:
    if isinstance(tree, dict) and "rigform" not in tree:
        for dialect in context.scope.registry.dialects:
            document: Document | None = dialect.read(tree, source, context) if dialect.form == "json" else None
            if document:
                return document
    return document_from_tree(plain_tree_from(tree, source), source, context)


def parse_strict_json(text: str, decoder: json.JSONDecoder) -> Any:
    try:
        tree = decoder.decode(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}{_likely_slip(text, error.pos)}"
        raise data_error(BAD_SYNTAX, f"not valid JSON: {cause}", line=error.lineno) from None
    except _RepeatedKey:
        raise _repeated_key_error(text) from None
    except RecursionError:
        raise brackets_too_deep(re.sub(_STRING, "", text)) from None
    except ValueError:
        long = (token for token in _TOKEN.finditer(text) if re.fullmatch(rf"-?\d{{{TOO_MANY_DIGITS},}}", token[0]))
        line = next((line_at(text, token.start()) for token in long), None)
        raise data_error(BAD_SYNTAX, TOO_LONG, line=line) from None
    for escapes in re.finditer(r"\\\\|(?:\\u[0-9a-fA-F]{4})+", text) if "\\u" in text else ():
        if SURROGATE.search(json.loads(f'"{escapes[0]}"')):
            raise data_error(BAD_ENCODING, "an escape gives half of a character", line=line_at(text, escapes.start()))
    return tree


def _likely_slip(text: str, position: int) -> str:
    before, after = text[max(position - 200, 0) : position], text[position : position + 40]
    follows_object = after.startswith("{") and re.search(r"\}\s*\n\s*\Z", before)
    if follows_object and text.lstrip().partition("\n")[0].rstrip().endswith("}"):
        return "; if each line is a record, use --from jsonl"
    if after.startswith("#"):
        return "; a comment in JSON starts with //"
    if after.startswith("/*") and "*/" not in text[position + 2 :]:
        return "; this comment is never closed"
    split = re.search(r"-?\d+,\Z", before)
    return comma_hint(split[0] + after) if split and after[:1].isdigit() else slip_at(text, position)


def _unescaped(string: str) -> str | None:
    text: str = _DECODER.decode(string)
    return None if SURROGATE.search(text) else text


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) != len(pairs):
        raise _RepeatedKey
    return result


def _repeated_key_error(text: str) -> DataError:
    """Find the repeated key by tokens, since what follows the key may not be JSON."""
    steps: list[str | int] = []
    seen: list[set[str]] = []
    for token in re.finditer(rf"({_STRING})(\s*:)?|[][{{}},]", text):
        if token[0] in "[{":
            steps.append(0 if token[0] == "[" else "")
            seen.append(set())
        elif token[0] in "]}":
            del steps[-1], seen[-1]
        elif token[0] == "," and isinstance(steps[-1], int):
            steps[-1] += 1
        elif token[2]:
            steps[-1] = key = json.loads(token[1])
            if key in seen[-1]:
                message = f"the key {quote(key)} stands twice in one object"
                return data_error(REPEATED_KEY, message, path=to_pointer(steps), line=line_at(text, token.start()))
            seen[-1].add(key)
    return data_error(REPEATED_KEY, "a key stands twice in one object")
