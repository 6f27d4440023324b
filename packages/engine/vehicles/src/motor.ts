import type { Jolt } from '@portalspace/bodies';
import type { Chassis } from '@portalspace/sdk/vehicles';
import type { Quat, Vec3 } from '@portalspace/space';
import type { DriveInput, Levers } from './levers.ts';

/** A vehicle's body in one of Jolt's worlds. */
export interface Mount {
  system: Jolt.PhysicsSystem;
  body: Jolt.Body;
  chassis: Chassis;
}

/** What drives a body. The simulation and the driver's client both run it. */
export interface VehicleMotor {
  /** Radians a second, for each wheel. With the body and the levers, this is all of a vehicle's state. */
  getSpins(): number[];
  setSpins(spins: readonly number[]): void;
  /** Call before the world steps. `waterZ` is in that world's own coordinates. */
  step(input: DriveInput, levers: Levers, waterZ: number): void;
  /** The body has fallen asleep, and is to cost nothing until the next `step`. */
  rest(): void;
  /** Call before the body is destroyed. */
  destroy(): void;
}

export const vectorOf = (from: Jolt.Vec3 | Jolt.RVec3): Vec3 => [from.GetX(), from.GetY(), from.GetZ()];

export function rotationOf(body: Jolt.Body): Quat {
  const turn = body.GetRotation();
  return { w: turn.GetW(), x: turn.GetX(), y: turn.GetY(), z: turn.GetZ() };
}

export const massOf = (body: Jolt.Body): number => 1 / body.GetMotionProperties().GetInverseMass();
