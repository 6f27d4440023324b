import { rayHitsBody, sweepSphere } from '@portalspace/physics';
import { clamp, type Point, type Position } from '@portalspace/world';
import { controlsOf, isHiddenFrom } from './entities.ts';
import { positionAt, REWIND_TICKS_MAX } from './history.ts';
import type { Simulation } from './simulation.ts';
import { sharesSpace, spaceOf } from './spaces.ts';

export interface RayHit {
  id: number;
  /** How far along the ray, from 0 to 1. */
  fraction: number;
}

function tickSeenBy(sim: Simulation, playerId: number): number {
  const playerSlot = sim.slots.get(playerId);
  const controls = playerSlot === undefined ? undefined : controlsOf(sim, playerSlot);
  return clamp(controls?.viewTick ?? sim.tick, Math.max(0, sim.tick - REWIND_TICKS_MAX), sim.tick);
}

/** Where a player last saw an entity. Nothing for the player, or for one that has appeared or leapt since. */
export function positionAsSeen(sim: Simulation, playerId: number, id: number): Point | undefined {
  const { Identity, Transform } = sim.components;
  const slot = sim.slots.get(id);
  const tick = tickSeenBy(sim, playerId);
  if (slot === undefined || id === playerId) return undefined;
  const since = Math.max(Identity.bornTick[slot], Transform.warpTick[slot]);
  return since < Math.floor(tick) ? positionAt(sim.history, tick, slot) : undefined;
}

/** The first entity that a ray meets before any wall, with everyone where the given player last saw them. */
export function castRayAsSeen(sim: Simulation, playerId: number, from: Position, to: Point): RayHit | undefined {
  const { Identity, Transform } = sim.components;
  const tick = tickSeenBy(sim, playerId);
  const space = spaceOf(sim, from.cell);
  let hit: RayHit | undefined;
  let reach = sweepSphere(sim.space, from, to, 0).fraction;
  for (const [id, slot] of sim.slots) {
    if (id === playerId || Identity.bornTick[slot] >= Math.floor(tick) || isHiddenFrom(sim, slot, playerId)) continue;
    const { look } = Identity.appearance[slot];
    if (look?.solid?.box || look?.attachment) continue; // a box is met as a wall is, and an attachment is part of its carrier
    if (!sharesSpace(space, spaceOf(sim, Transform.cell[slot]))) continue;
    const fraction = rayHitsBody(from, to, positionAt(sim.history, tick, slot));
    if (fraction !== undefined && fraction < reach) hit = { id, fraction: (reach = fraction) };
  }
  return hit;
}
