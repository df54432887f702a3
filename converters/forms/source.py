"""The source of a file that holds a tree. Loading may have respelt its keys, so a path is followed by what it means."""

import re
from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context
from rigform.converters.forms.nodes import Node, node_around
from rigform.converters.forms.plain import plain_document
from rigform.schemas.core.codes import COMMENTS_DROPPED
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import Bare, Document, envelope_of, origin_of, with_origin
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.patching import Patch, SplicedText
from rigform.schemas.core.pointer import from_pointer, paths_along, to_pointer
from rigform.schemas.core.source import Source, Span
from rigform.schemas.core.values import untagged, with_spelt_keys

BREAK = re.compile(r"\r\n|[\r\n]")
_splicing = lazy("rigform.converters.forms.splicing.changes:Splicing")


_Found = tuple[Node | None, bool, str]
"""A value, whether no alias or merge key lies on the way to it, and its key or index as the file spells that."""


class TreeSource(Source):
    context: Context
    kind: str | None = None
    """The name of the kind, which is known once the envelope is read, as is `is_bare`."""
    is_bare = False
    keeps_values = False
    """The kind takes values that JSON lacks."""
    is_known_plain = False
    """Its parser took only JSON's values, within the limits."""
    has_other_values = False
    """The file may have such values."""
    has_unquoted_text = False
    """The form can have text that looks like a number."""
    unheld: Collection[str] = ()
    """The numbers, as typed, that were read as infinity or 0 though they are neither."""
    non_finite: Collection[str] = ()
    """The unquoted scalars that were read as infinity or NaN."""
    zero_led: Collection[str] = ()
    """The numbers that have a leading zero."""

    @cached_property
    def root(self) -> Node:
        return self.scan()

    def __getstate__(self) -> dict[str, Any]:
        """What was scanned is not pickled."""
        scanned = {key for key in vars(self) if isinstance(getattr(type(self), key, None), cached_property)}
        return {key: kept for key, kept in vars(self).items() if key not in scanned}

    def keep_values(self) -> None:
        """Read values as a kind does that takes any tree. What was scanned before is forgotten."""
        self.keeps_values = True
        if self.has_other_values:
            self.__dict__ = self.__getstate__()

    def with_settled_keys(self, tree: Any) -> Any:
        """Give the keys that may be text or not the reading that the kind wants. Raises DataError."""
        return tree

    @abstractmethod
    def scan(self) -> Node: ...

    @abstractmethod
    def content(self) -> bytes: ...

    @abstractmethod
    def may_name_non_finite(self) -> bool:
        """Whether the file may have a text such as `"inf"`."""

    def unquoted_scalars(self) -> Iterator[tuple[Sequence[str], str]]:
        """The steps to each scalar that has no quotes and no tag, and its text."""
        yield from ()

    def places_of(self, spellings: Iterable[str]) -> dict[str, str]:
        """The text of each unquoted scalar that is typed in one of some ways, by path."""
        scalars = self.unquoted_scalars() if (wanted := set(spellings)) else ()
        return {self.path_of(steps): text for steps, text in scalars if text in wanted}

    def unheld_numbers(self) -> dict[str, str]:
        return self.places_of(self.unheld)

    def path_of(self, steps: Sequence[str]) -> str:
        return "/data" * self.is_bare + to_pointer(steps)

    @cached_property
    def outline(self) -> Outline | None:
        return self.context.scope.kind_of(self.kind).outline() if self.kind else None

    @cached_property
    def _keys_by_identity(self) -> dict[Node, dict[Hashable, str]]:
        return {}

    def _stored_key(self, node: Node, step: str) -> str | None:
        if step in node.members:
            return step
        if self.outline is None or (node.target or node).container is not dict:
            return None
        if node not in self._keys_by_identity:
            self._keys_by_identity[node] = {self.outline.identity(key): key for key in node.members}
        return self._keys_by_identity[node].get(self.outline.identity(step))

    @cached_property
    def _found(self) -> dict[str, _Found]:
        """By a pointer from the file's root. Paths share most of their way, which is followed only once."""
        return {"": (self.root, True, "")}

    def _find(self, pointer: str) -> _Found:
        known, way = self._found, []
        while (found := known.get(pointer)) is None:
            way.append(pointer)
            pointer = pointer.rpartition("/")[0]
        for pointer in reversed(way):
            holder, is_own, _ = found
            step = from_pointer(pointer)[-1] if "~" in pointer else pointer.rpartition("/")[2]
            if holder and (key := self._stored_key(holder, step)) is not None:
                found = holder.members[key], is_own and key in holder.own, key
            else:
                found = None, False, step
            known[pointer] = found
        return found

    def node_at(self, path: str, *, follows_aliases: bool = False) -> Node | None:
        if self.is_bare and not path.startswith("/data/") and path not in ("", "/data"):
            return None
        node, is_own, _ = self._find(path.removeprefix("/data") if self.is_bare else path)
        return node if is_own or follows_aliases else None

    def stored_path(self, path: str) -> str:
        if not path.startswith("/data/"):
            return path
        lead = "/data" * self.is_bare
        return lead + to_pointer(self._find(way)[2] for way in paths_along(path.removeprefix(lead))[1:])

    def span(self, path: str) -> Span | None:
        node = self.node_at(path)
        return None if node is None else self._underlined(node)

    def _underlined(self, node: Node) -> Span:
        return Span(node.outer, node.end)

    def path_at(self, offset: int) -> str | None:
        node, path = self.root, "/data" * self.is_bare
        value: Any = self._tree_as_read
        if not node.lead <= offset < node.end:
            return None
        for child in self._way_to(offset):
            value = with_spelt_keys(value) if isinstance(value := untagged(value), dict) else value
            is_alike = type(value) is node.container
            if child.is_merge or not is_alike:
                break
            index = node.children.index(child)
            step = index if isinstance(value, list) else self._key_as_read(node, str(child.key), value)
            if step is None or (isinstance(value, list) and index >= len(value)):
                break
            node, path, value = child, path + to_pointer([step]), value[step]
        return path

    def _way_to(self, offset: int) -> list[Node]:
        """The values that lead from the root to the innermost one at an offset."""
        way, inner = [], self.root.children
        while node := node_around(offset, inner):
            way.append(node)
            inner = node.children
        return way

    def _key_as_read(self, node: Node, key: str, fields: dict[str, Any]) -> str | None:
        return key if key in fields else next((one for one in fields if self._stored_key(node, one) == key), None)

    @cached_property
    def _tree_as_read(self) -> Any:
        document = read_document(self.content(), replace(self.context, check_structure=False))
        return document.data if self.is_bare else envelope_of(document)


class TreeBytes(TreeSource):
    def __init__(self, raw: bytes) -> None:
        self._raw = raw

    def content(self) -> bytes:
        return self._raw

    def may_name_non_finite(self) -> bool:
        return b"inf" in self._raw or b"nan" in self._raw


class TreeText(SplicedText, TreeSource):
    """JSON is patched as YAML that has only brackets and double quotes."""

    breaks = BREAK
    """What ends a line, for edits."""
    cuts = "rigform.converters.forms.splicing.cuts:Cuts"
    """The class that edits this syntax. Only an edit imports it."""

    @abstractmethod
    def spell(self, scalar: Any, quote: str = "") -> str:
        """`quote` is the one that is wished for text."""

    def may_name_non_finite(self) -> bool:
        return 'inf"' in self.text or 'nan"' in self.text

    def spell_record(self, record: Any) -> str:
        """The lines of a stream's record."""
        raise NotImplementedError

    @cached_property
    def newline(self) -> str:
        return found[0] if (found := self.breaks.search(self.text)) else "\n"

    def with_comments_noted(self, document: Document, title: str) -> Document:
        """Have the comments of this text kept where its form stays, and reported as dropped elsewhere."""
        self.is_kept_by_convert, origin = True, origin_of(document)
        message = f"the file's {title} comments can be kept only in {title}, and are not carried over"
        dropped = COMMENTS_DROPPED.finding(message, file=origin.file)
        return with_origin(document, dropped_on_read=(*origin.dropped_on_read, dropped))

    @cached_property
    def anchors(self) -> list[Node]:
        """The anchors that have an alias, in the order of the text."""
        return []

    def unquoted_scalars(self) -> Iterator[tuple[Sequence[str], str]]:
        for steps, node in self.root.walk():
            own = node.target or node
            if not (own.container or own.style or own.has_tag):
                yield steps, self.text[own.start : own.end]

    def typed_text(self, path: str, value: Any) -> str | None:
        node = self.node_at(path, follows_aliases=True)
        if not (node and type(value) in (int, float) and is_same(node.value, value)):
            return self.unquoted_text(path, value)
        node = node.target or node
        return self.text[node.start : node.end].strip("'\"")

    def _underlined(self, node: Node) -> Span:
        """The value, or its key if the value does not start on that line."""
        key = node.key_span
        is_adjacent = key and self.text[key.end : node.outer] == ": " and "\n" not in self.text[key.start : key.end]
        is_below = key and not is_adjacent and self.line_at(key.start) != self.line_at(node.outer)
        if key and (is_below or not node.is_flow or node.outer == node.end):
            return key
        return Span(node.outer, node.end)

    def spliceable(self, document: Document, bare: Bare | None) -> Document | None:
        return plain_document(document, bare) if self.is_bare == bool(bare) else None

    def splice(self, edits: Sequence[Edit], edited: Document) -> Patch:
        patch: Patch = _splicing(self, edits, edited).result()
        return patch
