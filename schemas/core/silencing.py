"""Comments that silence a rule on one line: `rigform: ignore CODE, CODE` at its end, or among the comments above it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rigform.schemas.core.document import Document, edit_log_of, origin_of
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.source import TextSource

Silencer = Callable[[str, str], bool]
"""A function that says whether a code is silenced at a path."""
_COMMENT = r"rigform: *ignore[ =\[(]+([a-z0-9-]+(?:[ ,]+[a-z0-9-]+)*)"
_ALONE = r"\W*(?:comment\W+)?"
_COMMENT_LINE = re.compile(r"""[ \t]*(?:[;#/]|[- {"]*comment"?:)""")


def silencer(document: Document) -> Silencer:
    origin = origin_of(document)
    source = origin.source
    if not isinstance(source, TextSource) or origin.is_derived or not re.search(_COMMENT, source.text):
        return lambda code, path: False
    silenced: set[tuple[int, str]] = set()
    for found in re.finditer(_COMMENT, source.text):
        line = source.line_at(found.start())
        if re.fullmatch(_ALONE, source.text[source.line_starts[line - 1] : found.start()]):
            line += 1
            while line < len(source.line_starts) and _COMMENT_LINE.match(source.text, source.line_starts[line - 1]):
                line += 1
        silenced |= {(line, code) for code in found[1].replace(",", " ").split()}
    codes, as_read = (
        {code for _, code in silenced},
        source.paths_as_read(document.data, edit_log_of(document).removed_paths),
    )

    def is_silenced(code: str, path: str) -> bool:
        span = source.nearest_span(as_read(path)) if code in codes else None
        return span is not None and (source.line_at(span.start), code) in silenced

    return is_silenced


def without_silenced(findings: Iterable[Finding], is_silenced: Silencer) -> Iterator[Finding]:
    for finding in findings:
        places = finding.path, *finding.related_paths
        if left := tuple(path for path in places if not is_silenced(finding.code, path)):
            yield finding if left == places else replace(finding, path=left[0], related_paths=left[1:])
