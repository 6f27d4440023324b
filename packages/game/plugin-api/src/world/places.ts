import { isSealed, locate, LOWER_SPHERE_HEIGHT, settle, terrainAt } from '@portalspace/mover';
import { check } from '@portalspace/plugin-host';
import { sharesSpace, type Simulation, spaceOf } from '@portalspace/sim';
import {
  chunkOf,
  isIndoors,
  outdoorCellAt,
  parsePlace,
  type Place,
  PLACE_EXAMPLES,
  type Position,
} from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { isMetres, membersOf, metres } from '../schemas.ts';

const placeSchema = z.object({
  x: metres,
  y: metres,
  z: metres.optional(),
  cell: z.int().min(0).max(0xffffffff).optional(),
  heading: z.number().optional(),
});

export const wrapHeading = (heading: number): number => heading - 360 * Math.floor(heading / 360);

/** The two forms that creatures ask for: an x and y, and a position. */
function plainPlace(given: unknown): Place | undefined {
  const { x, y, z: height, cell, heading } = membersOf(given);
  if (!isMetres(x) || !isMetres(y) || heading !== undefined) return undefined;
  if (height === undefined && cell === undefined) return { x, y };
  return isMetres(height) && typeof cell === 'number' && cell >>> 0 === cell ? { x, y, z: height, cell } : undefined;
}

/** A written or named place, or else a town around the spawn point. */
export function findPlace({ world }: Engine, text: string): Place | undefined {
  const place = parsePlace(text, world.places);
  const town = place ? undefined : world.roads?.findTown(text, world.spawn);
  return town ? { ...town.position } : place;
}

export function readPlace(engine: Engine, where: unknown): Place {
  const { world } = engine;
  const place = typeof where === 'string' ? findPlace(engine, where) : where;
  if (typeof where !== 'string' || place) return plainPlace(place) ?? check(placeSchema, place, 'place');
  const named = world.places.size > 0 ? ", or a place's name" : '';
  throw new TypeError(`${JSON.stringify(where)} is not a place. Write ${PLACE_EXAMPLES}${named}.`);
}

/** Where a place is, judged without loading anything. */
export function roughPosition({ x, y, z = 0, cell }: Place): Position {
  return { x, y, z, cell: cell !== undefined && isIndoors(cell) ? cell : outdoorCellAt(x, y) };
}

/** Where exactly a place is, never nudged aside. Nothing, if telling that needs something that is not loaded. */
export function exactPosition({ sim: { space }, world }: Engine, place: Place): Position | undefined {
  const rough = roughPosition(place);
  const { x, y, z, cell } = rough;
  if (place.z === undefined) {
    if (isIndoors(cell)) return settle(space, place);
    const ground = terrainAt(space, x, y);
    return ground && exactAt(ground.z);
  }
  if (!world.hasChunks || space.has(chunkOf(rough))) return exactAt(z);
  return place.cell === undefined ? undefined : rough;

  function exactAt(height: number): Position {
    const found = locate(space, { x, y, z: height + LOWER_SPHERE_HEIGHT }, isIndoors(cell) ? cell : undefined);
    return { x, y, z: height, cell: !isIndoors(found) && isSealed(space, rough) ? cell : found };
  }
}

export const bestPosition = (engine: Engine, place: Place): Position =>
  exactPosition(engine, place) ?? roughPosition(place);

/** False if one is in a dungeon that the other is not in, whatever their coordinates. */
export function canMeet(sim: Simulation, a: Position, b: Position): boolean {
  return a.cell === b.cell || sharesSpace(spaceOf(sim, a), spaceOf(sim, b));
}
