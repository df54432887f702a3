"""The assets that a line names."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rigform.schemas.truck.replay import Replay

_SORT_BY_LAST_WORD = {
    "mesh": "mesh",
    "material": "material",
    "airfoil": "airfoil",
    "script": "sound script",
    "system": "particle system",
    **dict.fromkeys(("map", "texture", "picture"), "texture"),
}
"""A field's name says what it names: `rim_mesh`, `diffuse_map`."""
_SORT_BY_KEYWORD = {("scripts", "filename"): "script", ("assetpacks", "filename"): "asset pack"}
_NO_NAMES = ("", "-", "default")


class Use(NamedTuple):
    sort: str
    name: str
    place: str
    """A path in a document, or the file and the line of a script."""


def uses_in(keyword: str, values: Mapping[str, Any], path: str) -> Iterator[Use]:
    for field, name in values.items():
        sort = _SORT_BY_KEYWORD.get((keyword, field)) or _SORT_BY_LAST_WORD.get(field.rpartition("_")[2])
        if field.endswith("_media"):
            sort = "mesh" if name.lower().endswith(".mesh") else "material"
        elif field == "value" and values.get("key") == "helpMaterial":
            sort = "material"
        if sort and isinstance(name, str) and name.strip() not in _NO_NAMES:
            yield Use(sort, name.strip(), f"{path}/{field}")


def uses_of_truck(replay: Replay) -> list[Use]:
    return [use for line, _ in replay.with_values() for use in uses_in(line.name, line.row, line.path)]
