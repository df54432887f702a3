"""A finding as a code host shows it: one message, on a file of the repository."""

import os
from dataclasses import replace
from pathlib import Path

from rigform.converters.core.system.platforms import path_below, with_slashes
from rigform.schemas.core.findings import Finding, printable

_LISTED_LINES = 20


def _also(lines: tuple[int, ...]) -> str:
    more = f" and {len(lines) - _LISTED_LINES} more" if len(lines) > _LISTED_LINES else ""
    return f"Also line {', '.join(map(str, lines[:_LISTED_LINES]))}{more}." if lines else ""


def _position(finding: Finding) -> str:
    if finding.line:
        return f"line {finding.line}" + (f", column {finding.column}" if finding.column else "")
    return "" if finding.offset is None else f"byte {finding.offset}"


def whole_message(finding: Finding) -> str:
    places = ", ".join(filter(None, [finding.label, finding.path, "" if finding.line else _position(finding)]))
    parts = [finding.message + (f" (at {places})" if places else "") + ".", _also(finding.related_lines), finding.fix]
    return printable(" ".join(filter(None, parts)))


def repository_path(file: str) -> str:
    """Spell a path as a code host matches it: with `/`, and from the root of the checkout if it lies there."""
    return path_below(os.environ.get("GITHUB_WORKSPACE") or os.curdir, file) or with_slashes(file)


def on_disk(finding: Finding) -> Finding:
    """Move a member's finding to its package, since a member is no file of the repository."""
    path = Path(finding.file or "")
    # Unlike Path.is_file, this never raises.
    package = next((parent for parent in path.parents if os.path.isfile(parent)), None)  # noqa: PTH113
    if package is None:
        return finding
    place = ", ".join(filter(None, [path.relative_to(package).as_posix(), _position(finding)]))
    return replace(
        finding,
        file=str(package),
        message=f"In {place}: {finding.message}",
        line=None,
        column=None,
        end_line=None,
        end_column=None,
        offset=None,
        related_lines=(),
        fix=" ".join(filter(None, [_also(finding.related_lines), finding.fix])),
    )
