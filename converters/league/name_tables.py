"""Read the tables in which a mod keeps the names behind its hashes. Only those that its manifest lists count."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from rigform.converters.core.system.limits import SURELY_HARMLESS_BYTES
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.lazy import lazy
from rigform.schemas.league.wire.hashing import NAME, PATH, WIDE_NAME, Hasher

_MANIFESTS: dict[str, Callable[[bytes], Any]] = {
    "meta/info.json": json.loads,
    "mod.config.json": json.loads,
    "mod.config.toml": lambda raw: lazy("tomllib:loads")(raw.decode("utf-8-sig")),
    "_meta_/info.msgpack": lazy("msgpack:unpackb"),
}
_HASHERS = {"xxh64": PATH, "fnv1a_32": NAME, "xxh3": WIDE_NAME}


def table_names(contents: Contents) -> dict[tuple[Hasher, int], str]:
    """Read a mod's name tables. Of two names for one hash, the first wins. What is faulty gives no names."""
    files = {file.name.replace("\\", "/").lower(): file for file in contents.files}

    def read(name: str) -> bytes:
        file = files.get(name.replace("\\", "/").lower())
        return (file and file.size <= SURELY_HARMLESS_BYTES and file.read(file.size)) or b""

    names: dict[tuple[Hasher, int], str] = {}
    for path, hasher in dict.fromkeys(_listed_tables(read)):
        for name in read(path).decode("utf-8-sig", errors="replace").splitlines():
            names.setdefault((hasher, hasher.of_name(name)), name)
    return names


def _listed_tables(read: Callable[[str], bytes]) -> Iterator[tuple[str, Hasher]]:
    for manifest, parse in _MANIFESTS.items():
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            for table in (
                map(_lower_keys, _lower_keys(parse(raw)).get("hashtables", ())) if (raw := read(manifest)) else ()
            ):
                if hasher := _HASHERS.get(str(table.get("algorithm")).lower()):
                    yield str(table.get("path")), hasher


def _lower_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in fields.items()}
