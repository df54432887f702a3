vehicle:
  maxTorque: 400
  wheelsSettings:
    all: {springSettings: {stiffness: 45000}}
    0: {maxSteerAngle: 0.6}
    1: {maxSteerAngle: 0.6}
body:
  overrideMass: 1600
