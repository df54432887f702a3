rigform: 1
kind: DynamicsChainRigPoseModifierData
version: "16.22"
data:
  JointTreeGroups:
    - JointTrees:
        - {RootJointName: Cape_Left}
        - {RootJointName: Cape_Right}
      ChainProperties:
        Damping: {value: 0.3}
