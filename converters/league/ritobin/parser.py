"""The grammar of ritobin text, with the liberties that other programs' dialects take."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rigform.converters.league.ritobin.literals import parse_float, parse_string
from rigform.converters.support.memo import Memo
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import DataError, data_error, quote
from rigform.schemas.league.hashing import HEX, IDENTIFIER, NAME, Hasher, name_hash
from rigform.schemas.league.strings import string_value
from rigform.schemas.league.tree import MAX_OBJECT_DEPTH, Object, Property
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

_TOKEN = re.compile(
    r"""[ \t\r]*+([-+.\w]++(?:\(\w*\))?|"(?:[^"\\\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\n]++|\\\r\n|\\.)*+'|\#[^\n]*+|.)""",
    re.DOTALL | re.ASCII,
)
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
        tokens = _TOKEN.findall(text if "\n" in text else text.replace("\r", "\n"))
        self._text = text
        self.comments = [token for token in tokens if token[0] == "#"]
        self._tokens = [token for token in tokens if token[0] != "#"] + [_END] * 4
        self._position, self._line, self._depth = 0, 1, 0
        self._names = Memo(_parse_name)
        self._scalars = {item: Memo(parse) for item, parse in _SCALAR_PARSERS.items()}

    def document(self) -> tuple[list[Property] | None, list[Object]]:
        """The top-level properties, or else None and the objects there: entries, or one without a name."""
        try:
            self._gap()
            first, second = self._tokens[self._position : self._position + 2]
            if second == "=":
                return None, [self._entry() for _ in self._each(_END)]
            if first == "{" or second in ("{", "\n"):
                found = (
                    Object(None, [self._property() for _ in self._block()], line=1) if first == "{" else self._object()
                )
                self._gap()
                self._position += self._peek() == ","
                self._gap()
                self._expect(_END)
                return None, [found]
            return [self._property() for _ in self._each(_END)], []
        except ValueError as error:
            typed = "".join(self._text.split("\n", self._line)[self._line - 1 : self._line])
            raise self._error(str(error) + comma_hint(typed)) from None

    def _error(self, reason: str, code: str = "bad-syntax") -> DataError:
        return data_error(code, f"not valid ritobin text: {reason}", line=self._line)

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

    def _each(self, closer: str) -> Iterator[None]:
        """Stops before each item, for the caller to read it. As a generator, it takes no room on the stack meanwhile."""
        self._gap()
        while self._peek() != closer:
            yield
            has_comma = self._peek() == ","
            self._position += has_comma
            if not (self._gap() or has_comma or self._peek() == closer):
                raise ValueError(f"expected a comma, a new line or {_shown(closer)}, found {_shown(self._peek())}")
        self._position += 1

    def _block(self) -> Iterator[None]:
        self._gap()
        self._expect("{")
        return self._each("}")

    def _entry(self) -> Object:
        name = self._item("hash")
        self._expect("=")
        found = self._object()
        found.name = name
        return found

    def _object(self) -> Object:
        self._depth += 1
        if self._depth > MAX_OBJECT_DEPTH:
            raise self._error(f"objects are nested more than {MAX_OBJECT_DEPTH} levels deep", "too-deep")
        line, class_name = self._line, self._names[self._next()]
        found = Object(class_name, [self._property() for _ in self._block()], line=line)
        self._depth -= 1
        return found

    def _property(self) -> Property:
        line, key = self._line, self._names[self._next()]
        self._expect(":")
        start = self._position
        while self._peek() not in ("=", "\n", _END):
            self._position += 1
        value_type = wire_type("".join(self._tokens[start : self._position]))
        self._expect("=")
        return Property(key, value_type, self._value(value_type), line=line)

    def _value(self, value_type: WireType) -> Any:
        item, key = value_type.item, value_type.key
        if value_type.container is None:
            return self._item(item)
        if key is not None:
            return [self._pair(key, item) for _ in self._block()]
        if value_type.container == "option" and self._lacks_option_braces(item):
            return [self._item(item)]
        items = [self._item(item) for _ in self._block()]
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
            numbers = [self._scalars[part][self._next()] for _ in self._block()]
            if len(numbers) != count:
                raise ValueError(f"{item} has {count} numbers, and this has {len(numbers)}")
            return numbers
        if item == "pointer" and self._peek() == "null":
            self._position += 1
            return None
        found = self._object()
        if item == "pointer" and name_hash(str(found.class_name)) == 0:
            if found.properties:
                raise ValueError("a pointer of class 0 is null, and cannot hold properties")
            return None
        return found
