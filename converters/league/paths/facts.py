"""How the game's own files were moved, and which of its shaders were removed. All of it is reported, not seen in the game."""

from typing import NamedTuple

from rigform.converters.league.mod_layout import SMALLER_COPY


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
    is_guess: bool = False
    """Many such files had gone before the move, so only the game's list shows that the new path exists."""
    caveat: str = ""
    """How the game's new file differs from its old one."""
    extensions: tuple[str, ...] = ()
    """All that a path can have on either side, which spares trying the patterns on others. With none, it can have any."""

    @property
    def is_reversible(self) -> bool:
        return self.is_complete and self.has_successor and self.back is not None and not self.caveat


def _to_tex(patch: str, folder: str) -> PathChange:
    stem = rf"(?={folder})(?!.*(?:/icons2d/|cube_?map|{SMALLER_COPY.pattern}))({folder}.*)"
    return PathChange(
        patch, ".dds became .tex", rf"{stem}\.dds", r"\1.tex", (rf"{stem}\.tex", r"\1.dds"), extensions=("dds", "tex")
    )


def _of_skins(patch: str, initials: str) -> PathChange:
    return _to_tex(patch, f"assets/characters/(?:{initials})[^/]*/skins/")


def base_model(characters: str, suffix: str = "") -> str:
    """A pattern for the mesh and the skeleton of a base skin."""
    return rf"(assets/characters/({characters})/skins/base/\2){suffix}((?:\.[^./]+)*\.sk[nl])"


def _to_base(patch: str, characters: str, caveat: str = "most of its submeshes were renamed") -> PathChange:
    back = (base_model(characters, "_base"), r"\1\3")
    what = "the base model's name got _base"
    return PathChange(
        patch,
        what,
        base_model(characters),
        r"\1_base\3",
        back,
        is_complete=True,
        caveat=caveat,
        extensions=("skn", "skl"),
    )


_OTHER_MESH = "it is another mesh on the same joints, with other submeshes"
_SHARED_BINS = "shared bins moved into their character's folder"
_TO_MULTI = r"\1/Characters/\2/\2_Multi_\3"

PATH_CHANGES = (
    _to_base("14.1", "sru_riftherald", _OTHER_MESH),
    _to_tex("14.20", "assets/characters/[^/]+/hud/"),
    _of_skins("15.3", "[a-d]"),
    _of_skins("15.5", "[e-j]"),
    _of_skins("15.7", "[km]|l(?!eblanc)"),
    _of_skins("15.10", "[n-r]"),
    _of_skins("15.14", "[st]"),
    _to_base("15.14", "vi"),
    _of_skins("15.15", "[u-z]|leblanc"),
    _to_tex("15.16", "assets/(?!items/|ux/|spells/|shaders/)"),
    _to_base("15.17", "turret", _OTHER_MESH),
    _to_base("15.22", "zac"),
    _to_base("15.23", "sru_baron|zacrebirthbloblet"),
    _to_base("15.24", "tahmkench"),
    PathChange(
        "16.3",
        ".sco became .scb",
        r"((?:assets|data)/.*)\.sco",
        r"\1.scb",
        is_complete=True,
        keeps_bytes=False,
        extensions=("sco", "scb"),
    ),
    _to_base("16.4", "quinn"),
    PathChange(
        "16.10",
        _SHARED_BINS,
        r"(data)/(pet[^/]*?)_(skins_[^/]*\.bin)",
        _TO_MULTI,
        is_complete=True,
        has_successor=False,
        extensions=("bin",),
    ),
    PathChange(
        "16.10",
        _SHARED_BINS,
        r"(data)/(?!pet)([^/]+?)_(skins_[^/]*\.bin)",
        _TO_MULTI,
        (r"(data)/characters/([^/]+)/(\2)_multi_(skins_[^/]*\.bin)", r"\1/\3_\4"),
        is_complete=True,
        is_guess=True,
        extensions=("bin",),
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

# fmt: off
REWORKS = {
    "mordekaiser": "9.12", "pantheon": "9.16", "fiddlesticks": "10.7", "volibear": "10.11", "drmundo": "11.12",
    "caitlyn": "11.23", "caitlyntrap": "11.23", "udyr": "12.16", "ahri": "13.3", "jax": "13.20", "leesin": "14.9",
    "teemo": "14.20", "viktor": "14.24", "leblanc": "15.7", "shyvana": "16.6", "shyvanadragon": "16.6",
}
"""The characters whose base model got `_base` when it became another model, which no old file fits."""
GAME_FOLDERS = {
    "cfx", "characters", "emotes", "esports", "images", "items", "levels", "loadouts", "loot", "maps", "menu", "particles",
    "perks", "shaders", "shared", "sounds", "spells", "store", "ui", "ux",
}
"""Those directly below `assets` and `data`."""
# fmt: on

CRASHING_CLASSES = {"FaceCameraEventData": "13.8"}
"""Each with the patch from which a bin that has it crashes the game."""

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
