"""Fields that hold the id of an object in another file, or the path of a file."""

from pathlib import Path
from typing import NamedTuple

Id = str | int | float


class Place(NamedTuple):
    """A field, under the names of its kind's newest version."""

    kind: str
    type: str
    field: str

    def __str__(self) -> str:
        return f"{self.type}.{self.field}"


class Reference(NamedTuple):
    source: Place
    target: Place | None
    """None if it names a file."""
    root: Path | None = None
    """The folder that such a path starts from, if that is not the folder of the file that has it."""


class Site(NamedTuple):
    """One value of a field that refers, or that is referred to."""

    type: str
    field: str
    value: Id
    path: str


class Links(NamedTuple):
    """All that the check of references needs of one document. It is plain data, for the cache."""

    file: str
    kind: str
    sites: list[Site]

    def place_of(self, site: Site) -> Place:
        return Place(self.kind, site.type, site.field)
