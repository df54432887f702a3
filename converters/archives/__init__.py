"""Packages that mods ship in. Each kind has a module that visits its members, and rewrites it if one changes."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from rigform.converters.forms import ReadOptions
from rigform.converters.limits import (
    MAX_COMPRESSION_RATIO,
    MAX_FILE_BYTES,
    SURELY_HARMLESS_BYTES,
    SURELY_HARMLESS_DOCUMENT_BYTES,
)
from rigform.schemas.findings import Finding, Severity, data_error

PACKAGE_EXTENSIONS = (".zip", ".skinzip", ".fantome", ".client", ".wad")
_MAGICS = {b"PK\3\4": "zip_package", b"PK\5\6": "zip_package", b"RW\3": "wad"}


class Member(NamedTuple):
    name: str
    """Its path in the outermost package."""
    content: bytes
    neighbours: frozenset[str] = frozenset()
    """The lower-case file names in its package, without folders."""


class UnreadableMember(ValueError):
    """Its message is the cause."""


@dataclass
class Visit:
    file: str
    reading: ReadOptions
    on_member: Callable[[Member], bytes | None]
    """Gets each member that is in one of rigform's forms, and returns new content for it or None."""
    on_finding: Callable[[Finding], object]
    stored_size: int
    """Of the outermost package."""
    judges: bool = False
    """Also report what the game or a mod manager would refuse, although rigform can read it."""
    _document_bytes: int = 0

    def admit(self, size: int, member_name: str) -> None:
        """Call this before unpacking a member that is to be read as a document."""
        self._document_bytes += size
        check_size(self._document_bytes, self.stored_size, self.label(member_name), SURELY_HARMLESS_DOCUMENT_BYTES)

    def report(self, code: str, severity: Severity, message: str, member_name: str, fix: str | None = None) -> None:
        self.on_finding(Finding(code, severity, message, file=self.label(member_name), fix=fix))

    def report_unreadable(self, member_name: str, cause: UnreadableMember, offset: int | None = None) -> None:
        message = f"the member cannot be read: {cause}"
        self.on_finding(Finding("bad-package", "error", message, file=self.label(member_name), offset=offset))

    def report_wrong_checksum(self, member_name: str) -> None:
        self.report("bad-checksum", "warning", "its checksum is wrong, so it may be damaged", member_name)

    def label(self, member_name: str) -> str:
        return f"{self.file}/{member_name}" if member_name else self.file


def package_kind(head: bytes) -> str | None:
    return next((kind for magic, kind in _MAGICS.items() if head.startswith(magic)), None)


def visit_package(raw: bytes, visit: Visit, inside: str = "") -> bytes:
    """The package with its changed members replaced, or the very same bytes. Raises DataError."""
    rewritten: bytes = import_module(f"{__name__}.{package_kind(raw)}").rewrite(raw, visit, inside)
    return rewritten


def check_size(unpacked: int, stored: int, label: str, harmless: int = SURELY_HARMLESS_BYTES) -> None:
    """By the declared size, before anything is unpacked. The readers never unpack more than that."""
    if unpacked > MAX_FILE_BYTES:
        raise data_error("too-large", f"this unpacks to over the limit of {MAX_FILE_BYTES // 2**20} MiB", file=label)
    if unpacked > max(harmless, MAX_COMPRESSION_RATIO * stored):
        message = (
            f"this unpacks from {stored} bytes to {unpacked}, which is over the limit of {MAX_COMPRESSION_RATIO} to 1"
        )
        raise data_error("too-large", message, file=label)
