"""How the game's own files were moved, and which of its shaders were removed. All of it is reported, not seen in the game."""

from typing import NamedTuple


class PathChange(NamedTuple):
    patch: str
    what: str
    old: str
    """A pattern for the whole path, in any letter case."""
    new: str
    back: tuple[str, str] | None = None
    """The same two, the other way."""
    is_complete: bool = False
    """The game has no path of the old shape left."""
    has_successor: bool = True
    """False where most such files are not at the new path either."""
    keeps_bytes: bool = True
    """A file works at the new path as it is."""

    @property
    def is_reversible(self) -> bool:
        return self.is_complete and self.has_successor and self.back is not None


def _to_tex(patch: str, folder: str) -> PathChange:
    stem = rf"(?!.*(?:/icons2d/|cube_?map))({folder}.*)"
    return PathChange(patch, ".dds became .tex", rf"{stem}\.dds", r"\1.tex", (rf"{stem}\.tex", r"\1.dds"))


def _of_skins(patch: str, initials: str) -> PathChange:
    return _to_tex(patch, f"assets/characters/(?:{initials})[^/]*/skins/")


_SHARED_BINS = "shared bins moved into their character's folder"
_TO_MULTI = r"\1/Characters/\2/\2_Multi_\3"

PATH_CHANGES = (
    _to_tex("14.20", "assets/characters/[^/]+/hud/"),
    _of_skins("15.3", "[a-d]"),
    _of_skins("15.5", "[e-j]"),
    _of_skins("15.7", "[km]|l(?!eblanc)"),
    _of_skins("15.10", "[n-r]"),
    _of_skins("15.14", "[st]"),
    _of_skins("15.15", "[u-z]|leblanc"),
    _to_tex("15.16", "assets/(?!items/|ux/|spells/|shaders/)"),
    PathChange(
        "16.3",
        ".sco became .scb",
        r"((?:assets|data)/.*)\.sco",
        r"\1.scb",
        is_complete=True,
        keeps_bytes=False,
    ),
    PathChange(
        "16.10",
        _SHARED_BINS,
        r"(data)/(pet[^/]*?)_(skins_[^/]*\.bin)",
        _TO_MULTI,
        is_complete=True,
        has_successor=False,
    ),
    PathChange(
        "16.10",
        _SHARED_BINS,
        r"(data)/(?!pet)([^/]+?)_(skins_[^/]*\.bin)",
        _TO_MULTI,
        (r"(data)/characters/([^/]+)/(\2)_multi_(skins_[^/]*\.bin)", r"\1/\3_\4"),
        is_complete=True,
    ),
    PathChange(
        "16.15",
        "file names lost their tags",
        r"(assets/(?!shaders/)(?:.*/)?[^./]+)\.[^/]+(\.[^./]+)",
        r"\1\2",
        is_complete=True,
    ),
)
"""In the order of their patches."""

MATERIAL_NAME_PATCH = "16.21"
"""From it on, a material's `name` must be the hash of its entry's."""

SHADER_FOLDER = "Shaders/SkinnedMesh/"
# fmt: off
REMOVED_SHADERS: dict[str | None, dict[str, str]] = {
    "Outline_Iridescent_Add_Scroll": {
        "IridesceneAshe": "13.1", "Iridescence": "13.3", "HKG_DragonScale": "14.7", "Aatrox_Skin09_Ult_Wings": "15.6",
        "Coloured_Edges_PsyOps": "15.7", "Gradient_Remaped_Mask": "15.7", "Ekko_Skin18_Clone": "15.9",
        "Nunu_Bot_Faces": "15.9", "NunuTest": "15.10", "Nunu_ScreenBackdrop": "15.10", "HKG_Pantheon_Cloak": "15.22",
    },
    "AlphaBlend_Additive_Scroll_Packed": {
        "CustomFresnel_ColorAndAlpha": "14.5", "ScrollingUVs_Simple_TextureBlend": "14.5", "ScrollingUVs_Janna": "14.6",
        "HKG_Zoe_Hat": "14.7", "HKG_Zoe_Translucent": "14.7", "Thresh_Pulsefire_Mat": "14.7",
        "Addative/ScrollingUVs_MultiLayered_Addative": "15.8", "MultiMask_Panner_Fresnel": "15.15",
        "MultiMask_Panner_Bloom_Fresnel": "15.20",
    },
    "Outline_MatCap_RMA_VertexDeform": {
        "HKG_Prestige_Diamond": "13.10", "Braum_Skin24_Poro": "14.7", "HKG_MatCap_Translucent_VsSimRef": "15.22",
        "HKG_FakeSpec_CloakAnim": "15.23",
    },
    "PBR_VFX": {"MaskedLighting": "14.5", "ScrollingUVs_MultiLayer_Scale_Alpha": "14.7", "HKG_MatCap_Masked": "15.23"},
    "ScrollingUVs_MultiLayer_Alpha_Bloom_Wobble": {"ScrollingUVs_MultiLayer_Alpha": "12.7"},
    "LLM_Prestige_Gold": {"HKG_Prestige_Gold": "13.8"},
    "Flipbook_Frame_Select": {"AtlasWalk_Simple": "15.7"},
    "Glass": {"HKG_FakeSpec_Translucent": "15.23"},
    "Diffuse_Alpha_mult": {"Cloth_Base": "16.10"},
    "2_Diffuse_Lerp": {"0x3094c02d": "12.19"},
    None: {
        "Basic_FresnelHighlights_Bloom": "10.13", "AkaliTest": "10.20", "MultiMask_Panner_Bloom_Variant": "12.15",
        "1Blend_1Add_Pan": "12.18", "Hologram": "15.14", "Addative/ScrollingUVs_MultiLayered_Fresnel_Addative": "15.15",
        "ScrollingUVs_Alpha_Bloom": "15.16", "Fake_SSS": "15.17", "MordekaiserMetal": "15.18", "Varus_Skin09_QW": "15.19",
        "Sylas_Frosty_Mat": "15.20", "Sylas_Skin01_PulseTattoo": "15.20", "HKG_Pantheon_Glasses": "15.22",
        "Viktor_Skin04_Deathsworne_Shader": "15.23", "Pulsefire_Ezrael": "16.2", "Sylas_R_Clone": "16.2",
    },
}
"""By the shader that Riot's materials got instead: each removed one, and the patch that removed it."""
