"""Load and save documents."""

import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from rigform.converters.forms import ReadOptions, form_for_path, form_named, read_document, write_document
from rigform.converters.limits import MAX_FILE_BYTES
from rigform.converters.safe_write import write_file
from rigform.schemas.document import Document, origin_of
from rigform.schemas.findings import DataError, Finding, data_error, file_error

StrPath = str | os.PathLike[str]
FindingHandler = Callable[[Finding], object]


def load(
    path: StrPath,
    *,
    kind: str | None = None,
    form: str | None = None,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
) -> Document:
    """Read a file in any form, which is found from its content and then its extension.

    `kind` is for data without an envelope. `exact` records enough of a truck's spelling to get the same bytes back from
    any form. `hashes` is one of League's hash lists, a folder of them or several, and `meta_db` its class
    history. Later jobs on the document use both.
    """
    options = ReadOptions(os.fspath(path), kind, form, exact, path_texts(hashes), path_text(meta_db))
    return read_document(read_file(Path(path)), options)


def loads(
    content: bytes | str,
    *,
    kind: str | None = None,
    form: str | None = None,
    exact: bool = False,
    hashes: StrPath | Iterable[StrPath] | None = None,
    meta_db: StrPath | None = None,
) -> Document:
    """As `load`, from memory."""
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else bytes(content)
    return read_document(raw, ReadOptions(None, kind, form, exact, path_texts(hashes), path_text(meta_db)))


def dumps(document: Document, form: str | None = None, *, on_finding: FindingHandler | None = None) -> bytes:
    """The document in a form: by default the one it was read from, or else JSON.

    Findings about the writing go to `on_finding`. Without it, the warnings among them become Python warnings.
    """
    content, findings = write_document(document, form_named(form or origin_of(document).form or "json"))
    _report(findings, on_finding)
    return content


def save(
    document: Document, path: StrPath, *, form: str | None = None, on_finding: FindingHandler | None = None
) -> None:
    """Write a file, whole or not at all. The form defaults to that of the extension, and then as in `dumps`."""
    chosen = form_named(form) if form else form_for_path(Path(path)) or form_named(origin_of(document).form or "json")
    content, findings = write_document(document, chosen)
    _report(findings, on_finding)
    write_file(Path(path), content, partial(_report, on_finding=on_finding, depth=1))


def as_paths(paths: StrPath | Iterable[StrPath]) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths))


def path_text(path: StrPath | None) -> str | None:
    return None if path is None else os.fspath(path)


def path_texts(paths: StrPath | Iterable[StrPath] | None) -> tuple[str, ...]:
    return (
        (os.fspath(paths),) if isinstance(paths, str | os.PathLike) else tuple(os.fspath(path) for path in paths or ())
    )


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _too_large(str(path))
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (OSError, ValueError) as error:
        raise file_error("read", path, error) from error


def read_head(path: Path, size: int) -> bytes:
    try:
        with path.open("rb", buffering=0) as stream:
            return stream.read(size)
    except (OSError, ValueError) as error:
        raise file_error("read", path, error) from error


def read_stream(stream: BinaryIO, name: str) -> bytes:
    chunks, size = [], 0
    try:
        while chunk := stream.read(2**20):
            chunks.append(chunk)
            size += len(chunk)
            if size > MAX_FILE_BYTES:
                raise _too_large(name)
    except OSError as error:
        raise file_error("read", name, error) from error
    return b"".join(chunks)


def _too_large(name: str) -> DataError:
    return data_error("too-large", f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MiB", file=name)


def _report(findings: Iterable[Finding], on_finding: FindingHandler | None, depth: int = 0) -> None:
    for finding in findings:
        if on_finding:
            on_finding(finding)
        elif finding.severity != "note":
            warnings.warn(str(finding), stacklevel=3 + depth)
