"""Recognise the JSON that other League tools write."""

import re
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.text import line_at
from rigform.converters.forms.json.reader import JsonSource
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import data_error
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league import codes

_read_typed_json = lazy("rigform.converters.league.ritobin.typed_json:read_typed_json")
_LOSSY_EXPORTS = {
    "ritobin's `info` export": r'"~class"\s*:|\A\s*\{\s*"entries"\s*:\s*\{\s*\}\s*,',
    "CommunityDragon's export": r'"(?:__type|__linked|__patches|\{[0-9a-f]{8}\})"\s*:',
}


def read(tree: dict[str, Any], source: JsonSource, context: Context) -> Document | None:
    if not _is_typed_json(tree):
        _refuse_lossy_export(source.text)
        return None
    document: Document = _read_typed_json(tree, source, context)
    return document


def _is_typed_json(tree: dict[str, Any]) -> bool:
    sections = (tree.get(key) for key in ("type", "entries"))
    return any(isinstance(found, dict) and found.get("type") in ("string", "map") for found in sections)


def _refuse_lossy_export(text: str) -> None:
    for export, pattern in _LOSSY_EXPORTS.items():
        if found := re.search(pattern, text):
            message = f"this is {export} of a bin, which has lost the values' types; use the bin or its ritobin text"
            raise data_error(codes.LOSSY_EXPORT, message, line=line_at(text, found.start()))
