"""The part of a bin before its entries, and the careful reading that it shares with the survey."""

from typing import NamedTuple

from rigform.converters.league.bin.tags import U16, U32


class Malformed(Exception):
    def __init__(self, offset: int, reason: str) -> None:
        super().__init__(reason)
        self.offset, self.reason = offset, reason
        self.places: list[tuple[str, int]] = []
        """What it is inside, innermost first: an entry or a property, with its hash."""


class Cursor:
    """Reads from `position` up to `end`, and no further."""

    def __init__(self, raw: bytes, position: int, end: int) -> None:
        self.raw, self.position, self.end = raw, position, end

    def take(self, size: int, what: str) -> bytes:
        return self.raw[self.skip(size, what) : self.position]

    def skip(self, size: int, what: str) -> int:
        """Skip some bytes, and give where they began."""
        if size > self.end - self.position:
            limit = "the end of the file" if self.end == len(self.raw) else "the size of what holds it"
            raise Malformed(self.position, f"{what} needs {size} bytes, which is past {limit}")
        self.position += size
        return self.position - size

    def u16(self, what: str) -> int:
        return int(U16.unpack(self.take(2, what))[0])

    def u32(self, what: str) -> int:
        return int(U32.unpack(self.take(4, what))[0])

    def string(self, what: str) -> bytes:
        return self.take(self.u16(what), what)

    def hashes(self, what: str) -> list[int]:
        return [number for (number,) in U32.iter_unpack(self.take(4 * self.u32(what), what))]

    def sized(self, what: str) -> "Cursor":
        """The part that a size field measures."""
        size = self.u32(what)
        return Cursor(self.raw, self.skip(size, what), self.position)

    def finish(self, what: str) -> None:
        if self.position != self.end:
            raise Malformed(self.position, f"{self.end - self.position} bytes are left over in {what}")


class Header(NamedTuple):
    type: str
    version: int
    deleted: list[int]
    linked: list[bytes]
    classes: list[int]
    end: int

    @property
    def has_records(self) -> bool:
        return self.type == "PTCH" and self.version >= 3


def read_header(raw: bytes) -> Header:
    cursor, deleted = Cursor(raw, 0, len(raw)), []
    if is_patch := raw.startswith(b"PTCH"):
        cursor.skip(4, "the magic")
        if (patch_version := cursor.u32("the patch version")) != 1:
            raise Malformed(4, f"the patch version is {patch_version}, and only 1 is known")
        deleted = cursor.hashes("the list of deletions")
    if (magic := cursor.take(4, "the magic")) != b"PROP":
        raise Malformed(cursor.position - 4, f"expected PROP, found {magic!r}")
    if (version := cursor.u32("the version")) not in (1, 2, 3):
        raise Malformed(cursor.position - 4, f"the version is {version}, and only 1 to 3 are known")
    count = cursor.u32("the number of linked files") if version >= 2 else 0
    if 2 * count > len(raw):
        raise Malformed(cursor.position - 4, f"{count} linked files cannot fit in the file")
    linked = [cursor.string("a linked file") for _ in range(count)]
    classes = cursor.hashes("the table of classes")
    return Header("PTCH" if is_patch else "PROP", version, deleted, linked, classes, cursor.position)
