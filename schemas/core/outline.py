"""A document seen as objects that have types and fields, which is how users speak of it."""

import json
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from rigform.schemas.core.document import Document, summary_of
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.pointer import from_pointer


class _Kind(Protocol):
    name: str

    @property
    def identifying_keys(self) -> Sequence[str]: ...

    def own_version(self, document: Document) -> str | None: ...

    def check_structure(self, document: Document) -> list[Finding]: ...


class TypedObject(NamedTuple):
    type: str
    values: dict[str, Any]
    """The document's own, and no copy."""
    path: str


class FieldNote(NamedTuple):
    """What an editor says of a field."""

    name: str
    type: str = ""
    meaning: str = ""
    default: Any = None
    versions: str = ""
    values: Sequence[Any] = ()
    """Those that it can have, if they are few."""
    holds: str | None = None
    """The type of the objects in it."""
    is_available: bool = True
    """The document's version has it."""
    is_present: bool = False

    def __str__(self) -> str:
        head = ": ".join(filter(None, [self.name, f"{self.type} {self.holds or ''}".strip()]))
        default = "" if self.default is None else json.dumps(self.default, ensure_ascii=False).removesuffix(".0")
        facts = (f"{title}: {fact}" for title, fact in (("Default", default), ("Versions", self.versions)) if fact)
        return "\n".join(filter(None, [head, self.meaning, *facts]))


class Outline:
    """A kind's objects and fields. By default the data is one object, whose type is the kind's name."""

    hidden_keys: Collection[str] = ()
    """They hold structure or spelling, so `*` does not stand for them."""
    has_types = True
    """Whether `type_faults` can find any."""

    def __init__(self, kind: _Kind) -> None:
        self.kind = kind

    def for_editing(self, document: Document) -> Self:
        """The same, holding on to whatever it had to tell from the data, so that no edit changes that."""
        return self

    def identity(self, name: str) -> Hashable:
        """Equal for all spellings of a type or a field."""
        return name.casefold()

    def is_spelling_of(self, value: str, text: str) -> bool:
        """Whether two different texts are the same value."""
        return False

    def spelt_like(self, value: Any, stored: Any) -> Any:
        """A value in the spelling of the one that a file has in its place, where loading would tidy that."""
        return value

    def type_names(self) -> Iterable[str]:
        return [self.kind.name]

    def lineage(self, type_name: str) -> Sequence[str]:
        """A type, and the others that its objects count as."""
        return [type_name]

    def fields(self, type_name: str, document: Document | None = None) -> Mapping[str, Any]:
        """The fields that a type can have, each with its default or None."""
        return {}

    def notes(self, document: Document, path: str) -> list[FieldNote] | None:
        """Notes on each field that the object at a path can have. None leaves that to the JSON Schema."""
        return None

    def objects(self, document: Document) -> Iterator[TypedObject]:
        """List the objects in the order of the document, each before those that it holds."""
        yield TypedObject(self.kind.name, document.data, "/data")

    def objects_of(self, document: Document, is_wanted: Callable[[str], bool]) -> Iterator[TypedObject]:
        """At least the objects of the wanted types, all that hold those, and those directly in them."""
        return self.objects(document)

    def objects_near(self, document: Document, path: str) -> Iterator[TypedObject]:
        """At least the objects on the way to a place, and those in it. The path may lack its `/data`."""
        return self.objects(document)

    def label(self, data: Mapping[str, Any], steps: Sequence[str]) -> str | None:
        """A place below `/data`, in the user's terms."""
        return dotted(steps)

    def labelled(self, document: Document, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            is_in_data = finding.path.startswith("/data/")
            label = self.label(summary_of(document), from_pointer(finding.path)[1:]) if is_in_data else None
            yield finding.changed(label=label) if label else finding

    def as_value(self, document: Document) -> Any:
        """The data, with all that it needs to stand inside another document."""
        return document.data

    def complete(self, document: Document, path: str) -> None:
        """Record whatever else the document needs to hold the new value at a path."""

    def rounded_numbers(self, document: Document, path: str) -> Iterator[tuple[str, Any]]:
        """The numbers at or below a path that their types cannot hold exactly, each with its path and as it is held."""
        yield from ()

    def judges_items_alone(self, document: Document, steps: Sequence[str]) -> bool:
        """Whether an object in a list on the way to a place has the same faults without the list's other items."""
        return True

    def type_faults(self, document: Document) -> list[Finding]:
        """The values that do not have their fields' types."""
        return self.kind.check_structure(document)


def dotted(steps: Iterable[str]) -> str | None:
    """Spell a place, such as `wheels[2].radius`."""
    return "".join([f"[{step}]" if step.isdecimal() else f".{step}" for step in steps]).removeprefix(".") or None
