"""Recognise the JSON that other League tools write."""

import re
from typing import Any

from rigform.converters.forms.text import line_at
from rigform.schemas.findings import data_error

TYPED_JSON_START = r'\A\s*\{\s*"(?:entries|linked|type|version)"\s*:\s*\{\s*"type"\s*:\s*"(?:map|list|string|u32)"'
_LOSSY_EXPORTS = {
    "ritobin's `info` export": r'"~class"\s*:|\A\s*\{\s*"entries"\s*:\s*\{\s*\}\s*,',
    "CommunityDragon's export": r'"(?:__type|__linked|__patches|\{[0-9a-f]{8}\})"\s*:',
}


def is_typed_json(tree: dict[str, Any]) -> bool:
    sections = (tree.get(key) for key in ("type", "entries"))
    return any(isinstance(found, dict) and found.get("type") in ("string", "map") for found in sections)


def refuse_lossy_export(text: str) -> None:
    for export, pattern in _LOSSY_EXPORTS.items():
        if found := re.search(pattern, text):
            message = f"this is {export} of a bin, which has lost the values' types; use the bin or its ritobin text"
            raise data_error("lossy-export", message, line=line_at(text, found.start()))
