"""A truck in which each line has an id, and each reference names a line's id in place of a number."""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from string import digits
from typing import Any, NamedTuple

from rigform.converters.truck.text.line_tracing import trace_lines
from rigform.schemas.core.copying import copied
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.document import Document
from rigform.schemas.truck.comparing import successors_of
from rigform.schemas.truck.lines import SPELLING_KEYS, body_lines, values_of
from rigform.schemas.truck.links import Count, Index, Series
from rigform.schemas.truck.renumbering import SpawnOrder
from rigform.schemas.truck.replay import Replay, ReplayedLine
from rigform.schemas.truck.syntax.arguments import Row
from rigform.schemas.truck.syntax.tokens import TOKEN, TRAILING_COMMENT
from rigform.schemas.truck.syntax.values import NodeReference
from rigform.schemas.truck.vehicle.counting import Counting, Lead, Member, item_origins
from rigform.schemas.truck.vehicle.numbering import DECLARING, Numbering

_MOST_NODES = 2**16
"""The game has no node beyond."""
ID, TYPED, WORDS = "$id", "$typed", "unread words"
"""The keys that a line gets: its id, its entry as it was, and what it has that no value holds."""


class Symbol(NamedTuple):
    """A node, or a row that is counted."""

    line: int | None
    """None for a number past the last node, which the offset counts from."""
    offset: int = 0
    is_named: bool = False
    stem: str = ""
    """The word that the number follows."""


COVERS = Symbol(None, stem="count")
"""In place of a count of rows. What it covers is merged row by row."""


class InRange(NamedTuple):
    node: Symbol | None
    bounds: tuple[int | None, int] | None = None
    """A part of a range that has no nodes. Without a start, it goes on from the last node."""


class Spelling(str):
    """The words of a line that the game does not read. Its `entry` has how it was typed, which makes no difference."""

    entry: Row

    @classmethod
    def of(cls, words: str, entry: Row) -> "Spelling":
        spelling = cls(words)
        spelling.entry = entry
        return spelling


class SymbolicTruck:
    def __init__(self, document: Document, new_ids: dict[Hashable, int], base: "SymbolicTruck | None" = None) -> None:
        """`new_ids` is shared by the sides, so that what both add alike gets one id. Raises DataError."""
        self.replay, self.tree = Replay.of(document), copied(document.data)
        self.numbering, self._new_ids = Numbering(self.replay.lines), new_ids
        self._orders = cache(partial(SpawnOrder, self.numbering))
        self.counting, self._entries = Counting(self.replay.lines), list(body_lines(self.tree))
        self._base = base or self
        self.covered: dict[tuple[int, str, str], Lead] = {}
        """What each count covers, by its line's id, its field and the configuration."""
        self._named = {
            (line["name"], module): line for line in self.replay.all("nodes2") for module in (line.module, "")
        }
        self.ids: dict[ReplayedLine, int] = {line: line.index for line in self.replay.lines} if base is None else {}
        numbers = (node for line in self.replay.lines for *_, node in line.references if isinstance(node, int))
        self._beyond: dict[int, int] = (
            base._beyond
            if base
            else {one: one - self.numbering.total for one in numbers if one >= self.numbering.total}
        )
        """How far past the last node each number of the base is that has none."""
        if base:
            self._pair_nodes(base)
        for line, (entry, *_) in zip(self.replay.lines, self._entries, strict=True):
            self._symbolise(line, entry)
        if base:
            self._pair_other_lines(base)
        for line, (entry, *_) in zip(self.replay.lines, self._entries, strict=True):
            entry[ID] = self.ids[line]
            self._symbolise_links(line, entry)

    def _pair_nodes(self, base: "SymbolicTruck") -> None:
        self.ids |= {new: old.index for old, new in successors_of(base.replay, self.replay).items()}
        makers = [run.line for run in self.numbering.runs]
        for lines in ([one for one in makers if one.name in DECLARING], makers):  # A wheel names declared nodes.
            self._name_new_lines(lines, [self._values(line, line.row) for line in lines], "node")

    def _pair_other_lines(self, base: "SymbolicTruck") -> None:
        old, new = ([one._replace(entry=_comparable(one.entry)) for one in side._entries] for side in (base, self))
        origins, makers = trace_lines(old, new, ()), {run.line for run in base.numbering.runs}
        for line, own in zip(self.replay.lines, new, strict=True):
            origin = base.replay.lines[origins[own.path]] if own.path in origins else None
            if origin and line not in self.ids and origin not in makers:
                before, after = (set(_symbols_in(one.entry)) for one in (old[origin.index], own))
                if not (before and after and before.isdisjoint(after)):  # A row between other nodes is another row.
                    self.ids[line] = origin.index
        contents = [
            (one.entry, list(map(_comparable, own.entry.get("rows", ()))))
            for one, own in zip(new, self._entries, strict=True)
        ]
        self._name_new_lines(self.replay.lines, list(map(list, contents)), "line")

    def _name_new_lines(self, lines: list[ReplayedLine], contents: list[Any], sort: str) -> None:
        """A new line is the other side's too if it has the same content, after the same line."""
        before = None
        for line, content in zip(lines, contents, strict=True):
            if line not in self.ids:
                key = sort, before, line.name, fingerprint(content)
                self.ids[line] = self._new_ids.setdefault(key, -1 - len(self._new_ids))
            before = self.ids[line]

    def _values(self, line: ReplayedLine, entry: Row) -> Row:
        """A line's values, with symbols for its nodes and without its own number."""
        values = values_of(entry)
        if line.keyword is None or line.is_row != line.keyword.is_block:
            return values
        values = line.keyword.map_references(values, partial(self._node, line))
        for name in line.keyword.range_fields:
            values[name] = [part for bounds in values[name] for part in self._range(*bounds)]
        run = self.numbering.run_of(values["id"]) if line.name == "nodes" else None
        return {key: value for key, value in values.items() if key != "id" or not (run and run.line is line)}

    def _symbolise(self, line: ReplayedLine, entry: Row) -> None:
        typed, values = {key: value for key, value in entry.items() if key != "rows"}, self._values(line, entry)
        for key in ("id", *SPELLING_KEYS):
            entry.pop(key, None)
        entry |= values | {TYPED: Spelling.of("", typed)}
        if words := unread_words(typed):
            entry[WORDS] = Spelling.of(words, typed)

    def _node(self, line: ReplayedLine, reference: int | str, kind: NodeReference) -> Any:
        """A name that no node has stays as it is."""
        node = None
        if isinstance(reference, str):
            named = self._named.get((reference, line.module)) or self._named.get((reference, ""))
            node = Member(named) if named and kind.by_name else None
        elif not kind.by_name:
            order = self._orders(self.counting.configurations_of(line)[0])
            node = order.hit_by(reference, by_name=False, names_work=False)
        elif run := self.numbering.run_of(reference):
            node = Member(run.line, reference - run.start)
        if node and node.line in self.ids:
            return Symbol(self.ids[node.line], node.offset, isinstance(reference, str))
        if isinstance(reference, str) or reference < self.numbering.total:
            return reference
        # An edit of nodes moves such a number along, and an author leaves it.
        return Symbol(None, self._beyond.get(reference, reference - self.numbering.total))

    def _range(self, first: int, last: int) -> Iterator[InRange]:
        total = min(self.numbering.total, _MOST_NODES)
        for index in range(first, min(last + 1, total)):
            if run := self.numbering.run_of(index):
                yield InRange(Symbol(self.ids[run.line], index - run.start))
        if last >= total or first > last:
            yield InRange(None, (None if first < total <= last else first, last))

    def _symbolise_links(self, line: ReplayedLine, entry: Row) -> None:
        for lead in reversed(list(self.counting.leads(line))):  # The first configuration has the last word.
            if isinstance(link := lead.link, Count):
                entry[link.field], self.covered[self.ids[line], link.field, lead.configuration] = COVERS, lead
            elif isinstance(link, Index) and lead.members:
                symbol = self._base.symbol(link.series, lead.members[0], self.ids[lead.members[0].line])
                if lead.place is None:
                    entry[link.field] = symbol
                else:
                    entry[link.field] = list(entry[link.field])
                    entry[link.field][lead.place] = symbol._replace(stem=line[link.field][lead.place].rstrip(digits))

    def symbol(self, series: Series, member: Member, id: int) -> Symbol:
        """Name a member of any side, as the base. An item of a list goes by its place here, if it has one."""
        if not series.items or id < 0:
            return Symbol(id, member.offset)
        origin = item_origins(self.replay.lines[id][series.items], member.line[series.items])[member.offset]
        return Symbol(id, -1 - member.offset if origin is None else origin)


def _comparable(entry: Row) -> Row:
    return {key: value for key, value in entry.items() if key not in ("rows", ID, TYPED)}


def _symbols_in(entry: Row) -> Iterator[Hashable]:
    items = (item for value in entry.values() for item in (value if isinstance(value, list) else [value]))
    return (item[:2] for item in items if isinstance(item, Symbol))


def unread_words(entry: Row) -> str:
    """Find the trailing comment of a line, and its words that are no value."""
    source = str(entry.get("source", "")) if "comment" not in entry else ""
    start = found.start() if (found := TRAILING_COMMENT.search(source)) else len(source)
    values = str(values_of(entry)).lower()
    words = (
        word for word in TOKEN.findall(source[:start]) if word.strip("+-.0123456789eE") and word.lower() not in values
    )
    return " ".join([*words, source[start:]]).strip()
