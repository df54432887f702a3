"""Follow the references of a schema."""

from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote

from rigform.schemas.core.lazy import lazy, resolve
from rigform.schemas.core.pointer import values_along
from rigform.schemas.model.json_schema.keywords import Schema

# Importing these takes a tenth of a short run, and most schemas only point into themselves.
_registry = lazy("referencing:Registry")
_specification = lazy("referencing.jsonschema:specification_with")
_lookup_recursive = lazy("referencing.jsonschema:lookup_recursive_ref")


class Unresolvable(LookupError):
    """A reference leads nowhere. Its cause, if it has one, is what retrieving a file raised."""


class Resolver:
    """Stands at one place in a schema's files."""

    def __init__(self, make_general: Callable[[], Any], base: Schema | None = None) -> None:
        """`base` is the schema that a pointer starts from, if that is known without the general resolver."""
        self._general, self._base = cache(make_general), base

    @classmethod
    def at_root(cls, root: Schema, uri: str, retrieve: Callable[[str], Schema]) -> "Resolver":
        def make_general() -> Any:
            as_resource = resolve("referencing:Resource").from_contents
            registry, resource = _registry(retrieve=lambda other: as_resource(retrieve(other))), as_resource(root)
            return registry.with_resource(uri, resource).resolver(uri).in_subresource(resource)

        return cls(make_general, root)

    def inside(self, schema: Schema, draft: str) -> "Resolver":
        if not _has_id(schema):
            return self
        return Resolver(lambda: self._general().in_subresource(_specification(draft).create_resource(schema)))

    def lookup(self, reference: str, *, is_recursive: bool = False) -> tuple[Any, "Resolver"]:
        """What a reference leads to, and the resolver there. Raises Unresolvable."""
        if self._base is not None and not is_recursive and (reference == "#" or reference.startswith("#/")):
            _, *way = values = values_along(self._base, pointer := unquote(reference[1:]))
            if len(way) == pointer.count("/") and not any(map(_has_id, way)):
                return values[-1], self
        try:
            found = _lookup_recursive(self._general()) if is_recursive else self._general().lookup(reference)
        except resolve("referencing.exceptions:Unresolvable") as error:
            raise Unresolvable(reference) from error
        except (ValueError, TypeError):  # The pointer has a name for a list's index, or goes on past a scalar.
            raise Unresolvable(reference) from None
        return found.contents, Resolver(lambda: found.resolver)


def _has_id(part: Any) -> bool:
    return isinstance(part, dict) and any(isinstance(part.get(keyword), str) for keyword in ("$id", "id"))
