"""Where two schemas of one version take other data, and the change that would account for it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.model.json_schema.keywords import HOLDERS, WORDING, Schema, all_schemas, inner_schemas, name_in
from rigform.schemas.model.json_schema.schema_types import SchemaTypes

_UNORDERED = ("type", "enum", "required")
_NO_RULE: dict[str, Any] = {"additionalProperties": True, "items": True, "required": [], "properties": {}}


class Break(NamedTuple):
    type: str
    field: str | None
    problem: str
    change: dict[str, Any] | None
    """Less its version and type. None if no change can say it."""


def breaks_between(old: SchemaTypes, new: SchemaTypes) -> list[Break]:
    return list(_Comparison(old, new).types(old.root_schema, new.root_schema, new.root))


class _Comparison:
    def __init__(self, old: SchemaTypes, new: SchemaTypes) -> None:
        self._old, self._new = old, new
        self._seen: set[tuple[int, int]] = set()
        self._open: set[tuple[int, int]] = set()
        """The pairs of types that have been compared, and the pairs of schemas that are being compared."""

    def _pair(self, old: Any, new: Any) -> tuple[Schema, Schema, str | None]:
        """Follow references that say nothing else, so that naming or inlining a type is no break."""
        old, _ = _resolved(old, self._old)
        return old, *_resolved(new, self._new)

    def types(self, old: Any, new: Any, name: str) -> Iterator[Break]:
        old, new, own_name = self._pair(old, new)
        name, nested = own_name or name, list[tuple[Any, Any]]()
        if (id(old), id(new)) in self._seen:
            return
        self._seen.add((id(old), id(new)))
        olds, news = ({key: one[key] for key in one if key not in ("properties", "required")} for one in (old, new))
        if keyword := self._difference(olds, news, nested):
            yield Break(name, None, f"its `{keyword}` differs", None)
        yield from self._fields(old, new, name, nested)
        for pair in nested:
            yield from self.types(*pair, name)

    def _fields(self, old: Schema, new: Schema, name: str, nested: list[tuple[Any, Any]]) -> Iterator[Break]:
        olds, news = old.get("properties", {}), new.get("properties", {})
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        gone, added = [key for key in olds if key not in news], [key for key in news if key not in olds]
        for key in gone:
            alike = [other for other in added if not self._field_difference(olds[key], news[other], [])]
            if len(alike) == 1:
                added.remove(alike[0])
                yield Break(name, key, f"it is gone, and {alike[0]} is new", {"rename": key, "to": alike[0]})
            else:
                required = {"required": True} if key in was_required else {}
                yield Break(name, key, "it is gone", {"remove": key, "was": _unworded(olds[key]), **required})
        yield from (Break(name, key, "it is new", {"add": key}) for key in added)
        for key in (key for key in olds if key in news):
            keyword, required = self._field_difference(olds[key], news[key], nested), {}
            if (key in was_required) != (key in is_required):
                keyword, required = keyword or "required", {"required": key in was_required}
            if keyword:
                change = {"change": key, "was": _unworded(olds[key]), **required}
                yield Break(name, key, f"its `{keyword}` differs", change)
        if (was_required ^ is_required) - olds.keys() - news.keys():
            yield Break(name, None, "its `required` differs", None)

    def _field_difference(self, old: Any, new: Any, nested: list[tuple[Any, Any]]) -> str | None:
        """A named type is compared on its own, once."""
        old_schema, new_schema, type_name = self._pair(old, new)
        if type_name and "properties" in old_schema and "properties" in new_schema:
            nested.append((old, new))
            return None
        if (pair := (id(old_schema), id(new_schema))) in self._open:
            return None
        self._open.add(pair)
        difference = self._difference(old_schema, new_schema, nested)
        self._open.remove(pair)
        return difference

    def _difference(self, old: Schema, new: Schema, nested: list[tuple[Any, Any]]) -> str | None:
        """The first keyword that differs."""
        olds, news = _rules(old), _rules(new)
        for keyword in (
            key for key in {**olds, **news} if key not in olds or key not in news or olds[key] != news[key]
        ):
            return keyword
        if "$ref" in old and (found := self._field_difference({"$ref": old["$ref"]}, {"$ref": new["$ref"]}, nested)):
            return found
        inners = {(keyword, key): inner for keyword, key, inner in inner_schemas(new)}
        for keyword, key, inner in inner_schemas(old):
            if keyword == "allOf" and "properties" in inner and "properties" in inners[keyword, key]:
                nested.append((inner, inners[keyword, key]))
            elif found := self._field_difference(inner, inners.get((keyword, key), True), nested):
                return found
        return None


def _resolved(schema: Any, types: SchemaTypes) -> tuple[Schema, str | None]:
    name = None
    while isinstance(schema, dict) and list(_rules(schema)) == ["$ref"] and name != name_in(schema["$ref"]):
        name = name_in(schema["$ref"])
        schema = types.table.schemas[name]
    return (schema if isinstance(schema, dict) else {} if schema else {"not": {}}), name


def _rules(schema: Schema) -> dict[str, Any]:
    """What it asks of a value, in one spelling. A schema inside it counts only by being there."""
    rules: dict[str, Any] = {}
    for keyword, value in schema.items():
        if keyword in WORDING or keyword.startswith("x-") or (keyword in _NO_RULE and value in (_NO_RULE[keyword], {})):
            continue
        if keyword in ("const", *_UNORDERED):
            items = value if isinstance(value, list) and keyword != "const" else [value]
            rules["enum" if keyword == "const" else keyword] = frozenset(map(fingerprint, items))
        elif keyword in HOLDERS and isinstance(value, dict | list):
            places = frozenset(key for held, key, _ in inner_schemas({keyword: value}))
            flags = value.items() if isinstance(value, dict) else enumerate(value)
            rules[keyword] = places, None in places or frozenset(item for item in flags if isinstance(item[1], bool))
        else:
            rules[keyword] = keyword == "$ref" or fingerprint(value)
    return rules


def _unworded(schema: Any) -> Any:
    copy = deepcopy(schema)
    for part in all_schemas(copy) if isinstance(copy, dict) else ():
        for keyword in WORDING:
            part.pop(keyword, None)
    return copy
