"""Rules about which block or section a line ends up in."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from rigform.schemas.core.autofixes import only_meant
from rigform.schemas.core.findings import closest, quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import PROSE_BLOCKS, ROOT_MODULE, match_keyword
from rigform.schemas.truck.keyword import Keyword, KeywordShape
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.old_reading import ignored_header, shared_names
from rigform.schemas.truck.releases import has_reached
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.rules.mends import as_keyword
from rigform.schemas.truck.syntax.tokens import BLANKS, TOKEN, TRAILING_COMMENT, float_prefix

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]{2,40}")
_ENDS = ("end", "end_comment", "end_description")


def _is_data(line: ReplayedLine) -> bool:
    text = line.text.lstrip(BLANKS)
    return text[:1] not in ";/" and match_keyword(text) is None


def _in_prose(line: ReplayedLine) -> bool:
    return line.open_block is not None and line.open_block.name in PROSE_BLOCKS


def find_misplaced_rows(replay: Replay, release: str) -> list[Fault]:
    """Each line that is wrongly taken for data or for nothing, with the rows that go astray because of it."""
    faults: list[Fault] = []
    leader: Fault | None = None
    retired: dict[Fault, Keyword] = {}
    for line in replay.lines:
        if line.ends_block:
            leader = None
        elif _in_prose(line):
            continue
        elif header := ignored_header(line.text):
            leader = _retired_header(line, header, release)
            faults.append(leader)
            retired[leader] = header
        elif _is_data(line) and (found := _header_like(line, replay.names)):
            fault, takes_rows = found
            faults.append(fault)
            leader = fault if takes_rows else leader
        elif _is_data(line) and leader:
            leader.related.append(line)
    for fault, header in retired.items():
        if not any(line.is_row for line in (fault.line, *fault.related) if not isinstance(line, str)):
            fault.message = _no_effect(header) + ", and the game drops the rows under it" * bool(fault.related)
            fault.rule = fault.rule if fault.related else codes.RETIRED_KEYWORD
    return faults


def _no_effect(header: Keyword) -> str:
    return f"{header.name} has no effect since {header.retired}"


def _retired_header(line: ReplayedLine, header: Keyword, release: str) -> Fault:
    block = line.open_block.name if line.open_block else ""
    message = f"{_no_effect(header)}, and today's game reads the rows under it as {block}"
    return Fault(
        codes.ROWS_UNDER_RETIRED_HEADER, line, message, severity="note" if release in header.took_rows_in else None
    )


def _header_like(line: ReplayedLine, names: frozenset[str]) -> tuple[Fault, bool] | None:
    """The fault, and whether the rows after it were meant for it."""
    tokens = TOKEN.findall(TRAILING_COMMENT.split(line.text)[0].replace("\r", ""))
    if not tokens or not _WORD.fullmatch(word := tokens[0]) or word in names or float_prefix(word)[1] == "":
        return None
    block = line.open_block
    takes_text = block is not None and block.arguments[0].type.annotation in ("str", "list[int | str]")
    meant = KEYWORDS.get(word.lower()) or _misspelt_keyword(word, 0.85 if takes_text else 0.7)
    is_alone = len(tokens) == 1
    if line.is_row and takes_text and not (is_alone and meant and meant.is_block and block and block.name != "help"):
        return None
    if not meant and (not is_alone or block is None or (line.is_row and (names or not word.islower()))):
        return None
    if meant and meant.name != word.lower() and is_alone == (meant.form is KeywordShape.LINE):
        return None
    if meant and meant.name == word.lower():
        reason = (
            f"{meant.spelling} needs arguments"
            if meant.form is KeywordShape.LINE
            else f"{meant.spelling} must stand alone on its line"
        )
    else:
        reason = f"did you mean {meant.spelling}?" if meant else "the game has no such keyword"
    takes_rows = meant.is_block if meant else True
    what, as_what = ("it and the rows under it", "rows") if takes_rows else ("it", "a row")
    outcome = f"takes {what} for {as_what} of {block.name}" if block else f"ignores {what}"
    return Fault(
        codes.UNKNOWN_HEADER,
        line,
        f"{quote(line.text.strip(BLANKS))} is not a keyword, so the game {outcome}; {reason}",
        autofix=as_keyword(line, word, meant) if meant and only_meant(word, KEYWORDS) else None,
    ), takes_rows


@lru_cache(maxsize=1024)
def _misspelt_keyword(word: str, likeness: float) -> Keyword | None:
    return KEYWORDS.get(closest(word, KEYWORDS, likeness) or "")


def check(replay: Replay, release: str) -> Iterator[Fault]:
    yield from _rows_outside_blocks(replay)
    yield from _prose(replay)
    yield from _sections(replay)
    for line in replay.lines:
        if (
            line.keyword
            and not line.is_row
            and has_reached(release, line.keyword.retired)
            and not ignored_header(line.text)
        ):
            yield Fault(
                codes.RETIRED_KEYWORD, line, f"{line.keyword.spelling} has no effect since {line.keyword.retired}"
            )
        elif line.name == "camerarail" and not line.is_row:
            following = takewhile(
                lambda later: not later.ends_block,
                (replay.lines[index] for index in range(line.index + 1, len(replay.lines))),
            )
            if not any(later.is_row for later in following):
                yield Fault(codes.EMPTY_CAMERARAIL, line, "the rail has no nodes, and the game drops it")


def _rows_outside_blocks(replay: Replay) -> Iterator[Fault]:
    closer, first_end = "the title", None
    for line in replay.lines:
        if (
            first_end is not None
            and line.text.lstrip(BLANKS)[:1] not in ";/"
            and not line.is_row
            and line.name != "end"
        ):
            outcome = (
                "obeys keywords after end, unlike releases up to 0.4.0"
                if line.keyword
                else "ignores this text after end"
            )
            yield Fault(codes.AFTER_END, line, f"the game {outcome}")
        elif line.read.dropped and line.read.dropped.rule == codes.OUTSIDE_BLOCK:
            yield Fault(codes.OUTSIDE_BLOCK, line, f"no block is open after {closer}, so the game drops the row")
        if line.ends_block or line.name == "minimass":
            closer = (
                "the one row of minimass" if line.name == "minimass" else line.keyword.spelling if line.keyword else ""
            )
        first_end = first_end or (line if line.name == "end" else None)


def _prose(replay: Replay) -> Iterator[Fault]:
    last_of = {line.name: line.index for line in replay.lines}
    for line in filter(_in_prose, replay.lines):
        block = line.open_block.name if line.open_block else ""
        if line.read.dropped and line.read.dropped.rule == codes.KEYWORD_IN_PROSE:
            yield Fault(codes.KEYWORD_IN_PROSE, line, f"the game drops this line: {line.read.dropped.reason}")
        elif line.keyword and not line.is_row and line.name not in _ENDS:
            is_closed_later = last_of.get(f"end_{block}", 0) > line.index
            outcome = (
                "and obeys it"
                if is_closed_later
                else f"which is never closed with end_{block}; releases up to 2022.04 read no further"
            )
            yield Fault(
                codes.KEYWORD_IN_PROSE,
                line,
                f"the game finds the keyword {line.keyword.spelling} inside a {block}, {outcome}",
            )


def _sections(replay: Replay) -> Iterator[Fault]:
    markers = replay.all("section", "end_section")
    if markers and markers[-1].row.get("name", ROOT_MODULE) != ROOT_MODULE:
        yield Fault(
            codes.UNCLOSED_SECTION, markers[-1], f"section {quote(markers[-1]['name'])} runs to the end of the file"
        )
    for line in replay.all("section"):
        if others := shared_names(line.row):
            message = f"only {quote(line['name'])} gets this section, and not {', '.join(map(quote, others))}"
            yield Fault(codes.SHARED_SECTION, line, message, "extra_names")
    declared, choices = [line for line in replay.all("sectionconfig") if "name" in line.row], replay.configurations
    if declared and choices and declared[0]["name"] != choices[0]:
        message = (
            f"the game's default is {quote(choices[0])}, whose name sorts first, and not {quote(declared[0]['name'])}"
        )
        yield Fault(codes.DEFAULT_CONFIGURATION, declared[0], message, "name")
