"""Build a plain tree from ruamel.yaml's events.

That library's own loader is ten times slower, forgets how `16.10` was typed, and crashes on deep nesting.
"""

import math
import re
from functools import cached_property, partial
from typing import Any

from ruamel.yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from rigform.converters.core.system.limits import MAX_ALIASED_VALUES, MAX_DEPTH, MAX_KEY_LENGTH, TEXT_PER_ALIASED_VALUE
from rigform.converters.core.system.text import line_at
from rigform.converters.forms.plain import bad_key, plain_tree, too_deep
from rigform.converters.forms.source import BREAK
from rigform.converters.forms.yaml.events import NextEvent, with_events
from rigform.converters.forms.yaml.scalars import (
    OTHER_IN_YAML_1_1,
    LongInteger,
    exact_value,
    plain_scalar,
    scalar_value,
)
from rigform.schemas.core import codes
from rigform.schemas.core.copying import copied
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.core.integers import TOO_LONG
from rigform.schemas.core.memo import Memo
from rigform.schemas.core.rules import Rule
from rigform.schemas.core.values import STANDARD_TAG, Tagged, real_key, spelt_key, untagged

_STANDARD_TAGS = {STANDARD_TAG + name for name in "map seq str int float bool null binary".split()}
_DIGITS = re.compile(r"[0-9]+(?:[eE][-+]?[0-9]+)?(?![^\s,}])")


def _error_at(event: Any, rule: Rule, message: str) -> DataError:
    return data_error(rule, message, line=_line_of(event))


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1


class Parsed:
    """The documents of a text, and what was noticed in building them."""

    def __init__(self, text: str, next_event: NextEvent) -> None:
        self.documents: list[Any] = []
        """Each key that is not text is a `SpeltKey` still."""
        self.lines: list[int] = []
        """Where each document starts."""
        self.comment_marks = text.count("#")
        """The number of `#` characters that belong to comments."""
        self.unquoted = Memo(plain_scalar)
        """The value of each unquoted scalar, by its text."""
        self.odd_keys: set[str] = set()
        """The unquoted keys that YAML does not read as text."""
        self.tag_lines: list[int] = []
        """Where a tag gives a value that JSON lacks."""
        self._text = text
        self._usual_keys: dict[str, str] = {}
        """Each gives itself, so that all objects share one string."""
        self._anchors: dict[str, Any] = {}
        self._aliased_values = 0
        for event in iter(next_event, None):
            if type(event) is DocumentStartEvent:
                self._next_event = partial(_same_in_yaml_1_1, next_event) if event.version == (1, 1) else next_event
                self._anchors.clear()
                self.lines.append(_line_of(event))
                self.documents.append(self._value(self._next_event(), 0))
        if not self.documents:
            raise data_error(codes.EMPTY_FILE, "the file holds no data")

    def _value(self, event: Any, depth: int) -> Any:
        event_type = type(event)
        if event_type is AliasEvent:
            return self._alias(event, depth)
        if event.anchor is not None:  # From here on, the name means this value, until a later one takes it.
            self._anchors.pop(event.anchor, None)
        is_mapping = event_type is MappingStartEvent
        if event_type is ScalarEvent:
            value = self._scalar(event)
        elif depth >= MAX_DEPTH:
            raise too_deep(line=_line_of(event))
        else:
            tag = own_tag(event) if event.ctag is not None else None
            depth += 2 if tag else 1  # A tag is one more level for whatever walks the tree.
            value = self._mapping(depth) if is_mapping else self._sequence(depth)
            if tag:
                self.tag_lines.append(_line_of(event))
                value = Tagged(tag, value)
        if event.anchor is not None:
            self._anchors.setdefault(event.anchor, value)
        return value

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if "#" in text:
            self.comment_marks -= text.count("#")
        if event.ctag is None and not event.style:
            return self.unquoted[text]
        try:
            value = scalar_value(text, event.style, event.ctag and str(event.ctag))
        except UnicodeDecodeError:
            raise _error_at(event, codes.BAD_ENCODING, "an escape gives half of a character") from None
        except ValueError:
            message = f"{quote(text)} does not suit its tag {quote(str(event.ctag))}"
            raise _error_at(event, codes.WRONG_TYPE, message) from None
        if isinstance(value, Tagged | bytes):
            self.tag_lines.append(_line_of(event))
        return self.unquoted[text] if type(value) is float and not math.isfinite(value) else value

    def _sequence(self, depth: int) -> list[Any]:
        items, next_event, plain = [], self._next_event, self.unquoted
        while type(event := next_event()) is not SequenceEndEvent:
            if type(event) is ScalarEvent and not (event.style or event.ctag or event.anchor or "#" in event.value):
                items.append(plain[event.value])
            else:
                items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        merged: dict[str, Any] | None = None
        next_event, plain, usual_keys = self._next_event, self.unquoted, self._usual_keys
        while type(event := next_event()) is not MappingEndEvent:
            is_usual = type(event) is ScalarEvent and not (event.anchor or event.ctag)
            key = (is_usual and usual_keys.get(event.value)) or self._key(event, depth)
            if key in fields:
                raise _error_at(event, codes.REPEATED_KEY, f"the key {quote(key)} stands twice in one object")
            held = next_event()
            if key == "<<" and type(event) is ScalarEvent and not (event.style or event.ctag):
                if merged is not None:  # Readers disagree on which of the two wins.
                    message = "the key '<<' stands twice in one object; merge a list, as in `<<: [*a, *b]`"
                    raise _error_at(event, codes.REPEATED_KEY, message)
                merged = _merge(self._value(held, depth), event)
            elif type(held) is ScalarEvent and not (held.style or held.ctag or held.anchor or "#" in held.value):
                fields[key] = plain[held.value]
            else:
                fields[key] = self._value(held, depth)
        return merged | fields if merged else fields

    def _key(self, event: Any, depth: int) -> str:
        is_unquoted = type(event) is ScalarEvent and not (event.style or event.ctag)
        if is_unquoted and not event.value:
            raise _error_at(event, codes.WRONG_TYPE, "a key is missing")
        if is_unquoted and len(event.value) > MAX_KEY_LENGTH:
            raise bad_key(event.value, line=_line_of(event))
        value = plain_scalar(event.value) if is_unquoted and not event.anchor else self._value(event, depth)
        if isinstance(untagged(value), dict | list):
            raise _error_at(event, codes.WRONG_TYPE, "rigform does not read a list or an object as a key")
        key = spelt_key(exact_value(event.value) if is_unquoted else value)
        if len(key) > MAX_KEY_LENGTH:
            raise bad_key(key, line=_line_of(event))
        if is_unquoted and _DIGITS.match(key) and (split := self._split_number(event)):
            raise _error_at(event, codes.DECIMAL_COMMA, "a comma ends a value" + comma_hint(split))
        if is_unquoted and not event.anchor:
            self.comment_marks -= key.count("#")
        if type(value) is not str:
            self.odd_keys.add(key)
        elif is_unquoted and "#" not in key and not _DIGITS.match(key):
            self._usual_keys[key] = key
        return key

    def _split_number(self, key: Any) -> str | None:
        """Find a number that a comma has split: in `{x: 1,5}`, the 5 is a key without a value."""
        line, column = self._lines[min(key.start_mark.line, len(self._lines) - 1)], key.start_mark.column
        whole = re.search(r"-?[0-9]+,\Z", line[max(column - 40, 0) : column])
        fraction = re.match(r"[0-9]+(?:[eE][-+]?[0-9]+)?(?=\s*(?:[,}]|\Z))", line[column : column + 40])
        return whole[0] + fraction[0] if whole and fraction else None

    @cached_property
    def _lines(self) -> list[str]:
        return BREAK.split(self._text)

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise _error_at(event, codes.BAD_SYNTAX, f"the alias *{event.anchor} has no finished anchor before it")
        original = self._anchors[event.anchor]
        self._aliased_values += _weight(original, depth, event)
        if self._aliased_values > MAX_ALIASED_VALUES:
            raise _error_at(event, codes.TOO_LARGE, f"aliases expand to more than {MAX_ALIASED_VALUES:,} values")
        return copied(original)  # Or an edit in one place would show in the others.


def _weight(value: Any, depth: int, alias: Any) -> int:
    """The number of values in a tree, with long text counting for several."""
    weight, level = 0, [value]
    while level:
        depth += 1
        if depth > MAX_DEPTH + 1:
            raise too_deep(line=_line_of(alias))
        if tagged := [item.value for item in level if type(item) is Tagged]:
            depth += any(type(item) in (dict, list) for item in tagged)
            level = list(map(untagged, level))
        characters = sum([len(item) for item in level if type(item) in (str, bytes)])
        weight += len(level) + characters // TEXT_PER_ALIASED_VALUE
        containers = [item for item in level if type(item) is dict or type(item) is list]
        level = [item for held in containers for item in (held.values() if type(held) is dict else held)]
    return weight


def _same_in_yaml_1_1(next_event: NextEvent) -> Any:
    event = next_event()
    if type(event) is ScalarEvent and not event.style and OTHER_IN_YAML_1_1(event.value):
        message = f"{quote(event.value)} means something else in YAML 1.1; quote it, or remove the %YAML line"
        raise _error_at(event, codes.BAD_SYNTAX, message)
    return event


def own_tag(event: Any) -> str | None:
    """The tag of a list or an object, unless it only says that this is one."""
    tag, usual = str(event.ctag), "map" if type(event) is MappingStartEvent else "seq"
    if tag in ("!", STANDARD_TAG + usual):
        return None
    if tag in _STANDARD_TAGS:
        raise _error_at(event, codes.WRONG_TYPE, f"this does not suit its tag {quote(tag)}")
    return tag


def _merge(sources: Any, event: Any) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise _error_at(event, codes.WRONG_TYPE, f"<< merges objects, and {quote(source)} is not one")
        merged = source | merged
    return merged


def parse_documents(text: str) -> Parsed:
    try:
        return with_events(text, partial(Parsed, text))
    except LongInteger as long:
        raise data_error(codes.OUT_OF_RANGE, TOO_LONG, line=line_at(text, text.find(long.args[0]))) from None


def several_documents(parsed: Parsed) -> DataError:
    line = [line for line, tree in zip(parsed.lines, parsed.documents, strict=True) if tree is not None][1]
    return data_error(codes.SEVERAL_DOCUMENTS, "a second YAML document starts here; this file must hold one", line=line)


def parse_yaml(text: str, *, keeps_values: bool = False) -> Any:
    """Read YAML that is one value and no document, such as a schema. `keeps_values` is as for `plain_tree`."""
    parsed = parse_documents(text)
    tree, *others = [tree for tree in parsed.documents if tree is not None] or [None]
    if others:
        raise several_documents(parsed)
    if parsed.tag_lines and not keeps_values:
        raise data_error(codes.WRONG_TYPE, "rigform does not read a YAML tag here", line=parsed.tag_lines[0])
    return plain_tree(with_settled_keys(tree, keeps_values=keeps_values), keeps_values=keeps_values)


def with_settled_keys(tree: Any, *, keeps_values: bool) -> Any:
    """Copy a parsed tree, with each `SpeltKey` as its value, or else as plain text. Raises DataError."""
    settled = partial(with_settled_keys, keeps_values=keeps_values)
    if type(tree) is Tagged:
        return Tagged(tree.tag, settled(tree.value))
    if type(tree) is not dict:
        return list(map(settled, tree)) if type(tree) is list else tree
    items = list(map(settled, tree.values()))
    tagged = (key for key in map(real_key, tree) if isinstance(key, Tagged | bytes))
    if not keeps_values and (key := next(tagged, None)):
        raise bad_key(key)
    fields = dict(zip(map(real_key if keeps_values else str, tree), items, strict=True))
    if len(fields) < len(tree):
        message = f"two of the keys {quote(list(tree))} are one number, as 1, 1.0 and true are"
        raise data_error(codes.REPEATED_KEY, message)
    return fields
