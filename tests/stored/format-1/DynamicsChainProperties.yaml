rigform: 1
kind: DynamicsChainProperties
version: "16.22"
data:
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
