"""The game's hashes, and how a document spells one: as its name where that is known, else as padded hex."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import xxhash

from rigform.schemas import compiled
from rigform.schemas.core.values import SURROGATE

HEX = re.compile(r"0[xX][0-9a-fA-F]+")
IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
"""What ritobin text can hold as the name of a class or a property."""
FNV_PRIME = 0x01000193


def fnv1a(data: bytes) -> int:
    number = 0x811C9DC5
    for byte in data:
        # No source settles names beyond ASCII. ritobin takes their bytes as signed, so the same text gives the same file.
        number = ((number ^ (byte if byte < 0x80 else byte | 0xFFFFFF00)) * FNV_PRIME) & 0xFFFFFFFF
    return number


@dataclass(frozen=True)
class Hasher:
    width: int
    """In bytes."""
    algorithm: str
    """As the class history calls it."""
    is_lowercased: bool = True

    def of_bytes(self, text: bytes) -> int | None:
        """Hash text. None for a hasher of the class history that no source describes."""
        digest = _DIGESTS.get((self.width, self.algorithm))
        return digest(text.lower() if self.is_lowercased else text) if digest else None

    @cached_property
    def digest(self) -> Callable[[bytes], int]:
        return _DIGESTS[self.width, self.algorithm]

    def of_name(self, name: str) -> int:
        return self.digest(name.encode(errors="surrogateescape").lower())

    def number(self, spelling: str | int) -> int:
        if isinstance(spelling, int):
            return spelling
        return int(spelling, 16) if HEX.fullmatch(spelling) else self.of_name(spelling)

    def hex(self, number: int) -> str:
        return "0x" + hex(number)[2:].zfill(2 * self.width)

    def tidy(self, spelling: str | int) -> str:
        """A name as it is, and a number as padded hex."""
        if isinstance(spelling, int):
            return self.hex(spelling)
        return self.hex(int(spelling, 16)) if HEX.fullmatch(spelling) else str(spelling)

    def spell_name(self, name: str) -> str:
        """A name that would be taken for hex, or is not valid text, is spelt as its hash."""
        is_safe = not HEX.fullmatch(name) and not SURROGATE.search(name)
        return name if is_safe else self.hex(self.of_name(name))


NAME, PATH, WIDE_NAME = Hasher(4, "Fnv1a32"), Hasher(8, "Xxh64"), Hasher(8, "Xxh3")
_DIGESTS: dict[tuple[int, str], Callable[[bytes], int]] = {
    (4, "Fnv1a32"): compiled.codecs.fnv1a if compiled.codecs else fnv1a,
    (8, "Xxh64"): xxhash.xxh64_intdigest,
    (8, "Xxh3"): xxhash.xxh3_64_intdigest,
}


@lru_cache(maxsize=2**16)
def name_hash(spelling: str) -> int:
    """The hash of a class or a property, however it is spelt."""
    return NAME.number(spelling)
