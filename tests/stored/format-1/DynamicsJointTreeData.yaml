rigform: 1
kind: DynamicsJointTreeData
version: "16.22"
data:
  RootJointName: Hair_Root
  ExcludeJointNames: []
  PinningData: {PinnedJointNames: [], PinRoot: true}
  tag: "0x00000000"
