"""The meshes and textures that a truck names, and its package lacks."""

import re
from collections.abc import Iterator

from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, quote
from rigform.schemas.truck.inspection import named_files
from rigform.schemas.truck.replay import Replay

_MESH_OR_TEXTURE = re.compile(r".*\.(mesh|dds|png|jpe?g|tga|bmp)")
_SPECIAL_PROP = re.compile(
    r"(dashboard(-rh|-small)?|dirwheel|(left|right)mirror|seat2?|(red)?beacon|lightbar|spinprop|pale)\.mesh"
)
"""Names to which the game gives a role, and which are taken to be its own."""


def missing_assets(document: Document) -> Iterator[tuple[str, str]]:
    contents = origin_of(document).contents
    present = contents.base_names if contents else frozenset()
    try:
        named = named_files(Replay.of(document)) if present else []
    except DataError:
        return  # Validation says why.
    for name, line, field in named:
        if (
            _MESH_OR_TEXTURE.fullmatch(name.lower())
            and name.lower() not in present
            and not _SPECIAL_PROP.fullmatch(name)
        ):
            message = f"the package has no {quote(name)}, so the game leaves it out unless it has its own"
            yield f"{line.path}/{field}", message
