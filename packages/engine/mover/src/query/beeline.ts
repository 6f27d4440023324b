import type { Position } from '@portalspace/space';
import { createBody, TICK_SECONDS } from '../body.ts';
import { LONG_STRIDE_METERS, stroll } from '../move/stroll.ts';
import { createPoint } from '../points.ts';
import type { CollisionSpace } from '../space.ts';
import { waterLevelAt } from './water.ts';

/** In one stride: a slope of 32°, or a kerb. A bench is more. */
const RISE_METERS_MAX = 0.2;
/** So that rounding makes no stride too long. */
const STRIDE_SHARE = 0.99;
/** Only a stride of more than one tick may be long. */
const STRIDE_TICKS = 2;

const probe = createBody({ x: 0, y: 0, z: 0, cell: 0 });
const velocity = createPoint();

/**
 * Where a body ends that walks straight to an x and y, if the mover takes it there dry, over easy ground, and without
 * its brushing against anything or coming near a collider.
 */
export function walkBeeline(space: CollisionSpace, from: Position, x: number, y: number): Position | undefined {
  const [east, north] = [x - from.x, y - from.y];
  const strides = Math.ceil(Math.sqrt(east * east + north * north) / (STRIDE_SHARE * LONG_STRIDE_METERS));
  velocity.x = east / (strides * STRIDE_TICKS * TICK_SECONDS);
  velocity.y = north / (strides * STRIDE_TICKS * TICK_SECONDS);
  probe.x = from.x;
  probe.y = from.y;
  probe.z = from.z;
  probe.cell = from.cell;
  for (let i = 0; i < strides; i++) {
    const { z } = probe;
    if (!stroll(space.scratch, probe, velocity, space, STRIDE_TICKS)) return undefined;
    if (Math.abs(probe.z - z) > RISE_METERS_MAX || waterLevelAt(space, probe) > probe.z) return undefined;
  }
  return { x, y, z: probe.z, cell: probe.cell };
}
