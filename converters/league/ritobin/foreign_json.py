"""Recognise the JSON that other League tools write."""

import re
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.forms.json.reader import JsonSource
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import data_error
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league import codes

_read_typed_json = lazy("rigform.converters.league.ritobin.typed_json:read_typed_json")


def read(tree: dict[str, Any], source: JsonSource, context: Context) -> Document | None:
    if context.is_users_own():
        return None
    if not _is_typed_json(tree):
        if export := _lossy_export(tree):
            message = f"this is {export} of a bin, which has lost the values' types; use the bin or its ritobin text"
            raise data_error(codes.LOSSY_EXPORT, f"{message}, or read it with --kind data", line=1)
        return None
    document: Document = _read_typed_json(tree, source, context)
    return document


def _is_typed_json(tree: dict[str, Any]) -> bool:
    """ritobin gives each section as its type and its value."""
    types = {"type": "string", "entries": "map"}
    sections = ((tree.get(key), wanted) for key, wanted in types.items())
    has_section = any(
        isinstance(one, dict) and one.get("type") == wanted and "value" in one for one, wanted in sections
    )
    return has_section and all(isinstance(one, dict) for one in tree.values())


def _lossy_export(tree: dict[str, Any]) -> str | None:
    if tree.get("type") in ("PROP", "PTCH") and isinstance(tree.get("entries"), dict):
        return "ritobin's `info` export"
    entries = {key: entry for key, entry in tree.items() if key not in ("__linked", "__patches")}
    is_marked = len(entries) < len(tree) or any(
        re.fullmatch(r"\{[0-9a-f]{8}\}", key) or ("/" in key and isinstance(entry, dict) and "__type" in entry)
        for key, entry in entries.items()
    )
    return "CommunityDragon's export" if is_marked and all(isinstance(one, dict) for one in entries.values()) else None
