import { sweepSphere } from '@portalspace/mover';
import { clamp, lerp, type Point, type Position } from '@portalspace/space';
import { controlsOf, isHiddenFrom } from './entities.ts';
import { rayHitsEntity } from './extents.ts';
import { positionAt, REWIND_TICKS_MAX } from './history.ts';
import { isSteered } from './moves.ts';
import type { Simulation } from './simulation.ts';
import { sharesSpace, spaceOf, spaceOfEntity } from './spaces.ts';

export interface RayHit {
  /** Absent for the ground, a building or scenery. */
  id: number | undefined;
  /** How far along the ray, from 0 to 1. */
  fraction: number;
  position: Position;
}

export function tickSeenBy(sim: Simulation, playerId: number): number {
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

/** A solid entity is met by its collider, unless it is a model that walks, which is met where it was seen. */
function isWall(sim: Simulation, slot: number): boolean {
  const { Identity, Solid } = sim.components;
  return !!Solid.shape[slot] && (!isSteered(sim, slot) || !!Identity.appearance[slot].look?.solid?.box);
}

/** The entities that a line passes through as a player saw them, nearest first. Those that count as walls are left out. */
function bodiesOnLine(
  sim: Simulation,
  playerId: number,
  from: Position,
  to: Point,
): { id: number; fraction: number }[] {
  const { Identity } = sim.components;
  const tick = tickSeenBy(sim, playerId);
  const space = spaceOf(sim, from);
  const met: { id: number; fraction: number }[] = [];
  for (const [id, slot] of sim.slots) {
    if (id === playerId || Identity.bornTick[slot] >= Math.floor(tick) || isHiddenFrom(sim, slot, playerId)) continue;
    if (isWall(sim, slot) || Identity.appearance[slot].look?.attachment) continue; // an attachment is part of its carrier
    if (!sharesSpace(space, spaceOfEntity(sim, slot))) continue;
    const fraction = rayHitsEntity(sim, slot, positionAt(sim.history, tick, slot), from, to);
    if (fraction !== undefined) met.push({ id, fraction });
  }
  return met.toSorted((a, b) => a.fraction - b.fraction);
}

/**
 * The first thing that a ray meets, with everyone where the given player last saw them. It passes through that player,
 * and through the entities that `accepts` refuses.
 */
export function castRayAsSeen(
  sim: Simulation,
  playerId: number,
  from: Position,
  to: Point,
  accepts: (id: number) => boolean = () => true,
): RayHit | undefined {
  const ignored = new Set([playerId]);
  const passes = (id: number): boolean => !isWall(sim, sim.slots.get(id)!) || !accepts(id);
  let wall = sweepSphere(sim.space, from, to, 0, ignored);
  while (wall.collider !== undefined && passes(wall.collider))
    wall = sweepSphere(sim.space, from, to, 0, ignored.add(wall.collider));
  const body = bodiesOnLine(sim, playerId, from, to).find(
    ({ id, fraction }) => fraction < wall.fraction && accepts(id),
  );
  if (!body)
    return wall.fraction < 1 ? { id: wall.collider, fraction: wall.fraction, position: wall.position } : undefined;
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => lerp(from[axis], to[axis], body.fraction));
  return { ...body, position: sweepSphere(sim.space, from, { x, y, z }, 0, ignored).position };
}
