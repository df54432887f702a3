"""The JSON Schemas that ship with rigform. Versions with the same schema share the file of the oldest."""

import json
from pathlib import Path, PureWindowsPath

FOLDER = Path(__file__).parent
INDEX = FOLDER / "index.json"


def _files(kind: str) -> dict[str, str]:
    files: dict[str, str] = json.loads(INDEX.read_bytes()).get(kind, {})
    return files


def published_schema(kind: str, version: str) -> Path | None:
    """The file for a kind at a resolved version. A build that has no file of its own has that of its patch."""
    files = _files(kind)
    name = files.get(version) or files.get(version.rpartition(".")[0])
    return FOLDER / name if name else None


def relinked(link: str | None, kind: str, version: str) -> str | None:
    """Move a link to one of these files to that of another version. Any other link is the user's, and stays.

    One that holds the path of an installation works on one machine only, and is dropped.
    """
    folder, _, name = (link or "").rpartition("/")
    if not folder.endswith("/schemas/published") or name not in _files(kind).values():
        return link
    if folder.startswith(("file:", "/")) or PureWindowsPath(folder).drive:
        return None
    new = published_schema(kind, version)
    return f"{folder}/{new.name}" if new else link
