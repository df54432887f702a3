"""The rules of Jolt vehicles."""

from rigform.schemas.core.rules import RuleSet

RULES = RuleSet()

# fmt: off
RULES.start_topic("Jolt vehicles")
WRONG_VEHICLE_TYPE = RULES.add("wrong-vehicle-type", "error", "`data.type` and the vehicle's own `type` disagree.",
    "The type decides which options count. Make them the same, or give only one.")
NOT_UNIT_LENGTH = RULES.add("not-unit-length", "error", "A direction does not have unit length.",
    "Its squared length must be within 1e-6 of 1: 0.707 fails, and 0.7071068 passes. Do not round its parts.")
WRONG_ORDER = RULES.add("wrong-order", "error", "Engine speeds or suspension lengths are in the wrong order.",
    "Jolt needs each minimum below its maximum, and the shift up between the shift down and `maxRPM`. Swap or correct the values.")
NO_DRIVE = RULES.add("no-drive", "error", "No differential has a wheel.",
    "Nothing drives the vehicle. Add a differential with `leftWheel` and `rightWheel`.")
TORQUE_SHARES = RULES.add("torque-shares", "error", "The differentials do not share exactly all of the torque.",
    "`engineTorqueRatio` must total 1 over those that have a wheel. Do not round the shares.")
REPEATED_WHEEL = RULES.add("repeated-wheel", "warning", "A wheel is named twice.",
    "It is on both sides of a pair, or in two differentials, so another wheel is probably left out. Correct the index.")
FORCE_POINT_UNSET = RULES.add("force-point-unset", "warning", "`enableSuspensionForcePoint` is on without a point.",
    "The tyre's forces act at the body's origin. Set `suspensionForcePoint`, usually to the resting hub.")
ALL_WHEELS_STEER = RULES.add("all-wheels-steer", "warning", "Every wheel steers by the same angle.",
    "A wheel steers by default, so the vehicle slides sideways and does not turn. Give the fixed ones `maxSteerAngle: 0`.")
MANUAL_GEARBOX = RULES.add("manual-gearbox", "warning", "The gearbox is manual.",
    "The library has no call to choose a gear, so the vehicle stays in neutral. Use the automatic mode.")
CAST_LAYER = RULES.add("cast-layer", "warning", "`castObjectLayer` is 0.",
    "It is the layer that the cast is on, and not the one that it hits, so the wheels find no ground. Use the layer of moving bodies.")
ENGINE_DAMPING = RULES.add("engine-damping", "warning", "`wheelAngularDamping` is set as if it were for the wheels.",
    "It damps the engine. Set each wheel's own `angularDamping`.")
TRACK_DRIVE = RULES.add("track-drive", "warning", "The library drives another wheel than a track's last.",
    "It sends the track's length less one as the driven wheel. Number the wheels so that this is the one you mean.")

RULES.start_topic("Jolt bodies")
CANNOT_CREATE = RULES.add("cannot-create", "error", "The library fails on this body.",
    "A size is below `convexRadius`, `overrideMassProperties` is 2, or it has no mass, no freedom or no body of its own. Correct the option that the message names.")
SHAPE_NEEDS_DATA = RULES.add("shape-needs-data", "warning", "The shape needs data that a document cannot hold.",
    "A mesh, hull, height field or compound is created only if the scene supplies its data. Supply it there, or use a simple shape.")
BODY_NOT_MOVING = RULES.add("body-not-moving", "warning", "The body is not dynamic, or is not on the layer of moving bodies.",
    "The vehicle would stand still. Set `motionType` to `MOTION_TYPE_DYNAMIC`, and `objectLayer` to 1.")
CAR_SIZED = RULES.add("car-sized", "warning", "A heavy body has a car's wheels, clutch or brakes.",
    "The defaults suit a car, and are too weak for this mass. Scale up the options that the message names.")
