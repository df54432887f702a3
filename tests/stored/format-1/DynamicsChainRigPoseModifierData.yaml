rigform: 1
kind: DynamicsChainRigPoseModifierData
version: "16.22"
data:
  JointTreeGroups:
    - JointTrees:
        - RootJointName: Hair_Root
          ExcludeJointNames: []
          PinningData: {PinnedJointNames: [], PinRoot: true}
          tag: "0x00000000"
      ChainProperties:
        Damping: {value: 0.5}
        JointRadius: {value: 5.0}
        AnimPoseAttraction: {value: 0.5}
        Envelope: {value: 1.0}
        LimitAngle: {value: 180.0}
        Stretch: {value: 0.0}
        RodStretchStiffness: {value: 1.0}
        RodShearStiffness: {value: 1.0}
        RodBendStiffness: {value: 1.0}
        RodTwistStiffness: {value: 1.0}
        UseRodPhysics: false
      GenerateLateralLinks: false
      LateralLinkMaterial: 2
      "0x04e1a2c8": false
      "0x56670932": true
      tag: "0x00000000"
  PhysicsSimLocalSettings: {GravityScale: 1.0, GravityOverride: null, "0xf057d92a": 1.0}
  DefaultOn: true
  "0xbb1d1aac": ""
  GlobalEnvelope: 1.0
  tag: "0x00000000"
