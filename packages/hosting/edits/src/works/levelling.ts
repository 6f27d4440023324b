// Levels the ground of a source that knows no pads, by moving its vertices.
import { footprintOf, type SavedBuilding, siteOfSaved } from '@portalspace/plans';
import type { MapVertex } from '@portalspace/protocol';
import { CELL_METERS, chunkAt, cosDegrees, type Pad, sinDegrees } from '@portalspace/space';
import type { Entry } from '../entries.ts';
import type { Surroundings } from './kind.ts';

const NOT_LEVELLED = 'Other buildings hold the ground here at different heights, so it was not levelled.';
/** Room for doorsteps. */
const MARGIN_METERS = 2;

/** The corners of the outdoor cells that a pad may lie on. */
function verticesUnder({ x, y, heading, width, depth }: Pad): MapVertex[] {
  const [sin, cos] = [Math.abs(sinDegrees(heading)), Math.abs(cosDegrees(heading))];
  const linesAround = (middle: number, meters: number): number[] => {
    const first = Math.floor((middle - meters / 2 - MARGIN_METERS) / CELL_METERS);
    const last = Math.ceil((middle + meters / 2 + MARGIN_METERS) / CELL_METERS);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  };
  const norths = linesAround(y, width * sin + depth * cos);
  return linesAround(x, width * cos + depth * sin).flatMap((east) => norths.map((north) => ({ east, north })));
}

/** Whether a vertex must keep its height, for the sake of the source's own things or of a building other than `except`. */
export async function carriesLoad(world: Surroundings, vertex: MapVertex, except?: string): Promise<boolean> {
  const { ground } = world.foundation;
  const near = ground?.hasNoPads
    ? world.worksOf<SavedBuilding>('building', chunkAt(vertex.east * CELL_METERS, vertex.north * CELL_METERS))
    : [];
  const standsOnIt = ([key, building]: (typeof near)[number]): boolean =>
    key !== except &&
    verticesUnder(footprintOf(siteOfSaved(building))).some(
      ({ east, north }) => east === vertex.east && north === vertex.north,
    );
  return near.some(standsOnIt) || (await ground?.carriesLoad(vertex)) === true;
}

/** Nothing in a world that needs none of this. `z` is where the ground under the building is then, at its highest. */
export async function levelVertices(
  world: Surroundings,
  pad: Pad,
  key: string,
): Promise<{ z: number; entries: Entry[]; notice?: string } | undefined> {
  const { ground } = world.foundation;
  if (!ground?.hasNoPads) return undefined;
  const table = ground.heightTable;
  const spots = [];
  for (const vertex of verticesUnder(pad)) {
    const found = await world.groundAt(vertex);
    if (found) spots.push({ vertex, ...found, isHeld: await carriesLoad(world, vertex, key) });
  }
  const held = new Set(spots.flatMap(({ isHeld, now }) => (isHeld ? [now.height] : [])));
  if (held.size > 1) return { z: pad.z, entries: [], notice: NOT_LEVELLED };
  const miss = (step: number): number => (Number.isFinite(table[step]) ? Math.abs(table[step] - pad.z) : Infinity);
  const [height = [...table.keys()].reduce((best, step) => (miss(step) < miss(best) ? step : best))] = held;
  const entries = spots.map(({ vertex, original }): Entry => {
    return { kind: 'ground', ...vertex, field: 'height', value: height === original.height ? undefined : height };
  });
  return { z: table[height], entries };
}
