"""The one thing that every file is read into."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from rigform.schemas.core.codes import BAD_CURVE, WRONG_LENGTH, WRONG_TYPE
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.edits import EditLog
from rigform.schemas.core.findings import Finding, shortened
from rigform.schemas.core.source import Source, TextSource
from rigform.schemas.core.unread import Deferred, Unread
from rigform.schemas.core.version_field import VersionField

ENVELOPE_FORMAT = 1
DATA = "data"
"""The kind of a file that has no envelope, and that no other kind claims."""
_LONGEST_EXCERPT = 200
_CODES_OF_A_SPLIT_NUMBER = (WRONG_TYPE.code, WRONG_LENGTH.code, BAD_CURVE.code)


@dataclass(frozen=True)
class Bare:
    """How a file holds the data alone, without an envelope."""

    version_field: VersionField | None = None
    is_stream: bool = False
    """The file is a series of records, and the data is the list of them."""


@dataclass(frozen=True, eq=False, repr=False)
class Origin:
    """What reading found out about a document's file."""

    file: str | None = None
    form: str | None = None
    bare: Bare | None = None
    """How the data stood alone. None if the file has an envelope, or is in a game's own form."""
    dropped_on_read: tuple[Finding, ...] = ()
    """What the file held that the document does not. Reported whenever the document is written afresh."""
    read_warnings: tuple[Finding, ...] = ()
    """Where the file may not say what its author meant. Reported by `validate` too."""
    hint: str | None = None
    """How to get the file read better. A terminal shows the hint once in a run."""
    source: Source | None = None
    is_derived: bool = False
    """The document is a changed copy, whose paths no longer lead into the source."""
    context: object = None
    """The options that the file was read with, which later jobs use too."""
    contents: Contents | None = None
    """The files of the package or the mod's folder that this file is part of."""

    def path_in_file(self, path: str) -> str:
        path = self.source.stored_path(path) if self.source and not self.is_derived else path
        return path.removeprefix("/data") if self.bare else path


@dataclass
class Document:
    """An asset as a plain tree of dicts, lists, strings, numbers, booleans and None."""

    kind: str
    version: str | None
    data: Any
    schema_link: str | None = field(default=None, compare=False, repr=False, kw_only=True)
    """The envelope's `$schema`, which tells an editor where the JSON Schema is."""
    _origin: Origin = field(default_factory=Origin, compare=False, repr=False, kw_only=True)
    _edit_log: EditLog = field(default_factory=EditLog, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if type(self.data) is Deferred:
            self._deferred: Deferred = vars(self).pop("data")
        if self.kind == DATA and not (self._origin.source or self._origin.bare):
            self._origin = replace(self._origin, bare=Bare())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_deferred"} | {"data": self.data}

    if not TYPE_CHECKING:  # To a checker, any attribute would then exist.

        def __getattr__(self, name: str) -> Any:
            if name != "data" or "_deferred" not in vars(self):
                return object.__getattribute__(self, name)
            return vars(self).setdefault("data", self._deferred.data)


class Revision(NamedTuple):
    document: Document
    """A changed copy."""
    findings: list[Finding]
    """What was changed, lost or left, placed in the document as it was."""


def origin_of(document: Document) -> Origin:
    return document._origin


def unread_data(document: Document) -> Unread | None:
    """The document's data, if nothing has asked for that yet."""
    return None if "data" in vars(document) else document._deferred.unread


def summary_of(document: Document) -> Any:
    """The data, or at least all but what its long list holds."""
    return unread.summary if (unread := unread_data(document)) else document.data


def altered(document: Document, **changes: Any) -> Document:
    """What `dataclasses.replace` gives, without asking for the data."""
    return replace(document, **{"data": document._deferred if unread_data(document) else document.data, **changes})


def shown_path(document: Document, path: str) -> str:
    """Spell a path for the library's users. In plain data it starts at the root."""
    return path.removeprefix("/data") if document.kind == DATA and document._origin.bare else path


def edit_log_of(document: Document) -> EditLog:
    return document._edit_log


def settle(document: Document) -> list[Finding]:
    """End a run of edits by matches: the items that lean on the edited ones follow, in place. Raises DataError.

    It waits for the document's next use, since only all the edits together say what is left to do.
    """
    log = document._edit_log
    findings = log.watch(document) if log.watch else []
    log.watch = None
    return findings


def with_origin(document: Document, **changes: Any) -> Document:
    """Give the same data another origin."""
    return altered(document, _origin=replace(document._origin, **changes))


def derived(document: Document, **changes: Any) -> Document:
    """Make a changed copy of a document, whose paths no longer lead into the file."""
    return altered(with_origin(document, is_derived=True), _edit_log=deepcopy(document._edit_log), **changes)


def envelope_of(document: Document) -> dict[str, Any]:
    """The tree that JSON, YAML and msgpack hold."""
    tree: dict[str, Any] = {"$schema": document.schema_link} if document.schema_link else {}
    tree.update(rigform=ENVELOPE_FORMAT, kind=document.kind)
    if document.version is not None:
        tree["version"] = document.version
    tree["data"] = document.data
    return tree


def stored_tree(document: Document, bare: Bare | None) -> Any:
    """The tree that a file holds: the envelope, or the bare data with its version."""
    if bare is None:
        return envelope_of(document)
    if bare.version_field is None or document.version is None:
        return document.data
    return bare.version_field.put(document.data, document.version)


def is_stream(document: Document) -> bool:
    """Whether the file is a list of records, as in JSON Lines. A kind or a schema applies to each record."""
    bare = origin_of(document).bare
    return bare is not None and bare.is_stream and isinstance(document.data, list)


def records_of(document: Document, tree: Any) -> Iterator[tuple[str, Any]]:
    """List the records of a stream's tree, each with its path. Any other document's tree is its only record."""
    return (
        ((f"/data/{index}", one) for index, one in enumerate(tree)) if is_stream(document) else iter([("/data", tree)])
    )


def placed_at(path: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Move findings about a record as a document of its own to the record's path."""
    moved = ((one, path + one.path.removeprefix("/data")) for one in findings)
    return (one if one.path == new else one.changed(path=new) for one, new in moved)


def locate(document: Document, findings: Iterable[Finding]) -> list[Finding]:
    """Give findings the file and the line that their paths came from."""
    findings = list(findings)
    if not findings:
        return findings
    origin = origin_of(document)
    if origin.source is None or origin.is_derived:
        return [finding.changed(file=origin.file, path=origin.path_in_file(finding.path)) for finding in findings]
    as_read = origin.source.paths_as_read(summary_of(document), document._edit_log.removed_paths)
    return [_located(finding, origin, origin.source, as_read) for finding in findings]


def without_repeats(document: Document, findings: list[Finding]) -> list[Finding]:
    """Keep only the lines of the findings that `fold` would merge into an earlier one, which spares locating them in full."""
    origin = origin_of(document)
    if not findings or origin.is_derived or not isinstance(source := origin.source, TextSource):
        return findings
    as_read = source.paths_as_read(summary_of(document), document._edit_log.removed_paths)
    kept: list[tuple[Finding, list[int]]] = []
    lines_by_text: dict[tuple[str, str, str], list[int]] = {}
    for one in findings:
        is_plain = not (one.line or one.related_paths or one.related_lines or one.code in _CODES_OF_A_SPLIT_NUMBER)
        lines = []
        if is_plain and (span := source.nearest_span(as_read(one.path))):
            lines = lines_by_text.setdefault((one.code, one.severity, one.message), [])
            lines.append(source.line_at(span.start))
        if len(lines) < 2:
            kept.append((one, lines))
    return [
        one.changed(related_lines=tuple(sorted({*lines} - {lines[0]}))) if lines[1:] else one for one, lines in kept
    ]


def _located(finding: Finding, origin: Origin, source: Source, as_read: Callable[[str], str]) -> Finding:
    place = _place_of(source, as_read(finding.path)) if finding.line is None else {}
    line = place.get("line", finding.line)
    if line and finding.related_paths:
        others = {_place_of(source, as_read(path)).get("line") for path in finding.related_paths} - {line}
        place.update(related_lines=tuple(sorted(filter(None, others))), related_paths=())
    if line and isinstance(source, TextSource) and finding.path not in ("", "/data"):
        text = source.line_text(line)
        place.update(excerpt=_shorten(text.strip()), excerpt_column=len(text) - len(text.lstrip()) + 1)
        if finding.code in _CODES_OF_A_SPLIT_NUMBER and source.has_decimal_commas and finding.line is None:
            place["message"] = finding.message + comma_hint(place["excerpt"])
    return finding.changed(file=origin.file, path=origin.path_in_file(finding.path), **place)


def _place_of(source: Source, path: str) -> dict[str, Any]:
    return source.place(span) if (span := source.nearest_span(path)) else {}


def _shorten(text: str) -> str:
    text = shortened(text, _LONGEST_EXCERPT)
    return text.encode(errors="replace").decode()
