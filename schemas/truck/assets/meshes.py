"""The materials and the skeleton that an OGRE mesh names.

Some exporters write wrong lengths for chunks, which OGRE does not mind. So the chunks are searched for, and not walked.
"""

import re

from rigform.schemas.truck.assets.uses import Use

_START = b"\x00\x10[MeshSerializer"
_NAME = rb".{4}(?P<name>[^\0-\x1f]{0,255})\n"
_SUBMESH = re.compile(rb"\0\x40(?=" + _NAME + rb"[\0\1](?P<indexes>.{4})(?P<are_wide>[\0\1]))", re.DOTALL)
_AFTER_INDEXES = re.compile(rb"\0[\x40\x41\x42\x50\x60\x70\x80\x90]|\x10\x40")
_SKELETON = re.compile(rb"\0\x60" + _NAME + rb"(?<=\.skeleton\n)", re.DOTALL)


def _is_submesh(raw: bytes, found: re.Match[bytes]) -> bool:
    """Other data can look like its start, but is not followed by that many indexes and then a chunk."""
    size = int.from_bytes(found["indexes"], "little") * (4 if any(found["are_wide"]) else 2)
    return size > 0 and _AFTER_INDEXES.match(raw, found.end("are_wide") + size) is not None


def uses_of_mesh(raw: bytes, file: str) -> list[Use] | None:
    """The assets that a mesh names, or None if the bytes are no mesh."""
    chunks = [("material", found) for found in _SUBMESH.finditer(raw) if _is_submesh(raw, found)]
    if not (raw.startswith(_START) and chunks):
        return None
    chunks += (("skeleton", found) for found in _SKELETON.finditer(raw))
    return [Use(sort, found["name"].decode(errors="replace"), file) for sort, found in chunks if found["name"]]
