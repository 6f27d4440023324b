// A car or a forklift: Jolt's suspension, tyres and drivetrain, set up from a chassis and worked from the keys.
import { type Jolt, jolt } from '@portalspace/bodies';
import { TICK_SECONDS } from '@portalspace/mover';
import type { Chassis } from '@portalspace/sdk/vehicles';
import { clamp, cosDegrees, dot, headingOf, rotate, sinDegrees, times } from '@portalspace/space';
import { gearAt, gearSpeedsOf, isBraking, pedalsOf, REVERSE_SPEED_MAX } from './levers.ts';
import { massOf, type Mount, rotationOf, vectorOf, type VehicleMotor } from './motor.ts';

const RADIANS = Math.PI / 180;
const RPM = 60 / (2 * Math.PI);
/** The engine turns this fast at each gear's top. */
const SHIFT_RPM = 6000;
/** The wheels' inertia, as a share of the mass. Jolt passes torque on through it, and lighter ones would spin at 30 Hz. */
const WHEEL_MASS_SHARE = 0.5;
/** Anything steeper is a wall, which a wheel does not roll on. */
const SLOPE_DEGREES_MAX = 60;
/** The greatest float, which is how Jolt spells an open differential. */
const NO_LIMIT = 3.4028234663852886e38;
const SUSPENSION_DAMPING = 0.55;
/** The rear tyres grip this much better, so that a slide ends by itself. */
const REAR_GRIP = 1.25;
/** What is left of their grip under the handbrake. */
const HANDBRAKE_GRIP = 0.38;
/** At speed, full lock asks for this share of the tyres' grip. */
const CORNERING_SHARE = 1.05;
/** Radians a second. Faster than this, a driver could not aim. */
const TURN_RATE_MAX = 1.6;
/** A forklift gives up this share of its speed at full lock, to turn on the spot. */
const FORKLIFT_TURN_SLOWING = 0.75;
/** The share of its rocking that it loses each tick. It meets things far above its weight, which would rear it up. */
const FORKLIFT_STEADYING = 0.8;
/** Each tick, in the air: the share of its tilt that a vehicle turns back, and of its tumbling that it loses. */
const [LEVELLING, STEADYING] = [0.35, 0.08];
/** Of its speed, each tick, once its engine is under water. */
const WATER_DRAG = 0.08;

function setCurve(curve: Jolt.LinearCurve, friction: number): void {
  curve.Clear();
  curve.AddPoint(0, friction);
}

/** Jolt takes the geometric mean of a tyre's friction and the ground's, which is 1. */
const tyreFriction = (grip: number): number => grip * grip;

const isRear = ({ wheels }: Chassis, y: number): boolean =>
  y * wheels.length < wheels.reduce((sum, at) => sum + at.y, 0);

function wheelSettings(mount: Mount, index: number, mass: number, gravity: number): Jolt.WheelSettingsWV {
  const { chassis } = mount;
  const { x, y, z, radius } = chassis.wheels[index];
  const load = mass / chassis.wheels.length;
  const omega = 2 * Math.PI * chassis.suspension;
  const sag = gravity / (omega * omega);
  const travel = Math.max(0.6 * radius, 1.5 * sag);
  const wheel = new jolt.WheelSettingsWV();
  wheel.mPosition.Set(x, y, z + travel);
  wheel.mSuspensionDirection.Set(0, 0, -1);
  wheel.mSteeringAxis.Set(0, 0, 1);
  wheel.mWheelUp.Set(0, 0, 1);
  wheel.mWheelForward.Set(0, 1, 0);
  wheel.mRadius = radius;
  wheel.mSuspensionMinLength = 0;
  wheel.mSuspensionMaxLength = travel + sag;
  wheel.mSuspensionSpring.mMode = jolt.ESpringMode_StiffnessAndDamping;
  wheel.mSuspensionSpring.mStiffness = load * omega * omega;
  wheel.mSuspensionSpring.mDamping = 2 * load * SUSPENSION_DAMPING * omega;
  wheel.mInertia = WHEEL_MASS_SHARE * load * radius * radius;
  wheel.mAngularDamping = 0;
  wheel.mMaxSteerAngle = 0;
  // The brake's input is then the deceleration itself.
  wheel.mMaxBrakeTorque = (1 + WHEEL_MASS_SHARE) * load * radius;
  wheel.mMaxHandBrakeTorque = isRear(chassis, y) ? 2 * chassis.braking * wheel.mMaxBrakeTorque : 0;
  setCurve(wheel.mLongitudinalFriction, tyreFriction(chassis.grip));
  return wheel;
}

/** A gear's ratio gives it the chassis's acceleration in first and less in each after. */
function drivetrainSettings({ chassis }: Mount, mass: number): Jolt.WheeledVehicleControllerSettings {
  const { wheels, acceleration, topSpeed } = chassis;
  const radius = wheels.reduce((sum, wheel) => sum + wheel.radius, 0) / wheels.length;
  const speeds = gearSpeedsOf(chassis);
  const ratioFor = (speed: number): number => (SHIFT_RPM / RPM) * (radius / speed);
  const settings = new jolt.WheeledVehicleControllerSettings();
  const { mEngine: engine, mTransmission: gearbox, mDifferentials: differentials } = settings;
  if (chassis.fork) settings.mDifferentialLimitedSlipRatio = NO_LIMIT;
  const first = ratioFor(speeds[0]);
  engine.mMaxTorque = ((1 + WHEEL_MASS_SHARE) * mass * acceleration * radius) / first;
  engine.mInertia = (0.005 * mass * radius * radius) / (first * first);
  engine.mAngularDamping = 0;
  engine.mMinRPM = 0;
  engine.mMaxRPM = 1.3 * SHIFT_RPM;
  setCurve(engine.mNormalizedTorque, 1);
  gearbox.mMode = jolt.ETransmissionMode_Manual;
  gearbox.mClutchStrength = engine.mMaxTorque / 10;
  gearbox.mGearRatios.clear();
  for (const speed of speeds) gearbox.mGearRatios.push_back(ratioFor(speed));
  gearbox.mReverseGearRatios.clear();
  gearbox.mReverseGearRatios.push_back(-ratioFor(Math.max(speeds[0], Math.min(topSpeed, REVERSE_SPEED_MAX))));
  const differential = new jolt.VehicleDifferentialSettings();
  wheels.forEach((wheel, index) => {
    differential.mLeftWheel = index;
    differential.mDifferentialRatio = wheel.radius / radius;
    differential.mEngineTorqueRatio = 1 / wheels.length;
    differentials.push_back(differential);
  });
  jolt.destroy(differential);
  return settings;
}

function createConstraint(mount: Mount, gravity: number): Jolt.VehicleConstraint {
  const { body, chassis } = mount;
  const mass = massOf(body);
  const settings = new jolt.VehicleConstraintSettings();
  settings.mUp.Set(0, 0, 1);
  settings.mForward.Set(0, 1, 0);
  chassis.wheels.forEach((_, index) => settings.mWheels.push_back(wheelSettings(mount, index, mass, gravity)));
  settings.mController = drivetrainSettings(mount, mass);
  const constraint = new jolt.VehicleConstraint(body, settings);
  constraint.SetNumStepsBetweenCollisionTestInactive(0);
  jolt.destroy(settings);
  return constraint;
}

export function createWheeledMotor(mount: Mount): VehicleMotor {
  const { system, body, chassis } = mount;
  const gravity = -system.GetGravity().GetZ();
  const constraint = createConstraint(mount, gravity);
  const listener = new jolt.VehicleConstraintStepListener(constraint);
  const controller = jolt.castObject(constraint.GetController(), jolt.WheeledVehicleController);
  const [engine, gearbox] = [controller.GetEngine(), controller.GetTransmission()];
  const wheels = chassis.wheels.map(({ x, y, steers }, index) => {
    const rolling = jolt.castObject(constraint.GetWheel(index), jolt.WheelWV);
    // A spread would give each wheel a hidden class of its own, which makes every read of one slow.
    return { x, y, steers, rolling, settings: rolling.GetSettings() };
  });
  const vector = new jolt.Vec3();
  const gearSpeeds = gearSpeedsOf(chassis);
  const trailing = wheels.filter(({ steers }) => !steers);
  const middleX = (chassis.min.x + chassis.max.x) / 2;
  /** It turns about a point that is level with the wheels that do not steer. */
  const pivotY = trailing.reduce((sum, { y }) => sum + y, 0) / (trailing.length || 1);
  const wheelbase = Math.max(0.1, ...wheels.map(({ y }) => Math.abs(y - pivotY)));
  const tightest = sinDegrees(chassis.steering) / cosDegrees(chassis.steering) / wheelbase;
  let [isRunning, lastCurvature, layer] = [false, 0, -1];
  let leadingWay = 0;
  let hasHandbrake: boolean | undefined;
  system.AddConstraint(constraint);
  constraint.SetEnabled(false);

  function run(wanted: boolean): void {
    if (wanted === isRunning) return;
    constraint.SetEnabled((isRunning = wanted));
    system[wanted ? 'AddStepListener' : 'RemoveStepListener'](listener);
  }

  /** The wheels roll on whatever the body collides with, which is less indoors. */
  function followLayer(): void {
    if (layer === body.GetObjectLayer()) return;
    layer = body.GetObjectLayer();
    vector.Set(0, 0, 1);
    constraint.SetVehicleCollisionTester(
      new jolt.VehicleCollisionTesterRay(layer, vector, SLOPE_DEGREES_MAX * RADIANS),
    );
  }

  /** Each wheel points along its own circle about the same centre. */
  function steer(curvature: number): void {
    if (curvature === lastCurvature) return;
    lastCurvature = curvature;
    for (const { x, y, steers, settings } of wheels) {
      if (!steers) continue;
      const degrees = headingOf(curvature * (y - pivotY), Math.max(0.05, 1 - curvature * (x - middleX)));
      settings.mMaxSteerAngle = (degrees > 180 ? degrees - 360 : degrees) * RADIANS;
    }
  }

  /** A forklift would rear up against its load if all its wheels pushed. The leading ones lose their grip first. */
  function lead(way: number): void {
    if (way === leadingWay) return;
    leadingWay = way;
    const leads = wheels.map(({ y }) => isRear(chassis, y) === way < 0);
    const share = 1 / leads.filter(Boolean).length;
    leads.forEach(
      (isDriven, index) => (controller.GetDifferentials().at(index).mEngineTorqueRatio = isDriven ? share : 0),
    );
  }

  function grip(handbrake: boolean): void {
    if (handbrake === hasHandbrake) return;
    hasHandbrake = handbrake;
    for (const { y, settings } of wheels) {
      const share = !isRear(chassis, y) ? 1 : handbrake ? HANDBRAKE_GRIP : REAR_GRIP;
      setCurve(settings.mLateralFriction, tyreFriction(share * chassis.grip));
    }
  }

  /** Off the ground it turns its wheels down, so that a jump ends well. */
  function level([east, north, up]: readonly number[]): void {
    if (up < 0.2) return;
    const [x, y, z] = vectorOf(body.GetAngularVelocity());
    vector.Set(x * (1 - STEADYING) + LEVELLING * north, y * (1 - STEADYING) - LEVELLING * east, z);
    body.SetAngularVelocity(vector);
  }

  function steady(): void {
    const [x, y, z] = vectorOf(body.GetAngularVelocity());
    vector.Set(x * (1 - FORKLIFT_STEADYING), y * (1 - FORKLIFT_STEADYING), z);
    body.SetAngularVelocity(vector);
  }

  return {
    getSpins: () => wheels.map(({ rolling }) => rolling.GetAngularVelocity()),
    setSpins(spins) {
      wheels.forEach(({ rolling }, index) => rolling.SetAngularVelocity(spins[index] ?? 0));
    },
    step({ forward, jump, isUnattended }, levers, waterZ) {
      followLayer();
      run(true);
      const rotation = rotationOf(body);
      const velocity = vectorOf(body.GetLinearVelocity());
      const speed = dot(velocity, rotate(rotation, [0, 1, 0]));
      const isFlooded = waterZ > -Infinity && waterZ > body.GetPosition().GetZ() + (chassis.min.z + chassis.max.z) / 2;
      if (isFlooded) {
        vector.Set(...times(velocity, 1 - WATER_DRAG));
        body.SetLinearVelocity(vector);
      }
      const pace = isFlooded ? 0 : chassis.fork ? 1 - FORKLIFT_TURN_SLOWING * Math.abs(levers.steer) : 1;
      const asked = forward * (isBraking(forward, speed) ? 1 : pace);
      const { throttle, slowing } = pedalsOf(chassis, asked, speed, isUnattended);
      const held = (CORNERING_SHARE * chassis.grip * gravity) / Math.max(speed * speed, 0.01);
      steer(levers.steer * Math.min(tightest, held * (jump ? 4 : 1), TURN_RATE_MAX / Math.max(Math.abs(speed), 0.01)));
      // At a crawl the handbrake is a parking brake, and must not let the tail slip down a slope.
      const isSliding = jump && !chassis.fork && dot(velocity, velocity) > 4;
      grip(isSliding);
      const drives = throttle !== 0 && (!jump || isSliding);
      if (drives && chassis.fork) lead(Math.sign(throttle));
      gearbox.Set(drives ? (throttle > 0 ? gearAt(gearSpeeds, speed) : -1) : 0, Number(drives));
      if (drives) engine.SetCurrentRPM(clamp(controller.GetWheelSpeedAtClutch(), 0, 1.3 * SHIFT_RPM));
      const brake = jump && !isSliding ? Math.max(slowing, chassis.braking) : slowing;
      controller.SetDriverInput(drives ? throttle * (jump ? 0.5 : 1) : 0, 1, brake, Number(jump));
      if (chassis.fork) steady();
      else if (Math.abs(velocity[2]) > gravity * TICK_SECONDS && !wheels.some(({ rolling }) => rolling.HasContact()))
        level(rotate(rotation, [0, 0, 1]));
    },
    rest: () => run(false),
    destroy() {
      run(false);
      system.RemoveConstraint(constraint);
      jolt.destroy(listener);
      jolt.destroy(vector);
    },
  };
}
