"""The schema of a companion, from its grammar."""

from collections.abc import Sequence
from functools import cache

from rigform.schemas.model import shapes
from rigform.schemas.model.shapes import Described, ListOf, Named, Record, Shape
from rigform.schemas.model.shapes.checker import Checker
from rigform.schemas.truck import codes
from rigform.schemas.truck.companions.grammar import CompanionField, CompanionKeyword, Grammar
from rigform.schemas.truck.shape import LAYOUT

_INTEGER = shapes.Integer()
_LINE = shapes.Text([(r"\n", codes.UNWRITABLE_TEXT, "{value} has a line break")])
_TYPES: dict[str, Shape] = {
    "integer": _INTEGER,
    **dict.fromkeys(("number", "decimal"), shapes.FiniteNumber(None, None)),
    "text": _LINE,
    "filler": shapes.ByType(_INTEGER, text=_LINE),
    "ranges": ListOf(ListOf(shapes.Integer(0), 2, 2), 1),
}
_SOURCE = {"source": Described(shapes.Text(), description="The line as typed, with its ending. Values win over it.")}
_CLOSING = {"closing": Described(shapes.Text(), description="The line of the closing brace as typed. Empty is none.")}
_FILLERS: dict[str, Shape] = {
    key: Named(key, lambda key=key: Record({key: _LINE, **_SOURCE}, [key]))  # type: ignore[misc]
    for key in ("comment", "text")
}


def _record(fields: Sequence[CompanionField], **more: Shape) -> Shape:
    own = {one.name: Described(_TYPES[one.type], description=one.meaning) for one in fields}
    required = [one.name for one in fields if not one.optional]
    return Record(more | own | _SOURCE, required, only_when={one.name: one.when for one in fields if one.when})


def _keyword(keyword: CompanionKeyword, **more: Shape) -> Shape:
    shape = _record(keyword.fields, keyword=shapes.Choice([keyword.name]), **more)
    return Described(shape, description=keyword.meaning)


def _one_of(keywords: dict[str, Shape]) -> Shape:
    return shapes.ByValue("keyword", keywords, codes.UNKNOWN_KEYWORD)


@cache
def companion_shape(grammar: Grammar) -> Shape:
    lines = {name: _keyword(one) for name, one in grammar.keywords.items() if not one.is_block}
    directive = Named("directive", lambda: _one_of(lines))

    def block(keyword: CompanionKeyword) -> Shape:
        row = _record(keyword.row_fields) if keyword.row_fields else directive
        rows = ListOf(shapes.ByKey({"keyword": directive, **_FILLERS}, row))
        return _keyword(keyword, rows=rows, **(_CLOSING if grammar.has_braces else {}))

    blocks = {name: block(one) for name, one in grammar.keywords.items() if one.is_block}
    entry = shapes.ByKey(_FILLERS, _one_of(blocks if grammar.has_braces else lines | blocks))
    layout = Record({key: LAYOUT.fields[key] for key in ("encoding", "bom", "newline")})
    fields = {
        "layout": Described(layout, description="How the text is stored, where that is not UTF-8 with LF."),
        "body": Described(ListOf(entry), description="The lines, in file order."),
    }
    return Record(fields, ["body"])


@cache
def checker(grammar: Grammar) -> Checker:
    return Checker(companion_shape(grammar))
