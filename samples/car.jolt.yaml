rigform: 1
kind: jolt-vehicle
version: "0.3"
data:
  vehicle:
    wheelsSettings:
      - {position: [0.9, -0.18, 1.4]}
      - {position: [-0.9, -0.18, 1.4]}
      - {position: [0.9, -0.18, -1.4], maxSteerAngle: 0}
      - {position: [-0.9, -0.18, -1.4], maxSteerAngle: 0}
    differentials:
      - {leftWheel: 0, rightWheel: 1}
    castType: VEHICLE_CAST_TYPE_RAY
  body:
    halfExtent: [0.9, 0.2, 2.0]
    motionType: MOTION_TYPE_DYNAMIC
    objectLayer: OBJ_LAYER_MOVING
    overrideMassProperties: OMP_CALCULATE_INERTIA
    overrideMass: 1500
