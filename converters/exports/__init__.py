"""One-way products of a document. Each target is a module with `export`."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from rigform.schemas.document import Document
from rigform.schemas.findings import Finding

TARGETS = ("resolved", "jolt", "svg")


@dataclass(frozen=True)
class ExportOptions:
    configuration: str | None = None
    override: str | None = None
    """A file of values to merge over a Jolt vehicle."""


def export(target: str, document: Document, options: ExportOptions) -> tuple[Document | str, list[Finding]]:
    """A new document, or the text of a picture."""
    result: tuple[Any, list[Finding]] = import_module(f"{__name__}.{target}").export(document, options)
    return result
