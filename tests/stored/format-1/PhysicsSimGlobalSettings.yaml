rigform: 1
kind: PhysicsSimGlobalSettings
version: "16.22"
data:
  Gravity: [0.0, -981.0, 0.0]
  ConstraintIterations: 1
  ConstraintSubsteps: 50
  ConstraintSolverType: 0
  CollisionResolutionMode: 0
  ConvergenceThreshold: 1.0e-05
  "0x635d340e": 1000.0
