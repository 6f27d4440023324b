// The `vehicle` trait: what a plugin gives, and the chassis that the server works out from that and from the model.
import { MOVING_ROLES } from '@portalspace/space';
import {
  boolean,
  type CheckedFields,
  either,
  type GivenFields,
  integer,
  list,
  number,
  object,
  oneOf,
  optional,
  withDefault,
} from './values.ts';

export const SEATS_MAX = 16;
export const WHEELS_MAX = 12;
export const LAMPS_MAX = 8;
export const MOVING_PARTS_MAX = 64;

const along = number(-50, 50);
const spot = object({ x: along, y: along, z: along });
const size = object({ width: number(0.3, 50), depth: number(0.3, 50), height: number(0.1, 50) });
const fork = object({ y: along, length: number(0.2, 10), width: number(0.2, 10), height: number(0.1, 20) });

const HANDLING = {
  /** Metres a second, up to 70. Default 30. It reverses at up to 8. */
  topSpeed: withDefault(number(0.5, 70), 30),
  /** Metres a second, each second, in first gear. Default 8. */
  acceleration: withDefault(number(0.1, 20), 8),
  /** How fast the brakes slow it, as far as its tyres allow. Default 10. */
  braking: withDefault(number(0.1, 20), 10),
  /** How fast it slows with no throttle. Default 2.5. */
  coasting: withDefault(number(0.1, 20), 2.5),
  /** The tyres' friction. Default 1.4. */
  grip: withDefault(number(0.05, 3), 1.4),
  /** Degrees: the wheels' full lock, or how far a boat turns in a second. Default 36. */
  steering: withDefault(number(0, 80), 36),
  /** Forward gears, which change by themselves. Default 5. */
  gears: withDefault(integer(1, 8), 5),
  /** Hertz. 1 wallows and 3 is a go-kart's. Default 1.8. */
  suspension: withDefault(number(1, 3), 1.8),
  /** Makes it a boat, which floats with its bottom this many metres under water. */
  draft: optional(number(0.05, 10)),
};

export const VEHICLE = {
  ...HANDLING,
  /** The box that it collides as, which stands on its origin. Default: that of the model's file, or a car's. */
  size: optional(size),
  /** Where each touches the ground, x to the right and y ahead. Default: the model's, or one at each corner. */
  wheels: optional(
    list(object({ x: along, y: along, radius: number(0.05, 3), steers: optional(boolean) }), WHEELS_MAX),
  ),
  /** The top of each cushion, the driver's first. Default: the model's, or two side by side. */
  seats: optional(list(spot, SEATS_MAX)),
  /** Tines that reach `length` ahead from `y`, and rise to `height`. Default: the model's. `false` for none. */
  fork: optional(either(fork, oneOf(false), 'false, or a y, length, width and height')),
  /** They shine while it has a driver. Default: the model's. */
  headlamps: optional(list(spot, LAMPS_MAX)),
  /** They brighten as it brakes. Default: the model's. */
  tailLamps: optional(list(spot, LAMPS_MAX)),
  /** For a model with numbered parts: what each of them is, so that it is drawn moving. */
  parts: optional(list(oneOf('body', ...MOVING_ROLES), MOVING_PARTS_MAX)),
};

/** How something drives. Lengths are in metres, before its `scale`. */
export interface Vehicle extends GivenFields<typeof VEHICLE> {}

const meters = number(-1e9, 1e9);
const xyz = { x: meters, y: meters, z: meters };

/** Lengths are in the vehicle's own frame, and in metres as it stands in the world. */
export const CHASSIS = {
  ...HANDLING,
  draft: optional(meters),
  /** The box around it, less its fork. */
  min: object(xyz),
  max: object(xyz),
  /** Their centres. */
  wheels: list(object({ ...xyz, radius: meters, steers: boolean }), WHEELS_MAX),
  /** A rider is drawn at this `scale`, to fit under the roof. */
  seats: list(object({ ...xyz, scale: number(0, 1) }), SEATS_MAX),
  fork: optional(object({ y: meters, length: meters, width: meters, height: meters })),
  headlamps: list(object(xyz), LAMPS_MAX),
  tailLamps: list(object(xyz), LAMPS_MAX),
  /** These are in the model's own space. Without a `pivot` and an `axis`, a part turns about its own. */
  parts: list(
    object({
      part: integer(0, 0xffffff),
      role: oneOf(...MOVING_ROLES),
      pivot: optional(object(xyz)),
      axis: optional(object(xyz)),
    }),
    MOVING_PARTS_MAX,
  ),
};

export interface Chassis extends CheckedFields<typeof CHASSIS> {}
export interface CheckedVehicle extends CheckedFields<typeof VEHICLE> {}
