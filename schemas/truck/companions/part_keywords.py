"""What an add-on part can say."""

from rigform.schemas.truck.companions.grammar import Field, FieldType, Keyword
from rigform.schemas.truck.keywords import KEYWORDS

_TYPES: dict[str, FieldType] = {"node": "integer", "int": "integer", "float": "number"}


def _as_in_a_truck(name: str) -> dict[str, Field]:
    return {
        one.name: Field(
            one.name,
            "filler" if one.name == "control" else _TYPES.get(one.type.label, "text"),
            one.meaning,
            one.optional,
            one.when,
            one.group,
        )
        for one in KEYWORDS[name].arguments
    }


def _block(name: str, *order: str) -> Keyword:
    fields = _as_in_a_truck(name)
    row = [fields[one]._replace(when=None) for one in order] or list(fields.values())
    return Keyword(name, KEYWORDS[name].meaning, row_fields=row, is_block=True)


def _directive(name: str, meaning: str, *fields: Field) -> Keyword:
    return Keyword(f"addonpart_{name}", meaning, fields)


def index(element: str) -> Field:
    return Field(element, "integer", f"The {element}'s place among those that the game spawns, from 0.")


def _media(name: str, meaning: str, *, optional: bool = True) -> Field:
    return Field(name, "text", f"{meaning} Empty keeps the truck's.", optional)


_MATERIAL = Field("name", "text", "A managed material of the truck.")
_POSITION = [Field(axis, "number", "The new position.") for axis in "xyz"]
_PLACEMENT = [one for name, one in _as_in_a_truck("flexbodies").items() if name.startswith(("offset", "rotation"))]
_MESH = _media("mesh", "The mesh file.", optional=False)

# fmt: off
PART_KEYWORDS = (
    _directive("name", "The part's name in the menu.", Field("name", "text", "The name.")),
    _directive("description", "What the menu says of it.", Field("description", "text", "The description.")),
    _directive("guid", "A truck that it is offered for. May be repeated.", Field("guid", "text", "The truck's guid.")),
    _directive("filename", "Narrows the trucks to those named. May be repeated.",
               Field("filename", "text", "The truck's file.")),
    *(_directive(f"unwanted_{element}", f"Hides one of the truck's: a {element}.", index(element))
      for element in ("prop", "flexbody", "flare", "exhaust")),
    _directive("unwanted_managedmaterial", "Replaces a material with a clear red one.", _MATERIAL),
    _directive("tweak_node", "Moves a node.", index("node"), *_POSITION),
    _directive("tweak_cinecam", "Moves a cinecam.", index("cinecam"), *_POSITION),
    _directive("tweak_wheel", "Changes a wheel.", index("wheel"),
               _media("first_media", "The face's material, or the rim's mesh.", optional=False),
               _media("second_media", "The material of the band or the tyre, or the tyre's mesh."),
               Field("side", "text", "Left if it starts with l, and otherwise right.", optional=True),
               Field("tyre_radius", "decimal", "In metres.", optional=True),
               Field("rim_radius", "decimal", "In metres.", optional=True)),
    _directive("tweak_prop", "Changes a prop.", index("prop"), *_PLACEMENT, _MESH,
               _media("second_media", "A steering wheel's mesh, or a beacon's material.")),
    _directive("tweak_flexbody", "Changes a flexbody.", index("flexbody"), *_PLACEMENT, _MESH),
    _directive("tweak_managedmaterial", "Changes a material's textures.", _MATERIAL,
               Field("type", "text", "Required, and not used."),
               *(_media(f"{role}_map", f"The {role} texture.") for role in ("diffuse", "specular", "damaged"))),
    Keyword("set_managedmaterials_options", "Options for later managed materials.",
            [Field("double_sided", "integer", "1 gives them back faces.")]),
    Keyword("forset", "The nodes that deform the flexbody before it.",
            [Field("ranges", "ranges", "Inclusive ranges of node numbers.")]),
    _block("managedmaterials", "name", "type", "diffuse_map", "specular_map", "damaged_map"),
    *map(_block, ("props", "flexbodies", "flares", "flares2")),
)
# fmt: on
