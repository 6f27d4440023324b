import type { Joint, Motor } from '@portalspace/bodies';
import type { Point, Position, Quat } from '@portalspace/space';

/** The `body` trait. */
export interface BodyTrait {
  mass: number;
  friction: number;
  bounce: number;
  buoyancy: number;
  knock: number;
  shape?: 'box' | 'sphere' | 'capsule' | 'hull';
}

/** The `joint` trait. `to` is an entity's id. */
export interface JointTrait {
  type: 'hinge' | 'slider';
  to?: number;
  at: Point;
  axis: Point;
  min?: number;
  max?: number;
  friction: number;
  motor?: Motor;
}

/** Where a body was last put. It comes back there if it falls out of the world, and its joint measures from there. */
export interface Home {
  position: Position;
  rotation: Quat;
}

/** What the simulation keeps of a rigid body, beside its `RigidBody`. */
export interface Rigid {
  home: Home;
  /** As JSON, what its spec was made from. */
  fitted: string;
  /** `form` is the trait as JSON, without its motor. */
  joint?: { joint: Joint; form: string };
  /** It has come back from a fall, and has touched nothing since. */
  hasFallen: boolean;
  /** It meets people where `thrower` saw them, which is `lagTicks` ago. */
  flight?: { thrower: number; lagTicks: number; startTick: number };
}

export type BodyChange =
  /** `other` is absent for the ground, a building or scenery. */
  | { type: 'contact'; id: number; other: number | undefined; point: Point; speed: number; thrower?: number }
  /** It fell out of the world, and is back where it was put. */
  | { type: 'fell'; id: number }
  /** Its model is too large for a body, so it stays where it is. */
  | { type: 'oversized'; id: number };
