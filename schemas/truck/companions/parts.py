"""The text of an `.addonpart`. It looks like a truck's, but its tokens have types, and text may be quoted."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rigform.schemas.core.autofixes import only_meant
from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.source import Span
from rigform.schemas.truck import codes
from rigform.schemas.truck.companions.grammar import CompanionField, Grammar, Piece, PiecePlace, comment, plain_text
from rigform.schemas.truck.companions.part_keywords import PART_KEYWORDS
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.rules.references import no_forset
from rigform.schemas.truck.syntax.reading import Reading

_END = r"(?![^ \t,\r\n])"
_TOKEN = re.compile(
    r'(?P<comment>(?://|[;/])[^\n]*)|(?P<quoted>"[^"\r\n]*"?)|(?P<boolean>true|false)'
    rf"|(?P<integer>-?[0-9]{{1,10}}{_END})"
    rf"|(?P<decimal>-?(?:[0-9]{{1,40}}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE]-?[0-9]{{1,2}})?{_END})"
    rf'|(?P<word>[^ \t,\r\n"]+{_END})|(?P<broken>[^ \t,\r\n]+)'
)
_NOUNS = {"integer": "a whole number", "number": "a number", "decimal": "a number with a point"}
_FORSET = KEYWORDS["forset"]


class _Token(NamedTuple):
    sort: str | None
    text: str
    span: Span

    @property
    def content(self) -> str:
        return self.text.strip('"') if self.sort == "quoted" else self.text


def _tokens_in(line: str) -> list[_Token]:
    return [_Token(found.lastgroup, found[0], Span(*found.span())) for found in _TOKEN.finditer(line)]


def _value(field: CompanionField, token: _Token, *, is_tested: bool) -> Any:
    """A token's value, or None if it has another type. Where the game does not test it, any whole number will do."""
    if token.sort in ("quoted", "word"):
        return token.content if field.type in ("text", "filler") else None
    if token.sort not in ("integer", "decimal") or field.type == "text":
        return None
    number = float(token.text)
    if field.type in ("integer", "filler"):
        return int(number) if token.sort == "integer" or (number.is_integer() and not is_tested) else None
    return number if field.type == "number" or token.sort == "decimal" else None


def _mismatch(field: CompanionField, token: _Token) -> str:
    hint = ", so put it in quotes" * (field.type == "text")
    return f"{field.name} must be {_NOUNS.get(field.type, 'text')}, and the game finds {quote(token.text)}{hint}"


def _quoted(typed: str, start: int, end: int) -> str | None:
    return None if '"' in typed[start:end] else f'{typed[:start]}"{typed[start:end]}"{typed[end:]}'


def _respelt(typed: str, field: CompanionField, token: _Token) -> str | None:
    if field.type == "text" and field.name != "type":
        return _quoted(typed, *token.span)
    lacks_point = field.type == "decimal" and token.sort == "integer"
    return f"{typed[: token.span.end]}.0{typed[token.span.end :]}" if lacks_point else None


def _read_values(piece: Piece, fields: Sequence[CompanionField], tokens: list[_Token]) -> Piece:
    is_tested, words = "keyword" in piece.entry, [token for token in tokens if token.sort != "comment"]
    if len(words) < (fewest := sum(not field.optional for field in fields)):
        message = f"the line has {len(words)} of the {fewest} arguments that the game needs"
        return plain_text(piece.typed, codes.TOO_FEW_ARGUMENTS.finding(message))
    for field in (field for field in fields if field.when is None or field.when.holds(piece.entry)):
        rest = words[len(piece.spans) :]
        if field.group and len(rest) < sum(one.group == field.group and one.name not in piece.entry for one in fields):
            break
        if not rest:
            if len(tokens) > len(words) and not is_tested and field.type != "filler":
                piece.remarks.append(codes.COMMENT_AS_ARGUMENT.finding(f"the game takes the comment for {field.name}"))
            break
        if (value := _value(field, rest[0], is_tested=is_tested)) is None:
            fault = codes.BAD_ARGUMENT.finding(
                _mismatch(field, rest[0]), severity="warning" if field.optional else None
            )
            piece.meant = _respelt(piece.typed, field, rest[0])
            if not field.optional:
                return plain_text(piece.typed, fault, meant=piece.meant)
            piece.remarks.append(fault)
            break
        piece.entry[field.name], piece.spans[field.name] = value, rest[0].span
    if (rest := words[len(piece.spans) :]) and not piece.remarks:
        is_cut = fields[-1].type == "text" and len(fields) == 1
        message = f"the game ignores {quote(piece.typed[rest[0].span.start : rest[-1].span.end])}"
        message += "; text with a space needs quotes" * is_cut
        piece.remarks.append(codes.IGNORED_TEXT.finding(message, severity="warning" if is_cut else None))
        piece.meant = _quoted(piece.typed, words[0].span.start, rest[-1].span.end) if is_cut else None
    piece.has_more = len(tokens) > len(piece.spans)
    return piece


def _read_forset(typed: str, tokens: list[_Token]) -> Piece:
    reading = Reading(())
    entry = {"keyword": "forset", **_FORSET.syntax.parse(tokens[0].content[len("forset") :], reading)}
    remarks = [remark.rule.finding(remark.message) for remark in reading.remarks]
    return Piece(typed, entry, {"ranges": tokens[0].span}, remarks, has_more=len(tokens) > 1 or bool(remarks))


class PartGrammar(Grammar):
    def pieces(self, text: str) -> Iterator[Piece]:
        block, flexbody = None, None
        lacks_forset = no_forset.finding(
            "no quoted forset follows, so the game drops this flexbody and the next line", severity="error"
        )
        for typed in re.findall(r"[^\n]*\n|[^\n]+", text):
            yield (piece := self.read(typed, block))
            keyword = piece.entry.get("keyword")
            if "comment" in piece.entry or not _TOKEN.search(typed):
                continue
            if flexbody and keyword != "forset":
                flexbody.remarks.append(lacks_forset)
            elif keyword == "forset" and not flexbody:
                piece.remarks.append(codes.NO_TARGET.finding("this does not come right after a flexbody"))
            flexbody = piece if block == "flexbodies" and "mesh" in piece.entry and not keyword else None
            block = keyword if keyword and self.keywords[keyword].is_block else block
        if flexbody:
            flexbody.remarks.append(lacks_forset)

    def read(self, typed: str, block: str | None) -> Piece:
        if not (tokens := _tokens_in(typed)):
            return plain_text(typed)
        first = tokens[0]
        if first.sort == "comment":
            return comment(typed, first.span.start + 1 + first.text.startswith("//"))
        if first.sort == "quoted" and first.content.startswith("forset"):
            return _read_forset(typed, tokens)
        word = first.text if first.sort == "word" and re.fullmatch(r"[A-Za-z]\w*", first.text, re.ASCII) else ""
        keyword = self.keywords.get(word.lower())
        if keyword and keyword.is_block:
            return Piece(typed, {"keyword": keyword.name}, has_more=len(tokens) > 1)
        if keyword and keyword.name == word != "forset":
            return _read_values(Piece(typed, {"keyword": word}), keyword.fields, tokens[1:])
        may_be_row = block == "managedmaterials" and "addonpart_" not in word.lower() and len(tokens) > 2
        if block and (may_be_row or not word):
            return _read_values(Piece(typed, {}), self.keywords[block].row_fields, tokens)
        if word == "forset":
            fault = codes.LINE_SKIPPED.finding("a part's forset line must stand in double quotes")
            last = [token for token in tokens if token.sort != "comment"][-1]
            return plain_text(typed, fault, meant=_quoted(typed, first.span.start, last.span.end))
        cause = f"a part has no {quote(word)}{did_you_mean(word, self.keywords)}" if word else "it is in no block"
        is_harmless = word == "end" and block != "managedmaterials"
        fault = codes.LINE_SKIPPED.finding(cause, severity="note" if is_harmless else None)
        meant = only_meant(word, self.keywords)
        return plain_text(typed, fault, meant=meant and typed.replace(word, meant, 1))

    def tokens(self, slot: PiecePlace) -> dict[str, str]:
        given = (field for field in self.fields_of(slot) if field.name in slot.entry)
        return {one.name: _token(one, slot.entry[one.name], always_quoted="keyword" in slot.entry) for one in given}

    def format(self, slot: PiecePlace, newline: str) -> str:
        keyword = slot.entry.get("keyword", "forset")
        values = (" " if slot.type == "managedmaterials" else ", ").join(self.tokens(slot).values())
        return values if keyword == "forset" else f"{keyword} {values}".rstrip()

    def format_comment(self, slot: PiecePlace) -> str:
        return f"; {slot.entry['comment']}".rstrip()


def _token(field: CompanionField, value: Any, *, always_quoted: bool) -> str:
    if field.type == "ranges":
        return f'"forset {_FORSET.syntax.format({"ranges": value})}"'
    if isinstance(value, str):
        is_plain = [(token.sort, token.text) for token in _tokens_in(value)] == [("word", value)]
        return value if is_plain and not always_quoted else f'"{value}"'
    number = repr(float(value)).replace("e+", "e")
    return number if field.type == "decimal" else number.removesuffix(".0")


ADDONPART = PartGrammar("addonpart", "Rigs of Rods add-on part", "2026.01", *PART_KEYWORDS)
