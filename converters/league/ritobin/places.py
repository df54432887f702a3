"""Lay the paths of a document over the syntax tree of its ritobin text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rigform.converters.league.ritobin.syntax_tree import Item, SyntaxTree, Value, is_bare_option, root_of
from rigform.schemas.core.pointer import paths_along
from rigform.schemas.core.source import Span
from rigform.schemas.league.document.walk import Object, Property, Walker
from rigform.schemas.league.wire.types import LISTS


class Place(NamedTuple):
    path: str
    item: Item
    content: Any = None
    """What the walker has there."""


class _Pair(NamedTuple):
    value: Any


class _Record(NamedTuple):
    change: Property


def _alone(value: Value) -> Item:
    return Item(value.span, None, None, value)


def _word(span: Span) -> Item:
    return _alone(Value(span, span, None))


class Places:
    def __init__(self, text: str, walker: Walker) -> None:
        self.tree, self._walker = SyntaxTree(text), walker
        top = Value(self.tree.top.inside, None, self.tree.top)
        self._known = {
            "/data": Place("/data", _alone(root_of(self.tree) if walker.root else top), walker.root or walker)
        }
        self._children: dict[str, list[Place]] = {}

    def item(self, path: str) -> Item | None:
        if path not in self._known:
            for holder in paths_along(path)[:-1]:
                if holder in self._known:
                    self._children_of(self._known[holder])
        return self._known[path].item if path in self._known else None

    def span(self, path: str) -> Span | None:
        """A value, or if it takes several lines, the start of the first."""
        item = self.item(path)
        if path == "" or (path == "/data" and not (item and item.value.head)):
            return Span(0, 0)
        if item is None or "\n" not in self.tree[item.span]:
            return item.value.span if item else None
        first_line = self.tree[
            Span(item.span.start, (item.value.block.inside if item.value.block else item.span).start)
        ]
        words = (first_line or self.tree[item.span]).partition("\n")[0].partition(" #")[0].rstrip(" \t\r{=")
        return Span(item.span.start, item.span.start + max(len(words), 1))

    def path_at(self, offset: int) -> str | None:
        found, candidates = None, [self._known["/data"]]
        while holders := [place for place in candidates if place.item.span.start <= offset < place.item.span.end]:
            found, candidates = holders[-1].path, self._children_of(holders[-1])
        return found

    def _children_of(self, place: Place) -> list[Place]:
        if place.path not in self._children:
            self._children[place.path] = list(self._look_into(place))
            self._known.update((child.path, child) for child in self._children[place.path])
        return self._children[place.path]

    def _look_into(self, place: Place) -> Iterator[Place]:
        """A place comes after any that holds it."""
        path, item, content = place
        value = item.value
        if isinstance(content, Property):
            container, content = content.type and content.type.container, list(content.contents())
            if container == "map":
                content = list(map(_Pair, content))
            elif container not in LISTS:
                content = content[0] if content else None
            if container == "option" and value.block and value.block.items and not is_bare_option(self.tree, item):
                value = value.block.items[0].value
        items = value.block.items if value.block else []
        if isinstance(content, Walker):
            yield from self._sections(items)
        elif isinstance(content, _Record):
            yield from self._record(path, item, content.change)
        elif isinstance(content, Object):
            yield from self._fields(path, item.key if content.is_entry else None, value, content)
        elif isinstance(content, _Pair) and item.key:
            yield Place(f"{path}/key", _alone(item.key))
            yield Place(f"{path}/value", _alone(value), content.value)
        else:
            held = content if isinstance(content, list) and len(content) == len(items) else [None] * len(items)
            yield from (Place(f"{path}/{index}", *both) for index, both in enumerate(zip(items, held, strict=True)))

    def _sections(self, items: list[Item]) -> Iterator[Place]:
        contents: dict[str, Any] = {
            "entries": self._walker.entries(),
            "patches": list(map(_Record, self._walker.records())),
        }
        if items[0].type is None:  # Entries without a header.
            yield Place("/data/entries", self._known["/data"].item, contents["entries"])
            return
        for item in items:
            name = self.tree[item.key and item.key.span]
            yield Place(f"/data/{name}", item, contents.get(name))

    def _record(self, path: str, item: Item, held: Property) -> Iterator[Place]:
        assert item.key is not None and item.value.block is not None
        yield Place(f"{path}/entry", _alone(item.key))
        first, second = item.value.block.items
        is_in_order = self.tree[first.key and first.key.span].lower() != "value"
        target, change = (first, second) if is_in_order else (second, first)
        yield Place(f"{path}/path", target)
        yield from self._typed(change, held)

    def _typed(self, item: Item, held: Property) -> Iterator[Place]:
        assert item.type is not None
        yield Place(held.path, item, held)
        yield Place(held.path.removesuffix("/value") + "/type", _word(item.type))

    def _fields(self, path: str, name: Value | None, value: Value, found: Object) -> Iterator[Place]:
        if name:
            yield Place(f"{path}/$name", _alone(name))
        if value.head:
            yield Place(f"{path}/$class", _word(value.head))
        for item, held in zip(value.block.items if value.block else (), found.properties(), strict=True):
            if held.index is not None:
                yield Place(held.path.removesuffix("/value"), item)
                yield from self._typed(item, held)
            else:
                yield Place(held.path, item, held)
