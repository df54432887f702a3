"""Build a plain tree from ruamel.yaml's events.

That library's own loader is ten times slower, forgets how `16.10` was typed, and crashes on deep nesting.
"""

import pickle
import re
from collections.abc import Mapping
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
from rigform.converters.core.system.memo import Memo
from rigform.converters.core.system.text import line_at
from rigform.converters.forms.plain import bad_key, too_deep
from rigform.converters.forms.source import BREAK
from rigform.converters.forms.yaml.events import NextEvent, with_events
from rigform.converters.forms.yaml.scalars import OTHER_IN_YAML_1_1, LongInteger, plain_scalar
from rigform.schemas.core.codes import (
    BAD_ENCODING,
    BAD_SYNTAX,
    DECIMAL_COMMA,
    EMPTY_FILE,
    OUT_OF_RANGE,
    REPEATED_KEY,
    SEVERAL_DOCUMENTS,
    TOO_LARGE,
    WRONG_TYPE,
)
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.core.integers import TOO_LONG
from rigform.schemas.core.rules import Rule

_STANDARD_TAG = "tag:yaml.org,2002:"
_DIGITS = re.compile(r"[0-9]+(?:[eE][-+]?[0-9]+)?(?![^\s,}])")
_TAGGED_TYPES = {"int": int, "float": float, "bool": bool, "null": type(None), "!": str}


def _error_at(event: Any, rule: Rule, message: str) -> DataError:
    return data_error(rule, message, line=event.start_mark.line + 1)


class _Builder:
    def __init__(self, text: str, next_event: NextEvent, plain: Mapping[str, Any]) -> None:
        self._text = text
        self.next_event = next_event
        self.hashes_in_scalars = 0
        self._plain = plain
        self._usual_keys: dict[str, str] = {}
        """Each gives itself, so that all objects share one string."""
        self._anchors: dict[str, Any] = {}
        self._aliased_values = 0

    def document(self) -> Any:
        trees: list[Any] = []
        while (event := self.next_event()) is not None:
            if type(event) is DocumentStartEvent:
                if event.version == (1, 1):
                    self.next_event = partial(_same_in_yaml_1_1, self.next_event)
                tree = self._value(self.next_event(), 0)
                if tree is not None and trees:
                    raise _error_at(event, SEVERAL_DOCUMENTS, "a second YAML document starts here; a file holds one")
                trees += [] if tree is None else [tree]
        if not trees:
            raise data_error(EMPTY_FILE, "the file holds no data")
        return trees[0]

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
            raise too_deep(line=event.start_mark.line + 1)
        elif event.ctag is not None and _tag_of(event) not in ("!", "map" if is_mapping else "seq"):
            raise _unknown_tag(event)
        else:
            value = self._mapping(depth + 1) if is_mapping else self._sequence(depth + 1)
        if event.anchor is not None:
            self._anchors.setdefault(event.anchor, value)
        return value

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if "#" in text:
            self.hashes_in_scalars += text.count("#")
        if event.style == '"' and not text.isascii():
            text = _whole_characters(event)
        if event.ctag is None:
            return text if event.style else self._plain[text]
        tag = _tag_of(event)
        if tag == "str":
            return text
        if tag not in _TAGGED_TYPES:
            raise _unknown_tag(event)
        if tag == "float" and re.fullmatch(r"[-+]?[0-9]+", text):
            text += ".0"
        value = plain_scalar(text)
        is_non_finite = type(value) is str and value != text
        if (float if is_non_finite else type(value)) is not _TAGGED_TYPES[tag]:
            raise _error_at(event, WRONG_TYPE, f"{quote(event.value)} does not suit its tag {quote(str(event.ctag))}")
        return self._plain[text]

    def _sequence(self, depth: int) -> list[Any]:
        items, next_event, plain = [], self.next_event, self._plain
        while type(event := next_event()) is not SequenceEndEvent:
            if type(event) is ScalarEvent and not (event.style or event.ctag or event.anchor or "#" in event.value):
                items.append(plain[event.value])
            else:
                items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        merged: dict[str, Any] | None = None
        next_event, plain, usual_keys = self.next_event, self._plain, self._usual_keys
        while type(event := next_event()) is not MappingEndEvent:
            if type(event) is not ScalarEvent:
                raise _error_at(event, WRONG_TYPE, "a key must be plain text")
            # A key is taken as typed, so that 0x4e1a2c8 stays what it was.
            key = (not (event.anchor or event.ctag) and usual_keys.get(event.value)) or self._key(event, depth)
            if key in fields:
                raise _error_at(event, REPEATED_KEY, f"the key {quote(key)} stands twice in one object")
            held = next_event()
            if key == "<<" and not (event.style or event.ctag):
                if merged is not None:  # Readers disagree on which of the two wins.
                    message = "the key '<<' stands twice in one object; merge a list, as in `<<: [*a, *b]`"
                    raise _error_at(event, REPEATED_KEY, message)
                merged = _merge(self._value(held, depth), event)
            elif type(held) is ScalarEvent and not (held.style or held.ctag or held.anchor or "#" in held.value):
                fields[key] = plain[held.value]
            else:
                fields[key] = self._value(held, depth)
        return merged | fields if merged else fields

    def _key(self, event: Any, depth: int) -> str:
        key = _whole_characters(event)
        if not key and not event.style:
            raise _error_at(event, WRONG_TYPE, "a key is missing")
        if len(key) > MAX_KEY_LENGTH:
            raise bad_key(key, line=event.start_mark.line + 1)
        may_be_decimals = _DIGITS.match(key)
        if may_be_decimals and (split := self._split_number(event)):
            raise _error_at(event, DECIMAL_COMMA, "a comma ends a value" + comma_hint(split))
        if "#" in key or event.anchor or event.ctag:
            self._value(event, depth)
        elif key and not may_be_decimals:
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
            raise _error_at(event, BAD_SYNTAX, f"the alias *{event.anchor} has no finished anchor before it")
        original = self._anchors[event.anchor]
        self._aliased_values += _weight(original, depth, event)
        if self._aliased_values > MAX_ALIASED_VALUES:
            raise _error_at(event, TOO_LARGE, f"aliases expand to more than {MAX_ALIASED_VALUES:,} values")
        # A fast deep copy. Without one, an edit in one place would show in the others.
        return pickle.loads(pickle.dumps(original))


def _weight(value: Any, depth: int, alias: Any) -> int:
    """The number of values in a tree, with long text counting for several."""
    weight, level = 0, [value]
    while level:
        depth += 1
        if depth > MAX_DEPTH + 1:
            raise too_deep(line=alias.start_mark.line + 1)
        weight += len(level) + sum([len(item) for item in level if type(item) is str]) // TEXT_PER_ALIASED_VALUE
        containers = [item for item in level if type(item) is dict or type(item) is list]
        level = [item for held in containers for item in (held.values() if type(held) is dict else held)]
    return weight


def _whole_characters(event: Any) -> str:
    """Escapes may spell a character as a surrogate pair, as in JSON."""
    try:
        return str(event.value.encode("utf-16", errors="surrogatepass").decode("utf-16"))
    except UnicodeDecodeError:
        raise _error_at(event, BAD_ENCODING, "an escape gives half of a character") from None


def scalar_value(text: str, style: str, tag: str | None) -> Any:
    """The value of a scalar that has been read before, and so suits its tag."""
    tag = tag and tag.removeprefix(_STANDARD_TAG)
    if tag in ("str", "!") or (style and not tag):
        return text.encode("utf-16", errors="surrogatepass").decode("utf-16")
    value = plain_scalar(text)
    return float(value) if tag == "float" and type(value) is int else value


def _same_in_yaml_1_1(next_event: NextEvent) -> Any:
    event = next_event()
    if type(event) is ScalarEvent and not event.style and OTHER_IN_YAML_1_1(event.value):
        message = f"{quote(event.value)} means something else in YAML 1.1; quote it, or remove the %YAML line"
        raise _error_at(event, BAD_SYNTAX, message)
    return event


def _tag_of(event: Any) -> str:
    return str(event.ctag).removeprefix(_STANDARD_TAG)


def _unknown_tag(event: Any) -> DataError:
    return _error_at(event, WRONG_TYPE, f"rigform does not read the YAML tag {quote(str(event.ctag))}")


def _merge(sources: Any, event: Any) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise _error_at(event, WRONG_TYPE, f"<< merges objects, and {quote(source)} is not one")
        merged = source | merged
    return merged


def parse_yaml(text: str, unquoted: Mapping[str, Any] | None = None) -> tuple[Any, int]:
    """The tree, and the number of `#` characters that belong to comments. `unquoted` gives such scalars' values."""
    plain = Memo(plain_scalar) if unquoted is None else unquoted

    def build(next_event: NextEvent) -> tuple[Any, int]:
        builder = _Builder(text, next_event, plain)
        return builder.document(), text.count("#") - builder.hashes_in_scalars

    try:
        return with_events(text, build)
    except LongInteger as long:
        raise data_error(OUT_OF_RANGE, TOO_LONG, line=line_at(text, text.find(long.args[0]))) from None
