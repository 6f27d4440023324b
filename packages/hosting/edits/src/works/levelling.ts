// Levels the ground of a source that knows no pads, by moving its vertices.
import { footprintOf, type SavedBuilding, siteOfSaved } from '@portalspace/plans';
import type { MapVertex } from '@portalspace/protocol';
import { boundsAround, CELL_METERS, chunksWithin, cosDegrees, type Pad, sinDegrees } from '@portalspace/space';
import type { Entry, VertexGround } from '../entries.ts';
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

/** A building may stand on a vertex of a chunk that it does not reach. */
function buildingsAround(world: Surroundings, { east, north }: MapVertex): [string, SavedBuilding][] {
  const near = boundsAround({ x: east * CELL_METERS, y: north * CELL_METERS }, 2 * CELL_METERS);
  return [...chunksWithin(near)].flatMap((chunk) => world.worksOf<SavedBuilding>('building', chunk));
}

/** Whether a vertex must keep its height, for the sake of the source's own things or of a building other than `except`. */
export async function carriesLoad(world: Surroundings, vertex: MapVertex, except?: string): Promise<boolean> {
  const { ground } = world.foundation;
  const near = ground?.hasNoPads ? buildingsAround(world, vertex) : [];
  const standsOnIt = ([key, building]: (typeof near)[number]): boolean =>
    key !== except &&
    verticesUnder(footprintOf(siteOfSaved(building))).some(
      ({ east, north }) => east === vertex.east && north === vertex.north,
    );
  return near.some(standsOnIt) || (await ground?.carriesLoad(vertex)) === true;
}

type Moved = NonNullable<SavedBuilding['moved']>;

const isAt = ([east, north]: Moved[number], vertex: MapVertex): boolean =>
  east === vertex.east && north === vertex.north;

const heightEntry = (vertex: MapVertex, height: number, original: VertexGround): Entry => ({
  kind: 'ground',
  ...vertex,
  field: 'height',
  value: height === original.height ? undefined : height,
});

/** Gives the vertices that a building has moved their heights back, unless another needs them. */
export async function restoreVertices(world: Surroundings, moved: Moved, key: string, kept?: Pad): Promise<Entry[]> {
  const [entries, under] = [[] as Entry[], kept ? verticesUnder(kept) : []];
  for (const [east, north, step] of moved.filter((one) => !under.some((vertex) => isAt(one, vertex)))) {
    const found = await world.groundAt({ east, north });
    const isStep = Number.isFinite(world.foundation.ground?.heightTable[step]);
    if (found && isStep && !(await carriesLoad(world, { east, north }, key)))
      entries.push(heightEntry({ east, north }, step, found.original));
  }
  return entries;
}

/** Nothing in a world that needs none of this. `z` is where the ground under the building is then, at its highest. */
export async function levelVertices(
  world: Surroundings,
  pad: Pad,
  key: string,
): Promise<{ z: number; entries: Entry[]; moved: Moved; notice?: string } | undefined> {
  const { ground } = world.foundation;
  if (!ground?.hasNoPads) return undefined;
  const table = ground.heightTable;
  const spots = [];
  for (const vertex of verticesUnder(pad)) {
    const found = await world.groundAt(vertex);
    if (!found) continue;
    // Of buildings that share a vertex, the last to go puts it back.
    const earlier = buildingsAround(world, vertex).flatMap(([, { moved = [] }]) => moved);
    const former = earlier.find((one) => isAt(one, vertex))?.[2] ?? found.now.height;
    spots.push({ vertex, ...found, former, isHeld: await carriesLoad(world, vertex, key) });
  }
  const held = new Set(spots.flatMap(({ isHeld, now }) => (isHeld ? [now.height] : [])));
  const miss = (step: number): number => (Number.isFinite(table[step]) ? Math.abs(table[step] - pad.z) : Infinity);
  const [height = [...table.keys()].reduce((best, step) => (miss(step) < miss(best) ? step : best))] = held;
  const moved: Moved = spots
    .filter(({ former, now }) => former !== (held.size > 1 ? now.height : height))
    .map(({ vertex: { east, north }, former }) => [east, north, former]);
  if (held.size > 1) return { z: pad.z, entries: [], moved, notice: NOT_LEVELLED };
  return {
    z: table[height],
    entries: spots.map(({ vertex, original }) => heightEntry(vertex, height, original)),
    moved,
  };
}
