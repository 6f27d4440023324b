// How large entities are, for rays and for who sees them.
import { type Box, rayHitsBody, rayHitsBox } from '@portalspace/mover';
import { inverseRotation, magnitude, type Point, rotate, times } from '@portalspace/space';
import { controlsOf, rotationOf } from './entities.ts';
import type { Simulation } from './simulation.ts';

function reachOf(box: Box | undefined): number {
  if (!box || box.minX > box.maxX) return 0;
  return magnitude([Math.max(-box.minX, box.maxX), Math.max(-box.minY, box.maxY), Math.max(-box.minZ, box.maxZ)]);
}

/** Call once an entity has its collider. */
export function fitExtent({ components: { Identity, Solid, Extent }, bounds }: Simulation, slot: number): void {
  const { model, scale } = Identity.appearance[slot];
  Extent.meters[slot] = scale * Math.max(reachOf(bounds.get(model)), reachOf(Solid.shape[slot]?.box));
}

/**
 * How far along a line it meets an entity that stands at `feet`. That is the box around its model; for a player, or a
 * model that is unknown, it is a body of its scale.
 */
export function rayHitsEntity(sim: Simulation, slot: number, feet: Point, from: Point, to: Point): number | undefined {
  const { Identity, Extent } = sim.components;
  const { model, scale } = Identity.appearance[slot];
  const box = controlsOf(sim, slot) ? undefined : sim.bounds.get(model);
  if (!box) return rayHitsBody(from, to, feet, scale);
  const isBeside = (axis: 'x' | 'y'): boolean =>
    Math.abs(2 * feet[axis] - from[axis] - to[axis]) <= Math.abs(to[axis] - from[axis]) + 2 * Extent.meters[slot];
  if (!isBeside('x') || !isBeside('y')) return undefined;
  const turn = rotationOf(sim, slot);
  const localize = (at: Point): Point => {
    const [x, y, z] = times(rotate(inverseRotation(turn), [at.x - feet.x, at.y - feet.y, at.z - feet.z]), 1 / scale);
    return { x, y, z };
  };
  return rayHitsBox(localize(from), localize(to), box);
}
