rigform: 1
kind: league-bin
version: "16.9"
data:
  type: PROP
  version: 3
  linked: [DATA/Sample_Skins_Skin0_Skins_Skin1.bin]
  entries:
    - $name: Characters/Sample/Skins/Skin0
      $class: SkinCharacterDataProperties
      skinMeshProperties:
        $class: SkinMeshDataProperties
        texture: ASSETS/Characters/Sample/Skins/Base/Body.dds
        rigPoseModifierData:
          - $class: DynamicsChainRigPoseModifierData
            JointTreeGroups:
              - $class: DynamicsJointTreeGroupData
                JointTrees: [{$class: DynamicsJointTreeData, RootJointName: Hair_Root}]
                ChainProperties: {$class: DynamicsChainProperties, DampingStart: 0.2, DampingEnd: 0.8}
                "0x23382109": true
    - $name: Characters/Sample/Skins/Skin0/Materials/Cape
      $class: StaticMaterialDef
      techniques:
        - $class: StaticMaterialTechniqueDef
          passes: [{$class: StaticMaterialPassDef, shader: Shaders/SkinnedMesh/Cloth_Base}]
  types:
    SkinCharacterDataProperties: {skinMeshProperties: embed}
    SkinMeshDataProperties: {texture: string, rigPoseModifierData: "list[pointer]"}
    StaticMaterialDef: {techniques: "list[embed]"}
    StaticMaterialTechniqueDef: {passes: "list[embed]"}
    StaticMaterialPassDef: {shader: link}
