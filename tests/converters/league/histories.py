"""Small class histories, in the format of meta.db.json."""

import json

from rigform.schemas.league.wire.hashing import name_hash

BUILDS = {
    "15.2": 6521536,
    "15.3": 6564086,
    "15.4": 6575386,
    "16.16": 8049184,
    "16.17": 8104348,
    "16.18": 8159717,  # The first of that patch's four.
    "16.21": 8342754,
    "16.23": 8400000,
    "pbe": 8100000,
}
WIDE = {"width": 8, "algorithm": "Xxh3", "lowercased": True}


def key(name):
    return hex(name_hash(name))


def span(patches):
    first, _, last = patches.partition("-")
    return {"from": BUILDS[first]} | ({"to": BUILDS[last]} if last else {})


def revision(outer, patches="15.2-", *, middle="0x0", item="0x0", holds=None, **more):
    return {**span(patches), "type": [outer, middle, item, key(holds) if holds else "0x0"], **more}


def classes(**descriptions):
    """Each class is a dict of its properties' revisions, and may have `bases` and `patches`."""
    found = {}
    for name, described in descriptions.items():
        own = {**span(described.get("patches", "15.2-")), "bases": list(map(key, described.get("bases", ())))}
        properties = {
            key(field): {"name": field, "revisions": value if isinstance(value, list) else [value]}
            for field, value in described.items()
            if field not in ("bases", "patches")
        }
        found[key(name)] = {"name": name, "revisions": [own], "properties": properties, "notYetInvented": 1}
    return found


def history(last, **descriptions):
    patches = list(BUILDS)[: list(BUILDS).index(last) + 1]
    versions = [{"patch": patch, "build": BUILDS[patch]} for patch in patches]
    return {"formatVersion": 1, "latest": BUILDS[last], "versions": versions, "classes": classes(**descriptions)}


def overlay(base, patch, **descriptions):
    return {
        "formatVersion": 1,
        "patch": patch,
        "build": BUILDS["pbe"],
        "base": BUILDS[base],
        "classes": classes(**descriptions),
    }


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path


def path_to_file(since="15.2"):
    return [revision("String", f"{since}-16.16", default=""), revision("File", "16.17-", default="0x0")]


GAME = history(
    "16.21",
    SkinCharacterDataProperties={
        "skinMeshProperties": revision("Embed", holds="SkinMeshDataProperties"),
        "healthBarData": revision("Embed", holds="CharacterHealthBarDataRecord"),
    },
    SkinMeshDataProperties={"skeleton": revision("String", default=""), "texture": path_to_file()},
    CharacterHealthBarDataRecord={"unitHealthBarStyle": revision("U8", default=0)},
    EvolutionDescription={
        "mIconNames": [revision("List2", "15.2-16.17", item="String"), revision("List", "16.18-", item="File")]
    },
    StaticMaterialDef={
        "name": [revision("String", "15.2-16.18"), revision("Hash", "16.21-", hasher=WIDE)],
        "samplerValues": revision("List2", item="Embed", holds="StaticMaterialShaderSamplerDef"),
    },
    StaticMaterialShaderSamplerDef={
        "samplerName": revision("String", "15.2-15.3", default=""),
        "TextureName": [revision("String", "15.2-15.2", default=""), revision("String", "15.4-", default="")],
        "texturePath": path_to_file("15.3"),
    },
    UiElementData={
        "position": revision("Pointer", holds="UiPositionBase"),
        "old": revision("U8", "15.2-15.4", default=1),
    },
    UiElementIconData={
        "bases": ["UiElementData"],
        "corners": [
            revision("List", "15.2-16.16", middle="0x3", item="U8"),
            revision("List", "16.17-", middle="0x2", item="U8"),
        ],
        "icons": [
            revision("Map", "15.2-16.16", middle="String", item="String"),
            revision("Map", "16.17-", middle="Hash", item="File"),
        ],
        "sound": [revision("Hash", "15.2-16.16"), revision("File", "16.17-")],
        "scale": [revision("U32", "15.2-16.16", default=2), revision("F32", "16.17-", default=1.0)],
    },
    UiPositionBase={},
    UiPositionRect={"bases": ["UiPositionBase"], "Anchor": revision("Vec2"), "mask": path_to_file()},
)
