"""The skins of a document, each with the objects whose joints and submeshes are its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rigform.schemas.league.catalogue.dynamics import GROUP
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Object, Property
from rigform.schemas.league.rig.model import Colliders, Mesh, Skeleton
from rigform.schemas.league.wire.hashing import NAME, name_hash

Sort = Literal["joint", "joint or socket", "submesh", "submeshes"]
"""What a property names. The last is a list in one string."""
_NAMING: dict[Sort, dict[str, str]] = {
    "joint": {
        "DynamicsJointTreeData": "RootJointName ExcludeJointNames",
        "DynamicsJointPinningData": "PinnedJointNames",
        "SpringPhysicsRigPoseModifierData": "Joint",
        "JointOrientationRigPoseModifierData": "Joints",
        "ConformToPathRigPoseModifierData": "mStartingJointName mEndingJointName",
        "ExtraJointChainData": "StartingJointName EndingJointName",
        "SocketDefinitionSingleJoint": "ParentJoint",
    },
    "joint or socket": {
        "SkinCharacterDataProperties": "emoteBuffbone godrayFXbone",
        "SkinCharacterDataProperties_CharacterIdleEffect": "boneName targetBoneName",
        "PersistentVfxData": "boneName targetBoneName",
        "CharacterHealthBarDataRecord": "attachToBone",
        "ParticleEventDataPair": "mBoneName mTargetBoneName",
        "JointSnapEventData": "mJointNameToOverride mJointNameToSnapTo",
        "LockRootOrientationEventData": "JointName",
    },
    "submesh": {
        "SkinMeshDataProperties_MaterialOverride": "submesh",
        "PersistentEffectConditionData": "SubmeshesToShow SubmeshesToHide",
        "GearData": "mCharacterSubmeshesToShow mCharacterSubmeshesToHide",
        "SubmeshVisibilityEventData": "mShowSubmeshList mHideSubmeshList",
    },
    "submeshes": {
        "SkinMeshDataProperties": "initialSubmeshToHide initialSubmeshShadowsToHide initialSubmeshMouseOversToHide "
        "InitialSubmeshAvatarToHide EmitterSubmeshAvatarToHide submeshRenderOrder",
        "CharacterOutlineSubmeshes": "Submeshes",
    },
}
"""Effects and spells name joints too, but may mean another model."""
_PROPERTIES: dict[int, dict[str, Sort]] = {}
for _sort, _classes in _NAMING.items():
    _PROPERTIES |= {name_hash(name): dict.fromkeys(keys.split(), _sort) for name, keys in _classes.items()}
MESH_PROPERTIES, CHAINS = name_hash("SkinMeshDataProperties"), name_hash("DynamicsChainRigPoseModifierData")
SKIN = name_hash("SkinCharacterDataProperties")
_WANTED = {*_PROPERTIES, GROUP, CHAINS}
_NO_NAME = (0, NAME.of_name(""))


class NamedPart(NamedTuple):
    """A joint or a submesh, where a property names it."""

    sort: Sort
    key: str
    name: str
    path: str
    is_hash: bool

    @property
    def number(self) -> int:
        return NAME.number(self.name) if self.is_hash else NAME.of_name(self.name)


@dataclass(eq=False)
class Skin:
    owner: Object
    """What has `skinMeshProperties`, or else an entry or a root that is for some other skin's model."""
    properties: Object | None
    outer: "Skin | None" = None
    """A gear's skin, which has what the gear leaves out."""
    objects: list[Object] = field(default_factory=list)
    skeleton: Skeleton | None = None
    mesh: Mesh | None = None
    colliders: dict[str, Colliders] = field(default_factory=dict)
    """By the pointer of the property that names their file."""

    def setting(self, key: str) -> Property | None:
        own = self.properties.find(key) if self.properties else None
        return own if (own and own.value) or self.outer is None else self.outer.setting(key)

    def path_of(self, key: str) -> str | None:
        """That of its `skeleton` or its `simpleSkin`."""
        return next(iter(texts_of(self.setting(key))), None)

    def of_class(self, class_hash: int) -> list[Object]:
        return [found for found in self.objects if found.class_hash == class_hash]

    def sockets(self) -> list[tuple[str, str]]:
        """The name of each, with its pointer."""
        definitions = self.setting("SocketDefinitions")
        names = (one.find("name") for one in (definitions.objects() if definitions else ()))
        return [(text, held.path) for held in names if held for text in texts_of(held)]

    def named_parts(self) -> Iterator[NamedPart]:
        for found in self.objects:
            for key, sort in _PROPERTIES.get(found.class_hash, {}).items():
                if (held := found.find(key)) is None or held.type is None or held.type.item not in ("hash", "string"):
                    continue
                for index, text in enumerate(held.items()):
                    names = (
                        []
                        if not isinstance(text, str)
                        else re.split(r"[\s,]+", text)
                        if sort == "submeshes"
                        else [text]
                    )
                    parts = (
                        NamedPart(sort, key, name, held.item_path(index), held.type.item == "hash") for name in names
                    )
                    yield from (part for part in parts if part.name and part.number not in _NO_NAME)


def texts_of(held: Property | None) -> list[str]:
    return [item for item in (held.items() if held else ()) if item and isinstance(item, str)]


def skins_in(checked: Checked) -> list[Skin]:
    """Give each object to the nearest skin that holds it."""
    wanted = checked.census.of_classes(_WANTED)
    skins: dict[str, Skin] = {}

    def skin_around(found: Object | None) -> Skin | None:
        while found and found.path not in skins:
            found = _owner_of(found)
        return skins[found.path] if found else None

    for found in sorted((one for one in wanted if one.class_hash == MESH_PROPERTIES), key=lambda one: one.depth):
        owner = _owner_of(found) or found
        skins[owner.path] = Skin(owner, found, skin_around(_owner_of(owner)))
    for found in wanted:
        if (skin := skin_around(found)) is None:
            top = top_of(found)
            skin = skins[top.path] = Skin(top, None)
        skin.objects.append(found)
    return list(skins.values())


def _owner_of(found: Object) -> Object | None:
    return found.holder.owner if found.holder else None


def top_of(found: Object) -> Object:
    while owner := _owner_of(found):
        found = owner
    return found
