"""Write a document as truck text, and refuse whatever would not read back the same."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from rigform.converters.forms.native import envelope_notes
from rigform.converters.forms.truck.editing import LineEditor, edit_comment
from rigform.converters.forms.truck.layout import DEFAULT_LAYOUT, Text, join_lines, measuring_codec
from rigform.schemas.document import Document, locate
from rigform.schemas.findings import DataError, Finding, fold, has_errors, quote
from rigform.schemas.truck.context import Context, LineRead
from rigform.schemas.truck.lines import Line, TypedLines, body_lines, node_names, preamble_lines, values_of
from rigform.schemas.truck.syntax.arguments import Argument
from rigform.schemas.truck.syntax.positional import WholeLine
from rigform.schemas.truck.syntax.reading import UnwritableRow
from rigform.schemas.truck.syntax.tokens import BLANKS, MAX_LINE_BYTES


class Rendering(NamedTuple):
    text: Text
    lines: list[Line]
    """What each line of the text stands for."""
    findings: list[Finding]


def write(document: Document) -> tuple[bytes, list[Finding]]:
    rendering = render(document)
    findings = fold(locate(document, rendering.findings))
    return join_lines(rendering.text), findings + envelope_notes(document, "truck text")


def render(document: Document) -> Rendering:
    """The document's lines of text, with findings that are not yet located. Raises DataError."""
    from rigform.schemas.truck.checking import blocks_text, schema_findings  # Reading text needs no schema.

    if document.kind != "truck":
        faults = [Finding("wrong-kind", "error", f"only a truck can be written as truck text, not a {document.kind}")]
    else:
        faults = list(filter(blocks_text, schema_findings(document.data)))
    rendering = None if faults else _Renderer(document).render()
    if rendering is None or has_errors(rendering.findings):
        raise DataError(locate(document, rendering.findings if rendering else faults))
    return rendering


def _refusal(path: str, message: str) -> Finding:
    return Finding("unwritable", "error", message, path)


class _Renderer:
    def __init__(self, document: Document) -> None:
        self._data = document.data
        self._typed = TypedLines(document)
        self._names = node_names(document.data)
        self._context = Context(self._names)
        layout = document.data.get("layout", {})
        self._layout: dict[str, Any] = DEFAULT_LAYOUT | layout
        kept = {key: value for key, value in layout.items() if key in DEFAULT_LAYOUT}
        self._result = Rendering(Text([], {}, kept), [], [])

    def render(self) -> Rendering:
        for line in preamble_lines(self._data):
            text = self._spell(line, ())
            if text.lstrip(BLANKS)[:1] not in ";/":
                self._refuse(line.path, f"the game would take {quote(text)} for the title")
            self._add(line, text)
        self._add_title()
        for line in body_lines(self._data):
            try:
                text = self._spell(line, self._context.node_names)
            except UnwritableRow as unwritable:
                self._refuse(f"{line.path}/{unwritable.field}", unwritable.reason)
                self._context.advance(line.entry)
            else:
                self._result.findings.extend(_read_back_findings(line, text, self._context.read(text), self._names))
                self._add(line, text)
        return self._result

    def _add_title(self) -> None:
        title = self._data["title"]
        # After a byte order mark, the game takes any line 1 for the title.
        if title[:1] in (" \t" if self._layout["bom"] and not self._result.lines else " \t;/") and (
            title or not self._layout["bom"]
        ):
            self._refuse(
                "/data/title", f"a title cannot be empty, or start with a blank, ; or /, as {quote(title)} does"
            )
        entry = {"newline": self._layout["title_newline"]} if "title_newline" in self._layout else {}
        self._add(Line(entry, "/data/title", None, False), self._layout.get("title_indent", "") + title)

    def _spell(self, line: Line, names: Container[str]) -> str:
        typed = self._typed.of(line.entry)
        if typed is None or "text" in line.entry:
            text = line.format()
            has_separators = line.keyword is not None and not isinstance(line.keyword.syntax, WholeLine)
            return text.replace(", ", ",") if has_separators and len(text) > MAX_LINE_BYTES else text
        if line.keyword is None:
            return edit_comment(line.entry["comment"], typed)
        if (edited := LineEditor(line, names).edit(typed)) is not None:
            return edited
        text = line.format()
        message = f"{quote(typed)} could not take the new values, and is written afresh as {quote(text)}"
        self._result.findings.append(Finding("line-rewritten", "warning", message, line.path))
        return text

    def _add(self, line: Line, text: str) -> None:
        encoding, usual_ending = self._layout["encoding"], self._layout["newline"]
        try:
            size = len(text.encode(measuring_codec(encoding)))
        except UnicodeEncodeError as error:
            self._refuse(line.path, f"{text[error.start]!a} cannot be written in layout.encoding, {encoding}")
            return
        ending = line.entry.get("newline", usual_ending)
        if not ending and size != MAX_LINE_BYTES:
            ending = usual_ending  # The game no longer cuts the line here by itself.
        if size > MAX_LINE_BYTES:
            self._refuse(line.path, f"the line would have {size} bytes, and the game reads {MAX_LINE_BYTES} at most")
        elif text.endswith("\r") and ending == "\n" and not self._is_unended(line):
            self._refuse(line.path, "the line ends in a carriage return, which would become part of its line ending")
        if ending != usual_ending:
            self._result.text.odd_endings[len(self._result.lines)] = ending
        self._result.text.lines.append(text)
        self._result.lines.append(line)

    def _is_unended(self, line: Line) -> bool:
        last_path = max((other.path for other in list(body_lines(self._data))[-1:]), default="/data/title")
        return not self._layout["final_newline"] and line.path == last_path

    def _refuse(self, path: str, message: str) -> None:
        self._result.findings.append(_refusal(path, message))


def _as_meant(argument: Argument, value: Any, names: Container[str]) -> Any:
    """A node given as "12" is node 12, unless a node has that name."""
    if isinstance(value, list):
        return [_as_meant(argument, item, names) for item in value]
    is_number = isinstance(value, str) and value.isascii() and value.isdecimal() and value not in names
    return int(value) if is_number and argument.node_reference else value


def _read_back_findings(line: Line, text: str, read: LineRead, names: Container[str]) -> Iterator[Finding]:
    values = values_of(line.entry)
    if read.entry == values and (read.keyword is line.keyword or line.keyword is None):
        return
    if line.keyword is None:
        if "text" in values:
            yield _refusal(line.path, f"the game would not skip {quote(text)} here, but read it as {quote(read.entry)}")
    elif read.dropped:
        yield _refusal(line.path, f"the game would drop {quote(text)}: {read.dropped.reason}")
    elif read.keyword is not line.keyword or read.entry.get("keyword") != values.get("keyword"):
        yield _refusal(line.path, f"the game would not read {quote(text)} as {line.keyword.name}")
    else:
        for argument in line.keyword.arguments:
            name = argument.name
            if name in values and not argument.reads_back(_as_meant(argument, values[name], names), read.entry):
                outcome = f"as {quote(read.entry[name])}" if name in read.entry else "at all"
                verb = "read" if name in read.entry else "not read"
                yield _refusal(f"{line.path}/{name}", f"the game would {verb} {name} {quote(values[name])} {outcome}")
            elif name not in values and read.entry.get(name, argument.default) != argument.default:
                message = f"{name} is written as {quote(read.entry[name])}, so that the arguments after it can follow"
                yield Finding("placeholder-written", "note", message, line.path)
