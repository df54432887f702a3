rigform: 1
kind: PhysicsSimLocalSettings
version: "16.22"
data:
  GravityScale: 1.0
  GravityOverride: null
  "0xf057d92a": 1.0
