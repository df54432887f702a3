"""Run steps on a tree of plain objects, as kind files and Jolt have them."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any, Self, cast
from weakref import proxy

from rigform.schemas.core.codes import LOSS
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pointer import from_pointer, pointer_step, to_pointer, values_along
from rigform.schemas.core.values import SCALARS, untagged
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.step import Step
from rigform.schemas.model.conversion import Conversion, Spelling
from rigform.schemas.model.fields import Field, items_in, show
from rigform.schemas.model.type_table import TypeTable, Undecided
from rigform.schemas.model.types import Types
from rigform.schemas.model.view import ObjectView, Report


class PlainTree:
    """The tree is walked again only after a step that may have added, removed or retyped an object.

    An object that a step would miss, or would turn into another type, is a loss.
    """

    def __init__(self, data: dict[str, Any], report: Report, spelling: Spelling = lambda path, number: None) -> None:
        """`spelling` takes a path in the data as it was given."""
        self.data, self.report, self.spelling = data, report, spelling
        self.own_defaults = cache(lambda types, type_name, name: types.own_defaults(data, type_name, name))
        self.is_stale = True
        self.has_moved_objects = False
        """Their new keys may give them other types."""
        self.images: dict[tuple[Conversion, str], Any] = {}
        """What scalars became, where that did not depend on their spelling."""
        self._views: dict[int, DictView] = {}
        """By the identity of their values."""
        self._by_type: dict[str, dict[int, DictView]] = {}
        self._undecided: list[TypedObject] = []
        self._refused: set[str] = set()

    def run(self, steps: Sequence[Step]) -> None:
        """Change the data in place."""
        for step in steps:
            if self.is_stale or isinstance(step, Call):
                self._walk(cast(TypeTable, step.before))
            for found in self._undecided:
                if found.type == step.type and _may_change(step, found.values):
                    changed = f"{step.type} changed in {step.version}"
                    self._refuse(found.path, f"it does not tell which branch of its union it is, and {changed}")
            self.own_defaults.cache_clear()
            step.run(self._objects, self.report)
            if isinstance(step, Call):  # It may have changed anything.
                self.release(self.data)
            self.is_stale |= not step.reaches_objects
        if steps and (self.is_stale or self.has_moved_objects or cast(TypeTable, steps[-1].after).has_choices()):
            self._walk(cast(TypeTable, steps[-1].after))

    def view(self, values: dict[str, Any], path: str) -> "DictView":
        """The one view of an object. `path` is for one that has none yet."""
        if (known := self._views.get(id(values))) is None:
            known = self._views[id(values)] = DictView(proxy(self), values, path)  # A cycle would keep all alive.
        return known

    def release(self, value: Any) -> None:
        """Note that the objects in a value may come, go or rightly get other types."""
        for inner in () if type(value) in SCALARS else _objects_in(value):
            self.is_stale = True
            if known := self._views.get(id(inner)):
                known.types = set()

    def first_path(self, path: str) -> str:
        """Find where the value that is at a path now stood in the data as it was given."""
        first, value = "/data", self.data
        for key in from_pointer(path)[1:]:
            first, value = self._path_of(TypedObject("", value, first), key), values_along(value, to_pointer([key]))[-1]
        return first

    def _path_of(self, owner: TypedObject, key: str) -> str:
        known = self._views.get(id(owner.values))
        return known.path_of(key) if known else owner.path + pointer_step(key)

    def _objects(self, type_name: str) -> Iterator["DictView"]:
        for view in self._by_type.get(type_name, {}).values():
            view.type = type_name
            yield view

    def _walk(self, types: TypeTable) -> None:
        self.is_stale, self._by_type, self._undecided = False, {}, []
        names: dict[DictView, set[str]] = {}
        for found in types.objects(self.data, self._path_of):
            if isinstance(found, Undecided):
                self._undecided.append(found)
            else:
                view = self._by_type.setdefault(found.type, {})[id(found.values)] = self.view(found.values, found.path)
                names.setdefault(view, set()).add(found.type)
        for view, new in names.items():
            if view.types != new and view.types - new and new - view.types:
                was, would_be = (", ".join(sorted(one)) for one in (view.types - new, new - view.types))
                self._refuse(view.path, f"it is a {was}, and would be read as a {would_be}")
            view.types = new

    def _refuse(self, path: str, reason: str) -> None:
        if path not in self._refused:
            self._refused.add(path)
            self.report.findings.append(LOSS.finding(f"this cannot be migrated: {reason}", path))


class DictView(ObjectView):
    def __init__(self, tree: PlainTree, values: dict[str, Any], path: str) -> None:
        self._tree, self.type, self.values, self.path = tree, "", values, path
        self.types: set[str] = set()
        """All that it had at the last walk, and must keep."""
        self._first_paths: dict[str, str] = {}
        """Of the values that were moved here."""

    def key_of(self, field: Field) -> str | None:
        return field.name if field.name in self.values else None

    def path_of(self, key: str) -> str:
        return self._first_paths.get(key) or self.path + pointer_step(key)

    def get(self, key: str) -> Any:
        self._tree.release(self.values[key])
        return self.values[key]

    def take(self, key: str) -> Any:
        self._tree.release(self.values[key])
        return self.values.pop(key)

    def put(self, field: Field, value: Any) -> str:
        self._tree.release(value)
        self.values[field.name] = value
        return field.name

    def move(self, key: str, target: Self, field: Field) -> None:
        order, target._first_paths[field.name] = list(self.values), self.path_of(key)
        target.values[field.name] = value = self.values.pop(key)
        self._tree.has_moved_objects |= type(value) not in SCALARS
        for later in order[order.index(key) + 1 :] if target is self else ():
            if later != field.name:
                self.values[later] = self.values.pop(later)

    def child(self, key: str) -> Self | None:
        value = untagged(self.values[key])
        return cast(Self, self._tree.view(value, self.path_of(key))) if isinstance(value, dict) else None

    def is_empty(self) -> bool:
        return not self.values

    def retype(self, old: str, new: str, tag: str | None) -> bool:
        self.types, self._tree.is_stale = self.types - {old} | {new}, True
        if is_tagged := tag is not None and self.values[tag] == old:
            self.values[str(tag)] = new
        return is_tagged

    def convert_value(self, value: Any, conversion: Conversion) -> Any:
        return conversion.convert(value)

    def convert(self, key: str, conversion: Conversion, report: Report) -> None:
        value = self.get(key)
        image = self._image(key, value, conversion)
        if image is not value and fingerprint(image) != fingerprint(value):
            self.put(conversion.new, image if type(image) in SCALARS else deepcopy(image))
            report.say(self, key, f"{key} {show(value)} became {show(image)}")

    def _image(self, key: str, value: Any, conversion: Conversion) -> Any:
        if (known := (conversion, repr(value))) in self._tree.images:
            return self._tree.images[known]
        is_anywhere = type(value) in SCALARS

        def spelling(inner: str, number: Any) -> str | None:
            nonlocal is_anywhere
            is_anywhere = False
            return self._tree.spelling(self.path_of(key) + inner, number)

        image = conversion.convert(value, spelling)
        if is_anywhere:
            self._tree.images[known] = image
        return image

    def own(self, field: Field, types: Types | None) -> Field:
        defaults: Any = self._tree.own_defaults(types, self.type, field.name) if types and self.type else {}
        return replace(field, default=defaults[id(self.values)]) if id(self.values) in defaults else field


def _may_change(step: Step, value: Any) -> bool:
    """Whether a step may change a value that is, or holds, an object of its type. A conversion may write a default."""
    if isinstance(step, Call | Convert) or step.formulas or any(field.is_required for field in step.gives[-1:]):
        return True
    return any(field.name in inner for field in step.takes[:1] for inner in _objects_in(value))


def _objects_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value := untagged(value), dict):
        yield value
    for _, item in items_in(value):
        if isinstance(untagged(item), dict | list):
            yield from _objects_in(item)
