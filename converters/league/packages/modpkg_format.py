"""The bytes of a `.modpkg`, version 1, as LeagueToolkit's league-mod reads and writes them."""

import struct
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self, TypeVar

import zstandard
from xxhash import xxh3_64_intdigest

from rigform.converters.core.system.pieces import Buffer, Pieces
from rigform.converters.league.packages.game_files import is_audio
from rigform.converters.league.signatures import MODPKG_MAGIC
from rigform.converters.packages.visit import UnreadableMember
from rigform.schemas.core.codes import BAD_PACKAGE
from rigform.schemas.core.findings import DataError, data_error

_T = TypeVar("_T")
_VERSION, _NO_INDEX, _ALIGNMENT = 1, 0xFFFFFFFF, 8
_ROW = struct.Struct("<QQBQQQQIII")
_RAW, _ZSTANDARD = range(2)
_WORTH_COMPRESSING = 0.95


class Data(NamedTuple):
    stored: Buffer
    storage: int
    size: int
    stored_checksum: int
    checksum: int

    @classmethod
    def of(cls, content: bytes, *, may_compress: bool = True) -> Self:
        packed = zstandard.compress(content) if may_compress and not is_audio(content) else content
        storage, stored = (_ZSTANDARD, packed) if len(packed) < _WORTH_COMPRESSING * len(content) else (_RAW, content)
        return cls(stored, storage, len(content), xxh3_64_intdigest(stored), xxh3_64_intdigest(content))

    def unpack(self, most: int | None = None) -> bytes:
        """Unpack at most `most` bytes, or all of them, checked. Raises UnreadableMember."""
        limit = self.size + 1 if most is None else most
        if self.storage not in (_RAW, _ZSTANDARD):
            raise UnreadableMember(f"storage kind {self.storage} is unknown")
        try:
            reader = zstandard.ZstdDecompressor().stream_reader(self.stored, read_across_frames=True)
            content = reader.read(limit) if self.storage == _ZSTANDARD else bytes(self.stored[:limit])
        except zstandard.ZstdError as error:
            raise UnreadableMember(str(error)) from None
        if len(content) != min(limit, self.size):
            raise UnreadableMember(f"it does not unpack to its {self.size} bytes")
        if most is None and self.checksum not in (0, xxh3_64_intdigest(content)):
            raise UnreadableMember("its checksum is wrong, so it is damaged")
        return content


class Entry(NamedTuple):
    path_hash: int
    """It need not be that of the path, which may itself be a hash in hex."""
    path: str
    layer: str | None
    wad: str | None
    data: Data


class Modpkg(NamedTuple):
    priorities: dict[str, int]
    """Of the layers."""
    entries: list[Entry]
    signature: bytes = b""


class _Reader:
    def __init__(self, raw: bytes, label: str) -> None:
        self.raw, self.label, self.position = raw, label, len(MODPKG_MAGIC)

    def fault(self, cause: str) -> DataError:
        return data_error(BAD_PACKAGE, f"not a valid .modpkg: {cause}", file=self.label, offset=self.position)

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.raw) - self.position:
            raise self.fault("it ends inside its tables")
        self.position += size
        return self.raw[self.position - size : self.position]

    def number(self, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(4), "little", signed=signed)

    def text(self, size: int) -> str:
        try:
            return self.take(size).decode()
        except UnicodeDecodeError:
            raise self.fault("a name is not UTF-8") from None

    def terminated_text(self) -> str:
        return self.text((self.raw.find(b"\0", self.position) + 1 or -1) - self.position)[:-1]

    def listed(self, read: Callable[[], _T]) -> list[_T]:
        return [read() for _ in range(self.number())]

    def item(self, items: Sequence[str], index: int) -> str:
        if index >= len(items):
            raise self.fault("a member has a path, a layer or a WAD that is not listed")
        return items[index]


def read_modpkg(raw: bytes, label: str) -> Modpkg:
    """Read a package's layers and entries. Raises DataError."""
    reader = _Reader(raw, label)
    if (version := reader.number()) != _VERSION:
        raise data_error(BAD_PACKAGE, f"this .modpkg is of version {version}, and rigform reads 1", file=label)
    signature_size, count = reader.number(), reader.number()
    signature = reader.take(signature_size)
    layers = reader.listed(lambda: (reader.text(reader.number()), reader.number(signed=True)))
    paths, wads = reader.listed(reader.terminated_text), reader.listed(reader.terminated_text)
    reader.take(-reader.position % _ALIGNMENT)
    entries, layer_names = [], [name for name, _ in layers]
    for row in _ROW.iter_unpack(reader.take(count * _ROW.size)):
        path_hash, start, storage, stored_size, size, stored_checksum, checksum, path_at, layer_at, wad_at = row
        path = reader.item(paths, path_at)
        if start + stored_size > len(raw):
            raise reader.fault(f"it was cut short, and {path} lies past its end")
        layer = None if layer_at == _NO_INDEX else reader.item(layer_names, layer_at)
        wad = None if wad_at == _NO_INDEX else reader.item(wads, wad_at)
        data = Data(memoryview(raw)[start : start + stored_size], storage, size, stored_checksum, checksum)
        entries.append(Entry(path_hash, path, layer, wad, data))
    return Modpkg(dict(layers), entries, signature)


def _indexes(names: Iterable[str | None]) -> dict[str, int]:
    return {name: index for index, name in enumerate(dict.fromkeys(name for name in names if name is not None))}


def write_modpkg(package: Modpkg) -> Pieces:
    """Equal content is stored once."""
    entries, layers = package.entries, _indexes(package.priorities)
    paths, wads = _indexes(entry.path for entry in entries), _indexes(entry.wad for entry in entries)
    header = bytearray(MODPKG_MAGIC + struct.pack("<III", _VERSION, len(package.signature), len(entries)))
    header += package.signature + struct.pack("<I", len(layers))
    for name, priority in package.priorities.items():
        header += struct.pack("<I", len(name.encode())) + name.encode() + struct.pack("<i", priority)
    for names in (paths, wads):
        header += struct.pack("<I", len(names)) + b"".join(name.encode() + b"\0" for name in names)
    header += bytes(-len(header) % _ALIGNMENT)
    end = len(header) + len(entries) * _ROW.size
    parts: list[Buffer] = []
    placed: dict[tuple[int, int], tuple[int, Buffer]] = {}
    for path_hash, path, layer, wad, (stored, storage, size, *checksums) in entries:
        start, same = placed.get(key := (len(stored), checksums[0]), (0, None))
        if same is None or (same is not stored and bytes(same) != bytes(stored)):
            start, end, placed[key] = end, end + len(stored), (end, stored)
            parts.append(stored)
        where = (paths[path], _NO_INDEX if layer is None else layers[layer], _NO_INDEX if wad is None else wads[wad])
        header += _ROW.pack(path_hash, start, storage, len(stored), size, *checksums, *where)
    return Pieces([bytes(header), *parts])
