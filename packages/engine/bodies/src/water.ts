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
/** In metres a second. Lift alone would shoot a light body out of the water, since it would not have to shift any. */
const RISE_MAX = 1.5;

/** Applies one tick of lift and drag from water whose surface is at `level`. */
export function float({ spec }: RigidBody, body: Jolt.Body, level: number): void {
  const lift = (spec.buoyancy * WATER_KG_PER_CUBIC_METER * body.GetShape().GetVolume()) / spec.mass;
  const [vx, vy, vz] = copyOf(body.GetLinearVelocity());
  const [up, still, gravity] = [vector(0, 0, 1, 0), vector(0, 0, 0, 1), vector(0, 0, -GRAVITY, 2)];
  if (!body.ApplyBuoyancyImpulse(point(0, 0, level), up, lift, DRAG.linear, DRAG.angular, still, gravity, TICK_SECONDS))
    return;
  const [x, y, z] = copyOf(body.GetLinearVelocity());
  const rise = Math.min(z - DAMPING.upDown * vz, Math.max(vz, RISE_MAX));
  body.SetLinearVelocityClamped(vector(x - DAMPING.across * vx, y - DAMPING.across * vy, rise));
  const [a, b, c] = copyOf(body.GetAngularVelocity());
  const kept = 1 - DAMPING.spin;
  body.SetAngularVelocityClamped(vector(a * kept, b * kept, c * kept));
}
