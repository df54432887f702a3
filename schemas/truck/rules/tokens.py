"""Rules about how the game reads the tokens of one line."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rigform.schemas.core.codes import DECIMAL_COMMA, NON_FINITE
from rigform.schemas.core.decimal_comma import comma_hint, with_points
from rigform.schemas.core.findings import quote
from rigform.schemas.truck import codes
from rigform.schemas.truck.context import ParsedLine, parse_line
from rigform.schemas.truck.keyword import Keyword
from rigform.schemas.truck.releases import LATEST, in_words
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.rules.faults import Fault
from rigform.schemas.truck.rules.mends import respelt
from rigform.schemas.truck.syntax.choices import Listed, Options
from rigform.schemas.truck.syntax.positional import Positional
from rigform.schemas.truck.syntax.reading import DroppedLine, Reading
from rigform.schemas.truck.syntax.tokens import TOKEN, TRAILING_COMMENT, float_prefix

_REPORTED_ELSEWHERE = (codes.IN_COMMENT, codes.TRAILING_COMMENT, codes.OUTSIDE_BLOCK, codes.KEYWORD_IN_PROSE)
_EMPTY_FIELD = re.compile(r",[ \t]*,[ \t,]*[^ \t,]")
_EMPTY_FIRST_FIELD = re.compile(r"[ \t]*\w+[ \t]+,")


def check(replay: Replay, release: str) -> Iterator[Fault]:
    for line in replay.lines:
        dropped, keyword = line.read.dropped, line.read.keyword
        if dropped and keyword and dropped.rule not in _REPORTED_ELSEWHERE:
            what = f"row of {keyword.name}" if keyword is line.open_block else f"{keyword.spelling} line"
            outcome = (
                dropped.reason
                if dropped.rule == codes.ABORTS_LOADING
                else f"the game drops this {what}: {dropped.reason}"
            )
            yield Fault(dropped.rule, line, outcome)
    for line, keyword in replay.with_values():
        faults = [*_remarks(line), *_values(line, keyword, release)]
        if faults and _is_sound_with_points(line, keyword):
            faults = [Fault(DECIMAL_COMMA, line, "the game takes a comma for a separator" + comma_hint(line.text))]
        yield from faults
        typed = TRAILING_COMMENT.split(line.text)[0]
        has_gap = _EMPTY_FIELD.search(typed) or (not line.is_row and _EMPTY_FIRST_FIELD.match(typed))
        if has_gap and isinstance(keyword.syntax, Positional):
            yield Fault(
                codes.EMPTY_FIELD, line, "the game has no empty fields, so each later value is read one place too early"
            )


def _is_sound_with_points(line: ReplayedLine, keyword: Keyword) -> bool:
    text, reading = with_points(line.text), Reading(line.node_names)
    if text == line.text or "." in line.text:
        return False
    try:
        read = ParsedLine(parse_line(keyword, line.is_row, text, reading), keyword, reading)
    except DroppedLine:
        return False
    return not reading.remarks and not any(_values(replace(line, text=text, read=read), keyword, LATEST))


def _remarks(line: ReplayedLine) -> Iterator[Fault]:
    remarks = [
        remark
        for remark in (line.read.reading.remarks if line.read.reading else ())
        if remark.rule not in _REPORTED_ELSEWHERE
    ]
    after_comment = False
    for remark in remarks:
        rule, message = remark.rule, f"{remark.field}: {remark.message}" if remark.field else remark.message
        if rule == codes.IGNORED_TEXT and line.name in ("nodes", "nodes2") and _has_unread_weight(line):
            rule, message = codes.WEIGHT_WITHOUT_LOAD, "the game ignores the weight, because this row lacks option l"
        elif rule == codes.COMMENT_AS_ARGUMENT and remark.field == "options":
            message += _switched_on(line)
        # The later words of a comment are the same slip.
        if not after_comment:
            mend = respelt(line, remark.field) if remark.is_spelling and remark.field else None
            yield Fault(rule, line, message, remark.field, autofix=mend)
        after_comment |= rule == codes.COMMENT_AS_ARGUMENT


def _has_unread_weight(line: ReplayedLine) -> bool:
    tokens = TOKEN.findall(line.text)
    return "load_weight" not in line.row and len(tokens) > 5 and float_prefix(tokens[5])[0] is not None


def _switched_on(line: ReplayedLine) -> str:
    options = line.keyword.syntax.by_name["options"].type if line.keyword else None
    comment = TRAILING_COMMENT.split(line["options"], maxsplit=1)[-1]
    meanings = options.meanings if isinstance(options, Options) else {}
    active = [
        f"{letter} ({meanings[letter]})"
        for letter in dict.fromkeys(comment)
        if meanings.get(letter, "filler") != "filler"
    ]
    return f", and switches on {', '.join(active)}" if active else ""


def _values(line: ReplayedLine, keyword: Keyword, release: str) -> Iterator[Fault]:
    for argument in (argument for argument in keyword.arguments if argument.name in line.row):
        name, value = argument.name, line.row[argument.name]
        if "float" in argument.type.label:
            is_spoilt = any(isinstance(item, str) for item in (value if isinstance(value, list) else [value]))
            if is_spoilt and not (argument.may_be_infinite and value == "inf"):
                yield Fault(
                    NON_FINITE,
                    line,
                    f"{name} is not a finite number, and spoils whatever the game computes from it",
                    name,
                )
        elif isinstance(argument.type, Options):
            letters = dict.fromkeys(TRAILING_COMMENT.split(value)[0])
            meanings, former = argument.type.meanings, argument.type.former
            if unknown := [
                letter for letter in letters if letter not in meanings and release not in former.get(letter, ())
            ]:
                known = "".join(meanings)
                if old := former.get(unknown[0]):
                    known += (
                        f"; it worked in {in_words(old)}, and `rigform migrate --from-version {old[-1]}` keeps that"
                    )
                yield Fault(
                    codes.UNKNOWN_OPTION,
                    line,
                    f"the game ignores {quote(''.join(unknown))}: the options of {keyword.name} are {known}",
                    name,
                )
        elif isinstance(argument.type, Listed) and value not in argument.type.meanings:
            known = ", ".join(map(str, argument.type.meanings))
            yield Fault(
                codes.BAD_CODE,
                line,
                f"{name} {quote(value)} is not one of {known}, so the game cannot use the row",
                name,
            )
