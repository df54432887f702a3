rigform: 1
kind: DynamicsJointPinningData
version: "16.22"
data:
  PinnedJointNames: []
  PinRoot: true
