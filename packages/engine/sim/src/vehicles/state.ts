import type { Motion } from '@portalspace/bodies';
import type { Load, VehicleRig } from '@portalspace/vehicles';

export interface Vehicle {
  readonly id: number;
  readonly slot: number;
  /** It is replaced when its chassis or its mass changes, which `design` shows. */
  rig: VehicleRig;
  design: string;
  /** The id of the player in each seat, the driver's first. 0 is an empty seat. */
  readonly riders: number[];
  load: Load | undefined;
  /** Its driver's input is late, so it sits out this tick, and then goes on with this. */
  held: Motion | undefined;
}

export interface Ride {
  readonly vehicle: Vehicle;
  readonly seat: number;
}
