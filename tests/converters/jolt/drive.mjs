// Drives vehicles headless in Jolt's debug build, set up as the PlayCanvas library does it.
// Usage: node drive.mjs JOLT_FOLDER < jobs.json. A job has `data`, with its defaults filled in, and `legs`:
// [seconds, throttle, steering, brake]. Prints, for each job, the state after each leg and the assertions that failed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const entry = join(process.argv[2], "node_modules/jolt-physics/dist/jolt-physics.debug.wasm-compat.js");
const initialise = (await import(pathToFileURL(entry))).default;
const STEP = 1 / 60;
let assertions = [];
const listen = (text) => assertions.length < 5 && assertions.push(text);
let Jolt;

const vector = ({ x, y, z }) => new Jolt.Vec3(x, y, z);
const member = (name) => "m" + name[0].toUpperCase() + name.slice(1);

function copy(target, options, names) {
  for (const name of names.split(" ")) {
    target[member(name)] = typeof options[name] === "object" ? vector(options[name]) : options[name];
  }
}

function fillCurve(curve, { keys }) {
  curve.Clear();
  keys.forEach(([x, y]) => curve.AddPoint(x, y));
}

function fillList(list, items) {
  list.clear();
  items.forEach((item) => list.push_back(item));
}

function makeWorld() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(0, 1);
  pairs.EnableCollision(1, 1);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  [0, 1].forEach((layer) => layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer)));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  const world = new Jolt.JoltInterface(settings);
  const floor = new Jolt.BoxShape(new Jolt.Vec3(1500, 1, 1500), 0.05, null);
  const ground = new Jolt.BodyCreationSettings(floor, new Jolt.RVec3(0, -1, 0), Jolt.Quat.prototype.sIdentity(), Jolt.EMotionType_Static, 0);
  ground.mFriction = 1;
  world.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(ground, Jolt.EActivation_DontActivate);
  return world;
}

function makeBody(bodies, { body, vehicle }) {
  const level = Jolt.Quat.prototype.sIdentity();
  const box = new Jolt.RotatedTranslatedShapeSettings(vector(body.shapePosition), level, new Jolt.BoxShapeSettings(vector(body.halfExtent)));
  const shape = new Jolt.OffsetCenterOfMassShapeSettings(vector(body.massOffset), box).Create().Get();
  const height = 0.02 + Math.max(0, ...vehicle.wheelsSettings.map((wheel) => wheel.radius + wheel.suspensionMaxLength - wheel.position.y));
  const settings = new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(0, height, 0), level, Jolt.EMotionType_Dynamic, body.objectLayer);
  settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
  settings.mMassPropertiesOverride.mMass = body.overrideMass;
  copy(settings, body, "friction linearDamping angularDamping");
  const made = bodies.CreateBody(settings);
  bodies.AddBody(made.GetID(), Jolt.EActivation_Activate);
  return made;
}

function makeWheel(options) {
  const wheel = new Jolt.WheelSettingsWV();
  copy(wheel, options, "position suspensionDirection suspensionMinLength suspensionMaxLength suspensionPreloadLength steeringAxis");
  copy(wheel, options, "enableSuspensionForcePoint suspensionForcePoint wheelUp wheelForward radius width inertia angularDamping");
  copy(wheel, options, "maxSteerAngle maxBrakeTorque maxHandBrakeTorque");
  const spring = options.springSettings;
  wheel.mSuspensionSpring.mMode = spring.springMode ? Jolt.ESpringMode_StiffnessAndDamping : Jolt.ESpringMode_FrequencyAndDamping;
  copy(wheel.mSuspensionSpring, spring, spring.springMode ? "stiffness damping" : "frequency damping");
  fillCurve(wheel.mLongitudinalFriction, options.longitudinalFrictionCurve);
  fillCurve(wheel.mLateralFriction, options.lateralFrictionCurve);
  return wheel;
}

function makeAll(list, Class, names) {
  return list.map((options) => {
    const made = new Class();
    copy(made, options, names);
    return made;
  });
}

function makeConstraint(body, options) {
  const controller = new Jolt.WheeledVehicleControllerSettings();
  copy(controller.mEngine, options, "maxTorque minRPM maxRPM inertia");
  controller.mEngine.mAngularDamping = options.wheelAngularDamping;
  fillCurve(controller.mEngine.mNormalizedTorque, options.normalizedTorque);
  copy(controller.mTransmission, options, "mode shiftDownRPM shiftUpRPM switchTime switchLatency clutchReleaseTime clutchStrength");
  fillList(controller.mTransmission.mGearRatios, options.gearRatios);
  fillList(controller.mTransmission.mReverseGearRatios, options.reverseGearRatios);
  copy(controller, options, "differentialLimitedSlipRatio");
  const differential = "leftWheel rightWheel differentialRatio leftRightSplit limitedSlipRatio engineTorqueRatio";
  fillList(controller.mDifferentials, makeAll(options.differentials, Jolt.VehicleDifferentialSettings, differential));
  const settings = new Jolt.VehicleConstraintSettings();
  copy(settings, options, "up forward maxPitchRollAngle numVelocityStepsOverride numPositionStepsOverride");
  fillList(settings.mWheels, options.wheelsSettings.map(makeWheel));
  fillList(settings.mAntiRollBars, makeAll(options.antiRollBars, Jolt.VehicleAntiRollBar, "leftWheel rightWheel stiffness"));
  settings.mController = controller;
  const constraint = new Jolt.VehicleConstraint(body, settings);
  const [layer, up, slope] = [options.castObjectLayer, vector(options.castUp), options.castMaxSlopeAngle];
  const testers = [
    () => new Jolt.VehicleCollisionTesterRay(layer, up, slope),
    () => new Jolt.VehicleCollisionTesterCastSphere(layer, options.castRadius, up, slope),
    () => new Jolt.VehicleCollisionTesterCastCylinder(layer, options.castFraction),
  ];
  constraint.SetVehicleCollisionTester(testers[options.castType]());
  return constraint;
}

function drive({ data, legs }) {
  const world = makeWorld();
  const system = world.GetPhysicsSystem();
  const body = makeBody(system.GetBodyInterface(), data);
  const constraint = makeConstraint(body, data.vehicle);
  system.AddConstraint(constraint);
  system.AddStepListener(new Jolt.VehicleConstraintStepListener(constraint));
  const controller = Jolt.castObject(constraint.GetController(), Jolt.WheeledVehicleController);
  const states = legs.map(([seconds, throttle, steering, brake]) => {
    const state = { tilt: 0, turned_right: 0, top_speed: 0 };
    for (let step = 0; step < seconds / STEP; step++) {
      controller.SetDriverInput(throttle, steering, brake, 0);
      system.GetBodyInterface().ActivateBody(body.GetID());
      world.Step(STEP, 1);
      const rotation = body.GetRotation();
      const [x, y, z, w] = [rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()];
      state.tilt = Math.max(state.tilt, (Math.acos(Math.min(1, 1 - 2 * (x * x + z * z))) * 180) / Math.PI);
      state.turned_right -= (body.GetAngularVelocity().GetY() * STEP * 180) / Math.PI;
      const velocity = body.GetLinearVelocity();
      state.speed = velocity.Length();
      state.top_speed = Math.max(state.top_speed, velocity.GetX() * 2 * (x * z + w * y) + velocity.GetZ() * (1 - 2 * (x * x + y * y)));
    }
    return { ...state, height: body.GetPosition().GetY(), gear: controller.GetTransmission().GetCurrentGear() };
  });
  Jolt.destroy(world);
  return states;
}

const results = [];
for (const job of JSON.parse(readFileSync(0, "utf8"))) {
  Jolt ??= await initialise({ print: listen, printErr: listen });
  assertions = [];
  let legs = [];
  try {
    legs = drive(job);
  } catch (error) {
    assertions.push(`crashed: ${error}`);
  }
  results.push({ legs, assertions });
  if (assertions.length) Jolt = undefined; // Its memory may be damaged.
}
console.log(JSON.stringify(results));
