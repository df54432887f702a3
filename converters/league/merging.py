"""How a merge tells League's items apart. Hashes are compared, and never their spellings."""

import json
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from rigform.converters.core.scope import Scope
from rigform.converters.core.writing import own_form
from rigform.converters.league.migration.object_index import settle_types
from rigform.converters.operations.merge.rules import BASE, OURS, THEIRS, Identity, ItemRules, Sides, are_numbers
from rigform.schemas.core.copying import copied
from rigform.schemas.core.diff.pairing import fingerprint
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.pointer import from_pointer, values_along
from rigform.schemas.league.catalogue.names import Role
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.defaults import Overrides, is_default, overrides_of
from rigform.schemas.league.document.normal_form import RoundingPacker, without_shared_entries
from rigform.schemas.league.document.slots import build_of
from rigform.schemas.league.document.structure import sound
from rigform.schemas.league.document.walk import Object, Property, Walker, walk
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.wire.hashing import HEX, NAME, PATH, WIDE_NAME, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, PAIR_KEYS
from rigform.schemas.league.wire.types import WireType
from rigform.schemas.model.fields import ABSENT

_NAMING_PROPERTIES = tuple(
    map(name_hash, ("$name", "emitterName", "submesh", "TextureName", "samplerName", "name", "mName", "RootJointName"))
)
"""The format gives a list's items no identity, but these name them in practice."""
_CURVES = [set(map(name_hash, keys)) for keys in (("times", "values", "InterpModes"), ("keyTimes", "keyValues"))]
_SETS = ("/data/linked", "/data/deleted")
_MATRIX_LENGTH = 16


class LeagueRules(ItemRules):
    def __init__(self, documents: Sides[Document], scope: Scope) -> None:
        super().__init__(Sides(*_spelt_alike(documents)), scope)
        self._catalogue, self._objects = cast(LeagueKind, self.kind).catalogue, cache(self._objects_by_path)
        self._tops = cache(lambda side: Walker(self.documents[side], self._catalogue).top_objects())

    def identities(self, path: str) -> Iterator[Identity]:
        if path in _SETS:
            yield lambda link: link.lower() if isinstance(link, str) else None
        elif path == "/data/patches":
            yield lambda record: (name_hash(record["entry"]), str(record["path"]).lower())
        else:
            yield lambda item: fingerprint(item["key"]) if _is_pair(item) else None
            yield from (partial(_property, number) for number in _NAMING_PROPERTIES)

    def sort_of(self, value: Any) -> Hashable:
        return name_hash(value["$class"]) if isinstance(value, dict) and "$class" in value else None

    def is_ordered(self, path: str) -> bool:
        items = values_along({"data": self.trees.ours}, path)[-1]
        return path not in (*_SETS, "/data/entries") and not all(map(_is_pair, items))

    def is_one_value(self, values: Sequence[Any]) -> bool:
        return super().is_one_value(values) or all(are_numbers(one) and len(one) == _MATRIX_LENGTH for one in values)

    def joined_keys(self, fields: dict[Any, Any]) -> Collection[Any]:
        curve = next((keys for keys in _CURVES if len(keys.intersection(map(name_hash, fields))) > 1), ())
        return [key for key in fields if name_hash(key) in curve]

    def default_at(self, side: int, path: str) -> Any:
        """A property that has its default stands for that itself, in whichever spelling."""
        holder, key = path.rpartition("/")[0], from_pointer(path)[-1]
        if key == "$types":
            return {}
        found = self._objects(side, "/".join(holder.split("/")[:4])).get(holder)
        if found is None or (held := found.find(key)) is None:
            return ABSENT
        build = found.slots.build or self._catalogue.newest_complete().build
        if history := self._catalogue.properties(found.class_hash, build).get(held.hash):
            overrides = self._overrides(found.holder, build)
            if is_default(self._catalogue, held, history.nearest(build), build, overrides):
                return held.value
        return (
            {key: held.value[key] for key in held.value.keys() & {"$class"}}
            if held.type == WireType("embed")
            else ABSENT
        )

    def _overrides(self, held: Property | None, build: int) -> Overrides:
        if held is None or held.owner is None:
            return {}
        history = self._catalogue.properties(held.owner.class_hash, build).get(held.hash)
        outer = self._overrides(held.owner.holder, build)
        return overrides_of(history.nearest(build), held.hash, outer) if history else {}

    def _objects_by_path(self, side: int, top: str) -> dict[str, Object]:
        """Find the objects of one entry."""
        tops = [one for one in self._tops(side) if f"{top}/".startswith(f"{one.path}/") or one.holder]
        return {found.path: found for found in walk(tops)}

    def finish(self, tree: Any) -> tuple[Any, Iterable[Finding]]:
        """The table has the types of all sides, and a file that shows it should have only its own."""
        if self.kind.name != BIN_KIND or own_form(self.documents.ours).is_native:
            return tree, ()
        walker = Walker(replace(self.documents.ours, data=copied(tree)))
        return walker.document.data | {"types": settle_types(Census(walker))}, ()


def _is_pair(item: Any) -> bool:
    return isinstance(item, dict) and item.keys() == PAIR_KEYS


def _property(number: int, item: Any) -> Hashable:
    """The value of an object's property, in which letter case makes no difference."""
    values = (value for key, value in item.items() if name_hash(key) == number) if isinstance(item, dict) else ()
    return next((name_hash(value) for value in values if isinstance(value, str)), None)


def _are_spelt_alike(bins: list[Document]) -> bool:
    """Whether bins that were read from bytes can be compared as they are: none has a name that another lacks."""
    if not bins or any(origin_of(one).form != "bin" for one in bins):
        return False
    words = [set(json.dumps(one.data, ensure_ascii=False).split('"')) for one in bins]
    numbers = {int(word, 16) for word in set.union(*words) - set.intersection(*words) if HEX.fullmatch(word)}
    names = (
        word
        for word in set.union(*words)
        if numbers and "\\" not in word and not HEX.fullmatch(word) and word[:1] not in ":,]}"
    )
    return numbers.isdisjoint(hasher.of_name(name) for name in names for hasher in (NAME, PATH, WIDE_NAME))


def _spelt_alike(documents: Sides[Document]) -> list[Document]:
    """Spell each hash as ours does, or else as theirs, and give all sides one table of types."""
    narrowed = without_shared_entries(documents)
    if _are_spelt_alike([document for document, places in narrowed if places is not None]):
        types: dict[str, dict[str, str]] = {}
        for name, own in (row for document in documents for row in document.data["types"].items()):
            types[name] = types.get(name, {}) | own
        return [replace(one, data=one.data | {"types": types}) for one in documents]
    spellings: dict[tuple[Role, int], str] = {}

    def respell(role: Role, spelling: str) -> str:
        return spellings.setdefault((role, role.hasher.number(spelling)), spelling)

    packer = RoundingPacker(
        build_of(documents.ours), respell, use_names=False, has_table=documents.ours.kind == BIN_KIND
    )
    packer.take_table(documents.ours.data.get("types", {}) if documents.ours.kind == BIN_KIND else {})
    alike = list(documents)
    for side in (OURS, THEIRS, BASE):
        document, places = narrowed[side]
        data = packer.walked(sound(document).walker)
        if places is not None:
            changed = dict(zip(places, data["entries"], strict=True))
            data["entries"] = [changed.get(at, entry) for at, entry in enumerate(documents[side].data["entries"])]
        alike[side] = replace(documents[side], data=data)
    return [replace(one, data=one.data | {"types": packer.types()}) if one.kind == BIN_KIND else one for one in alike]
