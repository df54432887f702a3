"""Build a plain tree from ruamel.yaml's events.

Its own loader is ten times slower, forgets how `16.10` was typed, and crashes on deep nesting.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from rigform.converters.forms.tree import TreeOrigin, bad_key, too_deep
from rigform.converters.forms.yaml_form.rows import ROW_ALIAS, lift_rows
from rigform.converters.forms.yaml_form.scalars import plain_scalar
from rigform.converters.limits import MAX_ALIASED_VALUES, MAX_DEPTH, MAX_KEY_LENGTH
from rigform.converters.memo import Memo
from rigform.schemas.findings import DataError, data_error, quote
from rigform.schemas.pointer import to_pointer

try:
    from _ruamel_yaml import CParser  # type: ignore[import-not-found]
except ImportError:
    CParser = None

Result = TypeVar("Result")
NextEvent = Callable[[], Any]

_STANDARD_TAG = "tag:yaml.org,2002:"


def with_events(text: str, consume: Callable[[NextEvent], Result]) -> Result:
    """The C parser refuses some valid YAML, such as `{p: C:/x}`, so the pure one gets a second try."""
    if CParser is not None:
        try:
            return consume(CParser(text).get_event)
        except YAMLError:
            pass
    try:
        events = YAML(typ="safe", pure=True).parse(text)
        return consume(lambda: next(events, None))
    except YAMLError as error:
        raise _syntax_error(error, text) from None
    except (AssertionError, OverflowError, ValueError) as error:
        raise data_error("bad-syntax", f"not valid YAML: {str(error)[:200]}") from None


def _syntax_error(error: Any, text: str) -> DataError:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        return data_error("bad-syntax", f"not valid YAML: {str(error).splitlines()[0]}", line=line)
    cause = ", ".join(part for part in (error.context, error.problem) if part)
    return data_error("bad-syntax", f"not valid YAML: {cause}, at column {mark.column + 1}", line=mark.line + 1)


def _error_at(event: Any, code: str, message: str) -> DataError:
    return data_error(code, message, line=event.start_mark.line + 1)


class _Builder:
    def __init__(self, next_event: NextEvent, lifted_rows: list[dict[str, Any]]) -> None:
        self.next_event = next_event
        self.hashes_in_scalars = 0
        self._plain = Memo(plain_scalar)
        self.lifted_rows = lifted_rows[::-1]
        self._usual_keys: set[str] = set()
        self._anchors: dict[str, Any] = {}
        self._aliased_values = 0

    def document(self) -> Any:
        trees: list[Any] = []
        while (event := self.next_event()) is not None:
            if type(event) is DocumentStartEvent:
                tree = self._value(self.next_event(), 0)
                if tree is not None and trees:
                    raise _error_at(event, "several-documents", "a second YAML document starts here; a file holds one")
                trees += [] if tree is None else [tree]
        if not trees:
            raise data_error("empty-file", "the file holds no data")
        return trees[0]

    def _value(self, event: Any, depth: int) -> Any:
        event_type = type(event)
        if event_type is AliasEvent:
            return self._alias(event, depth)
        if event_type is ScalarEvent:
            value = self._scalar(event)
        elif depth >= MAX_DEPTH:
            raise too_deep(line=event.start_mark.line + 1)
        elif event.ctag is not None and str(event.ctag) not in ("!", f"{_STANDARD_TAG}map", f"{_STANDARD_TAG}seq"):
            raise _unknown_tag(event)
        else:
            value = self._mapping(depth + 1) if event_type is MappingStartEvent else self._sequence(depth + 1)
        if event.anchor is not None:
            self._anchors[event.anchor] = value
        return value

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if "#" in text:
            self.hashes_in_scalars += text.count("#")
        if event.style == '"' and not text.isascii():
            text = _whole_characters(event)
        if event.ctag is None:
            return text if event.style else self._plain[text]
        tag = str(event.ctag).removeprefix(_STANDARD_TAG)
        if tag in ("!", "str"):
            return text
        if tag in ("int", "float", "bool", "null"):
            return self._plain[text]
        raise _unknown_tag(event)

    def _sequence(self, depth: int) -> list[Any]:
        items = []
        while type(event := self.next_event()) is not SequenceEndEvent:
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        next_event, plain, usual_keys = self.next_event, self._plain, self._usual_keys
        while type(event := next_event()) is not MappingEndEvent:
            if type(event) is not ScalarEvent:
                raise _error_at(event, "wrong-type", "a key must be plain text")
            # A key is taken as typed, so that 0x4e1a2c8 stays what it was.
            key = event.value if event.value in usual_keys and not event.anchor else self._key(event, depth)
            if key in fields:
                raise _error_at(event, "repeated-key", f"the key {quote(key)} stands twice in one object")
            held = next_event()
            if key == "<<" and not event.style:
                merged = _merge(self._value(held, depth), event) | merged
            elif type(held) is ScalarEvent and not (held.style or held.ctag or held.anchor or "#" in held.value):
                fields[key] = plain[held.value]
            else:
                fields[key] = self._value(held, depth)
        return merged | fields if merged else fields

    def _key(self, event: Any, depth: int) -> str:
        key = _whole_characters(event)
        if len(key) > MAX_KEY_LENGTH:
            raise bad_key(key, line=event.start_mark.line + 1)
        if "#" in key or event.anchor:
            self._value(event, depth)
        else:
            self._usual_keys.add(key)
        return key

    def _alias(self, event: Any, depth: int) -> Any:
        if self.lifted_rows and event.anchor == ROW_ALIAS and depth < MAX_DEPTH:
            return self.lifted_rows.pop()
        if event.anchor not in self._anchors:
            raise _error_at(event, "bad-syntax", f"the alias *{event.anchor} has no finished anchor before it")
        level = [self._anchors[event.anchor]]
        while level:
            self._aliased_values += len(level)
            depth += 1
            if self._aliased_values > MAX_ALIASED_VALUES:
                raise _error_at(event, "too-large", f"aliases expand to more than {MAX_ALIASED_VALUES:,} values")
            if depth > MAX_DEPTH + 1:
                raise too_deep(line=event.start_mark.line + 1)
            containers = (value for value in level if isinstance(value, dict | list))
            level = [item for value in containers for item in (value.values() if isinstance(value, dict) else value)]
        return deepcopy(self._anchors[event.anchor])  # Or an edit in one place would show in the others.


def _whole_characters(event: Any) -> str:
    """Escapes may spell a character as a surrogate pair, as in JSON."""
    try:
        return str(event.value.encode("utf-16", errors="surrogatepass").decode("utf-16"))
    except UnicodeDecodeError:
        raise _error_at(event, "bad-encoding", "an escape gives half of a character") from None


def _unknown_tag(event: Any) -> DataError:
    return _error_at(event, "wrong-type", f"rigform does not read the YAML tag {quote(str(event.ctag))}")


def _merge(sources: Any, event: Any) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise _error_at(event, "wrong-type", f"<< merges objects, and {quote(source)} is not one")
        merged = source | merged
    return merged


def parse_yaml(text: str) -> tuple[Any, int]:
    """The tree, and the number of `#` characters that belong to comments."""

    def build(rows: list[dict[str, Any]], next_event: NextEvent) -> tuple[Any, int]:
        builder = _Builder(next_event, rows)
        tree = builder.document()
        if builder.lifted_rows:
            raise YAMLError
        return tree, text.count("#") - builder.hashes_in_scalars

    lighter_text, rows = lift_rows(text)
    if rows and CParser is not None:
        with suppress(YAMLError, DataError):  # What is wrong is best said of the text as typed.
            return build(rows, CParser(lighter_text).get_event)
    return with_events(text, partial(build, []))


def _walk(next_event: NextEvent, event: Any, path: str, line: int) -> Iterator[tuple[str, int, Any]]:
    """The path, line and first event of each value. A member's line is that of its key."""
    yield path, line, event
    if type(event) is MappingStartEvent:
        while type(key := next_event()) is not MappingEndEvent:
            yield from _walk(next_event, next_event(), path + to_pointer([key.value]), key.start_mark.line + 1)
    elif type(event) is SequenceStartEvent:
        index = 0
        while type(item := next_event()) is not SequenceEndEvent:
            yield from _walk(next_event, item, f"{path}/{index}", item.start_mark.line + 1)
            index += 1


@dataclass
class YamlOrigin(TreeOrigin):
    text: str = ""

    @cached_property
    def _values(self) -> dict[str, tuple[int, str | None]]:
        """Each value's line, and its text if it is an unquoted scalar."""

        def scan(next_event: NextEvent) -> dict[str, tuple[int, str | None]]:
            values = {}
            while (event := next_event()) is not None:
                if type(event) in (MappingStartEvent, SequenceStartEvent):
                    for path, line, first in _walk(next_event, event, "", event.start_mark.line + 1):
                        values[path] = line, first.value if type(first) is ScalarEvent and not first.style else None
            return values

        return with_events(self.text, scan)

    def line_texts(self) -> list[str]:
        return self.text.split("\n")

    def scan_positions(self) -> dict[str, int]:
        return {path: line for path, (line, _) in self._values.items()}

    def spelling_of(self, path: str) -> str | None:
        spelling = self._values.get(path, (0, None))[1]
        return None if spelling in ("", "~", "null") else spelling
