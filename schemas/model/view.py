"""An object as a step sees it, and the report that the step writes to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any, Self

from rigform.schemas.core.codes import CONVERTED, LOSS
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.findings import Finding, Severity
from rigform.schemas.core.rules import Rule
from rigform.schemas.model.conversion import Conversion
from rigform.schemas.model.fields import Field, show
from rigform.schemas.model.types import Types

StepFunction = Callable[["ObjectView", "Report"], object]
"""Changes `values` of one object in place, and says so with the report's `say` and `lose`."""


class ObjectView(ABC):
    """A key is how the object spells a field. Paths are those of the document as it was given."""

    type: str
    values: dict[str, Any]
    """The document's own, and no copy."""
    path: str

    @abstractmethod
    def key_of(self, field: Field) -> str | None: ...

    @abstractmethod
    def path_of(self, key: str) -> str: ...

    @abstractmethod
    def get(self, key: str) -> Any: ...

    @abstractmethod
    def take(self, key: str) -> Any: ...

    @abstractmethod
    def put(self, field: Field, value: Any) -> str:
        """Set a field, and give its key."""

    @abstractmethod
    def move(self, key: str, target: Self, field: Field) -> None:
        """Move a value to a field of any object. Within one object, it keeps its place."""

    @abstractmethod
    def child(self, key: str) -> Self | None: ...

    @abstractmethod
    def is_empty(self) -> bool: ...

    @abstractmethod
    def retype(self, old: str, new: str, tag: str | None) -> bool:
        """Give the object its type's new name, and say whether the data has changed."""

    @abstractmethod
    def convert_value(self, value: Any, conversion: Conversion) -> Any:
        """Convert a value that the object does not hold. Raises NotConvertible if data would be lost."""

    @abstractmethod
    def convert(self, key: str, conversion: Conversion, report: "Report") -> None:
        """Convert a field's value, and report that. Raises NotConvertible if data would be lost."""

    def own(self, field: Field, types: Types | None) -> Field:
        """A field with the default that it has in this very object."""
        return field


class Report:
    def __init__(self, functions: Mapping[str, StepFunction]) -> None:
        self.findings: list[Finding] = []
        self.reason = ""
        """The `why` of the step in hand."""
        self._functions = functions

    def say(
        self, view: ObjectView, key: str | None, message: str, rule: Rule = CONVERTED, severity: Severity | None = None
    ) -> None:
        """Report a change of an object, or of one of its fields."""
        message += f" ({self.reason})" if self.reason else ""
        self.findings.append(rule.finding(message, view.path if key is None else view.path_of(key), severity=severity))

    def lose(self, view: ObjectView, key: str, reason: str) -> None:
        """Take out a value that cannot stay."""
        self.say(view, key, f"{key} {show(view.take(key))} cannot stay: {reason}", LOSS)

    def call(self, name: str, view: ObjectView) -> None:
        """Run a plugin's step. A change that it keeps quiet about is reported whole."""
        before, count = deepcopy(view.values), len(self.findings)
        self._functions[name](view, self)
        if count == len(self.findings) and fingerprint(before) != fingerprint(view.values):
            self.say(view, None, f"the step {name} turned {show(before)} into {show(view.values)}")


def children_along(view: ObjectView, fields: Sequence[Field], made: list[ObjectView] | None = None) -> list[ObjectView]:
    """An object and its children, as far as they exist. With `made`, a missing one is made, and added to that."""
    way = [view]
    for field in fields:
        key = way[-1].key_of(field)
        if is_made := key is None and made is not None:
            key = way[-1].put(field, deepcopy(blank if isinstance(blank := field.blank(), dict) else {}))
        if key is None or (child := way[-1].child(key)) is None:
            break
        way.append(child)
        if is_made and made is not None:
            made.append(child)
    return way
