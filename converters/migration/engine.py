"""The one engine: it makes steps in a document's own tree, and reports each change where the value first stood."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import Any, cast

from rigform.converters.migration.typed_objects import TypedObjects
from rigform.schemas.core import codes
from rigform.schemas.core.findings import Finding, Severity
from rigform.schemas.core.outline import TypedObject
from rigform.schemas.core.pairing import fingerprint
from rigform.schemas.core.pointer import from_pointer, to_pointer, values_along
from rigform.schemas.core.rules import Rule
from rigform.schemas.model.changelog import place_of
from rigform.schemas.model.conversion import Spelling
from rigform.schemas.model.fields import ABSENT, Field, NoImage, show
from rigform.schemas.model.steps import Add, Call, Convert, Move, Remove, RenameType, Step

StepFunction = Callable[[TypedObject, "Engine"], object]
"""Changes `values` of one object in place, and says so with the engine's `say` and `lose`."""


class Engine:
    """It changes `data` in place. A family whose objects are more than plain fields overrides the second group of methods."""

    def __init__(
        self,
        data: dict[str, Any],
        functions: Mapping[str, StepFunction],
        spelling: Spelling = lambda path, number: None,
    ) -> None:
        """`spelling` takes a path in the data as it was given."""
        self.data, self._functions, self._spelling = data, functions, spelling
        self.findings: list[Finding] = []
        self._reason = ""
        self._made: list[dict[str, Any]] = []
        """The children that the move in hand has made."""
        self._old_paths: dict[tuple[int, str], tuple[object, str]] = {}
        """By an object's identity and a key that came to it. The object is held, so that no other takes its identity."""

    def run(self, steps: Sequence[Step]) -> None:
        objects = TypedObjects(self.data, self.path_of, self.findings)
        for step in steps:
            olds, news = self._own_defaults(step)
            for owner in objects.of(step):
                self.apply(_with_defaults(step, olds, news, id(owner.values)) if olds or news else step, owner)
            for type_name, way in step.implied_in if isinstance(step, Convert) else ():
                for holder in objects.of_type(type_name):
                    self._convert_implied(cast(Convert, step), holder, way)
        objects.finish()

    def _convert_implied(self, step: Convert, holder: TypedObject, way: Sequence[Field]) -> None:
        if len(present := self._way(holder, [*way, step.old], makes=False)) <= len(way) and not self.key_of(
            present[-1], way[len(present) - 1]
        ):
            child = TypedObject(step.type, {}, present[-1].path)
            self._keep_default(step, child)
            if child.values:
                self._way(holder, [*way, step.old], makes=True)[-1].values.update(child.values)

    def _own_defaults(self, step: Step) -> tuple[Mapping[int, Any], Mapping[int, Any]]:
        old = step.field if isinstance(step, Remove) else step.old if isinstance(step, Convert) else None
        new = step.field if isinstance(step, Add) else step.new if isinstance(step, Convert) else None
        olds, news = (
            types.own_defaults(self.data, step.type, field.name) if types and field else {}
            for types, field in ((step.before, old), (step.after, new))
        )
        return olds, news

    def first_path(self, path: str) -> str:
        """Where the value that is at a path now stood in the data as it was given."""
        first, value = "/data", self.data
        for key in from_pointer(path)[1:]:
            first = self.path_of(TypedObject("", value, first), key)
            value = values_along(value, to_pointer([key]))[-1]
        return first

    def apply(self, step: Step, owner: TypedObject) -> None:
        outer, self._reason = self._reason, step.why
        match step:
            case Add():
                self._add(step, owner)
            case Remove():
                self._remove(step, owner)
            case Move():
                self._move(step, owner)
            case Convert():
                self._convert(step, owner)
            case RenameType():
                self.rename_type(step, owner)
            case Call():
                self._call(step, owner)
        self._reason = outer

    def say(
        self,
        owner: TypedObject,
        key: str | None,
        message: str,
        rule: Rule = codes.CONVERTED,
        severity: Severity | None = None,
    ) -> None:
        """About an object, or one of its fields."""
        path = owner.path if key is None else self.path_of(owner, key)
        message += f" ({self._reason})" if self._reason else ""
        self.findings.append(rule.finding(message, path, severity=severity))

    def lose(self, owner: TypedObject, key: str, reason: str) -> None:
        """Take out a value that cannot stay."""
        self.say(owner, key, f"{key} {show(self.take(owner, key))} cannot stay: {reason}", codes.LOSS)

    def path_of(self, owner: TypedObject, key: str) -> str:
        _, path = self._old_paths.get((id(owner.values), key), (None, ""))
        return path or owner.path + to_pointer([key])

    # How objects are found, and how they hold their fields.

    def key_of(self, owner: TypedObject, field: Field) -> str | None:
        return field.name if field.name in owner.values else None

    def value_of(self, owner: TypedObject, key: str) -> Any:
        return owner.values[key]

    def take(self, owner: TypedObject, key: str) -> Any:
        return owner.values.pop(key)

    def put(self, owner: TypedObject, field: Field, value: Any) -> str:
        """Gives its key."""
        key = self.key_of(owner, field) or field.name
        owner.values[key] = value
        return key

    def transfer(self, source: TypedObject, key: str, target: TypedObject, field: Field) -> str:
        """Gives its new key. Within one object, it keeps its place."""
        order = list(source.values)
        new_key = self.put(target, field, self.take(source, key))
        if source.values is target.values:
            for later in order[order.index(key) + 1 :]:
                if later != new_key and later in source.values:
                    source.values[later] = source.values.pop(later)
        return new_key

    def image_of(self, value: Any, step: Convert, path: str | None = None) -> Any:
        """`path` is where the value stood, if the data has it. Raises NoImage."""
        return step.convert(value, lambda inner, number: self._spelling(path + inner, number) if path else None)

    def put_image(self, step: Convert, owner: TypedObject, key: str, image: Any) -> None:
        value = self.value_of(owner, key)
        is_changed = fingerprint(image) != fingerprint(value)
        self.put(owner, step.new, deepcopy(image) if is_changed else value)
        if is_changed:
            self.say(owner, key, f"{key} {show(value)} became {show(image)}")

    def child(self, owner: TypedObject, key: str) -> TypedObject | None:
        value = self.value_of(owner, key)
        return TypedObject("", value, self.path_of(owner, key)) if isinstance(value, dict) else None

    def is_empty(self, found: TypedObject) -> bool:
        return not found.values

    def rename_type(self, step: RenameType, owner: TypedObject) -> None:
        if step.tag and owner.values.get(step.tag) == step.type:
            owner.values[step.tag] = step.to
            self.say(owner, step.tag, f"{step.type} became {step.to}", codes.RENAMED)

    # The steps.

    def _add(self, step: Add, owner: TypedObject) -> None:
        self._settle_unknown(step, owner, step.field)
        self._fill_required(step, owner, step.field)

    def _settle_unknown(self, step: Step, owner: TypedObject, field: Field) -> None:
        """An unknown field has the name that a known one is to have."""
        if (key := self.key_of(owner, field)) is None:
            return
        if field.takes(value := self.value_of(owner, key)):
            message = f"{key} {show(value)} was unknown, and has an effect {_there(step)}"
            self.say(owner, key, message, codes.COMES_INTO_EFFECT)
        else:
            self.lose(owner, key, f"it was unknown, and {_there(step)} the name is that of {field.describe()}")

    def _fill_required(self, step: Step, owner: TypedObject, field: Field) -> None:
        if field.is_required and self.key_of(owner, field) is None and (blank := field.blank()) is not ABSENT:
            self.put(owner, field, deepcopy(blank))
            message = f"{field.name} is required {_there(step)}, so {show(blank)} is written out"
            self.say(owner, None, message, codes.DEFAULT_WRITTEN)

    def _remove(self, step: Remove, owner: TypedObject) -> None:
        if (key := self.key_of(owner, step.field)) is None:
            return
        reason = f"{key} was {'added' if step.is_undoing else 'removed'} in {step.version}"
        if step.is_derived:
            reason = f"{step.version} has no {key}"
        if step.is_unused or step.field.is_default(self.value_of(owner, key)):
            excuse = "had no effect" if step.is_unused else "says no more than leaving it out"
            message = f"{reason}; {show(self.take(owner, key))} {excuse}, and is left out"
            self.say(owner, key, message, codes.DROPPED)
        else:
            self.lose(owner, key, reason)

    def _convert(self, step: Convert, owner: TypedObject) -> None:
        if (key := self.key_of(owner, step.old)) is None:
            self._keep_default(step, owner)
        else:
            self._convert_value(step, owner, key)
        self._fill_required(step, owner, step.new)

    def _convert_value(self, step: Convert, owner: TypedObject, key: str) -> None:
        value = self.value_of(owner, key)
        try:
            image = self.image_of(value, step, self.path_of(owner, key))
        except NoImage as reason:
            self.lose(owner, key, f"{_there(step)}, {reason}")
        else:
            self.put_image(step, owner, key, image)

    def _keep_default(self, step: Convert, owner: TypedObject) -> None:
        name, old = step.new.name, step.old.default
        if old is ABSENT:
            if step.new.default not in (ABSENT, None, [], {}) and not step.new.is_required:
                message = f"{name} is left out, which had no default, and means {show(step.new.default)} {_there(step)}"
                self.say(owner, None, message, codes.COMES_INTO_EFFECT)
            return
        try:
            image = self.image_of(old, step)
        except NoImage as reason:
            message = f"{name} is left out, which meant {show(old)}, and that cannot stay: {_there(step)}, {reason}"
            self.say(owner, None, message, codes.LOSS)
            return
        if not step.new.is_default(image):
            self.put(owner, step.new, deepcopy(image))
            message = f"leaving out {name} means something else {_there(step)}, so the old {show(image)} is written out"
            self.say(owner, None, message, codes.DEFAULT_WRITTEN)

    def _move(self, step: Move, owner: TypedObject) -> None:
        self._made.clear()
        sources = self._way(owner, step.source, makes=self._default_holds(step.source))
        source = sources[-1] if len(sources) == len(step.source) else None
        key = self.key_of(source, step.source[-1]) if source else None
        leaf, is_needed = step.target[-1], key is not None
        if key is None and leaf.default is not ABSENT and self._default_holds(step.target):
            is_needed = True  # Otherwise the child's default would speak for it.
        targets = self._way(owner, step.target, makes=is_needed)
        if len(targets) < len(step.target):
            if source and key:
                self.lose(source, key, f"its place is in {place_of(step.target[:-1])}, which is no object here")
        elif source and key:
            self._carry(step, source, key, targets[-1])
        else:
            self._settle_omitted(step, targets[-1])
        for holder, field, child in reversed(list(zip(sources, step.source, sources[1:], strict=False))):
            if key and self.is_empty(child) and not field.is_required and field.default in (ABSENT, {}):
                self.take(holder, str(self.key_of(holder, field)))

    def _default_holds(self, way: Sequence[Field]) -> bool:
        """Whether the default of a child on the way has a value for the field."""
        return any(isinstance(child.default, dict) and inner.name in child.default for child, inner in pairwise(way))

    def _way(self, owner: TypedObject, fields: Sequence[Field], *, makes: bool) -> list[TypedObject]:
        """The object and its children, as far as they exist."""
        way = [owner]
        for field in fields[:-1]:
            key = self.key_of(way[-1], field)
            if key is None and makes:
                key = self.put(way[-1], field, deepcopy(blank if isinstance(blank := field.blank(), dict) else {}))
                self._made.append(self.value_of(way[-1], key))
            if key is None or (child := self.child(way[-1], key)) is None:
                break
            way.append(child)
        return way

    def _carry(self, step: Move, source: TypedObject, key: str, target: TypedObject) -> None:
        value, leaf, path = self.value_of(source, key), step.target[-1], self.path_of(source, key)
        taken = self.key_of(target, leaf)
        if taken and not self._is_made(target) and not leaf.is_same(self.value_of(target, taken), value):
            self.lose(target, taken, f"{place_of(step.source)} takes its place {_there(step)}")
        is_rename = len(step.source) == len(step.target) == 1
        message = f"{place_of(step.source)} {'became' if is_rename else 'moved to'} {place_of(step.target)}"
        self.say(source, key, message, codes.RENAMED)
        self._old_paths[id(target.values), self.transfer(source, key, target, leaf)] = target.values, path

    def _settle_omitted(self, step: Move, target: TypedObject) -> None:
        leaf = step.target[-1]
        if not self._is_made(target):
            self._settle_unknown(step, target, leaf)
        elif leaf.default is not ABSENT:
            self.put(target, leaf, deepcopy(leaf.default))
            message = f"{place_of(step.source)} is left out, so its default, {show(leaf.default)}, is written out"
            self.say(target, None, message, codes.DEFAULT_WRITTEN)
        self._fill_required(step, target, leaf)

    def _is_made(self, found: TypedObject) -> bool:
        return any(found.values is made for made in self._made)

    def _call(self, step: Call, owner: TypedObject) -> None:
        if step.name is None:
            message = f"the step {step.back} of {step.version} has no `back`, so this stays as it made it"
            self.say(owner, None, message, codes.LOSS)
            return
        before, count = deepcopy(owner.values), len(self.findings)
        self._functions[step.name](owner, self)
        if count == len(self.findings) and fingerprint(before) != fingerprint(owner.values):
            self.say(owner, None, f"the step {step.name} turned {show(before)} into {show(owner.values)}")


def _with_defaults(step: Step, olds: Mapping[int, Any], news: Mapping[int, Any], identity: int) -> Step:
    def own(field: Field, defaults: Mapping[int, Any]) -> Field:
        return replace(field, default=defaults.get(identity, field.default))

    if isinstance(step, Convert):
        return replace(step, old=own(step.old, olds), new=own(step.new, news))
    return replace(step, field=own(step.field, olds or news)) if isinstance(step, Add | Remove) else step


def _there(step: Step) -> str:
    return f"{'in' if step.is_derived else 'before' if step.is_undoing else 'from'} {step.version}"
