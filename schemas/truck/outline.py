"""A truck as objects: each row, and each line that is no block's header, has its keyword as its type."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.outline import Outline, TypedObject, dotted
from rigform.schemas.core.pointer import to_pointer, values_along
from rigform.schemas.truck.checking import schema_findings
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.lines import SPELLING_KEYS, body_lines

_NODE_KEYS = {"nodes": "id", "nodes2": "name"}


class TruckOutline(Outline):
    hidden_keys = ("body", "preamble", "layout", "keyword", *SPELLING_KEYS)

    def type_names(self) -> Iterable[str]:
        return [*super().type_names(), *KEYWORDS]

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        if type_name not in KEYWORDS:
            return {"title": None}
        return {argument.name: argument.default for argument in KEYWORDS[type_name].arguments}

    def objects(self, document: Document) -> Iterator[TypedObject]:
        yield from super().objects(document)
        for line in body_lines(document.data):
            if line.keyword and (line.is_row or not line.keyword.is_block):
                yield TypedObject(line.keyword.name, line.entry, line.path)

    def label(self, data: Mapping[str, Any], steps: Sequence[str]) -> str | None:
        depth = 4 if list(steps[2:3]) == ["rows"] and len(steps) > 3 else 2
        _, *way = values_along(data, to_pointer(steps[:depth]))
        if len(way) < depth or steps[0] != "body" or not isinstance(line := way[-1], dict):
            return None if not steps or steps[0] == "body" else dotted(steps)
        keyword = line.get("keyword") or way[1].get("keyword")
        if "comment" in line:
            return "comment"
        if not isinstance(keyword, str) or "text" in line:
            return None
        if "keyword" in line:
            subject = keyword
        elif _NODE_KEYS.get(keyword) in line:
            subject = f"node {line[_NODE_KEYS[keyword]]}"
        else:
            subject = f"{keyword} {_nodes_of(keyword, line)}".rstrip()
        return ", ".join(filter(None, [subject, dotted(steps[depth:])]))

    def type_faults(self, document: Document) -> list[Finding]:
        return schema_findings(document.data)


def _nodes_of(keyword: str, row: Mapping[str, Any]) -> str:
    """A row has no name, so it goes by its first nodes."""
    fields = KEYWORDS[keyword].node_fields if keyword in KEYWORDS else {}
    nodes = [row.get(field) for field, kind in fields.items() if row.get(field) != kind.none]
    return "-".join(str(node) for node in nodes[:3] if isinstance(node, int | str))
