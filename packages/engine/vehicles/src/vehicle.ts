import { type BodySpec, type Jolt, type Motion, type Placed, type Rig, type RigidBody } from '@portalspace/bodies';
import type { Chassis } from '@portalspace/sdk/vehicles';
import { createBoatMotor } from './boat.ts';
import { hullOf } from './hull.ts';
import { type DriveInput, type Levers, moveLevers, UNATTENDED } from './levers.ts';
import type { VehicleMotor } from './motor.ts';
import { createWheeledMotor } from './wheeled.ts';

/** Low, so that it glances off a wall, and a boat can back off a beach. */
const HULL_FRICTION = 0.25;
const HULL_BOUNCE = 0.15;
/** Radians a second. Jolt sweeps a body's travel but not its turning, which after a crash could swing it through a wall. */
const SPIN_MAX = 6;
/** Jolt's usual 10 let a heavy truck press a light crate into a wall. */
const FORKLIFT_SOLVER_STEPS = 60;

/** A vehicle's motor floats it or sinks it, so water does nothing to its body. */
export function specOfVehicle(chassis: Chassis, mass: number): BodySpec {
  const { min, max } = chassis;
  const { points, balance } = hullOf(chassis);
  return {
    shape: {
      type: 'hull',
      centre: [(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2],
      half: [(max.x - min.x) / 2, (max.y - min.y) / 2, (max.z - min.z) / 2],
      points,
    },
    mass,
    friction: HULL_FRICTION,
    bounce: HULL_BOUNCE,
    buoyancy: 0,
    centreOfMass: balance,
  };
}

/** A copy, which the body's next step leaves alone. */
export const motionOf = ({ position, rotation, velocity, spin }: RigidBody): Required<Motion> => ({
  position: { ...position },
  rotation: { ...rotation },
  velocity: { ...velocity },
  spin: { ...spin },
});

/** Drives a rigid body by `input`. The simulation has one for each vehicle, and a client one for its own. */
export class VehicleRig implements Rig {
  readonly chassis: Chassis;
  readonly levers: Levers = { steer: 0, fork: 0 };
  /** For the coming step. */
  input: DriveInput = UNATTENDED;
  isDriven = false;
  #motor: VehicleMotor | undefined;
  #wheelSpins: number[] = [];

  constructor(chassis: Chassis) {
    this.chassis = chassis;
  }

  get wheelSpins(): number[] {
    return this.#motor?.getSpins() ?? this.#wheelSpins;
  }

  set wheelSpins(spins: number[]) {
    this.#wheelSpins = spins;
    this.#motor?.setSpins(spins);
  }

  configure(settings: Jolt.BodyCreationSettings): void {
    settings.mMaxAngularVelocity = SPIN_MAX;
    if (this.chassis.fork) settings.mNumVelocityStepsOverride = FORKLIFT_SOLVER_STEPS;
  }

  attach({ region, body }: Placed): void {
    const { chassis } = this;
    const create = chassis.draft === undefined ? createWheeledMotor : createBoatMotor;
    this.#motor = create({ system: region.system, body, chassis });
    this.#motor.setSpins(this.#wheelSpins);
  }

  detach(): void {
    this.#wheelSpins = this.wheelSpins;
    this.#motor?.destroy();
    this.#motor = undefined;
  }

  beforeStep(waterZ: number): void {
    moveLevers(this.levers, this.chassis, this.input);
    this.#motor?.step(this.input, this.levers, waterZ);
  }

  afterStep({ body }: Placed): void {
    if (!this.isDriven && !body.IsActive()) this.#motor?.rest();
  }
}
