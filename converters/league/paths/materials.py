"""What can be told without the game of a material, of a link to one, and of what else crashes it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.league.mod_index import ModIndex
from rigform.converters.league.paths.facts import CRASHING_CLASSES, MATERIAL_NAME_PATCH, REMOVED_SHADERS, SHADER_FOLDER
from rigform.converters.league.paths.judge import Surroundings
from rigform.schemas.core.autofixes import DELETING, setting
from rigform.schemas.core.codes import NOT_IN_VERSION
from rigform.schemas.core.contents import Contents
from rigform.schemas.core.document import origin_of
from rigform.schemas.core.findings import Finding, RigformError, quote
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.names import Role
from rigform.schemas.league.catalogue.timeline import patch_order
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Object, Walker
from rigform.schemas.league.wire.hashing import HEX, NAME, PATH, WIDE_NAME, name_hash

_MATERIAL = name_hash("StaticMaterialDef")
_SHADERS = "data/shaders/shaders.bin"
_LINK = name_hash("Material")
_OWNERS = {name_hash(name) for name in ("SkinMeshDataProperties", "SkinMeshDataProperties_MaterialOverride")}
_WITHOUT_MATERIALS = re.compile(r"data/characters/([^/]+)/(?:\1|animations/[^/]+)\.bin", re.IGNORECASE)
"""Every skin links these two of the game's bins. Any other that cannot be seen may have the material."""


@cache
def _removed_shaders() -> dict[int, tuple[str, str, str | None]]:
    return {
        NAME.number(name if HEX.fullmatch(name) else SHADER_FOLDER + name): (name, patch, successor)
        for successor, removed in REMOVED_SHADERS.items()
        for name, patch in removed.items()
    }


def material_findings(checked: Checked, patch: str, around: Surroundings) -> Iterator[Finding]:
    def may_be_own(shader: int) -> bool:
        return around.ships(_SHADERS) or shader in _entries_and_links(checked.walker)[0]

    for material in (found for found in checked.walker.top_objects() if found.class_hash == _MATERIAL):
        yield from _check_shaders(material, patch, may_be_own)
        yield from _check_samplers(material)
        if patch_order(patch) >= patch_order(MATERIAL_NAME_PATCH):
            yield from _check_name(material)


def crashing_classes(checked: Checked, patch: str) -> Iterator[Finding]:
    for name, since in CRASHING_CLASSES.items():
        number, message = name_hash(name), f"{name} was removed in {since}, and the game crashes on it"
        for found in checked.census.of_classes([number]) if patch_order(since) <= patch_order(patch) else ():
            fix = "`rigform migrate` repairs it, with the class history."
            yield NOT_IN_VERSION.finding(message, found.path, severity="error", fix=fix)


def _children(found: Object, key: str) -> list[Object]:
    return held.objects() if (held := found.find(key)) else []


def _text(found: Object, key: str) -> str | None:
    value: Any = (held := found.find(key)) and held.value
    return value if isinstance(value, str) else None


def _check_shaders(material: Object, patch: str, may_be_own: Callable[[int], bool]) -> Iterator[Finding]:
    for one in (one for technique in _children(material, "techniques") for one in _children(technique, "passes")):
        if (held := one.find("shader")) and isinstance(held.value, str):
            name, removed_in, successor = _removed_shaders().get(NAME.number(held.value), ("", "", None))
            if name and patch_order(removed_in) <= patch_order(patch):
                fix = f"Try {quote(SHADER_FOLDER + successor)}, which Riot's own materials got." if successor else None
                message = f"the shader {name} was removed in {removed_in}, and the game crashes on a link to it"
                if may_be_own(NAME.number(held.value)):
                    message += ", unless the mod's own shaders have it"
                    yield codes.REMOVED_SHADER.finding(message, held.path, fix=fix, severity="warning")
                else:
                    yield codes.REMOVED_SHADER.finding(message, held.path, fix=fix)


def _check_samplers(material: Object) -> Iterator[Finding]:
    seen: set[str] = set()
    for sampler in _children(material, "samplerValues"):
        name = _text(sampler, "TextureName")
        if not name or "." in name:  # In older patches that is the file.
            name = _text(sampler, "samplerName")
        if name and name.lower() in seen:
            message = f"the sampler {quote(name)} stands twice in one material, and the game uses the first"
            yield codes.REPEATED_SAMPLER.finding(message, sampler.path, autofix=DELETING)
        seen.add((name or "").lower())


def _check_name(material: Object) -> Iterator[Finding]:
    held, entry = material.find("name"), material.name
    if entry is None or held is None or held.type is None or not isinstance(name := held.value, str):
        return
    if held.type.item == "string" or not HEX.fullmatch(name):
        is_right = NAME.of_name(name) == NAME.number(entry)
    else:
        is_right = bool(HEX.fullmatch(entry)) or WIDE_NAME.of_name(entry) == int(name, 16)
    if not is_right:
        message = (
            f"from {MATERIAL_NAME_PATCH} a material's name must be that of its entry, {entry}, and it is {quote(name)}"
        )
        yield codes.WRONG_MATERIAL_NAME.finding(
            message, held.path, autofix=None if HEX.fullmatch(entry) else setting(entry)
        )


def dead_links(checked: Checked, scope: Scope, around: Surroundings) -> Iterator[Finding]:
    """Find the links to materials that neither a bin nor those that it links has."""
    walker = checked.walker
    if walker.root or walker.document.data.get("type") != "PROP":
        return
    own, linked = _entries_and_links(walker)
    others = cache(lambda: _linked_entries(linked, origin_of(walker.document).contents, scope))
    for owner in checked.census.of_classes(_OWNERS):
        for held in owner.properties(lambda slot: slot.hash == _LINK and str(slot.type) == "link"):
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
