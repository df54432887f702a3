"""Emit a plain tree as TOML, with its keys in their order."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tomlkit

from rigform.converters.forms.plain import encode_text, tree_to_write
from rigform.converters.forms.toml.scanner import BARE_KEY
from rigform.schemas.core.codes import UNWRITABLE
from rigform.schemas.core.document import Bare, Document, locate
from rigform.schemas.core.findings import DataError, Finding

Keys = tuple[str, ...]
PairLines = Callable[[str, Any], list[str]]


def write(document: Document, bare: Bare | None = None) -> tuple[bytes, list[Finding]]:
    text = "".join(f"{line}\n" for line in _table_lines((), table_of(document, bare), _pair_lines))
    return encode_text(text.removeprefix("\n"), document), []


def table_of(document: Document, bare: Bare | None) -> dict[str, Any]:
    """The tree to write. Raises DataError."""
    tree = tree_to_write(document, bare)
    if document.data is None or not isinstance(tree, dict):
        hint = "" if document.data is None else "; --envelope puts the data into one"
        fault = UNWRITABLE.finding(f"TOML holds only an object at the top{hint}", "/data")
        raise DataError(locate(document, [fault]))
    return tree


def spell(scalar: Any, quote: str = "") -> str:
    if isinstance(scalar, str) and quote == "'" and scalar.isprintable() and quote not in scalar:
        return f"'{scalar}'"
    return str(tomlkit.item(scalar).as_string())


def spell_key(*keys: str) -> str:
    return ".".join(key if re.fullmatch(BARE_KEY, key) else spell(key) for key in keys)


def takes_header(value: Any) -> bool:
    """Whether a value is a table with something in it, or a list of tables."""
    items = value if isinstance(value, list) else [value]
    return bool(value) and all(isinstance(item, dict) for item in items)


def section_lines(keys: Keys, value: Any, pair_lines: PairLines) -> Iterator[str]:
    """The lines of a table or a list of tables, with an empty one above each header."""
    for table in value if isinstance(value, list) else [value]:
        if isinstance(value, list):
            yield from ("", f"[[{spell_key(*keys)}]]")
        elif not all(map(takes_header, table.values())):
            yield from ("", f"[{spell_key(*keys)}]")
        yield from _table_lines(keys, table, pair_lines)


def _table_lines(keys: Keys, table: dict[str, Any], pair_lines: PairLines) -> Iterator[str]:
    """Only the last values get headers, since no pair of the same table can follow one."""
    items = list(table.items())
    pairs = max((number for number, (_, value) in enumerate(items, 1) if not takes_header(value)), default=0)
    for key, value in items[:pairs]:
        yield from pair_lines(key, value)
    for key, value in items[pairs:]:
        yield from section_lines((*keys, key), value, pair_lines)


def _pair_lines(key: str, value: Any, prefix: str = "") -> list[str]:
    name = prefix + spell_key(key)
    if isinstance(value, dict) and any(map(takes_header, value.values())):
        return [line for pair in value.items() for line in _pair_lines(*pair, f"{name}.")]
    if isinstance(value, list) and takes_header(value):
        return [f"{name} = [", *(f"  {_inline(item)}," for item in value), "]"]
    return [f"{name} = {_inline(value)}"]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join([f'{spell_key(key)} = {_inline(item)}' for key, item in value.items()])}}}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else spell(value)
