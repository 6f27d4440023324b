// Brushes for ground whose vertices are 2 m apart. What they do is kept as a work for each cell that they have changed.
import { type Brush, BRUSH_LIFT_METERS_MAX, verticesUnder } from '@portalspace/protocol';
import {
  boundsAround,
  CELL_METERS,
  chunkAt,
  type ChunkKey,
  chunksWithin,
  clamp,
  type GroundGrid,
  isWithin,
  SCULPTED_SIDE,
} from '@portalspace/space';
import type { BuiltWorld } from './built-world.ts';
import { Declined, type Entry, type WorkEntry } from './entries.ts';
import type { FineGround } from './foundation.ts';
import { keyOfCell, type SavedCell } from './works/terrain.ts';

const FINE_VERTEX_METERS = CELL_METERS / SCULPTED_SIDE;

const FIELDS = ['lifts', 'covers', 'growths', 'roads'] as const;
type Values = Partial<Record<(typeof FIELDS)[number], number>>;

interface Dab {
  x: number;
  y: number;
  radius: number;
  brush: Brush;
}

/** Metres over the sea, by a vertex's place on the planet's grid. */
type Heights = (east: number, north: number) => number;

/** As they are now, for the vertices of these chunks. */
async function heightsIn(world: BuiltWorld, chunks: Set<ChunkKey>): Promise<Heights> {
  const grids = new Map<ChunkKey, GroundGrid | undefined>();
  for (const chunk of chunks)
    grids.set(chunk, (await world.foundation.source.loadGround(chunk, world.groundEditsOf(chunk)))?.exact);
  return (east, north) => {
    const grid = grids.get(chunkAt(east * FINE_VERTEX_METERS, north * FINE_VERTEX_METERS));
    if (!grid) return NaN;
    return grid.heights[
      (east - grid.west / FINE_VERTEX_METERS) * (grid.rows + 1) + north - grid.south / FINE_VERTEX_METERS
    ];
  };
}

/** The mean of the ground so many vertices around one. */
function meanAround(heightAt: Heights, east: number, north: number, steps: number): number {
  let [sum, count] = [0, 0];
  for (let at = 0; at < 9; at++) {
    const height = heightAt(east + steps * ((at % 3) - 1), north + steps * (Math.floor(at / 3) - 1));
    if (!Number.isNaN(height)) [sum, count] = [sum + height, count + 1];
  }
  return sum / count;
}

/** The metres by which a brush that shapes the ground moves a vertex, or else what it sets there. */
function effectOf(
  { brush, radius }: Dab,
  { east, north, strength }: ReturnType<typeof verticesUnder>[number],
  heightAt: Heights,
): number | Values {
  switch (brush.tool) {
    case 'raise':
      return brush.meters * strength;
    case 'flatten':
      // Only its rim is soft.
      return (brush.meters - heightAt(east, north)) * Math.min(1, 4 * strength);
    case 'smooth': {
      const mean =
        (meanAround(heightAt, east, north, 1) + meanAround(heightAt, east, north, stepsOfSmoothing(radius))) / 2;
      return (mean - heightAt(east, north)) * strength;
    }
    case 'paint':
      return { covers: brush.type, ...(brush.scenery !== undefined && { growths: brush.scenery }) };
    case 'road':
      return { roads: Number(brush.laid) };
    case 'restore':
      return { lifts: 0, covers: 0, growths: 0, roads: 0 };
  }
}

/** A wider brush smooths wider bumps. */
const stepsOfSmoothing = (radius: number): number => 1 + Math.floor(radius / (8 * FINE_VERTEX_METERS));

/** Without the lists that hold only 0, and nothing if all do. */
function trimmed(cell: SavedCell): SavedCell | undefined {
  const lists = FIELDS.flatMap((field) => (cell[field]?.some(Boolean) ? [[field, cell[field]] as const] : []));
  return lists.length > 0 ? { east: cell.east, north: cell.north, ...Object.fromEntries(lists) } : undefined;
}

/** What one dab of a brush would set. A cell that is back as the source has it is no longer an edit. */
export async function planFineDab(
  world: BuiltWorld,
  ground: FineGround,
  dab: Dab,
): Promise<{ entries: Entry[]; notice?: string }> {
  const { x, y, radius, brush } = dab;
  if (brush.tool === 'paint' && !ground.hasType(brush.type))
    throw new Declined('invalid', `This world has no terrain type ${brush.type}.`);
  const vertices = verticesUnder(x, y, radius, FINE_VERTEX_METERS).filter(({ east, north }) =>
    isWithin(world.foundation.source.bounds, east * FINE_VERTEX_METERS, north * FINE_VERTEX_METERS),
  );
  if (vertices.length === 0) throw new Declined('invalid', 'That is beyond the edge of the world.');
  const reach = radius + FINE_VERTEX_METERS * (1 + stepsOfSmoothing(radius));
  const readsHeights = brush.tool === 'flatten' || brush.tool === 'smooth';
  const chunks = readsHeights ? chunksWithin(boundsAround({ x, y }, reach)) : [];
  const heightAt = await heightsIn(world, new Set(chunks));

  const savedAt = (key: string): WorkEntry => world.edits.at<WorkEntry>({ kind: 'work', type: 'terrain', key });
  const cells = new Map<string, SavedCell>();
  let notice: string | undefined;
  for (const vertex of vertices) {
    const place = { east: Math.floor(vertex.east / SCULPTED_SIDE), north: Math.floor(vertex.north / SCULPTED_SIDE) };
    const key = keyOfCell(place);
    if (!cells.has(key)) cells.set(key, structuredClone((savedAt(key).value as SavedCell | undefined) ?? place));
    const cell = cells.get(key)!;
    const at = (vertex.east % SCULPTED_SIDE) * SCULPTED_SIDE + (vertex.north % SCULPTED_SIDE);
    let values = effectOf(dab, vertex, heightAt);
    if (typeof values === 'number') {
      const wanted = (cell.lifts?.[at] ?? 0) + Math.round(100 * values);
      values = { lifts: clamp(wanted, -100 * BRUSH_LIFT_METERS_MAX, 100 * BRUSH_LIFT_METERS_MAX) };
      if (values.lifts !== wanted) notice = `Brushes move the ground by at most ${BRUSH_LIFT_METERS_MAX} m.`;
    }
    for (const field of FIELDS) {
      const value = values[field];
      if (value !== undefined)
        (cell[field] ??= Array.from({ length: SCULPTED_SIDE * SCULPTED_SIDE }, () => 0))[at] = value;
    }
  }
  const entries = [...cells].map(([key, cell]): WorkEntry => ({ ...savedAt(key), value: trimmed(cell) }));
  return { entries, notice };
}
