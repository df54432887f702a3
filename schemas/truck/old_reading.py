"""Where an old release read the same text differently from today's game."""

from collections.abc import Container, Sequence
from enum import Enum
from typing import Any, NamedTuple

from rigform.schemas.truck.context import PROSE_BLOCKS, LineParser, ParsedLine, match_keyword
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.keywords import FORGOTTEN, KEYWORDS
from rigform.schemas.truck.releases import is_before
from rigform.schemas.truck.syntax.tokens import BLANKS, TRAILING_COMMENT

IGNORED_HEADERS = ("envmap", "hookgroup", "nodecollision", "rigidifiers", *FORGOTTEN)
_INTERRUPTIONS = ("slopebrake", "sectionconfig")
_WITHOUT_MEANING = ("end", "end_comment", "end_description", *IGNORED_HEADERS, *_INTERRUPTIONS)


class Cause(Enum):
    """Each has the last release with the old reading, and what that reading was."""

    COMMENT = "2022.04", "skipped everything in a comment block, and then went on with the block before it"
    DESCRIPTION = "2022.04", "took everything in a description as text"
    HEADER = "2022.04", "kept the rows under this header out of the block before it"
    INTERRUPTION = "2022.04", "went on with the open block after this line"
    END = "0.4.0", "stopped reading at end"
    SHARED_SECTION = "0.4.0", "gave a section to every configuration that it names"

    @property
    def last_release(self) -> str:
        return self.value[0]

    def applies_to(self, release: str) -> bool:
        return not is_before(self.last_release, release)

    def describe(self) -> str:
        return f"releases up to {self.last_release} {self.value[1]}"


class Divergence(NamedTuple):
    cause: Cause
    start: int
    """The index of the line that causes it."""
    end: int
    """The index after the last line of the comment or description that starts there."""
    differing: list[int]
    """The lines that mean something else today."""
    old_block: Keyword | None
    """The block that was open in the old reading."""


def ignored_header(text: str) -> Keyword | None:
    word = text.strip(BLANKS).lower()
    return (FORGOTTEN.get(word) or KEYWORDS[word]) if word in IGNORED_HEADERS else None


def shared_names(entry: dict[str, Any]) -> list[str]:
    """A section's further names, up to any trailing comment."""
    names: list[str] = []
    for name in entry.get("extra_names", ()) if not TRAILING_COMMENT.search(entry.get("name", "")) else ():
        if TRAILING_COMMENT.match(name):
            break
        names += [name] if name not in (entry["name"], *names) else []
    return names


def _meaning(read: ParsedLine | None) -> object:
    if read is None or read.keyword is None or read.dropped:
        return None
    is_header = read.keyword.is_block and "keyword" in read.entry
    return None if is_header or read.keyword.name in _WITHOUT_MEANING else (read.keyword.name, read.entry)


def divergences(
    texts: Sequence[str], names: Container[str], release: str, *, even_harmless: bool = False
) -> list[Divergence]:
    """For the lines after the title. A prose block that is never closed cannot be an old file's, and reads as today."""
    if not Cause.COMMENT.applies_to(release):
        return []
    keywords = [match_keyword(text.lstrip(BLANKS)) for text in texts]
    last_closer = {keyword.name: index for index, keyword in enumerate(keywords) if keyword}
    today, old = LineParser(names), LineParser(names)
    found: list[Divergence] = []
    prose_end, has_stopped = 0, False

    def begin(cause: Cause, index: int, end: int = 0) -> None:
        found.append(Divergence(cause, index, end, [], old.block))

    for index, (text, keyword) in enumerate(zip(texts, keywords, strict=True)):
        name, read = keyword.name if keyword else "", None
        if has_stopped:
            pass
        elif index < prose_end:
            is_text = (
                found[-1].cause is Cause.DESCRIPTION and index < prose_end - 1 and text.lstrip(BLANKS)[:1] not in ";/"
            )
            read = ParsedLine({"line": text.lstrip(BLANKS)}, KEYWORDS["description"]) if is_text else None
        elif name in PROSE_BLOCKS and last_closer.get(f"end_{name}", 0) > index:
            prose_end = 1 + next(
                later for later in range(index, len(texts)) if keywords[later] is KEYWORDS[f"end_{name}"]
            )
            begin(Cause[name.upper()], index, prose_end)
            if name == "description":
                old.read("end")
        elif name in _INTERRUPTIONS and not (old.block and old.block.name in PROSE_BLOCKS):
            begin(Cause.INTERRUPTION, index)
        elif ignored_header(text) and not (old.block and old.block.name in PROSE_BLOCKS):
            begin(Cause.HEADER, index)
            old.block = None
        elif name == "end" and Cause.END.applies_to(release):
            begin(Cause.END, index)
            has_stopped = True
        else:
            read = old.read(text)
            if Cause.SHARED_SECTION.applies_to(release) and shared_names(read.entry):
                found.append(Divergence(Cause.SHARED_SECTION, index, 0, [index], None))
        if _meaning(read) != _meaning(today.read(text)) and found:
            next(
                (item for item in reversed(found) if item.cause is not Cause.SHARED_SECTION), found[-1]
            ).differing.append(index)
    return found if even_harmless else [divergence for divergence in found if divergence.differing]
