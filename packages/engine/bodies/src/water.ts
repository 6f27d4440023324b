import { TICK_SECONDS } from '@portalspace/mover';
import type Jolt from 'jolt-physics/wasm';
import type { RigidBody } from './body.ts';
import { copyOf, point, vector } from './jolt/values.ts';
import { GRAVITY } from './jolt/world.ts';

const WATER_KG_PER_CUBIC_METER = 1000;
/** Jolt's, which grows with the square of the speed. */
const DRAG = { linear: 0.3, angular: 0.05 };
/** The share of its speed that a body loses to waves in a tick, without which it would bob and drift for minutes. */
const DAMPING = { across: 0.02, upDown: 0.25, spin: 0.1 };
/** In place of `upDown`, for a body that is sinking or well under the surface, and so makes no waves. */
const DEEP_DAMPING = 0.04;
/** In metres a second. Lift alone would shoot a light body out of the water, since it would not have to shift any. */
const RISE_MAX = 1.5;
/** In metres. A tick is too long for a body that floats higher, which would hop for ever. */
const DRAFT_MIN = 0.01;

/** Applies one tick of lift and drag from water whose surface is at `level`. */
export function float({ spec, centre, radius }: RigidBody, body: Jolt.Body, level: number): void {
  const displaced = spec.buoyancy * WATER_KG_PER_CUBIC_METER * body.GetShape().GetVolume();
  const lift = Math.min(displaced / spec.mass, (2 * Math.min(...spec.shape.half)) / DRAFT_MIN);
  const isAfloat = lift >= 1 && centre.z + radius >= level;
  // Jolt drags on the whole body, however little of it is wet.
  const drag = isAfloat ? DRAG.linear / lift : DRAG.linear;
  const [vx, vy, vz] = copyOf(body.GetLinearVelocity());
  const [up, still, gravity] = [vector(0, 0, 1, 0), vector(0, 0, 0, 1), vector(0, 0, -GRAVITY, 2)];
  if (!body.ApplyBuoyancyImpulse(point(0, 0, level), up, lift, drag, DRAG.angular, still, gravity, TICK_SECONDS))
    return;
  const [x, y, z] = copyOf(body.GetLinearVelocity());
  const rise = Math.min(z - (isAfloat ? DAMPING.upDown : DEEP_DAMPING) * vz, Math.max(vz, RISE_MAX));
  body.SetLinearVelocityClamped(vector(x - DAMPING.across * vx, y - DAMPING.across * vy, rise));
  const [a, b, c] = copyOf(body.GetAngularVelocity());
  const kept = 1 - DAMPING.spin;
  body.SetAngularVelocityClamped(vector(a * kept, b * kept, c * kept));
}
