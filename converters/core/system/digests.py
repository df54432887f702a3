"""Tell whether a file still has the content that it had."""

import os

from xxhash import xxh3_128

from rigform.converters.core.system.pieces import Buffer, Pieces, chunks_of


def digest(content: Buffer | Pieces) -> str:
    hasher = xxh3_128()
    for chunk in chunks_of(content):
        hasher.update(chunk)
    return hasher.hexdigest()


def file_digest(path: str | os.PathLike[str]) -> str | None:
    """A file's digest. None for what is not a plain file: to read a pipe would empty it. Raises OSError."""
    if not os.path.isfile(path):  # noqa: PTH113
        return None
    hasher = xxh3_128()
    with open(path, "rb", buffering=0) as stream:  # noqa: PTH123
        while chunk := stream.read(2**16):
            hasher.update(chunk)
    return hasher.hexdigest()
