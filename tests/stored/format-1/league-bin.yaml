rigform: 1
kind: league-bin
version: "16.22"
data:
  type: PROP
  version: 3
  linked: []
  entries:
    - $name: Characters/Sample/Skins/Skin1
      $class: SkinCharacterDataProperties
      skinMeshProperties:
        $class: SkinMeshDataProperties
        rigPoseModifierData:
          - $class: DynamicsChainRigPoseModifierData
            JointTreeGroups:
              - $class: DynamicsJointTreeGroupData
                tag: Ponytail
                JointTrees:
                  - $class: DynamicsJointTreeData
                    RootJointName: Hair_Root
                    PinningData: {$class: DynamicsJointPinningData, PinnedJointNames: [Hair_Band]}
                ChainProperties:
                  $class: DynamicsChainProperties
                  UseRodPhysics: true
                  RodBendStiffness:
                    $class: CurveScaledFloat
                    value: 0.6
                    Curve: {$class: CurveFloat, times: [0.0, 1.0], values: [1.0, 0.5]}
  types:
    SkinCharacterDataProperties: {skinMeshProperties: embed}
    SkinMeshDataProperties: {rigPoseModifierData: "list[pointer]"}
    DynamicsChainRigPoseModifierData: {JointTreeGroups: "list2[embed]"}
    DynamicsJointTreeGroupData: {tag: hash, JointTrees: "list2[embed]", ChainProperties: embed}
    DynamicsJointTreeData: {RootJointName: hash, PinningData: embed}
    DynamicsJointPinningData: {PinnedJointNames: "list2[hash]"}
    DynamicsChainProperties: {UseRodPhysics: bool, RodBendStiffness: embed}
    CurveScaledFloat: {value: f32, Curve: pointer}
    CurveFloat: {times: "list2[f32]", values: "list2[f32]"}
