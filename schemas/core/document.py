"""The one thing that every file is read into."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from rigform.schemas.core.codes import BAD_CURVE, WRONG_LENGTH, WRONG_TYPE
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.source import Source, TextSource
from rigform.schemas.core.version_field import VersionField

ENVELOPE_FORMAT = 1
_LONGEST_EXCERPT = 200
_CODES_OF_A_SPLIT_NUMBER = (WRONG_TYPE.code, WRONG_LENGTH.code, BAD_CURVE.code)


@dataclass(eq=False, repr=False)
class Origin:
    """Where a document was read from."""

    file: str | None = None
    form: str | None = None
    bare: bool = False
    """The file held the data alone, without an envelope."""
    unkept: list[Finding] = field(default_factory=list)
    """What the file held that the document does not. Reported whenever the document is written."""
    doubts: list[Finding] = field(default_factory=list)
    """Where the file may not say what its author meant. Reported by `validate` too."""

    hint: str | None = None
    """How to get it read better. A terminal shows it once in a run."""

    source: Source | None = None
    is_derived: bool = False
    """The document is a changed copy, whose paths no longer lead into the source."""
    context: object = None
    """How it was read, which later jobs use too."""
    contents: Contents | None = None
    """Those of the package or the mod's folder that it is part of."""
    removed: dict[str, list[int]] = field(default_factory=dict)
    """By a list's path, the sorted indexes of the items that were selected and removed. Both are as they were read."""
    traced: dict[str, list[str | None]] = field(default_factory=dict)
    """By a list's path, where each of its items stood in the file, if the change that made this copy knows that."""
    journal: dict[str, list[str]] = field(default_factory=dict)
    """What a job took out of the document for good, as lines for the file that the option of this name gives."""
    target: str | None = None
    """The file that its output goes to, if the user named one."""
    files_read: list[Path] = field(default_factory=list)
    """The other files that a job on it has read."""
    write_bare: bool = False
    """Leave out the envelope."""
    version_field: VersionField | None = None
    """Where the version stands when there is no envelope."""

    def derived(self) -> "Origin":
        """For a changed copy of the document, whose paths no longer lead into the file."""
        own: dict[str, Any] = {name: deepcopy(getattr(self, name)) for name in ("unkept", "doubts", "removed")}
        return replace(self, is_derived=True, journal={}, write_bare=False, **own)

    def path_in_file(self, path: str) -> str:
        path = self.source.stored_path(path) if self.source and not self.is_derived else path
        return path.removeprefix("/data") if self.bare else path


@dataclass
class Document:
    """An asset as a plain tree of dicts, lists, strings, numbers, booleans and None."""

    kind: str
    version: str | None
    data: dict[str, Any]
    schema_link: str | None = field(default=None, compare=False, repr=False, kw_only=True)
    """The envelope's `$schema`, which tells an editor where the JSON Schema is."""
    _origin: Origin = field(default_factory=Origin, compare=False, repr=False, kw_only=True)


class Revision(NamedTuple):
    document: Document
    """A changed copy."""
    findings: list[Finding]
    """What was changed, lost or left, placed in the document as it was."""


def origin_of(document: Document) -> Origin:
    return document._origin


def with_origin(document: Document, **changes: Any) -> Document:
    """The same data, to be written in another way."""
    return replace(document, _origin=replace(document._origin, **changes))


def envelope_of(document: Document) -> dict[str, Any]:
    """The tree that JSON, YAML and msgpack hold."""
    tree: dict[str, Any] = {"$schema": document.schema_link} if document.schema_link else {}
    tree.update(rigform=ENVELOPE_FORMAT, kind=document.kind)
    if document.version is not None:
        tree["version"] = document.version
    tree["data"] = document.data
    return tree


def bare_tree(document: Document) -> dict[str, Any]:
    """What a file holds in place of the envelope."""
    origin, version = origin_of(document), document.version
    if origin.version_field is None or version is None:
        return document.data
    return origin.version_field.put(document.data, version)


def locate(document: Document, findings: Iterable[Finding]) -> list[Finding]:
    """Give findings the file and the line that their paths came from."""
    findings = list(findings)
    if not findings:
        return findings
    origin = origin_of(document)
    if origin.source is None or origin.is_derived:
        return [replace(finding, file=origin.file, path=origin.path_in_file(finding.path)) for finding in findings]
    as_read = origin.source.paths_as_read(document)
    return [_located(finding, origin, origin.source, as_read) for finding in findings]


def _located(finding: Finding, origin: Origin, source: Source, as_read: Callable[[str], str]) -> Finding:
    def place_of(path: str) -> dict[str, Any]:
        span = source.nearest_span(as_read(path))
        return source.place(span) if span else {}

    place = place_of(finding.path) if finding.line is None else {}
    line = place.get("line", finding.line)
    if line and finding.related_paths:
        others = {place_of(path).get("line") for path in finding.related_paths} - {line}
        place.update(related_lines=tuple(sorted(filter(None, others))), related_paths=())
    if line and isinstance(source, TextSource) and finding.path not in ("", "/data"):
        text = source.line_text(line)
        place.update(excerpt=_shorten(text.strip()), excerpt_column=len(text) - len(text.lstrip()) + 1)
        if finding.code in _CODES_OF_A_SPLIT_NUMBER and source.has_decimal_commas and finding.line is None:
            place["message"] = finding.message + comma_hint(place["excerpt"])
    return replace(finding, file=origin.file, path=origin.path_in_file(finding.path), **place)


def _shorten(text: str) -> str:
    text = text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 3] + "..."
    return text.encode(errors="replace").decode()
