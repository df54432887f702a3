"""Content of hundreds of megabytes, which is never in memory twice."""

import mmap
from collections.abc import Iterable, Iterator

from rigform.converters.core.system.platforms import free_pages
from rigform.schemas.core.lazy import resolve

Buffer = bytes | memoryview
CHUNK_BYTES = 2**20


class Pieces:
    """Parts that are not joined, most of them views of the file that was read."""

    def __init__(self, parts: Iterable["Buffer | Pieces"]) -> None:
        self.parts: list[Buffer] = [
            one for part in parts for one in (part.parts if isinstance(part, Pieces) else [part])
        ]

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __bytes__(self) -> bytes:
        return b"".join(self.parts)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        """A view cannot leave its process."""
        return bytes, (bytes(self),)


def chunks_of(content: Buffer | Pieces) -> Iterator[memoryview]:
    for part in content.parts if isinstance(content, Pieces) else [content]:
        for start in range(0, len(part), CHUNK_BYTES):
            yield memoryview(part)[start : start + CHUNK_BYTES]
            release(part)


def spooled(chunks: Iterable[Buffer]) -> mmap.mmap:
    """Keep content in a temporary file, which takes memory only for what was looked at since `release`. Raises OSError."""
    with resolve("tempfile:TemporaryFile")() as stream:
        stream.writelines(chunks)
        stream.flush()
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)


def release(content: Buffer) -> None:
    """Give back the memory of spooled content. It stays readable."""
    if isinstance(content, memoryview) and isinstance(content.obj, mmap.mmap):
        free_pages(content.obj)
