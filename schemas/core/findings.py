"""Findings, and the errors that carry them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from datetime import date, time
from typing import Any, Literal, NamedTuple, Protocol, Self

from rigform.schemas.core.edits import Edit
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.values import Extension, Tagged, show

Severity = Literal["error", "warning", "note"]
_close_matches = lazy("difflib:get_close_matches")


class Autofix(NamedTuple):
    title: str
    """What it does, as an order: `rename it to radius`."""
    edits: tuple[Edit, ...]
    is_safe: bool = False
    """It does not change what the game builds. Otherwise it does what the author most likely meant."""


@dataclass(frozen=True)
class Finding:
    """One thing that rigform has to say about one place in a document."""

    code: str
    severity: Severity
    message: str
    path: str = ""
    """A JSON pointer into the document."""
    file: str | None = None
    line: int | None = None
    offset: int | None = None
    """The position in bytes, for binary forms."""
    related_lines: tuple[int, ...] = ()
    """The other lines that this finding stands for."""
    related_paths: tuple[str, ...] = ()
    """The same places as JSON pointers, where no lines are known."""
    fix: str | None = None
    """What to do about it."""
    excerpt: str | None = None
    """The text of `line`."""
    label: str | None = None
    """The place in the user's terms, such as `node 9, y`."""
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    """Columns count characters from 1, and the end is the first that is left out."""
    excerpt_column: int | None = None
    """The column at which `excerpt` starts."""
    fixable: bool = False
    """`fix` can mend it."""
    needs_unsafe: bool | None = None
    """True if that takes `--unsafe`."""
    like: str | None = field(default=None, compare=False)
    """What it shares with others of its code, where a job makes so many that a report may count them."""
    autofix: Autofix | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        """A finding that takes over a dict of its fields. A job may make very many, and this is five times as fast as the constructor."""
        finding = object.__new__(cls)
        object.__setattr__(finding, "__dict__", fields)
        return finding

    def changed(self, **changes: Any) -> Self:
        """What `dataclasses.replace` gives, at the speed of `of`."""
        return self.of(self.__dict__ | changes)

    def __hash__(self) -> int:
        return hash((self.message, self.path, self.line))

    @property
    def count(self) -> int:
        """The number of places that it stands for."""
        return 1 + len(self.related_lines or self.related_paths)

    def as_dict(self) -> dict[str, Any]:
        """What reports and the cache keep of it: its file, and the other fields that are set."""
        values = ((one.name, getattr(self, one.name)) for one in fields(self) if one.name != "autofix")
        return {name: value for name, value in values if name == "file" or value not in (None, ())}

    def __str__(self) -> str:
        place = self.file or ""
        if self.line is not None:
            place = f"{place}:{self.line}" if place else f"line {self.line}"
        elif self.offset is not None:
            place = f"{place} at byte {self.offset}".lstrip()
        text = f"{self.severity}[{self.code}]: {self.message}"
        if self.label and not _says_the_same(self.label, self.path) and self.label not in self.message:
            text += f" [{self.label}]"
        if self.path:
            text += f" (at {self.path})"
        if self.related_lines:
            more = len(self.related_lines) - 5
            text += f"; also line {', '.join(map(str, self.related_lines[:5]))}" + (
                f" and {more} more" if more > 0 else ""
            )
        elif self.related_paths:
            text += f"; also at {len(self.related_paths)} more place{'s' * (len(self.related_paths) > 1)}"
        return printable(f"{place}: {text}" if place else text)


class TextExpected(Finding):
    """A value of the wrong type, in a field whose type takes text."""


class RigformError(Exception):
    """A job could not be done. `findings` says where and why."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        errors = [finding for finding in self.findings if finding.severity == "error"]
        return "\n".join(map(str, errors))


class DataError(RigformError):
    """The data is at fault."""


class UsageError(RigformError):
    """The call or the surroundings are at fault."""


class _Rule(Protocol):
    def finding(self, message: str, path: str = "", **fields: Any) -> Finding: ...


def data_error(rule: _Rule, message: str, **place: Any) -> DataError:
    return DataError([rule.finding(message, severity="error", **place)])


def usage_error(rule: _Rule, message: str, **place: Any) -> UsageError:
    return UsageError([rule.finding(message, severity="error", **place)])


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def fold_where(is_repeatable: Callable[[Finding], object], findings: Iterable[Finding]) -> list[Finding]:
    """Merge the repeatable findings that say the same into the first of them, which gets their lines or else their paths."""
    groups: dict[object, list[Finding]] = {}
    for position, one in enumerate(findings):
        key = (one.file, one.code, one.severity, one.message) if is_repeatable(one) else position
        groups.setdefault(key, []).append(one)
    return [_standing_for(first, others) if others else first for first, *others in groups.values()]


def _standing_for(first: Finding, others: list[Finding]) -> Finding:
    if first.line:
        lines = {line for one in (first, *others) for line in (one.line, *one.related_lines) if line}
        return first.changed(related_lines=tuple(sorted(lines - {first.line})))
    paths = (path for one in others for path in (one.path, *one.related_paths))
    return first.changed(related_paths=(*first.related_paths, *paths))


def fold(findings: Iterable[Finding]) -> list[Finding]:
    """Merge findings that say the same of different lines."""
    return fold_where(lambda one: one.line, dict.fromkeys(findings))


def fold_warnings(findings: Iterable[Finding]) -> list[Finding]:
    """Merge warnings that say the same of different paths. This is for findings that have no lines yet."""
    return fold_where(lambda one: one.severity == "warning", findings)


def _says_the_same(label: str, path: str) -> bool:
    return path.endswith("/" + label.replace("[", "/").replace("]", "").replace(".", "/"))


def printable(text: str) -> str:
    """Escape whatever a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def quote(value: object, limit: int = 120) -> str:
    """A value from a user's file, as a message shows it."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    try:
        text = show(value) if isinstance(value, Tagged | Extension | date | time) else repr(value)
    except ValueError:
        return "a number with thousands of digits"
    return shortened(text, limit)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def closest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """The known word that `word` is most likely a misspelling of."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    matches: list[str] = _close_matches(word[:100].lower(), by_lower, n=1, cutoff=likeness)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = closest(word, known)
    return f"; did you mean {quote(match)}?" if match else ""
