"""Follow edits through a file's values, in the order of the text, so that each alias knows what became of its anchor."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rigform.converters.forms.nodes import Node
from rigform.converters.forms.source import TreeText
from rigform.converters.forms.splicing.cuts import Added, Cuts
from rigform.converters.forms.splicing.style import Entry
from rigform.schemas.core.codes import ALIAS_EXPANDED, ALIAS_FOLLOWS, COMMENT_REMOVED
from rigform.schemas.core.diff.pairing import is_same
from rigform.schemas.core.document import Document, envelope_of, origin_of
from rigform.schemas.core.edits import Edit, edits_between
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.core.lazy import resolve
from rigform.schemas.core.patching import Patch
from rigform.schemas.core.pointer import Steps, from_pointer, to_pointer
from rigform.schemas.core.rules import Rule
from rigform.schemas.core.source import Span
from rigform.schemas.core.values import tag_of, untagged, with_spelt_keys

_GONE = object()


@dataclass(slots=True)
class _Change:
    """What happens to one value, and by their old keys, to those in it."""

    is_set: bool = False
    is_removed: bool = False
    new_key: str | None = None
    inserts: list[Edit] = field(default_factory=list)
    inner: dict[str, "_Change"] = field(default_factory=dict)

    @classmethod
    def of(cls, edits: Sequence[Edit]) -> "_Change | None":
        root = cls()
        for edit in edits:
            change = root
            for step in from_pointer(edit.path):
                change = change.inner.get(step) or change.inner.setdefault(step, cls())
            match edit.action:
                case "set":
                    change.is_set = True
                case "remove":
                    change.is_removed = True
                case "insert":
                    change.inserts.append(edit)
                case "rename":
                    change.new_key = _last_step(edit.new_path)
        return root if edits else None

    def of_value(self) -> "_Change | None":
        """The change of the value, or None if only the key changes."""
        return self if self.is_set or self.inserts or self.inner else None


class _Field(NamedTuple):
    key: str
    """The key in the new tree."""
    value: Any
    change: _Change | None
    is_renamed: bool = False


class Splicing:
    def __init__(self, source: TreeText, edits: Sequence[Edit], edited: Document) -> None:
        self._source, self._edits, self._edited, self._origin = source, edits, edited, origin_of(edited)
        self._cuts: Cuts = resolve(source.cuts)(source, edits, is_migrated=self._origin.is_derived)
        self._anchored: dict[Node, Any] = {}
        """What each anchor that is changed now holds."""
        self._findings: list[Finding] = []

    def result(self) -> Patch:
        change, tree = _Change.of(self._edits), envelope_of(self._edited)
        if change and self._source.is_bare:
            change, tree = change.inner.get("data"), tree["data"]
        self._value(self._source.root, change, tree, None, ())
        # The user who removes a value means its comment too. Migrating and respelling have no such leave.
        is_respelt = any(edit[:2] == ("set", "/data") for edit in self._edits)
        edits, lost = self._cuts.finish(keeps_comments=self._origin.is_derived or is_respelt)
        for span in lost:
            comment = quote(self._source.text[span.start : span.end], 2000)
            self._say(COMMENT_REMOVED, f"the comment {comment} goes with its value", span, ())
        return edits, self._findings

    def _say(self, rule: Rule, message: str, span: Span, steps: Steps) -> None:
        finding = rule.finding(message, to_pointer(steps), file=self._origin.file)
        self._findings.append(replace(finding, **self._source.place(span)))

    def _forget_anchors(self, start: int, end: int) -> None:
        if not (anchors := self._source.anchors):
            return
        first, last = (bisect_left(anchors, offset, key=lambda node: node.outer) for offset in (start, end))
        self._anchored |= dict.fromkeys(anchors[first:last], _GONE)

    def _replace(self, node: Node, new: Any, holder: Node | None) -> None:
        self._forget_anchors(node.outer, node.end)
        if node.anchor:
            self._anchored[node] = new
        self._cuts.replace(node, new, holder)

    def _value(self, node: Node, change: _Change | None, new: Any, holder: Node | None, steps: Steps) -> None:
        if change is None and not self._anchored:
            return
        if node.target:
            self._alias(node, node.target, change, new, holder, steps)
            return
        is_alike = type(untagged(new)) is node.container and tag_of(new) == node.tag
        if change and (change.is_set or not is_alike):  # Such as an array that loading made an object.
            new = self._cuts.style.spelt_like(new, node)
            if node.container is None and not is_same(node.value, new):
                self._replace(node, new, holder)
                return
            keys = self._source.outline.kind.identifying_keys if self._source.outline else ()
            change = _Change.of(edits_between(node.value, new, keys))
        elif not is_alike:
            new = node.value
        if change and (
            change.is_set or not untagged(new) or not node.children or not self._cuts.has_room_for(node, new)
        ):
            self._replace(node, new, holder)
            return
        if change and node.anchor:
            self._anchored[node] = new
        if not node.children:
            return
        if node.container is list:
            removed, added = self._items(node, change or _Change(), untagged(new), steps)
        else:
            removed, added = self._fields(node, change or _Change(), with_spelt_keys(untagged(new)), steps)
        if len(removed) == len(node.children) and not added:
            self._replace(node, new, holder)
        elif removed or added:
            self._cuts.change_entries(node, removed, added)

    def _alias(
        self, node: Node, target: Node, change: _Change | None, new: Any, holder: Node | None, steps: Steps
    ) -> None:
        if change is None and target not in self._anchored:
            return
        new, span = self._cuts.style.spelt_like(new, node), Span(node.start, node.end)
        if not is_same(self._anchored.get(target, _GONE), new):
            self._replace(node, new, holder)
            message = f"the alias *{target.anchor} is written out, since its value and its anchor's now differ"
            self._say(ALIAS_EXPANDED, message, span, steps)
        elif change:
            self._say(ALIAS_FOLLOWS, f"this changes with its anchor &{target.anchor}", span, steps)

    def _items(self, node: Node, change: _Change, new: list[Any], steps: Steps) -> tuple[set[Node], Added]:
        removed: set[Node] = set()
        added: Added = {}
        for edit in change.inserts:
            before = None if edit.before is None else node.children[int(edit.before)]
            added.setdefault(before, []).append(Entry(None, edit.value))
        position = 0
        for step, child in node.own.items():
            inner = change.inner.get(step)
            position += len(added.get(child, ()))
            if inner and inner.is_removed:
                removed.add(child)
                self._forget_anchors(child.lead, child.end)
            else:
                self._value(child, inner, new[position], node, (*steps, step))
                position += 1
        return removed, added

    def _fields(self, node: Node, change: _Change, new: dict[str, Any], steps: Steps) -> tuple[set[Node], Added]:
        """A key that only the file has stays, and one that only the document has is not written until it changes."""
        wanted, unwanted = self._by_stored_key(node, change, new)
        removed: set[Node] = set()
        missing = {key for key, one in wanted.items() if key not in node.own and (one.change or one.is_renamed)}
        for child in node.children:
            key = str(child.key)
            if child.is_merge:
                stays = self._merge(node, child, wanted, unwanted, missing, steps)
            elif (stays := key not in unwanted or key in wanted) and key in wanted:
                if wanted[key].is_renamed:
                    self._forget_anchors(child.lead, child.opening)
                    self._cuts.rename(child, wanted[key].key)
                elif child.key_target and child.key_target in self._anchored and child.key_span:
                    self._cuts.rename(child, wanted[key].key)
                    message = f"the key *{child.key_target.anchor} is written out, since its anchor has changed"
                    self._say(ALIAS_EXPANDED, message, child.key_span, (*steps, key))
                self._value(child, wanted[key].change, wanted[key].value, node, (*steps, key))
            elif stays and self._anchored:
                self._value(child, None, child.value, node, (*steps, key))
            if not stays:
                removed.add(child)
                self._forget_anchors(child.lead, child.end)
        added: Added = {}
        waiting: list[Entry] = []
        for key, one in wanted.items():
            if key in missing:
                waiting.append(Entry(one.key, one.value))
            elif key in node.own and waiting:
                added[node.own[key]], waiting = waiting, []
        return removed, added | ({None: waiting} if waiting else {})

    def _by_stored_key(self, node: Node, change: _Change, new: dict[str, Any]) -> tuple[dict[str, _Field], set[str]]:
        """The new fields, and the keys that are removed or renamed."""
        identity = self._source.outline.identity if self._source.outline else str
        respelt = {identity(key): key for key in node.members if key not in new and key not in change.inner}

        def stored(key: str) -> str:
            return key if key in node.members or not respelt else respelt.get(identity(key), key)

        old_keys = {inner.new_key: key for key, inner in change.inner.items() if inner.new_key is not None}
        inserted = {_last_step(edit.new_path) for edit in change.inserts}
        wanted = {}
        for key, value in new.items():
            inner = _Change(is_set=True) if key in inserted else change.inner.get(old_keys.get(key, key))
            wanted[stored(old_keys.get(key, key))] = _Field(key, value, inner and inner.of_value(), key in old_keys)
        gone = (key for key, inner in change.inner.items() if inner.is_removed or inner.new_key is not None)
        return wanted, set(map(stored, gone))

    def _merge(
        self, node: Node, merge: Node, wanted: dict[str, _Field], unwanted: set[str], missing: set[str], steps: Steps
    ) -> bool:
        """Whether `<<` can stay. `missing` gains the keys that it no longer gives as they are wanted."""
        given: dict[str, Any] = {}
        stays, span = True, Span(merge.lead, merge.end)
        for source in node.merge_sources:
            if source.target is None:
                stays &= not (self._anchored and source.has_anchor_or_alias())
            value = self._anchored.get(source.target, source.value) if source.target else source.value
            if isinstance(value, dict):
                given |= with_spelt_keys(value)
            elif source.target in self._anchored:
                stays = False
            else:
                given |= {key: child.value for key, child in node.merged.items()}
        stays &= not any(key in unwanted or (key not in wanted and key not in node.merged) for key in given)
        inherited = [key for key in wanted if key not in node.own and (key in node.merged or key in given)]
        if not stays:
            missing.update(inherited)
            message = "what `<<` merged is written out, since it would now give other keys"
            self._say(ALIAS_EXPANDED, message, span, steps)
            return False
        for key in inherited:
            was = node.merged[key].value if key in node.merged else _GONE
            if wanted[key].is_renamed or is_same(given.get(key, _GONE), was):
                continue
            if is_same(given.get(key, _GONE), wanted[key].value):
                missing.discard(key)
                if wanted[key].change:
                    self._say(ALIAS_FOLLOWS, f"{quote(key)} changes with what `<<` merges", span, (*steps, key))
            else:
                missing.add(key)
                message = f"{quote(key)} is written out, since what `<<` merges has changed"
                self._say(ALIAS_EXPANDED, message, span, steps)
        return True


def _last_step(path: str) -> str:
    return from_pointer(path)[-1]
