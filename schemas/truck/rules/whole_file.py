"""Rules about the file as a whole."""

from collections.abc import Iterator

from rigform.schemas.core.codes import UNWRITABLE
from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import ROOT_MODULE, match_keyword
from rigform.schemas.truck.lines import body_lines
from rigform.schemas.truck.old_reading import divergences
from rigform.schemas.truck.read_back import title_fault
from rigform.schemas.truck.replay import Replay
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.syntax.tokens import BLANKS, MAX_LINE_BYTES
from rigform.schemas.truck.vehicle.spawn import Vehicle

_TITLE = "/data/title"


def check(replay: Replay, release: str) -> Iterator[Fault]:
    title = replay.data["title"]
    if fault := title_fault(replay.data):
        yield Fault(UNWRITABLE, _TITLE, fault.message)
    if (keyword := match_keyword(title)) and (keyword.is_block or title.split()[0] == keyword.spelling):
        yield Fault(
            codes.TITLE_IS_KEYWORD, _TITLE, f"the game takes {quote(title)} for the title, and not for a keyword"
        )
    yield from _encoding(replay)
    yield from _guid(replay)
    for line in replay.all("fileformatversion"):
        if line["version"] >= 450:
            yield Fault(
                codes.FORMAT_VERSION_450,
                line,
                "with this, releases 0.4.5 to 2022.04 cannot find numbered nodes",
                "version",
            )
    for divergence in divergences([line.text for line in replay.lines], replay.names, release):
        message = f"{divergence.describe()}, so {release} reads this differently from today's game"
        yield Fault(
            codes.RELEASE_DEPENDENT,
            replay.lines[divergence.start],
            message,
            related=[replay.lines[index] for index in divergence.differing],
        )


def _encoding(replay: Replay) -> Iterator[Fault]:
    layout, title = replay.data.get("layout", {}), replay.data["title"]
    encoding = layout.get("encoding", "utf-8")
    if encoding.startswith("utf-16"):
        yield Fault(codes.WRONG_ENCODING, _TITLE, "the file is UTF-16, which the game cannot read")
    elif layout.get("bom"):
        outcome = "takes line 1 for the title" if replay.data.get("preamble") else "shows it as part of the title"
        yield Fault(codes.WRONG_ENCODING, _TITLE, f"the file has a byte order mark, and the game {outcome}")
    if encoding == "latin-1":
        shown = [line for line in replay.lines if line.keyword and not line.text.isascii()]
        outcome = (
            "shows ? for each byte that is not"
            if shown or not title.isascii()
            else "would show ? for such bytes outside comments"
        )
        place = (
            _TITLE
            if not title.isascii()
            else next((line for line in (*shown, *replay.lines) if not line.text.isascii()), _TITLE)
        )
        yield Fault(codes.WRONG_ENCODING, place, f"the file is not valid UTF-8, and the game {outcome}", related=shown)
    broken = [line for line in replay.lines if "\r" in line.text and "comment" not in line.row]
    if "\r" in title or broken:
        message = "the game does not take a lone carriage return for the end of a line, or for a blank"
        yield Fault(codes.CARRIAGE_RETURN, _TITLE if "\r" in title else broken[0], message, related=broken)


def check_vehicle(vehicle: Vehicle) -> Iterator[Fault]:
    if not vehicle.count("nodes", "nodes2"):
        yield Fault(
            codes.NO_NODES, "/data", "the truck has no nodes, so there is nothing to spawn, and no reference finds one"
        )
    for keyword, outcome in (
        ("globals", "each node has the minimum mass"),
        ("beams", "nothing holds the nodes together"),
    ):
        if not vehicle.count(keyword):
            yield Fault(codes.MISSING_BLOCK, "/data", f"the truck has no {keyword}, so {outcome}")


def _guid(replay: Replay) -> Iterator[Fault]:
    if not any(line.module == ROOT_MODULE for line in replay.all("guid")):
        yield Fault(codes.NO_GUID, "/data", "the truck has no guid, so no skin or add-on part can find it")


def find_overlong_lines(replay: Replay) -> Iterator[Fault]:
    """Each with the line that the game makes of its rest."""
    codec = "latin-1" if replay.data.get("layout", {}).get("encoding") == "latin-1" else "utf-8"
    cut_paths = {line.path for line in body_lines(replay.data) if line.entry.get("newline") == ""}
    message = f"the line has over {MAX_LINE_BYTES} bytes, and the game reads the rest as a new line"
    for line in replay.lines:
        if line.path in cut_paths or len(line.text.encode(codec, errors="replace")) > MAX_LINE_BYTES:
            yield Fault(
                codes.LINE_TOO_LONG,
                line,
                message,
                related=replay.lines[line.index + 1 : line.index + 1 + (line.path in cut_paths)],
            )
    if (
        replay.data.get("layout", {}).get("title_newline") == ""
        or len(replay.data["title"].strip(BLANKS)) > MAX_LINE_BYTES
    ):
        yield Fault(codes.LINE_TOO_LONG, _TITLE, message)


def find_conflict_markers(replay: Replay) -> Iterator[Fault]:
    """Each conflict with all its lines, since both sides together are not what anyone wrote."""
    texts = [replay.data["title"], *(line.text for line in replay.lines)]
    for start in (at for at, text in enumerate(texts) if text.startswith("<<<<<<< ") or text == "<<<<<<<"):
        later = (at for at in range(start + 1, len(texts)) if texts[at].startswith(("<<<<<<<", ">>>>>>>")))
        end = next(later, start)
        message = "a merge conflict starts here, and the game would read both sides"
        yield Fault(
            codes.MERGE_CONFLICT, replay.lines[start - 1] if start else _TITLE, message, related=replay.lines[start:end]
        )
    if not any(text.startswith("<<<<<<<") for text in texts):
        for line in (line for line in replay.lines if line.text.startswith(">>>>>>> ")):
            yield Fault(codes.MERGE_CONFLICT, line, "this marker is left from a merge conflict")
