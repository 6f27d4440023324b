import { isOpenToOutdoors } from '@portalspace/mover';
import { isIndoors, type Position } from '@portalspace/space';
import { positionOf } from './entities.ts';
import type { Simulation } from './simulation.ts';

/**
 * Dungeons lie under other chunks, so coordinates alone do not say who is near whom. A space is 0 outdoors; indoors
 * it names the chunk among those near it, and is negative for a cell that is sealed off from the outdoors or not loaded.
 */
export function spaceOf({ space }: Simulation, position: Position): number {
  if (!isIndoors(position.cell)) return 0;
  const named = (position.cell >>> 16) + 1;
  return isOpenToOutdoors(space, position) ? named : -named;
}

export function spaceOfEntity(sim: Simulation, slot: number): number {
  return isIndoors(sim.components.Transform.cell[slot]) ? spaceOf(sim, positionOf(sim, slot)) : 0;
}

/** The outdoors and the rooms open to it are one space. A sealed cell joins only the rooms of its own chunk. */
export function sharesSpace(a: number, b: number): boolean {
  return (a | b) >= 0 || a === b || a === -b;
}
