"""The JSON Schemas that ship with rigform. Versions with the same schema share the file of the oldest."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
INDEX = FOLDER / "index.json"


def published_schema(kind: str, version: str) -> Path | None:
    """The file for a kind at a resolved version."""
    name = json.loads(INDEX.read_bytes()).get(kind, {}).get(version)
    return FOLDER / name if name else None
