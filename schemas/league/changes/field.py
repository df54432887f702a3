"""A property as a field of the versioned model."""

from dataclasses import dataclass
from typing import Any, Self

from rigform.schemas.league.catalogue.classes import Catalogue, PropertyRevision
from rigform.schemas.league.document.defaults import UNKNOWN, are_equal, default_value
from rigform.schemas.league.wire.hashing import name_hash
from rigform.schemas.league.wire.types import OBJECTS, WireType
from rigform.schemas.league.wire.values import UNREADABLE, read_value
from rigform.schemas.model.fields import ABSENT, Field


@dataclass(frozen=True, kw_only=True, eq=False)
class WireField(Field):
    revision: PropertyRevision | None = None
    """None if nothing says what type it has."""
    holds: str | None = None

    @classmethod
    def of(cls, catalogue: Catalogue, name: str, revision: PropertyRevision | None, **more: Any) -> Self:
        is_plain = revision is not None and revision.type.item not in OBJECTS
        default = default_value(catalogue, revision) if revision and is_plain else UNKNOWN
        holds = catalogue.class_name(revision.holds) if revision and revision.holds else None
        known: dict[str, Any] = {"default": ABSENT if default is UNKNOWN else default, "holds": holds}
        return cls(name=name, revision=revision, **known | more)

    @property
    def hash(self) -> int:
        return name_hash(self.name)

    @property
    def type(self) -> WireType | None:
        return self.revision.type if self.revision else None

    def is_same(self, one: Any, other: Any) -> bool:
        """Whether two values, or two items, would be stored alike."""
        if self.type and self.type.item not in OBJECTS:
            items = [read_value(self.type.item, value) for value in (one, other)]
            if UNREADABLE not in items:
                return are_equal(self.type.item, *items)
            if isinstance(one, list) and isinstance(other, list):
                return len(one) == len(other) and all(map(self.is_same, one, other))
        return super().is_same(one, other)

    def blank(self) -> Any:
        return {"$class": self.holds} if self.holds else self.default

    def describe(self) -> str:
        return " ".join(map(str, filter(None, [self.type, self.holds]))) or "of an unknown type"
