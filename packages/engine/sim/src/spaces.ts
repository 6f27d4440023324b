import { isSealed } from '@portalspace/mover';
import { isIndoors, landblockOfCell } from '@portalspace/space';
import type { Simulation } from './simulation.ts';

/**
 * Dungeons lie under other landblocks, so coordinates alone do not say who is near whom. A space is 0 outdoors; indoors
 * it names the landblock, and is negative for a cell that is sealed off from the outdoors or not loaded.
 */
export function spaceOf({ space }: Simulation, cell: number): number {
  if (!isIndoors(cell)) return 0;
  const landblock = landblockOfCell(cell);
  return space.has(landblock) && !isSealed(space, cell) ? landblock + 1 : -landblock - 1;
}

/** The outdoors and the rooms open to it are one space. A sealed cell joins only the rooms of its own landblock. */
export function sharesSpace(a: number, b: number): boolean {
  return (a | b) >= 0 || a === b || a === -b;
}
