"""What can be told of a material without the game."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rigform.converters.league.paths.facts import MATERIAL_NAME_PATCH, REMOVED_SHADERS, SHADER_FOLDER
from rigform.schemas.core.autofixes import DELETING, setting
from rigform.schemas.core.findings import Finding, quote
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.timeline import patch_order
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Object
from rigform.schemas.league.wire.hashing import HEX, NAME, WIDE_NAME, name_hash

_MATERIAL = name_hash("StaticMaterialDef")


@cache
def _removed_shaders() -> dict[int, tuple[str, str, str | None]]:
    return {
        NAME.number(name if HEX.fullmatch(name) else SHADER_FOLDER + name): (name, patch, successor)
        for successor, removed in REMOVED_SHADERS.items()
        for name, patch in removed.items()
    }


def material_findings(checked: Checked, patch: str) -> Iterator[Finding]:
    for material in (found for found in checked.walker.top_objects() if found.class_hash == _MATERIAL):
        yield from _check_shaders(material, patch)
        yield from _check_samplers(material)
        if patch_order(patch) >= patch_order(MATERIAL_NAME_PATCH):
            yield from _check_name(material)


def _children(found: Object, key: str) -> list[Object]:
    return held.objects() if (held := found.find(key)) else []


def _text(found: Object, key: str) -> str | None:
    value: Any = (held := found.find(key)) and held.value
    return value if isinstance(value, str) else None


def _check_shaders(material: Object, patch: str) -> Iterator[Finding]:
    for one in (one for technique in _children(material, "techniques") for one in _children(technique, "passes")):
        if (held := one.find("shader")) and isinstance(held.value, str):
            name, removed_in, successor = _removed_shaders().get(NAME.number(held.value), ("", "", None))
            if name and patch_order(removed_in) <= patch_order(patch):
                fix = f"Try {quote(SHADER_FOLDER + successor)}, which Riot's own materials got." if successor else None
                message = f"the shader {name} was removed in {removed_in}, and the game crashes on a link to it"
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
