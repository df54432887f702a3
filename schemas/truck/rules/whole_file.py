"""Rules about the file as a whole."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from rigform.schemas.core.codes import UNWRITABLE
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix, quote
from rigform.schemas.core.rules import RuleSet
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import ROOT_MODULE, match_keyword
from rigform.schemas.truck.old_reading import divergences
from rigform.schemas.truck.read_back import title_fault
from rigform.schemas.truck.rules.problems import LineProblem, TruckContext, with_text, with_values
from rigform.schemas.truck.vehicle.spawn import Vehicle

RULES = RuleSet(codes.FILE, on="truck")
_TITLE = "/data/title"


@RULES.rule("no-nodes", "error", "The truck has no nodes.",
    "Everything in a truck hangs on its nodes, so there is nothing to spawn.",
    "Add a nodes block.", on="vehicle")  # fmt: skip
def no_nodes(vehicle: Vehicle) -> Iterator[LineProblem]:
    if not vehicle.count("nodes", "nodes2"):
        yield LineProblem("/data", "the truck has no nodes, so there is nothing to spawn, and no reference finds one")


@RULES.rule("missing-block", "warning", "There is no `globals` or no `beams`.",
    "`globals` gives the vehicle its mass, and `beams` hold its nodes together.",
    "Add the block.", on="vehicle")  # fmt: skip
def missing_block(vehicle: Vehicle) -> Iterator[LineProblem]:
    outcomes = {"globals": "each node has the minimum mass", "beams": "nothing holds the nodes together"}
    for keyword, outcome in outcomes.items():
        if not vehicle.count(keyword):
            yield LineProblem("/data", f"the truck has no {keyword}, so {outcome}")


@RULES.check(UNWRITABLE)
def _unwritable_title(truck: TruckContext) -> Iterator[LineProblem]:
    if fault := title_fault(truck.replay.data):
        yield LineProblem(_TITLE, fault.message)


@RULES.rule("title-is-keyword", "warning", "The first line is a keyword, which the game takes for the title.",
    "The first line is always the title, so the block that it was to open stays closed.",
    "Put the vehicle's name on the first line.")  # fmt: skip
def title_is_keyword(truck: TruckContext) -> Iterator[LineProblem]:
    title = truck.replay.data["title"]
    if (keyword := match_keyword(title)) and (keyword.is_block or title.split()[0] == keyword.spelling):
        yield LineProblem(_TITLE, f"the game takes {quote(title)} for the title, and not for a keyword")


@RULES.rule("wrong-encoding", "warning", "The file has a byte order mark, or is not UTF-8.",
    "The game reads UTF-8. It takes a mark for part of the first line, replaces other bytes, and cannot read UTF-16.",
    "Save it as UTF-8 without a byte order mark.")  # fmt: skip
def wrong_encoding(truck: TruckContext) -> Iterator[LineProblem]:
    data = truck.replay.data
    layout, title = data.get("layout", {}), data["title"]
    encoding, autofix = layout.get("encoding", "utf-8"), as_utf8(layout)
    if encoding.startswith("utf-16"):
        yield LineProblem(_TITLE, "the file is UTF-16, which the game cannot read", autofix=autofix)
    elif layout.get("bom"):
        outcome = "takes line 1 for the title" if data.get("preamble") else "shows it as part of the title"
        yield LineProblem(_TITLE, f"the file has a byte order mark, and the game {outcome}", autofix=autofix)
    if encoding == "latin-1":
        affected = [line for line in truck.lines if not line.text.isascii()]
        shown = [line for line in affected if line.keyword]
        is_seen = shown or not title.isascii()
        outcome = "shows ? for each byte that is not" if is_seen else "would show ? for such bytes outside comments"
        place = (shown or affected)[0] if affected and title.isascii() else _TITLE
        yield LineProblem(place, f"the file is not valid UTF-8, and the game {outcome}", related=shown, autofix=autofix)


def as_utf8(layout: Mapping[str, Any]) -> Autofix:
    kept = {key: value for key, value in layout.items() if key not in ("encoding", "bom")}
    return Autofix("write the file as UTF-8, with no byte order mark", (Edit("set", "/data/layout", kept),))


@RULES.rule("carriage-return", "warning", "A carriage return stands inside a line, and does not end it.",
    "The game ends lines at line feeds only, so what looks like two lines is read as one.",
    "Save the file with LF or CRLF line endings.")  # fmt: skip
def carriage_return(truck: TruckContext) -> Iterator[LineProblem]:
    title = truck.replay.data["title"]
    broken = [line for line in truck.lines if "\r" in line.text and "comment" not in line.row]
    if "\r" in title or broken:
        texts = {_TITLE: title} | {line.path: line.text for line in truck.lines}
        edits = (Edit("set", at, re.sub("\r+", "\n", text.rstrip("\r"))) for at, text in texts.items() if "\r" in text)
        autofix = Autofix("make each lone carriage return a line's end", tuple(edits))
        message = "the game does not take a lone carriage return for the end of a line, or for a blank"
        yield LineProblem(_TITLE if "\r" in title else broken[0], message, related=broken, autofix=autofix)


@RULES.rule("no-guid", "note", "There is no `guid` in the root module, so no skin can find the vehicle.",
    "Skins and add-on parts name the vehicle that they fit by its guid.",
    "Add a guid line.")  # fmt: skip
def no_guid(truck: TruckContext) -> Iterator[LineProblem]:
    if not any(line.module == ROOT_MODULE for line in truck.all("guid")):
        # From the content, so that every run gives the same file.
        guid = uuid5(NAMESPACE_OID, ascii([truck.replay.data["title"], *(line.text for line in truck.lines)]))
        first = truck.lines[0] if truck.lines and not truck.all("guid") else None
        autofix = with_text(first, "add a guid", f"guid {guid}", first.text) if first else None
        yield LineProblem("/data", "the truck has no guid, so no skin or add-on part can find it", autofix=autofix)


@RULES.rule("format-version-450", "warning", "With `fileformatversion 450`, releases 0.4.5 to 2022.04 cannot find numbered nodes.",
    "Those releases take it to mean that every node is referred to by name.",
    "Write 3.")  # fmt: skip
def format_version_450(truck: TruckContext) -> Iterator[LineProblem]:
    for line in truck.all("fileformatversion"):
        if line["version"] >= 450:
            message = "with this, releases 0.4.5 to 2022.04 cannot find numbered nodes"
            yield LineProblem(line, message, "version", autofix=with_values(line, {"version": 3}, is_safe=True))


@RULES.rule("release-dependent", "warning", "Releases differ in what they make of a line.",
    "The same file gives another vehicle, depending on the player's release.",
    "Say it in a way that all releases read alike; `rigform migrate` can.")  # fmt: skip
def release_dependent(truck: TruckContext) -> Iterator[LineProblem]:
    lines = truck.lines
    for divergence in divergences([line.text for line in lines], truck.replay.names, truck.release):
        message = f"{divergence.describe()}, so {truck.release} reads this differently from today's game"
        yield LineProblem(lines[divergence.start], message, related=(lines[index] for index in divergence.differing))
