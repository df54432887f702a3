"""The remedy of each rule that has one.

Setting a line's path gives it new text, of one line or more. Setting a field to the value that it has respells it.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid5

from rigform.schemas.core.autofixes import only_meant
from rigform.schemas.core.codes import DECIMAL_COMMA
from rigform.schemas.core.decimal_comma import first_comma_number, may_group_thousands, with_points
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import Autofix, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import parse_line
from rigform.schemas.truck.keyword import Effect, Keyword, KeywordShape
from rigform.schemas.truck.keywords.stock_names import STOCK_FUNCTIONS
from rigform.schemas.truck.releases import LATEST
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.syntax.arguments import Argument
from rigform.schemas.truck.syntax.choices import Enum, Options, Source
from rigform.schemas.truck.syntax.reading import DroppedLine, Reading
from rigform.schemas.truck.syntax.tokens import BLANKS, SEPARATORS, TOKEN, TRAILING_COMMENT, float_prefix
from rigform.schemas.truck.syntax.values import Several
from rigform.schemas.truck.vehicle.drive_train import TORQUE_CURVES
from rigform.schemas.truck.vehicle.heeded import COMMAND_MODES, heeded_row, known_letters
from rigform.schemas.truck.vehicle.numbering import Numbering

_WORD = re.compile(r"[A-Za-z][\w-]*")
_MOST_NAMES = 2000
"""Past this many, guessing a misspelt node's name takes too long."""
_WHATEVER_THE_VALUES = (DECIMAL_COMMA, codes.WRONG_ENCODING, codes.CARRIAGE_RETURN, codes.RETIRED_KEYWORD)


class Case(NamedTuple):
    line: ReplayedLine
    field: str
    fault: Fault
    replay: Replay
    numbering: Numbering


Remedy = Callable[[Case], Autofix | None]
_REMEDIES: dict[Rule, Remedy] = {}


def mend_of(fault: Fault, replay: Replay, numbering: Numbering, release: str) -> Autofix | None:
    """What is safe is judged by today's game, so nothing is for another release."""
    if not isinstance(fault.line, str) and "\r" in fault.line.text and fault.rule != codes.CARRIAGE_RETURN:
        return None  # It is several lines to its author.
    if not isinstance(fault.line, str) and fault.rule not in _WHATEVER_THE_VALUES and _may_split_a_number(fault.line):
        return None  # Its values may stand in other places than its author meant.
    if fault.autofix or isinstance(fault.line, str):
        mend = fault.autofix or _of_the_file(fault, replay)
    else:
        remedy = _REMEDIES.get(fault.rule)
        mend = remedy(Case(fault.line, fault.field_name or "", fault, replay, numbering)) if remedy else None
    return mend and mend._replace(is_safe=mend.is_safe and release == LATEST)


def _may_split_a_number(line: ReplayedLine) -> bool:
    """Whether an argument that takes any number is typed like the start of 0,5 or 10,000.

    An author who has put a bare comma after a node, as in 6,7, separates values that way.
    """
    text, arguments = _split_comment(line.text)[0], line.keyword.arguments if line.keyword else ()
    if (start := first_comma_number(text)) is None:
        return False
    place = len(TOKEN.findall(text, 0, start)) - (not line.is_row)
    return 0 <= place < len(arguments) and "float" in arguments[place].type.label


def with_values(line: ReplayedLine, values: Mapping[str, Any], *, is_safe: bool = False) -> Autofix:
    title = " and ".join(f"{name} {quote(value).removesuffix('.0')}" for name, value in values.items())
    edits = tuple(Edit("set", f"{line.path}/{name}", value) for name, value in values.items())
    return Autofix(f"write {title}", edits, is_safe)


def as_utf8(layout: Mapping[str, Any]) -> Autofix:
    kept = {key: value for key, value in layout.items() if key not in ("encoding", "bom")}
    return Autofix("write the file as UTF-8, with no byte order mark", (Edit("set", "/data/layout", kept),))


def respelt(line: ReplayedLine, field: str) -> Autofix | None:
    return with_values(line, {field: line.row[field]}, is_safe=True) if field in line.row else None


def as_keyword(line: ReplayedLine, word: str, meant: Keyword) -> Autofix | None:
    head, comment = _split_comment(line.text)
    if meant.form is KeywordShape.LINE and word.lower() != meant.name:
        return _with_text(line, f"write {meant.spelling}", line.text.replace(word, meant.spelling, 1))
    if meant.form is KeywordShape.LINE or len(TOKEN.findall(head)) > 1:
        return None
    return _with_text(line, f"write {meant.spelling} alone on its line", *comment, meant.spelling)


def _with_text(line: ReplayedLine, title: str, *texts: str, is_safe: bool = False) -> Autofix:
    return Autofix(title, (Edit("set", line.path, "\n".join(texts)),), is_safe)


def _commented_out(line: ReplayedLine, *, is_safe: bool) -> Autofix:
    return _with_text(line, "make it a comment", f";{line.text}", is_safe=is_safe)


def _split_comment(text: str) -> tuple[str, list[str]]:
    found = TRAILING_COMMENT.search(text)
    return (text[: found.start()].rstrip(SEPARATORS), [text[found.start() :]]) if found else (text, [])


def _reading(line: ReplayedLine, text: str) -> dict[str, Any] | None:
    with suppress(DroppedLine):
        return parse_line(line.keyword, line.is_row, text, Reading(line.node_names)) if line.keyword else None
    return None


def _for(*rules: Rule) -> Callable[[Remedy], Remedy]:
    def register(remedy: Remedy) -> Remedy:
        _REMEDIES.update(dict.fromkeys(rules, remedy))
        return remedy

    return register


def _of_the_file(fault: Fault, replay: Replay) -> Autofix | None:
    if fault.rule == codes.WRONG_ENCODING:
        return as_utf8(replay.data["layout"])
    if fault.rule == codes.CARRIAGE_RETURN:
        texts = {"/data/title": replay.data["title"]} | {line.path: line.text for line in replay.lines}
        edits = (
            Edit("set", path, re.sub("\r+", "\n", text.rstrip("\r"))) for path, text in texts.items() if "\r" in text
        )
        return Autofix("make each lone carriage return a line's end", tuple(edits))
    if fault.rule == codes.NO_GUID and replay.lines and not replay.all("guid"):
        # From the content, so that every run gives the same file.
        guid = uuid5(NAMESPACE_OID, ascii([replay.data["title"], *(line.text for line in replay.lines)]))
        return _with_text(replay.lines[0], "add a guid", f"guid {guid}", replay.lines[0].text)
    return None


@_for(codes.WRONG_ENCODING, codes.CARRIAGE_RETURN)
def _whole_file(case: Case) -> Autofix | None:
    return _of_the_file(case.fault, case.replay)


@_for(codes.COMMENT_AS_ARGUMENT, codes.INTEGER_SUFFIX)
def _comment_above(case: Case) -> Autofix | None:
    head, comment = _split_comment(case.line.text)
    if not comment or (row := _reading(case.line, head)) is None:
        return None
    is_safe = row == case.line.row and case.fault.rule != codes.COMMENT_AS_ARGUMENT
    return _with_text(case.line, "move the comment to a line of its own", *comment, head, is_safe=is_safe)


@_for(codes.IGNORED_TEXT)
def _unread_words(case: Case) -> Autofix | None:
    """An older release may have read them, and `migrate` may need them."""
    text = case.line.text
    ends = (token.end() for token in list(TOKEN.finditer(text))[-2:-12:-1])
    kept = [end for end in ends if _reading(case.line, text[:end]) == case.line.row]
    if not kept:
        return None
    if TRAILING_COMMENT.search(text, 0, kept[-1]):
        return _comment_above(case)
    rest = text[kept[-1] :].strip(SEPARATORS)
    return _with_text(case.line, f"move {quote(rest)} to a comment", f";{rest}", text[: kept[-1]])


@_for(DECIMAL_COMMA)
def _points(case: Case) -> Autofix | None:
    if may_group_thousands(case.line.text):
        return None
    return _with_text(case.line, "write decimal points", with_points(case.line.text))


@_for(codes.UNKNOWN_OPTION)
def _known_letters(case: Case) -> Autofix | None:
    assert case.line.keyword is not None
    argument, typed = case.line.keyword.syntax.by_name[case.field], case.line[case.field]
    options = argument.type
    assert isinstance(options, Options)
    unknown = {*typed} - options.meanings.keys()
    if TRAILING_COMMENT.search(typed) or float_prefix(typed)[0] is not None or len(unknown) > 2:
        return None  # It is a comment, a word or another argument.
    if all(letter.swapcase() in options.meanings for letter in unknown):
        return with_values(case.line, {case.field: "".join(one.swapcase() if one in unknown else one for one in typed)})
    left = known_letters(argument, typed)
    return with_values(case.line, {case.field: left}, is_safe=unknown.isdisjoint(options.former)) if left else None


@_for(codes.CONFLICTING_OPTIONS, codes.AID_CLAMPED)
def _as_heeded(case: Case) -> Autofix | None:
    """Not where that would take a comment or an old release's letter along."""
    typed, heeded = case.line[case.field], heeded_row(case.line)[case.field]
    is_plain = not isinstance(typed, str) or {*typed} - {*heeded} <= {*COMMAND_MODES}
    return with_values(case.line, {case.field: heeded}, is_safe=True) if is_plain and typed != heeded else None


@_for(codes.UNKNOWN_WORD, codes.BAD_MATERIAL_TYPE)
def _known_word(case: Case) -> Autofix | None:
    line, keyword = case.line, case.line.read.keyword
    assert keyword is not None
    known = {word for argument in keyword.arguments for word in _words_of(argument)}
    for found in _WORD.finditer(_split_comment(line.text)[0]):
        if found[0] in case.fault.message and found[0] not in known and (meant := only_meant(found[0], sorted(known))):
            text, reading = line.text[: found.start()] + meant + line.text[found.end() :], Reading(line.node_names)
            with suppress(DroppedLine):
                parse_line(keyword, keyword is line.open_block, text, reading)
                if (
                    line.read.reading is None
                    or line.read.dropped
                    or len(reading.remarks) < len(line.read.reading.remarks)
                ):
                    return _with_text(line, f"write {meant}", text)
    return None


def _words_of(argument: Argument) -> Iterable[str]:
    item = argument.type.item if isinstance(argument.type, Several) else argument.type
    values = item.words if isinstance(item, Source) else item.meanings if isinstance(item, Enum) else ()
    return argument.name, *argument.spellings, *values


@_for(codes.WEIGHT_WITHOUT_LOAD)
def _load_option(case: Case) -> Autofix:
    end, text = list(TOKEN.finditer(case.line.text))[4].end(), case.line.text
    return _with_text(case.line, "add option l", f"{text[:end]}l{text[end:]}")


@_for(codes.NOT_A_HOOK)
def _hook_option(case: Case) -> Autofix | None:
    wanted = case.line["node"]
    nodes = [line for line in case.replay.all("nodes", "nodes2") if line.node_key == wanted]
    mend = with_values(nodes[0], {"options": nodes[0]["options"].replace("n", "") + "h"}) if len(nodes) == 1 else None
    return mend and mend._replace(title=f"give node {wanted} option h")


@_for(codes.RIGIDITY_NODE_ONE)
def _no_rigidity(case: Case) -> Autofix:
    return with_values(case.line, {case.field: 9999})


@_for(codes.NO_ENGINE_TYPE)
def _truck_engine(case: Case) -> Autofix:
    return with_values(case.line, {"engine_type": "t"})


@_for(codes.FORMAT_VERSION_450)
def _usual_format(case: Case) -> Autofix:
    return with_values(case.line, {"version": 3}, is_safe=True)


@_for(codes.UNKNOWN_NODE, codes.UNKNOWN_FUNCTION)
def _nearest_name(case: Case) -> Autofix | None:
    typed = case.line.row.get(case.field)
    stock = TORQUE_CURVES if case.line.name == "torquecurve" else STOCK_FUNCTIONS
    known = case.replay.names if case.fault.rule == codes.UNKNOWN_NODE else stock
    meant = only_meant(typed, known) if isinstance(typed, str) and len(known) < _MOST_NAMES else None
    return with_values(case.line, {case.field: meant}) if meant else None


@_for(codes.SWAPPED_SHIFT_SPEEDS, codes.REVERSED_BOUNDS, codes.BAD_WHEEL_SIZE)
def _swapped(case: Case) -> Autofix | None:
    uppers = {"shift_down_rpm": "shift_up_rpm", "min_length": "max_length", "lower_limit": "upper_limit"}
    line, low = case.line, case.field
    high = (uppers | {"rim_radius": "tyre_radius"}).get(low)
    return with_values(line, {low: line[high], high: line[low]}) if high and line[low] > line[high] else None


@_for(codes.ODD_RANGE)
def _plain_ranges(case: Case) -> Autofix | None:
    line = case.line
    if line.name != "forset":
        return None
    if (text := re.sub(r"(?i)(forset)s\b", r"\1", re.sub(r",[ \t,]*$", "", line.text), count=1)) != line.text:
        return _with_text(line, f"write {quote(text.strip(BLANKS), 60)}", text)
    is_as_typed = line.read.reading is not None and not line.read.reading.remarks
    return with_values(line, {"ranges": [sorted(bounds) for bounds in line["ranges"]]}) if is_as_typed else None


@_for(codes.UNKNOWN_FORSET_NODE)
def _existing_nodes(case: Case) -> Autofix | None:
    last = case.numbering.total - 1
    ranges = [[first, min(end, last)] for first, end in case.line["ranges"] if first <= last or first > end]
    return (
        with_values(case.line, {"ranges": ranges}, is_safe=True)
        if ranges and not case.numbering.out_of_sequence
        else None
    )


@_for(codes.DUPLICATE_BEAM)
def _without_beam(case: Case) -> Autofix:
    return _commented_out(case.line, is_safe=False)


@_for(codes.ZERO_LENGTH_BEAM)
def _without_loop(case: Case) -> Autofix | None:
    is_loop = case.line.name == "beams" and case.line["node_a"] == case.line["node_b"]
    return _commented_out(case.line, is_safe=False) if is_loop else None


@_for(codes.RETIRED_KEYWORD, codes.NEEDLESS_SECTION_LINE, codes.AFTER_END, codes.EMPTY_CAMERARAIL)
def _without_line(case: Case) -> Autofix | None:
    """If it ends a block, the lines under it would join that block without it."""
    line = case.line
    if line.keyword and case.fault.rule == codes.AFTER_END:
        return None
    later = (case.replay.lines[index] for index in range(line.index + 1, len(case.replay.lines)))
    following = next((one for one in later if one.text.lstrip(BLANKS)[:1] not in ";/"), None)
    ends_next = following and following.ends_block
    is_idle = line.keyword is None or line.keyword.effect is Effect.KEEPS
    if not is_idle and following and not (ends_next and line.keyword and line.keyword.effect is Effect.ENDS):
        return None
    # `migrate` may still need the order of configurations.
    return _commented_out(line, is_safe=line.name != "sectionconfig")


@_for(codes.UNCLOSED_SECTION)
def _closed_section(case: Case) -> Autofix:
    last = next(line for line in reversed(case.replay.lines) if line.text.strip(BLANKS))
    texts = ("end_section", last.text) if last.name == "end" else (last.text, "end_section")
    return _with_text(last, "add end_section at the end of the file", *texts, is_safe=True)


@_for(codes.KEYWORD_IN_PROSE)
def _closed_prose(case: Case) -> Autofix | None:
    line, block = case.line, case.line.open_block
    if block is None or not (line.keyword and line.keyword.is_block) or case.replay.all(f"end_{block.name}"):
        return None
    return _with_text(line, f"add end_{block.name} before it", f"end_{block.name}", line.text)
