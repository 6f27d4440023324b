import type { Vec3 } from './math/shapes.ts';

/** The parts of a vehicle's model that are drawn moving. */
export const MOVING_ROLES = ['wheel', 'steeringWheel', 'door', 'fork', 'propeller'] as const;
export type MovingRole = (typeof MOVING_ROLES)[number];

/** A node of a model's file that is named like a part of a vehicle. Its box includes its children's, in the model's space. */
export interface VehiclePart {
  /** -1 for the `body`, which is all but the wheels, the fork and the propellers. */
  node: number;
  role: MovingRole | 'body' | 'seat' | 'driversSeat' | 'headlamp' | 'tailLamp';
  min: Vec3;
  max: Vec3;
  /** The way in which it is thinnest, for a steering wheel. */
  axis?: Vec3;
}
