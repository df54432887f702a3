"""Links to materials that neither a bin nor those that it links has."""

import re
from collections.abc import Iterator
from functools import cache

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.league.mod_index import ModIndex
from rigform.converters.league.paths.judge import Surroundings
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.document import origin_of
from rigform.schemas.core.findings import Finding, RigformError
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.names import Role
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.hashing import NAME, PATH, name_hash

_MATERIAL = name_hash("Material")
_OWNERS = {name_hash(name) for name in ("SkinMeshDataProperties", "SkinMeshDataProperties_MaterialOverride")}
_WITHOUT_MATERIALS = re.compile(r"data/characters/([^/]+)/(?:\1|animations/[^/]+)\.bin", re.IGNORECASE)
"""Every skin links these two of the game's bins. Any other that cannot be seen may have the material."""


def dead_links(checked: Checked, scope: Scope, around: Surroundings) -> Iterator[Finding]:
    walker = checked.walker
    if walker.root or walker.document.data.get("type") != "PROP":
        return
    own, linked = _entries_and_links(walker)
    others = cache(lambda: _linked_entries(linked, origin_of(walker.document).contents, scope))
    for owner in (found for found in checked.objects if found.class_hash in _OWNERS):
        for held in owner.properties(lambda slot: slot.hash == _MATERIAL and str(slot.type) == "link"):
            number = NAME.number(held.value) if isinstance(held.value, str) else 0
            if not number or number in own or around.is_listed(Role.ENTRY, number):
                continue
            if (elsewhere := others()) is not None and number not in elsewhere:
                message = f"the material {held.value} is neither in this bin nor in one that it links"
                yield codes.DEAD_LINK.finding(message, held.path)


def _entries_and_links(walker: Walker) -> tuple[set[int], list[str]]:
    entries = {NAME.number(entry.name) for entry in walker.entries() if entry.name}
    return entries, [str(path) for path in walker.document.data.get("linked", ())]


def _linked_entries(linked: list[str], contents: Contents | None, scope: Scope) -> set[int] | None:
    """The entries of the linked bins. None if they are not all known."""
    entries: set[int] = set()
    pending = list(linked)
    for path in pending:
        shipped = contents.derived(_shipped_bin, PATH.of_name(path), scope) if contents else None
        if shipped is None and not _WITHOUT_MATERIALS.fullmatch(path):
            return None
        entries.update(shipped[0] if shipped else ())
        pending += [other for other in (shipped[1] if shipped else ()) if other not in pending]
    return entries


def _shipped_bin(contents: Contents, path_hash: int, scope: Scope) -> tuple[set[int], list[str]] | None:
    """A bin of the mod, with what it has in any layer."""
    try:
        found = [
            _entries_and_links(Walker(read_document(raw, Context(scope, one.file.name))))
            for one, raw in contents.derived(ModIndex).bins
            if one.hash == path_hash
        ]
    except RigformError:
        return None
    return (set().union(*(one[0] for one in found)), [path for one in found for path in one[1]]) if found else None
