"""Carry the comments of a YAML file over to the text of its changed document."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.events import ScalarEvent

from rigform.converters.forms.yaml_form.events import NextEvent, split_lines, with_events
from rigform.converters.forms.yaml_form.origin import YamlOrigin
from rigform.converters.forms.yaml_form.reader import parse_yaml
from rigform.schemas.core.pairing import pair_items
from rigform.schemas.core.pointer import from_pointer, nearest_position, to_pointer

_SCHEMA_LINE = "# yaml-language-server:"


def carry_comments(old_text: str, old_prefix: str, new_text: str, new_tree: Any) -> str:
    """Each comment stays with its value, or else goes to the nearest that is left.

    `old_prefix` is the path at which the old file's top stands in the new tree.
    """
    old_tree, old_lines = parse_yaml(old_text)[0], YamlOrigin(text=old_text).scan_positions()
    new_lines, lines = YamlOrigin(text=new_text).scan_positions(), new_text.removesuffix("\n").split("\n")
    first_path_on = {line: path for path, line in reversed(old_lines.items()) if path}
    value_lines = sorted(first_path_on)
    follower = _Follower(old_tree, new_tree[old_prefix[1:]] if old_prefix else new_tree)
    above: dict[int, list[str]] = defaultdict(list)
    for line, comment, is_alone in _comments(old_text):
        if comment.startswith(_SCHEMA_LINE) and lines[0].startswith(_SCHEMA_LINE):
            continue
        position = bisect_left(value_lines, line) if is_alone else bisect_right(value_lines, line) - 1
        if position >= len(value_lines):
            place = len(lines)
        elif position < 0 or line < value_lines[0]:
            place = int(lines[0].startswith(_SCHEMA_LINE))
        else:
            place = (
                nearest_position(new_lines, old_prefix + follower.new_path(first_path_on[value_lines[position]])) or 1
            ) - 1
        if is_alone or place == len(lines):
            above[place].append(comment)
        else:
            lines[place] += f"  {comment}"
    result = []
    for index, text in enumerate([*lines, ""]):
        result += [*(text[: len(text) - len(text.lstrip())] + comment for comment in above[index]), text]
    return "\n".join(result)


def _comments(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each one's line, its text, and whether it has that line to itself."""

    def scalar_spans(next_event: NextEvent) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        scalars = (event for event in iter(next_event, None) if type(event) is ScalarEvent and "#" in event.value)
        # A block scalar's own first line may end in a comment.
        return [
            (
                (event.start_mark.line + 1, 0)
                if event.style in ("|", ">")
                else (event.start_mark.line, event.start_mark.column),
                (event.end_mark.line, event.end_mark.column),
            )
            for event in scalars
        ]

    spans = with_events(text, scalar_spans)
    starts = [start for start, _ in spans]
    for number, line in enumerate(split_lines(text)):
        for mark in re.finditer(r"(?<![^ \t\"'\]},])#", line):
            inside = bisect_right(starts, (number, mark.start())) - 1
            if inside < 0 or (number, mark.start()) >= spans[inside][1]:
                yield number + 1, line[mark.start() :].rstrip(), not line[: mark.start()].strip()
                break


class _Follower:
    """Finds where a value of the old tree is in the new one."""

    def __init__(self, old: Any, new: Any) -> None:
        self._old, self._new = old, new
        self._moves: dict[int, dict[Any, Any]] = {}

    def new_path(self, path: str) -> str:
        old, new, steps = self._old, self._new, []
        for step in from_pointer(path):
            if type(old) is not type(new) or not isinstance(old, dict | list):
                break
            key: Any = int(step) if isinstance(old, list) else step
            if (moved := self._moves_in(old, new).get(key)) is None:
                break
            old, new = old[key], new[moved]
            steps.append(moved)
        return to_pointer(steps)

    def _moves_in(self, old: Any, new: Any) -> dict[Any, Any]:
        if id(old) not in self._moves:
            if isinstance(old, list):
                self._moves[id(old)] = {
                    before: after
                    for before, after in pair_items(
                        old, new, ("keyword", "$name", "$class", "key", "comment?", "text?")
                    )
                    if before is not None
                }
            else:
                # A key that is gone has most likely become the new one that stands nearest to its place.
                added = [(place, key) for place, key in enumerate(new) if key not in old]
                self._moves[id(old)] = {
                    key: key if key in new else _nearest(added, place) for place, key in enumerate(old)
                }
        return self._moves[id(old)]


def _nearest(keys: list[tuple[int, str]], place: int) -> str | None:
    after = bisect_left(keys, (place, ""))
    return min(keys[max(after - 1, 0) : after + 1], key=lambda item: abs(item[0] - place), default=(0, None))[1]
