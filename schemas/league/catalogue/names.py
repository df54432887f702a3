"""Finding the name behind a hash."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache

from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.wire.hashing import HEX, IDENTIFIER, NAME, PATH, WIDE_NAME, Hasher, name_hash
from rigform.schemas.league.wire.types import WIDE_HASH


class Role(StrEnum):
    """What a hash stands for. Each value is the word in the name of the community's list for it."""

    CLASS = "bintypes"
    PROPERTY = "binfields"
    ENTRY = "binentries"
    VALUE = "binhashes"
    FILE = "game"
    WIDE_VALUE = "wide"

    __hash__ = str.__hash__  # That of an enum is written in Python.

    @cached_property
    def hasher(self) -> Hasher:
        return PATH if self is Role.FILE else WIDE_NAME if self is Role.WIDE_VALUE else NAME


ROLE_OF_TYPE = {"hash": Role.VALUE, "link": Role.ENTRY, "file": Role.FILE, WIDE_HASH: Role.WIDE_VALUE}
NameSource = Callable[[Role, int], Iterable[str]]
"""Gives the names that are said to have a hash. They need not be right."""

_MOST_REMEMBERED = 2**15
_OTHER_NAMES = (
    "SkinCharacterDataProperties skinMeshProperties SkinMeshDataProperties rigPoseModifierData BaseRigPoseModifierData "
    "skeleton StaticMaterialDef name type"
)
"""The way from a skin to its chains, and the class that has an eight-byte hash."""
_BUILT_IN_NAMES = {name_hash(name): name for name in _OTHER_NAMES.split()} | {
    part.hash: part.name for history in BUILT_IN.classes.values() for part in history.parts if part.name
}


def built_in_names(role: Role, number: int) -> Iterable[str]:
    is_known = number in _BUILT_IN_NAMES and role in (Role.CLASS, Role.PROPERTY)
    return [_BUILT_IN_NAMES[number]] if is_known else []


class Names:
    """Spells hashes. With no sources, every one is hex."""

    def __init__(
        self, sources: Sequence[NameSource] = (), properties: dict[tuple[int, int], str] | None = None
    ) -> None:
        """`properties` may be shared with others whose sources name the same properties."""
        self.sources, self._properties = sources, {} if properties is None else properties
        self._spellings: dict[tuple[Role, int], str] = {}

    def spell(self, role: Role, number: int) -> str:
        return self._spellings.get(key := (role, number)) or self._spellings.setdefault(key, self._find(role, number))

    def _find(self, role: Role, number: int) -> str:
        for source in self.sources if number else ():
            for name in source(role, number):
                if _is_usable(role, number, name):
                    return name
        return role.hasher.hex(number)

    def spell_class(self, number: int) -> str:
        is_built_in = self.sources and number in BUILT_IN.classes
        return BUILT_IN.class_name(number) if is_built_in else self.spell(Role.CLASS, number)

    def spell_property(self, class_hash: int, number: int) -> str:
        if (spelling := self._properties.get((class_hash, number))) is None:
            declared = BUILT_IN.properties(class_hash, None).get(number) if self.sources else None
            spelling = declared.spelling if declared else self.spell(Role.PROPERTY, number)
            if len(self._properties) < _MOST_REMEMBERED:
                self._properties[class_hash, number] = spelling
        return spelling

    def respell(self, role: Role, spelling: str) -> str:
        """A name stays as it was typed, unless there are no sources."""
        stays = self.sources and not HEX.fullmatch(spelling)
        return spelling if stays else self.spell(role, role.hasher.number(spelling))


@lru_cache(2**14)
def _is_usable(role: Role, number: int, name: str) -> bool:
    is_bare = role in (Role.CLASS, Role.PROPERTY)
    fits = IDENTIFIER.fullmatch(name) if is_bare else role.hasher.spell_name(name) == name
    return bool(fits) and role.hasher.of_name(name) == number
