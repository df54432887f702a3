"""The hash list of `--names-out`. It only ever grows, since it may hold the last copy of a name."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rigform.converters.core.system.files import file_error, read_file
from rigform.converters.core.system.locks import locked
from rigform.converters.core.system.safe_write import write_file
from rigform.converters.league.data.hash_lists import LIST_LINE
from rigform.schemas.core.codes import FILE_EXISTS
from rigform.schemas.core.findings import usage_error


def append_names(path: Path, lines: Sequence[str]) -> None:
    """Append lines before the file that had them is replaced, so that no interruption loses them."""
    if not lines:
        return
    try:
        with locked(path), path.open("ab", buffering=0) as stream:
            stream.write("".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise file_error("write", path, error) from error


def tidy_names(path: Path, more: Iterable[str]) -> None:
    """Rewrite a list with each line once, in the order of the names."""
    if path.exists() and not path.is_file():
        return  # A device or a pipe has had its lines.
    with locked(path):  # Or the lines that another run appends meanwhile would be lost.
        old = read_file(path) if path.exists() else None
        lines = {*filter(None, (old or b"").splitlines()), *(line.encode() for line in more)}
        if not all(LIST_LINE.fullmatch(line.decode("utf-8-sig", errors="replace")) for line in lines):
            raise usage_error(FILE_EXISTS, "the file exists, and is not a hash list in UTF-8", file=str(path))
        new = b"".join(line + b"\n" for line in sorted(lines, key=lambda line: line.partition(b" ")[::-1]))
        if new != old:
            write_file(path, new)
