"""One selected place, and the checked ways to change it."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rigform.converters.core.scope import context_of
from rigform.converters.forms.plain import plain_tree
from rigform.schemas.core.codes import BAD_CALL, BAD_VALUE, WRONG_TYPE
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, usage_error
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.pointer import from_pointer, paths_along, to_pointer, values_along

APPEND = "-"
OMITTED: Any = object()


class Match:
    """A value in a document. It stays right when other matches are set or removed."""

    def __init__(self, document: Document, outline: Outline, path: str, value: Any) -> None:
        self._document, self._outline = document, outline
        self.path = path
        """Its JSON pointer when it was selected."""
        self.value: Any = None if value is OMITTED else value
        self.is_omitted = value is OMITTED
        """The document does not have it yet, and `set` would add it."""
        self._path_as_read = self._as_read(path)
        self._is_checked = False

    def __repr__(self) -> str:
        return f"Match({self.path!r}, {self.value!r})"

    def set(self, value: Any) -> None:
        """A Document stands for its data. Raises RigformError, and changes nothing, if the value has the wrong type."""
        if (steps := self._steps()) is None:
            raise usage_error(BAD_CALL, "this match has been removed", path=self.path)
        value = self._plain(value)
        holder = {"value": value}
        for inner, number in () if self._is_checked else self._check(steps, value):
            _apply(holder, ["value", *from_pointer(inner)], number)
        value = holder["value"]
        self.value, self.is_omitted = value, False
        self._outline.complete(self._document, _apply(self._document.data, steps, value))

    def remove(self) -> None:
        """Raises RigformError, and changes nothing, if the value is required."""
        if self.is_omitted or (steps := self._steps()) is None:
            return
        if not self._is_checked:
            self._check(steps, OMITTED)
        if isinstance(values_along(self._document.data, to_pointer(steps[:-1]))[-1], list):
            holder, _, index = self._path_as_read.rpartition("/")
            insort(origin_of(self._document).removed.setdefault(holder, []), int(index))
        _apply(self._document.data, steps, OMITTED)
        self.is_omitted = True

    def finding(self, finding: Finding) -> Finding:
        """The same, at this place."""
        steps = self._steps() or []
        return replace(
            finding, path=to_pointer(["data", *steps]), label=self._outline.label(self._document.data, steps)
        )

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Document):
            value = context_of(self._document).scope.kind_of(value.kind).outline().as_value(value)
        return deepcopy(plain_tree(value))

    def _as_read(self, path: str) -> str:
        removed, as_read = origin_of(self._document).removed, ""
        for step in path.split("/")[1:] if removed else ():
            for gone in removed.get(as_read, ()) if step.isdecimal() else ():
                step = str(int(step) + (gone <= int(step)))
            as_read += f"/{step}"
        return as_read or path

    def _steps(self) -> list[str] | None:
        """The way from the data to it, as things are now. None if it is gone, or what held it."""
        removed, as_read, steps = origin_of(self._document).removed, "/data", []
        for step in from_pointer(self._path_as_read)[1:]:
            gone = removed.get(as_read) if step.isdecimal() else None
            earlier = bisect_left(gone, int(step)) if gone else 0
            if gone and gone[earlier : earlier + 1] == [int(step)]:
                return None
            steps.append(str(int(step) - earlier) if earlier else step)
            as_read += to_pointer([step])
        holders = steps[: -2 if steps[-1:] == [APPEND] else -1]
        way = values_along(self._document.data, to_pointer(holders))
        return steps if len(way) > len(holders) and isinstance(way[-1], dict | list) else None

    def _check(self, steps: list[str], value: Any) -> list[tuple[str, Any]]:
        """Gives the numbers to round, by their paths in the value.

        Faults that the document had before do not count, but for those of the value itself.
        """
        if not steps and not isinstance(value, dict):
            refusal = "cannot be removed" if value is OMITTED else "can only be replaced by an object"
            message = f"the data as a whole {refusal}"
            raise DataError(locate(self._document, [self.finding(BAD_VALUE.finding(message))]))
        narrowed, narrow_steps = self._document.data, steps
        if self._outline.judges_items_alone(self._document, steps):
            narrowed, narrow_steps = _narrowed(narrowed, steps, keeps_last_list=value is OMITTED)
        before = replace(self._document, data=narrowed)
        after = replace(before, data=_copied(narrowed))
        path = _apply(after.data, narrow_steps, value if value is OMITTED else _copied(value))
        if value is not OMITTED:
            self._outline.complete(after, path)
        if faults := _new_faults(self._outline, before, after, () if value is OMITTED else {path}):
            preface = "this cannot be removed: without it, " * (value is OMITTED)
            placed = (self.finding(replace(fault, message=preface + fault.message)) for fault in faults)
            raise DataError(locate(self._document, placed))
        rounded = () if value is OMITTED else self._outline.rounded_numbers(after, path)
        return [(place.removeprefix(path), number) for place, number in rounded]


def check_together(matches: list[Match], readings: list[Any]) -> list[Any]:
    """Where each edit would need a check of the whole document, one check of the result does for all.

    No match may lie inside another, and each must then be edited once. The reading OMITTED stands for removal.
    Gives the readings that are left to try. Raises DataError.
    """
    if len(matches) < 2:
        return readings
    document, outline, ways = matches[0]._document, matches[0]._outline, [one._steps() or [] for one in matches]
    if all(outline.judges_items_alone(document, steps) for steps in ways):
        return readings
    # The last first, so that no removal shifts another.
    ways.sort(key=lambda steps: [(len(step), step) for step in steps], reverse=True)
    for reading in readings:
        after = replace(document, data=_copied(document.data))
        value = reading if reading is OMITTED else matches[0]._plain(reading)
        paths = {_apply(after.data, steps, value) for steps in ways}
        if not (faults := _new_faults(outline, document, after, () if value is OMITTED else paths)):
            for match in matches:
                match._is_checked = True
            return [reading]
        if value is OMITTED:
            refusals = (replace(one, message=f"these cannot be removed: without them, {one.message}") for one in faults)
            raise DataError(locate(document, refusals))
        if not paths <= {fault.path for fault in faults if fault.code == WRONG_TYPE.code}:
            break  # One by one, each match takes its own reading, or is named as the one at fault.
    return readings


def _new_faults(outline: Outline, before: Document, after: Document, set_paths: Collection[str]) -> list[Finding]:
    if not (faults := outline.type_faults(after)):
        return []
    old = Counter((fault.code, fault.message) for fault in outline.type_faults(before))
    new = Counter((fault.code, fault.message) for fault in faults) - old
    return [
        fault
        for fault in faults
        if (fault.code, fault.message) in new or any(path in set_paths for path in paths_along(fault.path))
    ]


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value


def _narrowed(value: Any, steps: list[str], *, keeps_last_list: bool) -> tuple[Any, list[str]]:
    """Without the other objects of each list on the way, so that a check costs as little in a large file as in a small one."""
    if not steps or not isinstance(value, dict | list):
        return value, steps
    step, *rest = steps
    if isinstance(value, dict) and step in value:
        inner, rest = _narrowed(value[step], rest, keeps_last_list=keeps_last_list)
        return value | {step: inner}, [step, *rest]
    if isinstance(value, dict) or step == APPEND or not isinstance(item := value[int(step)], dict):
        return value, steps
    inner, rest = _narrowed(item, rest, keeps_last_list=keeps_last_list)
    # A list may have to keep one item.
    neighbour = [value[int(step) - 1]] if keeps_last_list and not rest and len(value) > 1 else []
    return [inner, *neighbour], ["0", *rest]


def _apply(data: dict[str, Any], steps: list[str], value: Any) -> str:
    """Gives the value's path."""
    if not steps:
        data.clear()
        data.update(value)
        return "/data"
    holder: Any = data
    for step in steps[:-1]:
        holder = holder.setdefault(step, []) if isinstance(holder, dict) else holder[int(step)]
    key: Any = steps[-1] if isinstance(holder, dict) else len(holder) if steps[-1] == APPEND else int(steps[-1])
    if value is OMITTED:
        del holder[key]
    elif isinstance(holder, list) and key == len(holder):
        holder.append(value)
    else:
        holder[key] = value
    return to_pointer(["data", *steps[:-1], key])
