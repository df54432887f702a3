rigform: 1
kind: jolt-vehicle
version: "0.3"
data:
  vehicle:
    wheelsSettings:
      - position: {x: 0.9, "y": -0.18, z: 1.4}
      - position: {x: -0.9, "y": -0.18, z: 1.4}
      - position: {x: 0.9, "y": -0.18, z: -1.4}
        maxSteerAngle: 0
      - position: {x: -0.9, "y": -0.18, z: -1.4}
        maxSteerAngle: 0
    differentials:
      - {leftWheel: 0, rightWheel: 1}
    castType: 0
  body:
    halfExtent: {x: 0.9, "y": 0.2, z: 2.0}
    motionType: 1
    objectLayer: 1
    overrideMassProperties: 1
    overrideMass: 1500
