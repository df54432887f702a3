"""A bin's table of types, brought up to date in place. Packing all the data anew would take longer than migrating it."""

from collections import defaultdict
from collections.abc import Iterable

from rigform.schemas.league.document.walk import Object
from rigform.schemas.league.wire.notation import RESERVED_KEYS


def settle_types(objects: Iterable[Object]) -> dict[str, dict[str, str]]:
    """The table. As in a bin that is read, it has the first type of each property, and `$types` have any other."""
    table: dict[int, tuple[str, dict[int, tuple[str, str]]]] = {}
    settled: defaultdict[int, set[str]] = defaultdict(lambda: {*RESERVED_KEYS} - {"$types"})
    for found in objects:
        if (keys := settled[found.class_hash]).issuperset(found.values):
            continue
        properties, own_types, had_own = found.properties(), {}, found.values.pop("$types", None)
        for held in (held for held in properties if held.type):
            _, types = table.setdefault(found.class_hash, (str(found.class_name), {}))
            if types.setdefault(held.hash, (held.key, spelling := str(held.type)))[1] != spelling:
                own_types[held.key] = spelling
            elif not had_own:
                keys.add(held.key)
        if own_types:
            found.values["$types"] = own_types
    return {name: dict(types.values()) for name, types in table.values()}
