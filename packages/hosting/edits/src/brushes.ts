import { type Brush, type MapVertex, verticesUnder } from '@portalspace/protocol';
import type { BuiltWorld } from './built-world.ts';
import { Declined, type Entry, GROUND_FIELDS, type VertexGround } from './entries.ts';
import { carriesLoad } from './works/levelling.ts';

interface Dab {
  x: number;
  y: number;
  radius: number;
  brush: Brush;
}

/** A vertex under the brush. */
interface Spot extends MapVertex {
  strength: number;
  /** The metres from which the height table counts. */
  base: number;
  original: VertexGround;
  now: VertexGround;
}

const HELD = "The ground under the world's own buildings and objects keeps its height, since they cannot move.";
const AROUND = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((along) => [across, along]));

/** The step of the height table that is nearest to `meters`, among those that pass. */
function nearestStep(
  table: readonly number[],
  meters: number,
  passes?: (height: number) => boolean,
): number | undefined {
  let best: number | undefined;
  table.forEach((height, step) => {
    if (!Number.isFinite(height) || passes?.(height) === false) return;
    if (best === undefined || Math.abs(height - meters) < Math.abs(table[best] - meters)) best = step;
  });
  return best;
}

function raise(table: readonly number[], { now, strength }: Spot, meters: number): number | undefined {
  const from = table[now.height];
  // The middle always moves, however coarse the table is there.
  const passes = (height: number): boolean =>
    Math.sign(height - from) === Math.sign(meters) || (strength < 1 && height === from);
  return nearestStep(table, from + meters * strength, passes);
}

async function smooth(
  world: BuiltWorld,
  table: readonly number[],
  { east, north, now, base, strength }: Spot,
): Promise<number | undefined> {
  const around = await Promise.all(
    AROUND.map(([across, along]) => world.groundAt({ east: east + across, north: north + along })),
  );
  const heights = around.flatMap((ground) => (ground ? ground.base - base + table[ground.now.height] : []));
  const mean = heights.reduce((sum, height) => sum + height) / heights.length;
  return nearestStep(table, table[now.height] + (mean - table[now.height]) * strength);
}

async function applyBrush(
  world: BuiltWorld,
  table: readonly number[],
  brush: Brush,
  spot: Spot,
): Promise<Partial<VertexGround>> {
  switch (brush.tool) {
    case 'raise':
      return { height: raise(table, spot, brush.meters) };
    case 'flatten':
      return { height: nearestStep(table, brush.meters - spot.base) };
    case 'smooth':
      return { height: await smooth(world, table, spot) };
    case 'paint':
      return { type: brush.type, scenery: brush.scenery };
    case 'road':
      return { road: brush.laid ? spot.now.road || 1 : 0 };
    case 'restore':
      return spot.original;
  }
}

export function describeBrush(brush: Brush): string {
  if (brush.tool === 'road') return brush.laid ? 'Lay road' : 'Clear road';
  const verb = brush.tool === 'raise' && brush.meters < 0 ? 'lower' : brush.tool;
  return `${verb[0].toUpperCase()}${verb.slice(1)} ground`;
}

/** What one dab of a brush would set. A value that is back at the source's own is no longer an edit. */
export async function planDab(
  world: BuiltWorld,
  { x, y, radius, brush }: Dab,
): Promise<{ entries: Entry[]; notice?: string }> {
  const editable = world.foundation.ground;
  if (!editable) throw new Declined('invalid', 'The ground of this world cannot be shaped.');
  if (brush.tool === 'paint' && !editable.hasType(brush.type))
    throw new Declined('invalid', `This world has no terrain type ${brush.type}.`);
  const entries: Entry[] = [];
  let isOnLand = false;
  let notice: string | undefined;
  for (const { east, north, strength } of verticesUnder(x, y, radius)) {
    const ground = await world.groundAt({ east, north });
    if (!ground) continue;
    isOnLand = true;
    const wanted = await applyBrush(world, editable.heightTable, brush, { east, north, strength, ...ground });
    for (const field of GROUND_FIELDS) {
      const value = wanted[field];
      if (value === undefined) continue;
      const isLifted = field === 'height' && value !== ground.now.height && value !== ground.original.height;
      if (isLifted && (await carriesLoad(world, { east, north }))) {
        notice = HELD;
        continue;
      }
      entries.push({ kind: 'ground', east, north, field, value: value === ground.original[field] ? undefined : value });
    }
  }
  if (isOnLand) return { entries, notice };
  throw new Declined('invalid', 'That is beyond the edge of the world.');
}
