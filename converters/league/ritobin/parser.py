"""The grammar of ritobin text, with the liberties that other programs' dialects take."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from rigform.converters.league.ritobin.literals import parse_float, parse_string
from rigform.converters.league.ritobin.tokens import TOKEN, next_item
from rigform.converters.league.ritobin.tree import Object, Property
from rigform.converters.support.memo import Memo
from rigform.converters.support.text import line_at
from rigform.schemas.core.codes import BAD_SYNTAX, TOO_DEEP
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import DataError, Finding, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.league.hashing import HEX, IDENTIFIER, NAME, Hasher, name_hash
from rigform.schemas.league.notation import MAX_OBJECT_DEPTH
from rigform.schemas.league.strings import string_value
from rigform.schemas.league.wire_types import (
    BOOLEANS,
    FLOAT_COUNTS,
    HASHERS,
    INTEGER_RANGES,
    OBJECTS,
    WireType,
    spell_integer,
    wire_type,
)

_TOKEN = re.compile(TOKEN, re.DOTALL | re.ASCII)
_MOST_FAULTS = 20
_END = ""


def _shown(token: str) -> str:
    return {_END: "the end of the file", "\n": "the end of the line"}.get(token) or quote(token)


def _parse_boolean(token: str) -> bool:
    if token not in ("true", "false"):
        raise ValueError(f"expected true or false, found {_shown(token)}")
    return token == "true"


def _parse_integer(item: str, token: str) -> int | str:
    if not re.fullmatch(r"-?\d{1,1000}", token):
        raise ValueError(f"expected a whole number in decimal, found {_shown(token)}")
    if int(token) not in INTEGER_RANGES[item]:
        raise ValueError(f"{quote(token)} does not fit {item}")
    return spell_integer(int(token))


def _parse_hex(hasher: Hasher, token: str) -> str:
    if int(token, 16) >> 8 * hasher.width:
        raise ValueError(f"{quote(token)} does not fit {8 * hasher.width} bits")
    return hasher.tidy(token)


def _parse_hash(hasher: Hasher, token: str) -> str:
    return _parse_hex(hasher, token) if HEX.fullmatch(token) else hasher.spell_name(parse_string(token))


def _parse_name(token: str) -> str:
    if HEX.fullmatch(token):
        return _parse_hex(NAME, token)
    if not IDENTIFIER.fullmatch(token):
        raise ValueError(f"expected a name or a hash, found {_shown(token)}")
    return token


def _parse_null(token: str) -> None:
    if token != "null":
        raise ValueError(f"expected null, found {_shown(token)}")


def _parse_text(token: str) -> Any:
    return string_value(parse_string(token).encode(errors="surrogateescape"))


_SCALAR_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(BOOLEANS, _parse_boolean),
    **{item: partial(_parse_integer, item) for item in INTEGER_RANGES},
    **{item: partial(_parse_hash, hasher) for item, hasher in HASHERS.items()},
    "f32": parse_float,
    "none": _parse_null,
    "string": _parse_text,
}


class Parser:
    def __init__(self, text: str) -> None:
        self._text = text if "\n" in text else text.replace("\r", "\n")
        tokens = _TOKEN.findall(self._text)
        self._faults: list[Finding] = []
        self._type_start: int | None = None
        self.comments = [token for token in tokens if token[0] == "#"]
        self._tokens = [token for token in tokens if token[0] != "#"] + [_END] * 4
        self._position, self._line, self._depth = 0, 1, 0
        self._names = Memo(_parse_name)
        self._scalars = {item: Memo(parse) for item, parse in _SCALAR_PARSERS.items()}

    def document(self) -> tuple[list[Property] | None, list[Object]]:
        """The top-level properties, or else None and the objects there: entries, or one without a name."""
        try:
            found = self._top_level()
        except ValueError as error:
            self._note(str(error))
        if self._faults:
            raise DataError(self._faults)
        return found

    def _top_level(self) -> tuple[list[Property] | None, list[Object]]:
        self._gap()
        first, second = self._tokens[self._position : self._position + 2]
        if second == "=":
            return None, self._items(self._entry, _END, "=")
        if first != "{" and second not in ("{", "\n"):
            return self._items(self._property, _END, ":"), []
        found = Object(None, self._items(self._property, self._open(), ":"), line=1) if first == "{" else self._object()
        self._gap()
        self._position += self._peek() == ","
        self._gap()
        self._expect(_END)
        return None, [found]

    def _note(self, reason: str, rule: Rule = BAD_SYNTAX) -> None:
        """The fault is at the token that was taken last, or in the type that ends with it."""
        taken = self._position - 1
        first, last = self._token_spans[min(self._type_start or taken, taken)], self._token_spans[taken]
        start = self._text.rfind("\n", 0, first[0]) + 1
        typed, place = self._text[start : last[1]] + self._text[last[1] :].partition("\n")[0], {}
        if "\n" not in self._text[start : last[1] - 1] and line_at(self._text, start) == self._line:
            end = last[1] - (self._tokens[taken] == "\n")
            place = {"column": first[0] - start + 1, "end_line": self._line, "end_column": end - start + 1}
        hint = comma_hint(typed.partition("\n")[0]) if rule is BAD_SYNTAX else ""
        self._faults.append(rule.finding(f"not valid ritobin text: {reason}{hint}", line=self._line, **place))
        self._type_start = None

    def _recover(self, error: ValueError, start: int, line: int, sign: str) -> None:
        """Go on after a faulty property or entry. Stop if that could bring faults that only follow from this one."""
        self._note(str(error))
        end = next_item(self._tokens, start, sign)
        skipped = self._tokens[start:end]
        # Where a brace is lost, only a line with a plain value is sure not to be the place.
        is_plain = re.fullmatch(r"\w+:(\w+)=[^{}\n]*\n+", "".join(skipped))
        is_safe = self._has_paired_braces or (is_plain and is_plain[1] in self._scalars)
        if end < self._position or self._tokens[end] == _END or not is_safe:
            raise DataError(self._faults)
        if len(self._faults) == _MOST_FAULTS:
            message = f"the text after the first {_MOST_FAULTS} faults was not read"
            raise DataError([*self._faults, BAD_SYNTAX.finding(message, severity="note", line=self._line)])
        self._position, self._line = end, line + "".join(skipped).count("\n")

    @cached_property
    def _has_paired_braces(self) -> bool:
        return self._tokens.count("{") == self._tokens.count("}")

    @cached_property
    def _token_spans(self) -> list[tuple[int, int]]:
        spans = [found.span(1) for found in _TOKEN.finditer(self._text) if found[1][0] != "#"]
        return spans + [(len(self._text), len(self._text))] * 4

    def _peek(self) -> str:
        return str(self._tokens[self._position])

    def _next(self) -> str:
        self._position += 1
        return str(self._tokens[self._position - 1])

    def _expect(self, wanted: str) -> None:
        if (token := self._next()) != wanted:
            raise ValueError(f"expected {_shown(wanted)}, found {_shown(token)}")

    def _gap(self) -> bool:
        start = self._position
        while self._tokens[self._position] == "\n":
            self._position += 1
        self._line += self._position - start
        return self._position > start

    def _items(self, read: Callable[[], Any], closer: str, sign: str | None = None) -> list[Any]:
        """`sign` is the second token of each item, by which the next one is found after a fault."""
        items, tokens, depth = [], self._tokens, self._depth
        self._gap()
        while tokens[self._position] != closer:
            start, line = self._position, self._line
            try:
                items.append(read())
                has_comma = tokens[self._position] == ","
                self._position += has_comma
                if not (self._gap() or has_comma or tokens[self._position] == closer):
                    raise ValueError(f"expected a comma, a new line or {_shown(closer)}, found {_shown(self._next())}")
            except ValueError as error:
                if sign is None:
                    raise
                self._recover(error, start, line, sign)
                self._depth = depth
        self._position += 1
        return items

    def _open(self) -> str:
        """Gives the closer."""
        self._gap()
        self._expect("{")
        return "}"

    def _entry(self) -> Object:
        name = self._item("hash")
        self._expect("=")
        found = self._object()
        found.name = name
        return found

    def _object(self) -> Object:
        self._depth += 1
        line, class_name = self._line, self._names[self._next()]
        if self._depth > MAX_OBJECT_DEPTH:
            self._note(f"objects are nested more than {MAX_OBJECT_DEPTH} levels deep", TOO_DEEP)
            raise DataError(self._faults)
        found = Object(class_name, self._items(self._property, self._open(), ":"), line=line)
        self._depth -= 1
        return found

    def _property(self) -> Property:
        line, key = self._line, self._names[self._next()]
        self._expect(":")
        self._type_start = start = self._position
        while self._peek() not in ("=", "\n", _END):
            self._position += 1
        value_type = wire_type("".join(self._tokens[start : self._position]))
        self._type_start = None
        self._expect("=")
        return Property(key, value_type, self._value(value_type), line=line)

    def _value(self, value_type: WireType) -> Any:
        item, key = value_type.item, value_type.key
        if value_type.container is None:
            return self._item(item)
        if key is not None:
            return self._items(partial(self._pair, key, item), self._open(), None if self._depth else "=")
        if value_type.container == "option" and self._lacks_option_braces(item):
            return [self._item(item)]
        items = self._items(partial(self._item, item), self._open())
        if value_type.container == "option" and len(items) > 1:
            raise ValueError(f"an option holds one item at most, and this has {len(items)}")
        return items

    def _lacks_option_braces(self, item: str) -> bool:
        self._gap()
        if self._peek() != "{":
            return True
        inside = self._position + 1
        while self._tokens[inside] == "\n":
            inside += 1
        return (item in FLOAT_COUNTS or item == "rgba") and self._tokens[inside] not in ("{", "}")

    def _pair(self, key_type: str, item: str) -> tuple[Any, Any]:
        key = self._item(key_type)
        self._expect("=")
        return key, self._item(item)

    def _item(self, item: str) -> Any:
        if item in self._scalars:
            token = self._next()
            value = self._scalars[item][token]
            self._line += token.count("\n")
            return dict(value) if type(value) is dict else value
        if item not in OBJECTS:
            count, part = (4, "u8") if item == "rgba" else (FLOAT_COUNTS[item], "f32")
            parsed = self._scalars[part]
            numbers = self._items(lambda: parsed[self._next()], self._open())
            if len(numbers) != count:
                raise ValueError(f"{item} has {count} numbers, and this has {len(numbers)}")
            return numbers
        if item == "pointer" and self._peek() == "null":
            self._position += 1
            return None
        found = self._object()
        if item == "pointer" and name_hash(str(found.class_name)) == 0:
            if found.fields:
                raise ValueError("a pointer of class 0 is null, and cannot hold properties")
            return None
        return found
