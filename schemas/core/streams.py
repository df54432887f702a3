"""A stream is a list of records, as in JSON Lines. A kind or a schema applies to each record."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding


def is_stream(document: Document) -> bool:
    bare = origin_of(document).bare
    return bare is not None and bare.is_stream and isinstance(document.data, list)


def records_of(document: Document, tree: Any) -> Iterator[tuple[str, Any]]:
    """List the records of a stream's tree, each with its path. Any other document's tree is its only record."""
    return (
        ((f"/data/{index}", one) for index, one in enumerate(tree)) if is_stream(document) else iter([("/data", tree)])
    )


def placed_at(path: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Move findings about a record as a document of its own to the record's path."""
    return (replace(one, path=path + one.path.removeprefix("/data")) for one in findings)
