"""One selected place, and the checked ways to change it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import repeat
from typing import Any

from rigform.converters.core.fitting import keeps_values
from rigform.converters.core.scope import context_of
from rigform.converters.forms.plain import plain_tree
from rigform.converters.operations.edit.applying import apply, make
from rigform.schemas.core.codes import BAD_CALL, BAD_VALUE, WRONG_TYPE
from rigform.schemas.core.copying import copied
from rigform.schemas.core.document import Document, edit_log_of, locate, origin_of, shown_path
from rigform.schemas.core.edits import Edit
from rigform.schemas.core.findings import DataError, Finding, usage_error
from rigform.schemas.core.outline import Outline
from rigform.schemas.core.pointer import paths_along, to_pointer, value_at, values_along
from rigform.schemas.core.values import untagged

APPEND = "-"
OMITTED: Any = object()


class OnePerMatch(list[Any]):
    """A reading that has a value of its own for each match."""


class Match:
    """A value in a document. It stays right when other matches are set or removed."""

    def __init__(self, document: Document, outline: Outline, path: str, value: Any) -> None:
        self._document, self._outline = document, outline
        self.path = shown_path(document, path)
        """The value's JSON pointer when it was selected."""
        self.full_path = path
        """The same, with the `/data` that plain data does not show."""
        self.value: Any = None if value is OMITTED else value
        self.is_omitted = value is OMITTED
        """The document does not have it yet, and `set` would add it."""
        self._path_as_read = edit_log_of(document).path_as_read(path)
        self._is_checked = False

    def __repr__(self) -> str:
        return f"Match({self.path!r}, {self.value!r})"

    def set(self, value: Any) -> None:
        """Set the value, for which a Document gives its data. One of the wrong type raises RigformError and changes nothing."""
        if (steps := self._steps()) is None:
            raise usage_error(BAD_CALL, "this match has been removed", path=self.path)
        holder = {"value": self._plain(value)}
        for inner, number in () if self._is_checked else self._check(steps, holder["value"]):
            make(holder, Edit("set", f"/value{inner}", number))
        path = self._make(steps, holder["value"])
        self.value, self.is_omitted = values_along({"data": self._document.data}, path)[-1], False

    def remove(self) -> None:
        """Remove the value. A required one raises RigformError and changes nothing."""
        if self.is_omitted or (steps := self._steps()) is None:
            return
        if not self._is_checked:
            self._check(steps, OMITTED)
        self._make(steps, OMITTED)
        self.is_omitted = True

    def finding(self, finding: Finding) -> Finding:
        """Move a finding to this place."""
        steps = self._steps() or []
        return replace(
            finding, path=to_pointer(["data", *steps]), label=self._outline.label(self._document.data, steps)
        )

    def _make(self, steps: list[str], value: Any) -> str:
        document, log, scope = self._document, edit_log_of(self._document), context_of(self._document).scope
        family = scope.family_of(document.kind)
        if family and not log.watch and (watch := family.watch_edits.get(document.kind)):
            log.watch = watch(document)
        return _put(document, self._outline, [steps], value)[0]

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Document):
            value = context_of(self._document).scope.kind_of(value.kind).outline().as_value(value)
        return copied(plain_tree(value, keeps_values=keeps_values(self._document)))

    def _steps(self) -> list[str] | None:
        """The way from the data to the value, as things are now. None if the value is gone, or what held it."""
        if (steps := edit_log_of(self._document).steps_now(self._path_as_read)) is None:
            return None
        del steps[0]
        holder = value_at(self._document.data, to_pointer(steps[: -2 if steps[-1:] == [APPEND] else -1]))
        return steps if isinstance(untagged(holder), dict | list) else None

    def _check(self, steps: list[str], value: Any) -> list[tuple[str, Any]]:
        """Try an edit on a copy, and give the numbers to round, by their paths in the value.

        Faults that the document had before do not count, but for those of the value itself.
        """
        if not steps and (value is OMITTED or (isinstance(self._document.data, dict) and not isinstance(value, dict))):
            refusal = "cannot be removed" if value is OMITTED else "can only be replaced by an object"
            message = f"the data as a whole {refusal}"
            raise DataError(locate(self._document, [self.finding(BAD_VALUE.finding(message))]))
        if not self._outline.has_types:
            return []
        narrowed, narrow_steps = self._document.data, steps
        if self._outline.judges_items_alone(self._document, steps):
            narrowed, narrow_steps = _narrowed(narrowed, steps, keeps_last_list=value is OMITTED)
        after = _trial(self._document, narrowed)
        (path,) = _put(after, self._outline, [narrow_steps], value)
        if faults := _new_faults(self._outline, narrowed, after, () if value is OMITTED else {path}):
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
    is_by_schema = context_of(document).scope.kind_of(document.kind).takes_any_tree  # A map's values are never alone.
    if not outline.has_types or (not is_by_schema and all(outline.judges_items_alone(document, way) for way in ways)):
        return readings
    for reading in readings:
        after = _trial(document, document.data)
        value = reading if reading is OMITTED or isinstance(reading, OnePerMatch) else matches[0]._plain(reading)
        paths = set(_put(after, outline, ways, value))
        if not (faults := _new_faults(outline, document.data, after, () if value is OMITTED else paths)):
            for match in matches:
                match._is_checked = True
            return [reading]
        if value is OMITTED:
            refusals = (replace(one, message=f"these cannot be removed: without them, {one.message}") for one in faults)
            raise DataError(locate(document, refusals))
        if not paths <= {fault.path for fault in faults if fault.code == WRONG_TYPE.code}:
            break  # One by one, each match takes its own reading, or is named as the one at fault.
    return readings


def _new_faults(outline: Outline, old_data: Any, after: Document, set_paths: Collection[str]) -> list[Finding]:
    if not (faults := outline.type_faults(after)):
        return []
    old = Counter((fault.code, fault.message) for fault in outline.type_faults(replace(after, data=old_data)))
    new = Counter((fault.code, fault.message) for fault in faults) - old
    return [
        fault
        for fault in faults
        if (fault.code, fault.message) in new or any(path in set_paths for path in paths_along(fault.path))
    ]


def _narrowed(value: Any, steps: list[str], *, keeps_last_list: bool) -> tuple[Any, list[str]]:
    """Leave out the other objects of each list on the way, so that a check costs no more in a large file."""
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


def _trial(document: Document, data: Any) -> Document:
    return Document(document.kind, document.version, copied(data), _origin=origin_of(document))


def _put(document: Document, outline: Outline, ways: list[list[str]], given: Any) -> list[str]:
    """Set, append or remove the value at the end of each way, and give the paths."""
    edits = []
    for steps, value in zip(ways, given if isinstance(given, OnePerMatch) else repeat(given), strict=False):
        path = to_pointer(["data", *steps])
        edits.append(Edit("remove", path) if value is OMITTED else Edit("set", path, value))
        if path.endswith(f"/{APPEND}"):
            tree, holder = {"data": document.data}, path.removesuffix(f"/{APPEND}")
            if len(values_along(tree, holder)) <= len(steps):  # The list is omitted too.
                make(tree, Edit("set", holder, []))
            if isinstance(untagged(values_along(tree, holder)[-1]), list):
                edits[-1] = Edit("insert", holder, value)
    return apply(document, edits, outline)
