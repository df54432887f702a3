rigform: 1
kind: DynamicsJointTreeGroupData
version: "16.13"
data:
  JointTrees:
    - {RootJointName: Hair_Root}
  ChainProperties: {DampingStart: 0.2, DampingEnd: 0.8}
  "0x23382109": false
