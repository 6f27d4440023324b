// The values of the `body` and `joint` traits.
import { type GivenFields, number, object, oneOf, optional, point, withDefault } from './values.ts';

export const BODY = {
  /** In kilograms, from 0.01 to 1,000,000. */
  mass: number(0.01, 1e6),
  /** From 0 to 2, default 0.6. It slides on a slope that rises by more than this. Two bodies' frictions are multiplied. */
  friction: withDefault(number(0, 2), 0.6),
  /** The share of its speed that it keeps in a collision, from 0 to 1. Default 0. */
  bounce: withDefault(number(0, 1), 0),
  /** Multiplies the weight of the water that it displaces, from 0 to 100. Default 1. At 0, water does nothing to it. */
  buoyancy: withDefault(number(0, 100), 1),
  /** Multiplies how hard it knocks people back at 6 m/s or more, from 0 to 100. Default 1. */
  knock: withDefault(number(0, 100), 1),
  /** Fitted to the box of `solid`, or else to its model. A `hull` wraps the model, and is the default for `solid: true`. */
  shape: optional(oneOf('box', 'sphere', 'capsule', 'hull')),
};

/** What makes an entity a rigid body. */
export interface Body extends GivenFields<typeof BODY> {}

const force = number(0, 1e9);

/** Its measures are degrees for a hinge, counter-clockwise about the axis, and metres for a slider. */
export const JOINT = {
  type: oneOf('hinge', 'slider'),
  /** A point on the axis, in the entity's own frame (x right, y ahead). Default: its feet. */
  at: withDefault(point, { x: 0, y: 0, z: 0 }),
  /** In that frame too. Default: up. */
  axis: withDefault(point, { x: 0, y: 0, z: 1 }),
  /** How far it may go each way from where it was put. */
  min: optional(number(-180, 0)),
  max: optional(number(0, 180)),
  /** The force, or a hinge's torque, that it takes to move it. Default 0. */
  friction: withDefault(force, 0),
  /** Runs at `speed` a second, as far as `to` if that is given. Its `force` is in newtons or newton metres, default 10,000. */
  motor: optional(
    object({
      speed: optional(number(-2800, 2800)),
      to: optional(number(-180, 180)),
      force: withDefault(force, 10_000),
    }),
  ),
};
