rigform: 1
kind: DynamicsJointTreeGroupData
version: "16.8"
data:
  JointTrees:
    - {RootJointName: Tail_Root}
  ChainProperties: {DampingStart: 0.3, DampingEnd: 0.3, StiffnessStart: 0.9, StiffnessEnd: 0.3}
