"""Write a document as the text that ritobin would."""

from typing import Any

from rigform.converters.league.ritobin.literals import NEGATIVE_NAN, format_float, format_string
from rigform.converters.league.ritobin.sections import is_whole_file
from rigform.converters.league.ritobin.tree import Object, Property, Tree, writable_tree
from rigform.converters.support.memo import Memo
from rigform.schemas.core.codes import NOT_KEPT
from rigform.schemas.core.document import Document, locate
from rigform.schemas.core.findings import Finding
from rigform.schemas.league.hashing import HEX, IDENTIFIER, NAME
from rigform.schemas.league.strings import string_bytes
from rigform.schemas.league.wire_types import BOOLEANS, FLOAT_COUNTS, HASHERS, WIDE_HASH, WireType

INDENT = "    "


def write(document: Document) -> tuple[bytes, list[Finding]]:
    text, findings = tree_text(writable_tree(document))
    return text.encode(errors="surrogateescape"), locate(document, findings)


def tree_text(tree: Tree) -> tuple[str, list[Finding]]:
    writer = _Writer()
    if tree.root is None:
        text = "#PROP_text\n" + writer.properties(_sections(tree), "")
    elif tree.root.class_name is None:
        text = writer.properties(tree.root.fields, "")
        if not text or is_whole_file(tree.root.fields):  # Braces say that it is one object.
            text = _braced(text, "") + "\n"
    else:
        text = writer.item("embed", tree.root, "") + "\n"
    if "tags" in tree.header:
        writer.warn(
            f"the {tree.header['tags']} numbering of type tags, so a bin made from it gets today's", "/data/tags"
        )
    return text, writer.findings


def _sections(tree: Tree) -> list[Property]:
    header, by_name = tree.header, WireType("embed", "map", "hash")
    sections = [
        Property("type", WireType("string"), header["type"]),
        Property("version", WireType("u32"), header["version"]),
    ]
    if header["version"] >= 2:
        sections.append(Property("linked", WireType("string", "list"), header.get("linked", [])))
    if header.get("deleted"):
        sections.append(Property("deleted", WireType("hash", "list"), header["deleted"]))
    sections.append(Property("entries", by_name, [(entry.name, entry) for entry in tree.entries]))
    if header["type"] == "PTCH":
        records = [
            (patch.entry, Object("patch", [Property("path", WireType("string"), patch.target), patch.change]))
            for patch in tree.patches
        ]
        sections.append(Property("patches", by_name, records))
    return sections


def _bare_name(spelling: str) -> str:
    return spelling if IDENTIFIER.fullmatch(spelling) else NAME.hex(NAME.number(spelling))


def _type_spelling(held: Property) -> str:
    """A wide hash may be given as a name only where the type says how to hash it."""
    spelling = str(held.type)
    if WIDE_HASH not in spelling:
        return spelling
    values = [*held.contents(), *held.map_keys()]
    has_name = any(isinstance(value, str) and not HEX.fullmatch(value) for value in values)
    return spelling.replace(WIDE_HASH, "hash[u64,xxh3]") if has_name else spelling


class _Writer:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self._path = ""
        self._names, self._floats = Memo(_bare_name), Memo(format_float)

    def warn(self, what: str, path: str) -> None:
        self.findings.append(NOT_KEPT.finding(f"ritobin text cannot keep {what}", path))

    def properties(self, properties: list[Property], indent: str) -> str:
        lines = []
        for held in properties:
            self._path = held.path
            lines.append(
                f"{indent}{self._names[held.key]}: {_type_spelling(held)} = {self._value(held.type, held.value, indent)}\n"
            )
        return "".join(lines)

    def _value(self, value_type: WireType, value: Any, indent: str) -> str:
        if value_type.container is None:
            return self.item(value_type.item, value, indent)
        inner, lines = indent + INDENT, []
        for item in value:
            if value_type.key:
                key, item = item
                lines.append(f"{inner}{self.item(value_type.key, key, inner)} = ")
            else:
                lines.append(inner)
            lines.append(self.item(value_type.item, item, inner) + "\n")
        return _braced("".join(lines), indent)

    def item(self, item_type: str, value: Any, indent: str) -> str:
        if item_type == "f32":
            return self._float(value)
        if isinstance(value, Object):
            name = self._names[str(value.class_name)]
            if name == "null" and item_type == "pointer":  # It would read back as no object.
                name = NAME.hex(value.class_hash)
            return f"{name} {_braced(self.properties(value.fields, indent + INDENT), indent)}"
        if item_type == "mtx44":
            rows = (", ".join(map(self._float, value[start : start + 4])) for start in range(0, 16, 4))
            return _braced("".join(f"{indent}{INDENT}{row}\n" for row in rows), indent)
        if item_type in FLOAT_COUNTS or item_type == "rgba":
            return "{ " + ", ".join(map(self._float, value)) + " }"
        if item_type == "string":
            return format_string(
                value if isinstance(value, str) else string_bytes(value).decode(errors="surrogateescape")
            )
        if item_type in HASHERS:
            return value if HEX.fullmatch(value) else format_string(value)
        if item_type in BOOLEANS:
            if isinstance(value, dict):
                self.warn(f"the byte {string_bytes(value)[0]} of this {item_type}", self._path)
                value = any(string_bytes(value))
            return "true" if value else "false"
        return "null" if value is None else str(value if isinstance(value, str) else int(value))

    def _float(self, value: float | str) -> str:
        if isinstance(value, str) and value.lower() not in ("inf", "-inf", "nan", "nan:0x7fc00000", NEGATIVE_NAN):
            self.warn(f"the bits of {value}", self._path)
        # The two zeros are equal as keys.
        return self._floats[value] if value else "-0" if str(value) == "-0.0" else "0"


def _braced(lines: str, indent: str) -> str:
    return f"{{\n{lines}{indent}}}" if lines else "{}"
